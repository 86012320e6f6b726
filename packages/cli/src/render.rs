//! Renders an agent's output through the real components, with no browser.

use dioxus::prelude::*;
use dioxus_a2ui::{Locale, STYLESHEET, prelude::*};

const PAGE_STYLE: &str = "\
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
main { max-width: 40rem; margin: 2rem auto; padding: 0 0.5rem; }
aside { margin-top: 2rem; font-size: 0.875rem; overflow-wrap: anywhere; }
aside h2 { font-size: 1em; }
";

pub struct Rendered {
    pub html: String,
    pub problems: Vec<Problem>,
}

pub fn render(input: String, is_fragment: bool, locale: Locale) -> Rendered {
    let mut dom = VirtualDom::new_with_props(Output, OutputProps { input, prose: !is_fragment });
    dom.provide_root_context(Registry::extended().locale(locale.clone()));
    dom.rebuild_in_place();
    let surfaces = dioxus_ssr::render(&dom);

    let session: SurfaceHandle = dom.in_scope(ScopeId::APP, consume_context);
    let problems = session.problems();
    Rendered { html: if is_fragment { surfaces } else { page(&surfaces, &problems, locale.tag()) }, problems }
}

#[component]
fn Output(input: String, prose: bool) -> Element {
    let session = use_surface(consume_context);
    use_context_provider(|| {
        session.feed(&input);
        session.finish();
        session
    });
    rsx! { Surface { source: session, prose } }
}

fn page(surfaces: &str, problems: &[Problem], language: &str) -> String {
    let report = dioxus_ssr::render_element(rsx! {
        if !problems.is_empty() {
            aside {
                h2 { "Problems" }
                ul { for problem in problems { li { "{problem}" } } }
            }
        }
    });
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>A2UI</title>
<style>
{PAGE_STYLE}{STYLESHEET}</style>
</head>
<body><main>{surfaces}{report}</main></body>
</html>"#
    )
}
