//! Mistakes that users make, each marked with words that the compiler must say about that line.

#[cfg(mistakes)]
mod mistakes {
    use dioxus::prelude::*;
    use dioxus_a2ui::prelude::*;

    struct Undeclared;

    register_component! {
        struct Typo { value: Dynamic<f64> }
        |props, cx| rsx! {
            {cx.get(&props.valeu).to_string()} // error: no field `valeu`
        }
    }

    register_component! {
        struct NotAnElement {}
        |_, _|
            "text" // error: mismatched types
    }

    register_component! {
        struct BadField {
            fine: String,
            bad: Undeclared, // error: Undeclared: serde::Deserialize
        }
        |_, _| rsx! {}
    }

    fn register() {
        Registry::basic().with::<Undeclared>(); // error: is not an A2UI component
        Registry::basic().component(|_: &Undeclared, _| rsx! {}); // error: cannot be used as A2UI props
    }
}

fn main() {}
