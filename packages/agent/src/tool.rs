use serde_json::{Value, json};

use crate::{Toolkit, schema};

pub(crate) const CARD_TOOL: &str = "write_card";
pub(crate) const RENDER_TOOL: &str = "render_ui";

/// A tool for a model to call.
///
/// The providers' strict modes allow no object with free keys, which a card's data and an event's
/// context are. So these forms are not strict, and [`Toolkit::render`] validates the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Tool {
    /// Its name.
    pub name: String,
    /// When to call it.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub parameters: Value,
}

impl Tool {
    /// An item of `tools` for OpenAI's Chat Completions.
    pub fn for_openai(&self) -> Value {
        let function = json!({ "name": self.name, "description": self.description, "parameters": self.parameters, "strict": false });
        json!({ "type": "function", "function": function })
    }

    /// An item of `tools` for Anthropic's Messages.
    pub fn for_anthropic(&self) -> Value {
        json!({ "name": self.name, "description": self.description, "input_schema": self.parameters })
    }

    /// An item of `functionDeclarations` for Gemini.
    pub fn for_gemini(&self) -> Value {
        json!({ "name": self.name, "description": self.description, "parametersJsonSchema": self.parameters })
    }
}

impl Toolkit {
    /// The tool whose arguments are a card: its `components`, and the `data` they are bound to.
    pub fn card_tool(&self) -> Tool {
        let description = "Shows the user a card of UI.".into();
        Tool { name: CARD_TOOL.into(), description, parameters: schema::card(&self.catalog) }
    }

    /// The tool with which a model asks for a card in words, so that its own context stays small.
    /// Pass its `request` to [`render`](Self::render).
    pub fn render_tool(&self) -> Tool {
        let types = self.catalog.components.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        let description = format!(
            "Shows the user an interactive card, made of {types}. Use it when they must enter, choose or compare \
            something. They see the card, so do not repeat it in words."
        );
        let request =
            json!({ "type": "string", "description": "What the card shows and does, with all of its data." });
        let parameters =
            json!({ "type": "object", "properties": { "request": request }, "required": ["request"] });
        Tool { name: RENDER_TOOL.into(), description, parameters }
    }
}
