//! What the conformance tests share.

pub mod reference;

use std::{fs, path::Path};

use dioxus::prelude::*;
use dioxus_a2ui::{Version, prelude::*};
use serde_json::Value;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/manual.rs"));

/// The schemas and examples of the pinned `@a2ui/web_core`, which `cargo xtask test` installs.
pub const OFFICIAL: &str = "../node_modules/@a2ui/web_core/src";

/// A folder with `v0_8-examples` and `v0_9-schema-cases` from the A2UI repository.
pub fn official_data() -> String {
    std::env::var("A2UI_OFFICIAL_DATA").expect("A2UI_OFFICIAL_DATA names a folder")
}

/// The name and the messages of each official example of a version.
pub fn examples(version: Version) -> Vec<(String, Vec<Value>)> {
    let (folder, count) = match version {
        Version::V0_8 => (official_data() + "/v0_8-examples", 30),
        Version::V1_0 => (format!("{OFFICIAL}/v1_0/schemas/catalogs/basic/examples"), 43),
        _ => (format!("{OFFICIAL}/v0_9/schemas/catalogs/basic/examples"), 44),
    };
    let files = json_files(folder);
    assert_eq!(files.len(), count);
    let messages =
        |file: &Value| file.get("messages").unwrap_or(file).as_array().expect("a list of messages").clone();
    files.into_iter().map(|(name, file)| (name, messages(&file))).collect()
}

/// The official Basic Catalog of a version.
pub fn official_catalog(version: Version) -> Value {
    json_file(match version {
        Version::V0_8 => format!("{OFFICIAL}/v0_8/schemas/standard_catalog_definition.json"),
        Version::V1_0 => format!("{OFFICIAL}/v1_0/schemas/catalogs/basic/catalog.json"),
        _ => format!("{OFFICIAL}/v0_9/schemas/catalogs/basic/catalog.json"),
    })
}

/// One of a version's official schemas, with formats asserted and `catalog` as its catalog.
pub fn official_schema(version: Version, name: &str, catalog: Value) -> jsonschema::Validator {
    struct Files {
        folder: String,
        version: Version,
        catalog: Value,
    }

    impl Files {
        /// v0.9.1 has v0.9's schemas under its own name.
        fn read(&self, name: &str) -> Value {
            let schema = json_file(format!("{}/{name}", self.folder)).to_string();
            let renamed = schema.replace(r#""const":"v0.9""#, &format!(r#""const":"{}""#, self.version));
            serde_json::from_str(&renamed).expect("it is still JSON")
        }
    }

    impl jsonschema::Retrieve for Files {
        fn retrieve(
            &self,
            uri: &jsonschema::Uri<String>,
        ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
            Ok(match uri.path().as_str().rsplit('/').next().unwrap_or_default() {
                "catalog.json" => self.catalog.clone(),
                name => self.read(name),
            })
        }
    }

    let folder = match version {
        Version::V0_8 => "v0_8",
        Version::V1_0 => "v1_0",
        _ => "v0_9",
    };
    let mut files = Files { folder: format!("{OFFICIAL}/{folder}/schemas"), version, catalog };
    files.catalog.as_object_mut().map(|catalog| catalog.remove("$id"));
    let mut schema = files.read(name);
    // This v0.8 schema has its own copy of the catalog, which lacks two props of MultipleChoice.
    if let Some(copy) = schema
        .pointer_mut("/properties/surfaceUpdate/properties/components/items/properties/component/properties")
    {
        *copy = files.catalog["components"].clone();
    }
    jsonschema::draft202012::options()
        .should_validate_formats(true)
        .with_retriever(files)
        .build(&schema)
        .expect("the schema compiles")
}

/// The name of a version's schema for what agents send.
pub fn agent_schema(version: Version) -> &'static str {
    match version {
        Version::V0_8 => "server_to_client_with_standard_catalog.json",
        Version::V1_0 => "agent_to_renderer.json",
        _ => "server_to_client.json",
    }
}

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
