//! The gallery's pages are the examples in the manual, so that neither can fall behind the other.

use std::sync::LazyLock;

use dioxus_a2ui::extended::CATALOG_ID;
use serde_json::Value;

const MANUAL: [(&str, &str); 3] = [
    ("Extended", include_str!("../../../docs/extended.md")),
    ("Basic", include_str!("../../../docs/basic.md")),
    ("json-render", include_str!("../../../docs/json-render.md")),
];

/// One example.
pub struct Page {
    pub group: &'static str,
    pub title: &'static str,
    /// Markdown.
    pub about: &'static str,
    /// What an agent would send.
    pub input: String,
}

pub static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let dashboard = Page {
        group: "Start",
        title: "Dashboard",
        about: "Paste an agent's output in the editor to see what it renders, or pick a component.",
        input: include_str!("dashboard.jsonl").into(),
    };
    let sections = MANUAL
        .iter()
        .flat_map(|(group, text)| text.split("\n### ").skip(1).map(|section| page(group, section)));
    [dashboard].into_iter().chain(sections.flatten()).collect()
});

fn page(group: &'static str, section: &'static str) -> Option<Page> {
    let (title, rest) = section.split_once('\n')?;
    let mut parts = rest.split("\n## ").next()?.split("```");
    let about = parts.next()?.trim();
    let mut blocks = parts.step_by(2).filter_map(|block| block.split_once('\n'));
    let input = match blocks.next()? {
        ("json", components) => messages(components.trim(), blocks.next().map(|(_, data)| data.trim())),
        (_, whole) => whole.into(),
    };
    Some(Page { group, title, about, input })
}

fn messages(components: &str, data: Option<&str>) -> String {
    let message = |kind: &str, field: &str, value: &str| {
        format!(
            "{{\"version\": \"v0.9\", \"{kind}\": {{\"surfaceId\": \"example\", \"{field}\":\n{value}}}}}\n"
        )
    };
    let opening = message("createSurface", "catalogId", &Value::from(CATALOG_ID).to_string());
    let data = data.map(|data| message("updateDataModel", "value", data)).unwrap_or_default();
    opening + &data + &message("updateComponents", "components", components)
}
