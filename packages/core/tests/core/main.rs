mod data;
mod functions;
mod properties;
mod reader;
mod session;

use dioxus_a2ui_core::{Catalog, Change, Limits, Problem, ProblemCode, Session, Surface, basic::Text};
use serde_json::{Value, json};

const CREATE: &str = r#"{"version":"v0.9","createSurface":{"surfaceId":"s"}}"#;

/// A session, and everything that it has reported.
struct Run {
    session: Session,
    changes: Vec<Change>,
}

impl Run {
    fn new() -> Self {
        Self::with(Catalog::basic(), Limits::default())
    }

    fn with(catalog: Catalog, limits: Limits) -> Self {
        Self { session: Session::with_limits(catalog, limits), changes: Vec::new() }
    }

    /// A run with the surface `s`.
    fn created() -> Self {
        Self::new().feed(CREATE)
    }

    fn feed(mut self, chunk: impl AsRef<[u8]>) -> Self {
        self.changes.extend(self.session.feed(chunk));
        self
    }

    fn finish(mut self) -> Self {
        self.changes.extend(self.session.finish());
        self
    }

    fn surface(&self) -> &Surface {
        self.session.surface("s").expect("the surface exists")
    }

    fn text(&self, id: &str) -> Option<String> {
        Some(self.surface().scope().get(&self.surface().node(id)?.props::<Text>()?.text))
    }

    fn problems(&self) -> Vec<&Problem> {
        self.changes
            .iter()
            .filter_map(|change| if let Change::Problem(problem) = change { Some(problem) } else { None })
            .collect()
    }

    fn codes(&self) -> Vec<ProblemCode> {
        self.problems().iter().map(|problem| problem.code).collect()
    }

    fn prose(&self) -> String {
        self.changes
            .iter()
            .filter_map(|change| if let Change::Prose(text) = change { Some(&**text) } else { None })
            .collect()
    }
}

fn components(list: Value) -> String {
    json!({ "version": "v0.9", "updateComponents": { "surfaceId": "s", "components": list } }).to_string()
}

fn text(id: &str, text: impl Into<Value>) -> Value {
    json!({ "id": id, "component": "Text", "text": text.into() })
}

fn set(path: &str, value: Value) -> String {
    json!({ "version": "v0.9", "updateDataModel": { "surfaceId": "s", "path": path, "value": value } })
        .to_string()
}
