use schemars::Schema;
use serde_json::json;

use crate::{ActionSpec, Checks, Child, Dynamic, Pattern, TwoWay, data::lenient};

props! {
    /// A button.
    pub struct Button {
        /// Its label: a Text, or an Icon.
        pub child: Child,
        /// How prominent it is.
        #[serde(default)]
        pub variant: ButtonVariant,
        /// What it does.
        pub action: ActionSpec,
        /// Conditions without which it is disabled.
        #[serde(default)]
        pub checks: Checks,
    }

    /// A field to type in.
    pub struct TextField {
        /// What it asks for.
        pub label: Dynamic<String>,
        /// The text, which is a string even for a number.
        #[serde(default)]
        pub value: TwoWay<String>,
        /// A hint to show while it is empty.
        pub placeholder: Option<Dynamic<String>>,
        /// What kind of text it takes.
        #[serde(default)]
        pub variant: TextFieldVariant,
        /// A pattern that the text must match.
        pub validation_regexp: Option<Pattern>,
        /// Conditions that the value must meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// A box to tick.
    pub struct CheckBox {
        /// What ticking it means.
        pub label: Dynamic<String>,
        /// Whether it is ticked.
        pub value: TwoWay<bool>,
        /// Conditions that the value must meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// A choice of one or several options.
    pub struct ChoicePicker {
        /// What it asks.
        pub label: Option<Dynamic<String>>,
        /// Whether several can be chosen.
        #[serde(default)]
        pub variant: ChoiceVariant,
        /// What there is to choose from.
        pub options: Vec<ChoiceOption>,
        /// The chosen values, which are a list even for one.
        pub value: TwoWay<Vec<String>>,
        /// How options look.
        #[serde(default)]
        pub display_style: ChoiceStyle,
        /// Whether to offer a search box.
        #[serde(default, deserialize_with = "lenient")]
        pub filterable: bool,
        /// Conditions that the value must meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// One option of a ChoicePicker.
    #[schemars(inline)]
    pub struct ChoiceOption {
        /// What the user sees.
        pub label: Dynamic<String>,
        /// What is stored.
        #[serde(deserialize_with = "lenient")]
        pub value: String,
    }

    /// A number picked from a range.
    pub struct Slider {
        /// What it sets.
        pub label: Option<Dynamic<String>>,
        /// The lowest value.
        #[serde(default, deserialize_with = "lenient")]
        pub min: f64,
        /// The highest value.
        #[serde(deserialize_with = "lenient")]
        pub max: f64,
        /// The number.
        pub value: TwoWay<f64>,
        /// How many equal steps the range has.
        #[serde(default, deserialize_with = "lenient")]
        #[schemars(range(min = 1))]
        pub steps: Option<u64>,
        /// Conditions that the value must meet.
        #[serde(default)]
        pub checks: Checks,
    }

    /// A picker for a date, a time or both.
    pub struct DateTimeInput {
        /// The choice in ISO 8601, or empty.
        pub value: TwoWay<String>,
        /// Whether it asks for a date.
        #[serde(default, deserialize_with = "lenient")]
        pub enable_date: bool,
        /// Whether it asks for a time.
        #[serde(default, deserialize_with = "lenient")]
        pub enable_time: bool,
        /// The earliest choice, in ISO 8601.
        #[schemars(transform = iso_8601)]
        pub min: Option<Dynamic<String>>,
        /// The latest choice, in ISO 8601.
        #[schemars(transform = iso_8601)]
        pub max: Option<Dynamic<String>>,
        /// What it asks for.
        pub label: Option<Dynamic<String>>,
        /// Conditions that the value must meet.
        #[serde(default)]
        pub checks: Checks,
    }
}

fn iso_8601(schema: &mut Schema) {
    schema.insert("if".into(), json!({ "type": "string" }));
    schema.insert(
        "then".into(),
        json!({ "oneOf": [{ "format": "date" }, { "format": "time" }, { "format": "date-time" }] }),
    );
}

keywords! {
    /// How prominent a [`Button`] is.
    pub enum ButtonVariant {
        #[default] Default = "default",
        Primary = "primary",
        Borderless = "borderless",
    }

    /// What kind of text a [`TextField`] takes.
    pub enum TextFieldVariant {
        #[default] ShortText = "shortText",
        LongText = "longText",
        Number = "number",
        Obscured = "obscured",
    }

    /// How many options of a [`ChoicePicker`] can be chosen.
    pub enum ChoiceVariant {
        #[default] MutuallyExclusive = "mutuallyExclusive",
        MultipleSelection = "multipleSelection",
    }

    /// How the options of a [`ChoicePicker`] look.
    pub enum ChoiceStyle {
        #[default] Checkbox = "checkbox",
        Chips = "chips",
    }
}
