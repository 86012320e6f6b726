//! Expressions and conditions, as bindings and calls.

use serde_json::{Map, Value, json};

use super::{super::markdown, Element};
use crate::{catalog::Choice, problem::quoted};

const RELATIONS: [&str; 6] = ["eq", "neq", "gt", "gte", "lt", "lte"];

pub(super) fn call(name: &str, args: Value) -> Value {
    json!({ "@call": name, "args": args })
}

pub(super) fn binding(path: &str) -> Value {
    json!({ "@path": path })
}

pub(super) fn is_binding(lowered: &Value) -> bool {
    lowered.get("@path").is_some()
}

/// The same value in a form that is not a place, and so cannot be written to.
pub(super) fn computed(lowered: Value) -> Value {
    match is_binding(&lowered) {
        true => call("if", json!({ "condition": true, "then": lowered })),
        false => lowered,
    }
}

pub(super) fn truthy(lowered: Value) -> Value {
    match lowered.is_object() {
        true => call("$compare", json!({ "value": lowered })),
        false => super::super::functions::is_truthy(&lowered).into(),
    }
}

pub(super) fn not(condition: Value) -> Value {
    call("not", json!({ "value": condition }))
}

/// Text for a prop that takes Markdown.
pub(super) fn plain(lowered: Value) -> Value {
    match lowered {
        Value::String(text) => markdown::plain(&text).into(),
        Value::Object(_) => call("$markdown", json!({ "text": lowered })),
        other => other,
    }
}

pub(super) fn template(text: &str) -> Value {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once("${")
        && let Some((path, after)) = after.split_once('}')
    {
        let in_item = (!path.starts_with('/')).then(|| binding(&relative(path)));
        let options = in_item.into_iter().chain([binding(&absolute(path))]).collect();
        parts.extend([json!([before]), if path.is_empty() { json!(["${}"]) } else { options }]);
        rest = after;
    }
    parts.push(json!([rest]));
    call("$template", json!({ "parts": parts }))
}

fn absolute(path: &str) -> String {
    format!("/{}", path.trim_start_matches('/'))
}

fn relative(path: &str) -> String {
    format!("./{}", path.trim_start_matches('/'))
}

/// The path that an expression reads, if that is all it does.
pub(super) fn path_of(expression: &Value) -> Option<String> {
    let text = |keys: [&str; 2]| keys.iter().find_map(|key| expression.get(key)?.as_str());
    text(["$state", "$bindState"]).map(absolute).or_else(|| text(["$item", "$bindItem"]).map(relative))
}

impl Element<'_> {
    /// A place in the state: a pointer, or a field of the item.
    pub(super) fn place(written: &Value) -> Option<String> {
        written.as_str().map(absolute).or_else(|| path_of(written).filter(|path| path.starts_with('.')))
    }

    pub(super) fn value(&mut self, written: &Value) -> Value {
        let text = |key| written.get(key).and_then(Value::as_str);
        if let Some(path) = path_of(written) {
            binding(&path)
        } else if written.get("$index").is_some_and(|index| index == true) {
            call("@index", json!({}))
        } else if let Some(condition) = written.get("$cond") {
            let [then, otherwise] = ["$then", "$else"].map(|key| written.get(key).map(|arm| self.value(arm)));
            call("if", json!({ "condition": self.condition(condition), "then": then, "else": otherwise }))
        } else if let Some(name) = text("$computed") {
            self.computation(name, written.get("args"))
        } else if let Some(text) = text("$template") {
            template(text)
        } else {
            match written {
                Value::Array(items) => items.iter().map(|item| self.value(item)).collect(),
                Value::Object(fields) => self.record(fields),
                scalar => scalar.clone(),
            }
        }
    }

    /// An object whose keys are names, such as a function's arguments.
    pub(super) fn arguments(&mut self, written: Option<&Value>) -> Map<String, Value> {
        let fields = written.and_then(Value::as_object).into_iter().flatten();
        fields.map(|(name, value)| (name.clone(), self.value(value))).collect()
    }

    /// One that cannot be understood does not hold.
    pub(super) fn condition(&mut self, written: &Value) -> Value {
        let list = |key| written.get(key).and_then(Value::as_array);
        let joined = written.as_array().or(list("$and")).map(|all| ("and", all));
        if let Some((function, terms)) = joined.or(list("$or").map(|any| ("or", any))) {
            let values: Vec<Value> = terms.iter().map(|term| self.condition(term)).collect();
            return call(function, json!({ "values": values }));
        }
        if written.is_boolean() {
            return written.clone();
        }
        if path_of(written).is_none() && written.get("$index").is_none() {
            self.unsupported("", "A condition that reads no `$state`, `$item` or `$index`");
            return false.into();
        }
        let relation = RELATIONS.iter().find_map(|name| Some((name, self.value(written.get(name)?))));
        let (is, other) = relation.unzip();
        let holds = call("$compare", json!({ "value": self.value(written), "is": is, "other": other }));
        if written.get("not").is_some_and(|not| not == true) { not(holds) } else { holds }
    }

    fn computation(&mut self, name: &str, args: Option<&Value>) -> Value {
        if self.catalog.find_function(Choice::Any, name).is_none() {
            self.unsupported("", &format!("The function {}", quoted(name)));
            return Value::Null;
        }
        call(name, self.arguments(args).into())
    }

    fn record(&mut self, fields: &Map<String, Value>) -> Value {
        let is_directive = |key: &&String| {
            key.strip_prefix('$').is_some_and(|name| name != "id" && name.starts_with(char::is_alphabetic))
        };
        if let Some(directive) = fields.keys().find(is_directive) {
            self.unsupported("", &format!("The expression {}", quoted(directive)));
            return Value::Null;
        }
        let escaped = |key: &String| if key.starts_with('@') { format!("@{key}") } else { key.clone() };
        fields.iter().map(|(key, value)| (escaped(key), self.value(value))).collect()
    }
}
