//! System prompts.

use dioxus_a2ui_core::Catalog;
use serde_json::json;

use crate::{
    Toolkit,
    notation::{Notation, summary},
    tool::CARD_TOOL,
};

const BEHAVIOUR: &str = "\
- Show a card when the user must enter, choose or compare something. Otherwise use words. Do not repeat a card in words.
- Use only the components, props and functions above. No styles or HTML. Never invent URLs.
- Bind every input to a path that has a starting value. A form ends with one button whose context carries its values.
- Put repeated items in the data, and show them with a template.";

impl Toolkit {
    /// A system prompt with which a model writes A2UI among its prose, for any renderer or
    /// [`Extractor`](crate::Extractor) to find.
    pub fn prompt(&self) -> String {
        let example = self.example().map(|card| {
            let lines: String =
                self.messages("card", &card).iter().map(|message| format!("{message}\n")).collect();
            format!("<a2ui-json>\n{lines}</a2ui-json>")
        });
        let (version, id) = (self.catalog.version, &self.catalog.id);
        let envelope =
            example.is_none().then(|| format!(" Each has \"version\":\"{version}\". The catalogId is {id}."));
        let opening = format!(
            "You can show the user cards of UI in A2UI. Between <a2ui-json> tags, write one JSON message a line: \
            createSurface, updateDataModel, then updateComponents. To change a card, update its surfaceId.{}",
            envelope.unwrap_or_default()
        );
        self.explain(&opening, example)
    }

    /// The system prompt that goes with [`card_tool`](Self::card_tool).
    pub fn card_prompt(&self) -> String {
        let opening = format!(
            "You design one card of UI in A2UI. Call {CARD_TOOL} with its data, then its components."
        );
        self.explain(&opening, self.example().map(|card| json!(card).to_string()))
    }

    fn explain(&self, opening: &str, example: Option<String>) -> String {
        let sections = [
            ("Shape", self.shape()),
            ("Components", self.components()),
            ("Functions", self.functions()),
            ("Events that the app handles, with their context", self.events()),
            ("Rules", BEHAVIOUR.into()),
            ("Example", example.unwrap_or_default()),
        ];
        let filled = sections.iter().filter(|(_, text)| !text.is_empty());
        filled.fold(opening.into(), |prompt, (title, text)| format!("{prompt}\n\n# {title}\n{text}"))
    }

    fn shape(&self) -> String {
        let (path, call) = (self.catalog.path_key, self.catalog.call_key);
        let (checks, accessibility) = (self.catalog.checks_key, self.catalog.accessibility_key);
        format!(
            r#"- Components are a flat list of {{"id","component",...props}}, parents first. One has the id "root". Define every id you use.
- id: another component's id, never an inline one. ids: a list of them, or a template {{"componentId":id,"path":"/list"}}, inside which paths with no leading / are the item's.
- A capitalised type is a literal, a binding {{"{path}":"/pointer"}} or a call {{"{call}":name,"args":{{}}}}. ? is optional.
- action: {{"event":{{"name","context":{{key:Any}}}}}} or {{"functionCall":call}}.
- {checks}: [{{"condition":Boolean,"message"}}].
- Any component takes weight (its share of a Row or Column) and {accessibility} {{label, description}}."#
        )
    }

    fn components(&self) -> String {
        let basic = Catalog::basic();
        let lines = self.catalog.components.iter().map(|(name, schema)| {
            let mut notation = Notation::new(&self.catalog.file);
            notation.explains = !basic.components().any(|known| known == name);
            line(name, &notation.fields(schema), summary(schema))
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn functions(&self) -> String {
        let lines = self.catalog.functions.iter().map(|(name, schema)| {
            let is_action = schema.get("returnType").is_some_and(|kind| kind == "void");
            let about =
                summary(schema).unwrap_or_default() + if is_action { " Only as a functionCall." } else { "" };
            line(name, &Notation::new(&self.catalog.file).fields(schema), Some(about))
        });
        let interpolation = (self.catalog.functions.contains_key("formatString")).then(|| {
            "Only formatString interpolates: \"${/n} of ${formatNumber(value: ${/total})}\".".into()
        });
        lines.chain(interpolation).collect::<Vec<_>>().join("\n")
    }

    fn events(&self) -> String {
        let lines = self.actions.iter().map(|action| {
            let mut notation = Notation::new(&action.parameters);
            notation.explains = true;
            line(&action.name, &notation.fields(&action.parameters), Some(action.description.clone()))
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

fn line(name: &str, fields: &str, about: Option<String>) -> String {
    format!("{name}({fields}) {}", about.unwrap_or_default().trim()).trim_end().into()
}
