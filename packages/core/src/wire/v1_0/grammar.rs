//! What 1.0 allows a message to be.

use serde_json::{Value, json};

use super::DIALECT;
use crate::{
    catalog::is_checks,
    wire::{grammar::*, v0_9},
};

pub(super) fn grammar(Vocabulary { components: mut types, mut functions, .. }: Vocabulary) -> Value {
    let (text, flag) = (typed("string"), typed("boolean"));
    let extensions =
        json!({ "type": "object", "propertyNames": { "pattern": r"^[\p{XID_Start}_][\p{XID_Continue}]*$" } });
    let metadata = closed(&[], json!({ "extensions": extensions }));
    let accessibility = json!({
        "label": named("DynamicString"),
        "description": named("DynamicString"),
        "live": { "enum": ["off", "polite", "assertive"] },
        "hidden": named("DynamicBoolean"),
    });
    extend_all(
        &mut types,
        &json!({ "id": text, "@catalogId": text, "@accessibility": closed(&[], accessibility), "@metadata": metadata }),
    );
    extend_all(&mut functions, &json!({ "catalogId": text }));
    for schema in types.values_mut().chain(functions.values_mut()).filter_map(Value::as_object_mut) {
        schema.insert("additionalProperties".into(), false.into());
        if let Some(Value::Object(props)) = schema.get_mut("properties")
            && props.get("checks").is_some_and(is_checks)
        {
            let checks = props.shift_remove("checks");
            props.insert("@checks".into(), checks.into());
        }
    }
    let offset = closed(&[], json!({ "offset": named("DynamicNumber") }));
    functions.insert("@index".into(), closed(&[], json!({ "@call": true, "args": offset })));

    let expression = || if_has("@call", named("FunctionCall"), named("DataBinding"));
    let dynamic = |literal: &str, items: Value| literal_or(&[literal], items, expression());
    let data = json!({ "propertyNames": { "pattern": "^([^@]|@@|$)" } });
    let any_object = if_has("@call", named("FunctionCall"), if_has("@path", named("DataBinding"), data));
    let error = closed(&["code", "message"], json!({ "code": text, "message": text }));
    let own = json!({
        ENVELOPE: envelope(DIALECT.message_keys, &["1.0"]),
        "createSurface": closed(&["surfaceId"], json!({
            "surfaceId": text, "catalogId": text, "sendDataModel": flag, "components": components(), "dataModel": typed("object"), "metadata": metadata,
        })),
        "updateDataModel": closed(&["surfaceId", "value"], json!({ "surfaceId": text, "path": text, "value": true })),
        "callRendererFunction": closed(&["functionCallId", "callFunction"], json!({
            "surfaceId": text, "functionCallId": text, "callFunction": { "allOf": [named("FunctionCall")], "required": ["catalogId"] },
        })),
        "agentFunctionResponse": if_has(
            "error",
            closed(&["functionCallId", "error"], json!({ "functionCallId": text, "error": error })),
            closed(&["functionCallId", "value"], json!({ "functionCallId": text, "value": true })),
        ),
        COMPONENT: { "required": ["id"], "allOf": [tagged("component", types)] },
        "DataBinding": closed(&["@path"], json!({ "@path": text })),
        "FunctionCall": tagged("@call", functions),
        "DynamicString": dynamic("string", true.into()),
        "DynamicNumber": dynamic("number", true.into()),
        "DynamicBoolean": dynamic("boolean", true.into()),
        "DynamicStringList": dynamic("array", typed("string")),
        "DynamicValue": literal_or(&["string", "number", "boolean", "array"], true, any_object),
        "CheckRule": closed(&["condition"], json!({ "condition": expression(), "message": text })),
    });
    merged([v0_9::grammar::lasting(json!({ "userMessage": named("DynamicString") })), own])
}
