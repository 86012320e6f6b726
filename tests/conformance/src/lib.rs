//! What the conformance tests share.

use std::{fs, path::Path};

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;
use serde_json::Value;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/manual.rs"));

/// The schemas and examples of the pinned `@a2ui/web_core`, which `cargo xtask test` installs.
pub const OFFICIAL: &str = "../node_modules/@a2ui/web_core/src";

pub struct Rendered {
    pub html: String,
    pub problems: Vec<Problem>,
}

/// Feeds `input` in chunks of `chunk_bytes`, rendering after each, and then ends the turn.
pub fn render(registry: Registry, input: &str, chunk_bytes: usize) -> Rendered {
    fn app() -> Element {
        let session = use_surface(consume_context);
        use_context_provider(|| session);
        rsx! { Surface { source: session } }
    }

    let mut dom = VirtualDom::new(app).with_root_context(registry);
    dom.rebuild_in_place();
    let session: SurfaceHandle = dom.in_scope(ScopeId::APP, consume_context);
    for chunk in input.as_bytes().chunks(chunk_bytes) {
        session.feed(chunk);
        dom.render_immediate_to_vec();
    }
    session.finish();
    dom.render_immediate_to_vec();
    Rendered { html: dioxus_ssr::render(&dom), problems: session.problems() }
}

impl Rendered {
    /// The text between the tags.
    pub fn text(&self) -> String {
        let text: String = self.html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
        [("&#34;", "\""), ("&#39;", "'"), ("&#60;", "<"), ("&#62;", ">"), ("&#38;", "&")]
            .into_iter()
            .fold(text, |text, (escaped, plain)| text.replace(escaped, plain))
    }
}

pub fn json_file(path: impl AsRef<Path>) -> Value {
    let path = path.as_ref();
    let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    serde_json::from_str(&text).expect("the file is JSON")
}

/// The name and content of each file in a folder.
pub fn json_files(folder: impl AsRef<Path>) -> Vec<(String, Value)> {
    let entries =
        fs::read_dir(folder).expect("the folder exists").map(|entry| entry.expect("it is readable").path());
    let mut files: Vec<_> = entries
        .map(|path| (path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), json_file(&path)))
        .collect();
    files.sort_by(|(a, _), (b, _)| a.cmp(b));
    files
}
