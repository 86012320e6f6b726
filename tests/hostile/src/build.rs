//! Lines of A2UI v0.9 for the surface `s`, written as text so that no size or depth is too much for them.

use std::fmt::Display;

use serde_json::{Value, json};

pub fn message(kind: &str, surface: impl Display, fields: impl Display) -> String {
    format!("{{\"version\":\"v0.9\",\"{kind}\":{{\"surfaceId\":\"{surface}\"{fields}}}}}\n")
}

pub fn create(surface: impl Display) -> String {
    message("createSurface", surface, "")
}

pub fn set(path: impl Display, value: impl Display) -> String {
    message("updateDataModel", "s", format!(r#","path":"{path}","value":{value}"#))
}

pub fn components(list: impl IntoIterator<Item: Display>) -> String {
    message("updateComponents", "s", format!(r#","components":{}"#, array(list)))
}

pub fn array(items: impl IntoIterator<Item: Display>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(","))
}

pub fn component(id: impl Display, name: &str, mut props: Value) -> Value {
    props["id"] = id.to_string().into();
    props["component"] = name.into();
    props
}

pub fn text(id: impl Display, text: impl Into<Value>) -> Value {
    component(id, "Text", json!({ "text": text.into() }))
}

pub fn column(id: impl Display, children: impl Into<Value>) -> Value {
    component(id, "Column", json!({ "children": children.into() }))
}

pub fn each(component: &str, path: &str) -> Value {
    json!({ "componentId": component, "path": path })
}

pub fn bind(path: &str) -> Value {
    json!({ "path": path })
}

pub fn call(name: &str, args: Value) -> Value {
    json!({ "call": name, "args": args })
}
