//! The prompt's example, which is valid for the catalog or else left out.

use serde_json::{Map, Value, json};

use crate::{Toolkit, card::Card, notation::common_name};

impl Toolkit {
    pub(crate) fn example(&self) -> Option<Card> {
        let alone = self.catalog.components.iter().map(|(name, schema)| {
            let root = [("id".into(), json!("root")), ("component".into(), json!(name))];
            Card { data: Value::Null, components: vec![root.into_iter().chain(samples(schema)).collect()] }
        });
        [self.form()].into_iter().chain(alone).find(|card| self.problems(card).is_empty())
    }

    fn form(&self) -> Card {
        let catalog = &self.catalog;
        let email = json!({ catalog.path_key: "/email" });
        let check = json!({ "condition": { catalog.call_key: "email", "args": { "value": email } }, "message": "Enter an email" });
        let event = json!({ "name": "subscribe", "context": { "email": email } });
        let components = vec![
            json!({ "id": "root", "component": "Column", "children": ["email", "go"] }),
            json!({ "id": "email", "component": "TextField", "label": "Email", "value": email }),
            json!({ "id": "go", "component": "Button", "child": "label", catalog.checks_key: [check], "action": { "event": event } }),
            json!({ "id": "label", "component": "Text", "text": "Join" }),
        ];
        Card { data: json!({ "email": "" }), components }
    }
}

/// A value for each required prop.
fn samples(object: &Value) -> Map<String, Value> {
    let required =
        object.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str);
    required.filter_map(|name| Some((name.into(), sample(object.get("properties")?.get(name)?)))).collect()
}

fn sample(schema: &Value) -> Value {
    let kind = common_name(schema).or(schema.get("type").and_then(Value::as_str));
    schema.pointer("/enum/0").cloned().unwrap_or_else(|| match kind.unwrap_or_default() {
        "DynamicNumber" | "number" | "integer" => json!(1),
        "DynamicBoolean" | "boolean" => json!(true),
        "DynamicStringList" | "ChildList" | "array" => json!([]),
        "Action" => json!({ "event": { "name": "choose" } }),
        "object" => samples(schema).into(),
        _ => json!("Hello"),
    })
}
