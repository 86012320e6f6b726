use serde_json::Value;

use crate::{ActionSpec, Child, Children, Dynamic, TwoWay, data::lenient};

props! {
    /// Sections that expand.
    pub struct Accordion {
        /// The sections.
        pub items: Vec<AccordionItem>,
        /// Lets several be open.
        #[serde(default, deserialize_with = "lenient")]
        pub multiple: bool,
    }

    /// One section.
    #[schemars(inline)]
    pub struct AccordionItem {
        /// Its heading.
        pub title: Dynamic<String>,
        /// Its content.
        pub child: Child,
        /// Starts open.
        pub open: Option<Dynamic<bool>>,
    }

    /// Equal columns, fewer when narrow.
    pub struct Grid {
        /// What it holds.
        pub children: Children,
        /// At most 6.
        pub columns: Option<Dynamic<f64>>,
    }

    /// A child that depends on a condition.
    pub struct Show {
        /// False, 0 and empty values hide it.
        #[schemars(with = "Dynamic<bool>")]
        #[serde(alias = "when")]
        pub condition: Dynamic<Value>,
        /// Shown if it holds.
        #[schemars(required)]
        pub child: Option<Child>,
        /// Shown otherwise.
        #[serde(alias = "else")]
        pub fallback: Option<Child>,
        /// Shown after `child`, with no box around them. It is for lowering, and not offered to agents.
        #[serde(default)]
        #[schemars(skip)]
        pub children: Children,
    }

    /// A modal that data opens.
    pub struct Dialog {
        /// Whether it is open.
        pub open: TwoWay<bool>,
        /// Its heading.
        pub title: Dynamic<String>,
        /// Its content.
        pub child: Child,
    }

    /// Acts on the inputs inside it.
    pub struct Form {
        /// Its content.
        pub child: Child,
        /// On Enter in a text field.
        pub on_submit: Option<ActionSpec>,
        /// After each finished edit.
        pub on_change: Option<ActionSpec>,
        /// On entering an input. It is for lowering, and not offered to agents.
        #[schemars(skip)]
        pub on_focus: Option<ActionSpec>,
        /// On leaving one, likewise.
        #[schemars(skip)]
        pub on_blur: Option<ActionSpec>,
    }
}
