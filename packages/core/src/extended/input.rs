use serde_json::Value;

use crate::{Checks, Dynamic, TwoWay, data::lenient};

props! {
    /// An on/off setting.
    pub struct Switch {
        /// What it turns on.
        pub label: Dynamic<String>,
        /// Whether it is on.
        #[serde(default, alias = "checked")]
        pub value: TwoWay<bool>,
        /// Conditions to meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// Stars.
    pub struct Rating {
        /// What is rated.
        pub label: Option<Dynamic<String>>,
        /// The score.
        #[serde(default)]
        pub value: TwoWay<f64>,
        /// 5 if absent.
        #[serde(default, deserialize_with = "lenient")]
        pub max: Option<u64>,
        /// Only shows the score.
        #[serde(default, deserialize_with = "lenient")]
        pub read_only: bool,
        /// Conditions to meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// A text field with suggestions.
    pub struct Autocomplete {
        /// What it asks.
        pub label: Dynamic<String>,
        /// The suggestions.
        #[schemars(with = "Dynamic<Vec<String>>")]
        pub options: Dynamic<Vec<Value>>,
        /// The text.
        #[serde(default)]
        pub value: TwoWay<String>,
        /// A hint.
        pub placeholder: Option<Dynamic<String>>,
        /// Conditions to meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// One of some options, stored as text.
    pub struct Select {
        /// What it asks.
        pub label: Option<Dynamic<String>>,
        /// The options.
        #[schemars(with = "Dynamic<Vec<String>>")]
        pub options: Dynamic<Vec<Value>>,
        /// The chosen one.
        #[serde(default)]
        pub value: TwoWay<String>,
        /// A hint.
        pub placeholder: Option<Dynamic<String>>,
        /// How it looks.
        #[serde(default)]
        pub variant: SelectVariant,
        /// Conditions to meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// Quick replies, of which a tap sends one as the user's next message.
    pub struct Choices {
        /// The question.
        pub label: Option<Dynamic<String>>,
        /// The replies.
        #[schemars(with = "Dynamic<Vec<String>>")]
        #[serde(alias = "choices")]
        pub options: Dynamic<Vec<Value>>,
    }
}

keywords! {
    /// How a [`Select`] looks. `toggles` stores several options, joined by commas.
    pub enum SelectVariant {
        #[default]
        Dropdown = "dropdown",
        Radio = "radio",
        Chips = "chips",
        Toggles = "toggles",
    }
}
