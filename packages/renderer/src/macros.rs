/// Declares a component: a struct of props, and the closure that renders it.
///
/// The struct's name is the type that agents write, and its fields are the props, in camelCase.
/// They are validated before the closure runs. Add the component to a registry with
/// [`Registry::with`](crate::Registry::with).
///
/// ```
/// use dioxus::prelude::*;
/// use dioxus_a2ui::prelude::*;
///
/// register_component! {
///     /// A score shown as stars.
///     struct StarBar {
///         /// How many stars are lit.
///         value: Dynamic<f64>,
///     }
///     |props, cx| rsx! { span { {"★".repeat(cx.get(&props.value).clamp(0.0, 5.0) as usize)} } }
/// }
///
/// let registry = Registry::basic().with::<StarBar>();
/// ```
///
/// Enums and structs that the props use can follow the first struct, as in [`props!`](crate::props).
///
/// A second form pairs an existing struct with a renderer. The type that agents write is then
/// the existing struct's name, which is how a built-in is overridden:
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::prelude::*;
/// register_component! {
///     struct Panel for dioxus_a2ui::basic::Card
///     |props, cx| rsx! { section { class: "panel", {cx.child(&props.child)} } }
/// }
/// # let registry = Registry::basic().with::<Panel>();
/// ```
#[macro_export]
macro_rules! register_component {
    (
        $(#[$meta:meta])* $vis:vis struct $name:ident for $existing:ty
        |$props:pat_param, $cx:pat_param| $body:expr
    ) => {
        $(#[$meta])* $vis struct $name;
        $crate::register_component!(@render $name, $existing, $props, $cx, $body);
    };
    (
        $(#[$meta:meta])* $vis:vis struct $name:ident $fields:tt
        $($(#[$part_meta:meta])* $part_vis:vis $keyword:ident $part:ident $part_body:tt)*
        |$props:pat_param, $cx:pat_param| $body:expr
    ) => {
        $crate::props! {
            $(#[$meta])* $vis struct $name $fields
            $($(#[$part_meta])* $part_vis $keyword $part $part_body)*
        }
        $crate::register_component!(@render $name, $name, $props, $cx, $body);
    };
    (@render $name:ident, $type:ty, $props:pat_param, $cx:pat_param, $body:expr) => {
        impl $crate::CatalogComponent for $name {
            type Props = $type;

            fn render($props: &$type, $cx: $crate::Cx) -> $crate::__macro_support::Element {
                $body
            }
        }
    };
}

/// Declares structs and enums that an agent fills in, with no need to depend on serde or schemars.
///
/// Fields and variants are written in camelCase, and `#[serde(…)]` attributes work as usual.
///
/// ```
/// # use dioxus_a2ui::prelude::*;
/// props! {
///     /// Converts a temperature.
///     struct Convert { value: Dynamic<f64>, to_unit: Unit }
///     enum Unit { Celsius, Fahrenheit }
/// }
/// ```
#[macro_export]
macro_rules! props {
    ($($item:item)*) => {$(
        #[derive($crate::__macro_support::serde::Deserialize, $crate::__macro_support::schemars::JsonSchema)]
        #[serde(crate = "::dioxus_a2ui::__macro_support::serde", rename_all = "camelCase")]
        #[schemars(crate = "::dioxus_a2ui::__macro_support::schemars")]
        $item
    )*};
}
