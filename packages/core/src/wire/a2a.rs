//! A2UI inside A2A messages, for clients and servers alike.
//!
//! ```
//! use dioxus_a2ui_core::{Event, a2a::{self, Protocol}};
//! use serde_json::json;
//!
//! let message = json!({ "version": "v0.9.1", "deleteSurface": { "surfaceId": "s" } });
//! let parts = Protocol::V1_0.wrap(vec![message.clone()]);
//! assert_eq!(parts[0]["mediaType"], "application/a2ui+json");
//! assert_eq!(a2a::unwrap_part(&parts[0]), Some(Event::Messages(json!([message]))));
//! ```

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Version, is_message_key, raise, unbatch};
use crate::{Catalog, Event, Turn};

const MEDIA_TYPE: &str = "application/a2ui+json";
const OLDER_MEDIA_TYPE: &str = "application/json+a2ui";
const EXTENSION: &str = "https://a2ui.org/a2a-extension/a2ui/";

/// The extension by which a stateless agent asks for [`Turn::history`], and that history's key in a
/// message's metadata.
pub const HISTORY: &str = "urn:dioxus-a2ui:history";

/// A version of A2A.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// 0.3, whose objects name their `kind`.
    V0_3,
    /// 1.0.
    V1_0,
}

impl Protocol {
    /// A text part.
    pub fn text(self, text: &str) -> Value {
        match self {
            Self::V0_3 => json!({ "kind": "text", "text": text }),
            Self::V1_0 => json!({ "text": text }),
        }
    }

    /// Data parts as each message's version of A2UI prescribes: one each for v0.8, and later one for a list.
    pub fn wrap(self, messages: Vec<Value>) -> Vec<Value> {
        let runs = messages.chunk_by(|a, b| version_of(a) == version_of(b) && version_of(a) != Version::V0_8);
        runs.map(|run| match run {
            [only] if version_of(only) == Version::V0_8 => self.part(only.clone()),
            run => self.part(run.into()),
        })
        .collect()
    }

    /// One data part, of a message or a list of them.
    pub fn part(self, data: Value) -> Value {
        let is_older = version_of(data.get(0).unwrap_or(&data)) <= Version::V0_9;
        let media_type = if is_older { OLDER_MEDIA_TYPE } else { MEDIA_TYPE };
        match self {
            Self::V0_3 => json!({ "kind": "data", "data": data, "metadata": { "mimeType": media_type } }),
            Self::V1_0 => {
                json!({ "data": data, "mediaType": media_type, "metadata": { "mimeType": media_type } })
            }
        }
    }
}

fn version_of(message: &Value) -> Version {
    raise::version_of_reply(message)
}

/// Whether a media type is A2UI's, in either spelling.
pub fn is_media_type(media_type: &Value) -> bool {
    let essence = media_type.as_str().and_then(|text| text.split(';').next()).unwrap_or_default().trim();
    [MEDIA_TYPE, OLDER_MEDIA_TYPE].iter().any(|known| essence.eq_ignore_ascii_case(known))
}

/// The text or the A2UI in a part of either protocol. Data with no media type counts if it has A2UI's shape.
pub fn unwrap_part(part: &Value) -> Option<Event> {
    let Some(data) = part.get("data") else {
        return part.get("text")?.as_str().map(Event::from);
    };
    let is_declared =
        ["/mediaType", "/metadata/mimeType"].iter().filter_map(|at| part.pointer(at)).any(is_media_type);
    let first = data.pointer("/messages/0").or(data.get(0)).unwrap_or(data);
    let is_shaped = first.as_object().is_some_and(|fields| fields.keys().any(|key| is_message_key(key)));
    (is_declared || is_shaped || raise::action_body(first).is_some()).then(|| match data {
        Value::String(text) => Event::from(format!("{text}\n")),
        data => Event::Messages(data.clone()),
    })
}

/// What a client's A2A message says. Its [action](Turn::action) is unwrapped from any version's part.
pub fn unwrap_turn(message: &Value) -> Turn {
    let id = |key: &str| message.get(key).and_then(Value::as_str).unwrap_or_default().into();
    let mut turn = Turn { id: id("messageId"), conversation_id: id("contextId"), ..Turn::default() };
    for part in message.get("parts").and_then(Value::as_array).into_iter().flatten() {
        match unwrap_part(part) {
            Some(Event::Chunk(text)) => {
                turn.text.get_or_insert_default().push_str(&String::from_utf8_lossy(&text))
            }
            Some(Event::Messages(messages)) => turn.messages.extend(unbatch(messages)),
            _ => {}
        }
    }
    turn.metadata = message.get("metadata").and_then(Value::as_object).cloned().unwrap_or_default();
    turn.history =
        turn.metadata.shift_remove(HISTORY).and_then(|all| Vec::deserialize(all).ok()).unwrap_or_default();
    turn
}

/// The entry for an agent card's `capabilities.extensions` that offers `catalog` in `version`.
pub fn extension(version: Version, catalog: &Catalog) -> Value {
    json!({ "uri": uri(version), "params": { "supportedCatalogIds": catalog.offered_ids(version) } })
}

fn uri(version: Version) -> String {
    format!("{EXTENSION}v{}", version.to_string().trim_start_matches('v'))
}

/// Picks the newest version in which an agent's `extensions` and `catalog` have a catalog in common.
///
/// Returns the extension to activate, and the capabilities to put in each message's metadata. An
/// agent that declares no A2UI is offered every version.
pub fn negotiate(
    extensions: &[Value],
    catalog: &Catalog,
) -> Result<(Option<String>, Map<String, Value>), String> {
    let mut wanted = Vec::new();
    for &version in Version::ALL.iter().rev() {
        let uri = uri(version);
        let Some(declared) = extensions.iter().find(|each| each.get("uri").is_some_and(|own| *own == uri))
        else {
            continue;
        };
        #[cfg(feature = "export")]
        if declared.pointer("/params/acceptsInlineCatalogs") == Some(&Value::Bool(true)) {
            return Ok((Some(uri), catalog.capabilities_inline(&[version])));
        }
        let listed = declared.pointer("/params/supportedCatalogIds").and_then(Value::as_array);
        let theirs: Vec<&str> = listed.into_iter().flatten().filter_map(Value::as_str).collect();
        let mut ours = catalog.offered_ids(version);
        // The agent may know a catalog of ours by an older id.
        let aliases: Vec<&str> =
            theirs.iter().copied().filter(|id| !ours.contains(id) && catalog.has_all_of(id)).collect();
        ours.extend(aliases);
        if theirs.is_empty() || theirs.iter().any(|id| ours.contains(id)) {
            let offer = |_| Map::from_iter([("supportedCatalogIds".into(), json!(ours))]);
            return Ok((Some(uri), raise::capabilities(&[version], offer)));
        }
        wanted.extend(theirs);
    }
    match wanted.is_empty() {
        true => Ok((None, catalog.capabilities(Version::ALL))),
        false => Err(format!("the agent needs a catalog that this app lacks: {:.300}", wanted.join(" or "))),
    }
}
