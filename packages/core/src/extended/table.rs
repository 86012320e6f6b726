use serde::Deserialize;
use serde_json::Value;

use crate::{ActionSpec, Bindable, Dynamic, data::lenient};

props! {
    /// Rows that the user can sort and page.
    pub struct Table {
        /// Its heading.
        #[serde(alias = "caption")]
        pub title: Option<Dynamic<String>>,
        /// All fields if absent.
        #[schemars(with = "Option<Vec<TableColumn>>")]
        pub columns: Option<Dynamic<Vec<TableColumn>>>,
        /// Objects.
        #[serde(alias = "data")]
        pub rows: Dynamic<Vec<Value>>,
        /// 10 if absent.
        #[serde(default, deserialize_with = "lenient")]
        pub page_size: Option<u64>,
        /// Buttons on each row, where relative paths start.
        #[serde(default)]
        pub row_actions: Vec<RowAction>,
    }

    /// One column.
    #[derive(Default)]
    #[schemars(inline)]
    pub struct TableColumn {
        /// The field.
        #[serde(alias = "field")]
        pub key: String,
        /// Its heading.
        #[serde(alias = "header", alias = "headerName", alias = "title")]
        pub label: Option<String>,
        /// `percent` shows 0.25 as 25%.
        #[serde(rename = "type")]
        pub kind: Option<ColumnType>,
        /// An ISO 4217 code.
        pub currency: Option<String>,
        /// Digits after the point.
        pub decimals: Option<u8>,
        /// A date's TR35 pattern.
        pub format: Option<String>,
    }

    /// A button on each row.
    #[schemars(inline)]
    pub struct RowAction {
        /// Its text.
        pub label: Dynamic<String>,
        /// An event with no context carries the row.
        pub action: ActionSpec,
    }
}

keywords! {
    /// What a column holds.
    pub enum ColumnType {
        #[default]
        Text = "text",
        Number = "number",
        Currency = "currency",
        Percent = "percent",
        Date = "date",
        Boolean = "boolean",
        Badge = "badge",
    }
}

impl TableColumn {
    /// The column for a field, with nothing else said about it.
    pub fn of(key: &str) -> Self {
        Self { key: key.into(), ..Self::default() }
    }
}

/// A bare name is a column too.
impl Bindable for TableColumn {
    fn from_json(value: &Value) -> Option<Self> {
        match value {
            Value::String(name) => Some(Self { label: Some(name.clone()), ..Self::of(name) }),
            _ => Self::deserialize(value).ok(),
        }
    }
}
