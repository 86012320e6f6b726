//! The props of the Basic Catalog's components.
//!
//! Their doc comments are written for agents: they are the descriptions in the catalog's schema.

/// Declares prop structs, with A2UI's spelling of field names.
macro_rules! props {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        $item
    )*};
}

/// Declares enums of keywords, each of which can say how A2UI spells it.
macro_rules! keywords {
    ($(
        $(#[$meta:meta])*
        pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $keyword:literal,)* }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[schemars(inline)]
        #[allow(missing_docs, reason = "a keyword is its own description")]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $keyword)] $variant,)*
        }

        impl $name {
            /// The keyword as an agent writes it.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }
        }
    )*};
}

mod content;
mod icon;
mod input;
mod layout;

pub use content::*;
pub use icon::*;
pub use input::*;
pub use layout::*;

use crate::Catalog;

pub(crate) fn register(catalog: Catalog) -> Catalog {
    catalog
        .component::<Text>()
        .component::<Image>()
        .component::<Icon>()
        .component::<Video>()
        .component::<AudioPlayer>()
        .component::<Row>()
        .component::<Column>()
        .component::<List>()
        .component::<Card>()
        .component::<Tabs>()
        .component::<Modal>()
        .component::<Divider>()
        .component::<Button>()
        .component::<TextField>()
        .component::<CheckBox>()
        .component::<ChoicePicker>()
        .component::<Slider>()
        .component::<DateTimeInput>()
}
