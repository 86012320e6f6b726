//! What a sequence of messages comes to, for us and for `@a2ui/web_core`.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use dioxus_a2ui_core::{Catalog, Child, Children, Effect, Pointer, Segment, Session, Surface, basic::*};
use serde_json::{Value, json};

pub fn theirs(sequences: &[Vec<Value>]) -> Vec<Value> {
    let mut node = Command::new("node")
        .arg("reference.js")
        .env("TZ", "UTC")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    node.stdin.take().unwrap().write_all(json!(sequences).to_string().as_bytes()).unwrap();
    serde_json::from_slice(&node.wait_with_output().unwrap().stdout).unwrap()
}

pub fn ours(messages: &[Value]) -> Value {
    let mut session = Session::new(Catalog::basic());
    session.apply(json!(messages));
    let outcomes = session.surfaces().filter_map(|surface| {
        let mut walk = Walk { surface, texts: Vec::new(), actions: Vec::new() };
        walk.visit(surface.root()?, &Pointer::default());
        Some((
            &**surface.id(),
            json!({ "data": surface.data(), "texts": walk.texts, "actions": walk.actions }),
        ))
    });
    as_javascript_writes(outcomes.collect())
}

/// `5.0` and `5` are one number there.
fn as_javascript_writes(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(as_javascript_writes).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, field)| (key, as_javascript_writes(field))).collect()
        }
        _ => value
            .as_f64()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            .map_or(value, |whole| json!(whole as i64)),
    }
}

struct Walk<'a> {
    surface: &'a Surface,
    texts: Vec<String>,
    actions: Vec<Value>,
}

impl Walk<'_> {
    fn visit(&mut self, id: &str, item: &Pointer) {
        let Some(node) = self.surface.node(id) else { return };
        let scope = self.surface.scope().within(item);
        macro_rules! first {
            ($($type:ty: $props:ident => $field:expr),*) => { None$(.or_else(|| node.props::<$type>().and_then(|$props| $field.into())))* };
        }

        let shown = first!(Text: p => &p.text, TextField: p => &p.label, CheckBox: p => &p.label, ChoicePicker: p => p.label.as_ref(), Slider: p => p.label.as_ref(), DateTimeInput: p => p.label.as_ref());
        self.texts.extend(shown.map(|text| scope.get::<String>(text)));
        if let Some(Effect::Send(action)) =
            node.props::<Button>().and_then(|button| button.action.activate(&scope, id, String::new()))
        {
            let mut payload = action.to_message().as_object().unwrap().values().next_back().unwrap().clone();
            payload.as_object_mut().unwrap().remove("timestamp");
            self.actions.push(payload);
        }

        let named: Option<Vec<&Child>> = first!(
            Card: p => vec![&p.child], Button: p => vec![&p.child], Modal: p => vec![&p.trigger, &p.content],
            Tabs: p => p.tabs.iter().map(|tab| &tab.child).collect::<Vec<_>>()
        );
        named.into_iter().flatten().for_each(|child| self.visit(child.id(), item));
        match first!(Row: p => &p.children, Column: p => &p.children, List: p => &p.children) {
            Some(Children::Fixed(children)) => children.iter().for_each(|child| self.visit(child.id(), item)),
            Some(Children::Template(template)) => {
                let list = scope.locate(&template.path);
                let steps = match list.find(self.surface.data()) {
                    Some(Value::Array(items)) => (0..items.len()).map(Segment::Index).collect(),
                    Some(Value::Object(entries)) => entries.keys().map(|key| Segment::of_key(key)).collect(),
                    _ => Vec::new(),
                };
                let rows = steps.into_iter().map(|step| list.join(&[step]));
                rows.filter(|row| !row.find(self.surface.data()).unwrap().is_null())
                    .for_each(|row| self.visit(&template.component, &row));
            }
            None => {}
        }
    }
}
