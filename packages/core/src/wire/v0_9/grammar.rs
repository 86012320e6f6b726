//! What v0.9 allows a message to be.

use serde_json::{Value, json};

use super::DIALECT;
use crate::wire::grammar::*;

pub(super) fn grammar(Vocabulary { components: mut types, functions, catalog }: Vocabulary) -> Value {
    let theme = catalog.pointer("/$defs/theme").unwrap_or(&Value::Bool(true));
    let text = typed("string");
    let accessibility = json!({ "type": "object", "properties": { "label": named("DynamicString"), "description": named("DynamicString") } });
    extend_all(&mut types, &json!({ "id": text, "accessibility": accessibility }));

    let dynamic = |literal: &str, items: Value| {
        let call =
            json!({ "allOf": [named("FunctionCall")], "properties": { "returnType": { "const": literal } } });
        literal_or(&[literal], items, if_has("call", call, named("DataBinding")))
    };
    let argument = json!({ "type": ["string", "number", "boolean", "array", "object"] });
    let own = json!({
        ENVELOPE: envelope(DIALECT.message_keys, &["v0.9", "v0.9.1"]),
        "createSurface": closed(&["surfaceId", "catalogId"], json!({ "surfaceId": text, "catalogId": text, "theme": theme, "sendDataModel": typed("boolean") })),
        "updateDataModel": closed(&["surfaceId"], json!({ "surfaceId": text, "path": text, "value": true })),
        COMPONENT: { "required": ["id"], "allOf": [tagged("component", types)] },
        "DataBinding": closed(&["path"], json!({ "path": text })),
        "FunctionCall": { "allOf": [tagged("call", functions)], "properties": { "args": { "additionalProperties": argument } } },
        "DynamicString": dynamic("string", true.into()),
        "DynamicNumber": dynamic("number", true.into()),
        "DynamicBoolean": dynamic("boolean", true.into()),
        "DynamicStringList": dynamic("array", typed("string")),
        "DynamicValue": literal_or(&["string", "number", "boolean", "array"], true, if_has("call", named("FunctionCall"), named("DataBinding"))),
        "CheckRule": closed(&["condition", "message"], json!({ "condition": named("DynamicBoolean"), "message": text })),
    });
    merged([lasting(json!({})), own])
}

/// The parts that later versions keep, but for what they add to an event.
pub(in crate::wire) fn lasting(event_additions: Value) -> Value {
    let text = typed("string");
    let context = json!({ "type": "object", "additionalProperties": named("DynamicValue") });
    let event = closed(&["name"], merged([json!({ "name": text, "context": context }), event_additions]));
    let call = closed(&["functionCall"], json!({ "functionCall": named("FunctionCall") }));
    json!({
        "updateComponents": closed(&["surfaceId", "components"], json!({ "surfaceId": text, "components": components() })),
        "deleteSurface": closed(&["surfaceId"], json!({ "surfaceId": text })),
        "ComponentId": text,
        "Child": text,
        "ChildList": literal_or(&["array"], typed("string"), closed(&["componentId", "path"], json!({ "componentId": text, "path": text }))),
        "Action": if_has("functionCall", call, closed(&["event"], json!({ "event": event }))),
    })
}
