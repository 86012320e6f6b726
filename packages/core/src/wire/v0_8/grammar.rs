//! What v0.8 allows a message to be.

use serde_json::{Value, json};

use super::DIALECT;
use crate::wire::grammar::*;

pub(super) fn grammar(Vocabulary { components: types, catalog, .. }: Vocabulary) -> Value {
    let styles = closed(&[], catalog.get("styles").cloned().unwrap_or_default());
    let text = typed("string");
    let entry = json!({ "key": text, "valueString": text, "valueNumber": typed("number"), "valueBoolean": typed("boolean") });
    let nested = json!({ "valueMap": list(closed(&["key"], entry.clone())) });
    let contents = list(closed(&["key"], merged([entry, nested])));
    json!({
        ENVELOPE: envelope(DIALECT.message_keys, &[]),
        "beginRendering": closed(&["surfaceId", "root"], json!({ "surfaceId": text, "root": text, "catalogId": text, "styles": styles })),
        "surfaceUpdate": closed(&["surfaceId", "components"], json!({ "surfaceId": text, "components": components() })),
        "dataModelUpdate": closed(&["surfaceId", "contents"], json!({ "surfaceId": text, "path": text, "contents": contents })),
        "deleteSurface": closed(&["surfaceId"], json!({ "surfaceId": text })),
        COMPONENT: closed(&["id", "component"], json!({ "id": text, "weight": typed("number"), "component": closed(&[], types.into()) })),
    })
}
