use serde_json::Value;

use crate::{ActionSpec, Bindable, Dynamic};

props! {
    /// A message that stands out.
    pub struct Alert {
        /// Its heading.
        pub title: Option<Dynamic<String>>,
        /// Its text.
        #[serde(alias = "text", alias = "description")]
        pub message: Option<Dynamic<String>>,
        /// Its tone.
        #[serde(alias = "severity")]
        pub variant: Option<Dynamic<Tone>>,
    }

    /// A tag or filter.
    pub struct Chip {
        /// Its text.
        #[serde(alias = "text")]
        pub label: Dynamic<String>,
        /// Its tone.
        #[serde(alias = "color")]
        pub variant: Option<Dynamic<Tone>>,
        /// Makes it a button.
        pub action: Option<ActionSpec>,
    }

    /// A status or count.
    pub struct Badge {
        /// Its text.
        #[serde(alias = "label")]
        pub text: Dynamic<String>,
        /// Its tone.
        #[serde(alias = "color")]
        pub variant: Option<Dynamic<Tone>>,
    }

    /// A progress bar.
    pub struct Progress {
        /// Busy if absent.
        pub value: Option<Dynamic<f64>>,
        /// 100 if absent.
        pub max: Option<Dynamic<f64>>,
        /// What it measures.
        pub label: Option<Dynamic<String>>,
    }

    /// The stages of a process.
    pub struct Stepper {
        /// Their names.
        #[schemars(with = "Dynamic<Vec<String>>")]
        pub steps: Dynamic<Vec<Value>>,
        /// The current one, from 0.
        pub active_step: Option<Dynamic<f64>>,
    }
}

keywords! {
    /// What a colour says.
    pub enum Tone {
        #[default]
        #[serde(alias = "default", alias = "secondary", alias = "outline")]
        Neutral = "neutral",
        #[serde(alias = "primary")]
        Info = "info",
        Success = "success",
        Warning = "warning",
        #[serde(alias = "danger", alias = "destructive")]
        Error = "error",
    }
}

impl Bindable for Tone {
    const EXPECTED: &'static str = "neutral, info, success, warning or error";
}
