//! `on` bindings, as actions of several steps.

use serde_json::{Map, Value, json};

use super::{
    Element, Untaken,
    values::{binding, call, computed, template},
};
use crate::{catalog::Choice, compile::step, problem::quoted};

impl Element<'_> {
    /// The action for an event, if the element binds it.
    pub(super) fn on(&mut self, event: &str) -> Option<Value> {
        let bindings = self.events.take(event)?;
        Some(sequence(self.steps(event, bindings)))
    }

    pub(super) fn steps(&mut self, event: &str, bindings: &Value) -> Vec<Value> {
        let path = format!("/on{}", step(event.split_at(event.floor_char_boundary(120)).0));
        let mut steps = Vec::new();
        for written in bindings.as_array().map_or(std::slice::from_ref(bindings), Vec::as_slice) {
            let mut fields = Untaken::of(Some(written));
            if let Some(question) = fields.take("confirm").filter(|question| *question != false) {
                // Closing the question would give the focus back, and so ask it again for ever.
                if event == "focus" {
                    self.unsupported(&path, "An action on focus that has `confirm`");
                    break;
                }
                steps.push(local(self.question(question)));
            }
            let (name, params) = (fields.take("action").and_then(Value::as_str), fields.take("params"));
            if params.is_some_and(|params| !params.is_object()) {
                self.invalid(&path, "`params` must be an object.");
            }
            match name {
                Some(name) => steps.extend(self.action(name, params, &path)),
                None => self.invalid(&path, "A binding needs the name of an `action`."),
            }
            fields.take("preventDefault");
            for (name, _) in fields.take_all() {
                self.unsupported(&path, &format!("An action's {}", quoted(name)));
            }
        }
        steps
    }

    /// However it is written, it asks.
    fn question(&mut self, written: &Value) -> Value {
        let mut text = |text: &Value| text.as_str().map_or_else(|| self.value(text), template);
        let fields = ["title", "message", "confirmLabel", "cancelLabel"].map(|key| {
            let given =
                written.get(key).or(Some(written).filter(|bare| bare.is_string() && key == "message"));
            (key, given.map(&mut text))
        });
        call("$confirm", fields.into_iter().collect())
    }

    fn action(&mut self, name: &str, params: Option<&Value>, path: &str) -> Option<Value> {
        let mut args = self.arguments(params);
        let is_hosts = self.catalog.find_function(Choice::Any, name).is_some_and(|known| known.is_action());
        match name {
            _ if is_hosts => Some(local(call(name, args.into()))),
            "setState" | "pushState" | "removeState" => {
                if args.get("statePath").is_none_or(Value::is_null) {
                    self.invalid(path, &format!("`{name}` needs a `statePath`."));
                    return None;
                }
                locate(&mut args, params?);
                Some(local(call(&format!("${name}"), args.into())))
            }
            "validateForm" | "push" | "pop" => {
                self.unsupported(path, &format!("The action `{name}`"));
                None
            }
            _ => Some(json!({ "event": { "name": name, "context": args, "@source": self.key } })),
        }
    }
}

/// Makes each path a binding to its place, unless it is to be worked out at the press.
fn locate(args: &mut Map<String, Value>, params: &Value) {
    for (name, lowered) in
        args.iter_mut().filter(|(name, _)| matches!(&***name, "statePath" | "clearStatePath"))
    {
        let place = params.get(name).and_then(Element::place);
        *lowered = place.map_or_else(|| computed(lowered.take()), |path| binding(&path));
    }
}

pub(super) fn local(call: Value) -> Value {
    json!({ "functionCall": call })
}

pub(super) fn sequence(steps: Vec<Value>) -> Value {
    json!({ "@steps": steps })
}
