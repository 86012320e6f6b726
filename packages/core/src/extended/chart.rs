use serde_json::Value;

use super::NumberFormat;
use crate::{Dynamic, data::lenient};

props! {
    /// Values over time.
    pub struct LineChart {
        /// Its heading.
        pub title: Option<Dynamic<String>>,
        /// Rows, as objects.
        pub data: Dynamic<Vec<Value>>,
        /// The field for the x axis.
        pub x_key: Option<String>,
        /// The fields to plot, or else all numbers.
        #[serde(default)]
        pub series: Vec<Series>,
        /// Fills under the lines.
        #[serde(default, deserialize_with = "lenient")]
        pub area: bool,
        /// `percent` shows 0.25 as 25%.
        #[serde(default)]
        pub format: NumberFormat,
        /// An ISO 4217 code.
        pub currency: Option<String>,
    }

    /// Values by category.
    pub struct BarChart {
        /// Its heading.
        pub title: Option<Dynamic<String>>,
        /// Rows, as objects.
        pub data: Dynamic<Vec<Value>>,
        /// The field for the x axis.
        pub x_key: Option<String>,
        /// The fields to plot, or else all numbers.
        #[serde(default)]
        pub series: Vec<Series>,
        /// Stacks the series.
        #[serde(default, deserialize_with = "lenient")]
        pub stacked: bool,
        /// `percent` shows 0.25 as 25%.
        #[serde(default)]
        pub format: NumberFormat,
        /// An ISO 4217 code.
        pub currency: Option<String>,
    }

    /// One plotted field.
    #[schemars(inline)]
    pub struct Series {
        /// The field.
        #[serde(alias = "dataKey")]
        pub key: String,
        /// Its name.
        #[serde(alias = "name")]
        pub label: Option<Dynamic<String>>,
    }

    /// Shares of a whole.
    pub struct PieChart {
        /// Its heading.
        pub title: Option<Dynamic<String>>,
        /// Rows, as objects.
        pub data: Dynamic<Vec<Value>>,
        /// The field that names a slice.
        #[serde(alias = "nameKey")]
        pub label_key: Option<String>,
        /// The field that sizes it.
        #[serde(alias = "dataKey")]
        pub value_key: Option<String>,
        /// Shows the total in a hole.
        #[serde(default, deserialize_with = "lenient")]
        pub donut: bool,
        /// `percent` shows 0.25 as 25%.
        #[serde(default)]
        pub format: NumberFormat,
        /// An ISO 4217 code.
        pub currency: Option<String>,
    }

    /// One number against another.
    pub struct ScatterChart {
        /// Its heading.
        pub title: Option<Dynamic<String>>,
        /// Rows, as objects.
        pub data: Dynamic<Vec<Value>>,
        /// The field for the x axis.
        pub x_key: Option<String>,
        /// The field for the y axis.
        pub y_key: Option<String>,
        /// The field to colour by.
        pub group_key: Option<String>,
    }

    /// A tiny trend line.
    pub struct SparkLineChart {
        /// Numbers.
        pub data: Dynamic<Vec<Value>>,
        /// What they measure.
        pub label: Option<Dynamic<String>>,
    }

    /// One number on a dial.
    pub struct Gauge {
        /// The number.
        pub value: Dynamic<f64>,
        /// 0 if absent.
        pub min: Option<Dynamic<f64>>,
        /// 100 if absent.
        pub max: Option<Dynamic<f64>>,
        /// What it measures.
        #[serde(alias = "title")]
        pub label: Option<Dynamic<String>>,
        /// Such as `%`.
        pub unit: Option<String>,
    }
}
