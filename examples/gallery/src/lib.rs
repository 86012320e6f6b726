//! Every component, and an editor in which to debug an agent's output.

mod pages;
mod panes;
mod steps;
mod workbench;

use dioxus::prelude::*;
use dioxus_a2ui::prelude::*;

pub use pages::{PAGES, Page};
use workbench::Workbench;

const STYLE: &str = include_str!("../../../assets/gallery.css");

/// The whole gallery.
#[component]
pub fn App() -> Element {
    use_context_provider(Registry::extended);
    let mut chosen = use_signal(|| 0);
    let mut theme = use_signal(|| "system".to_owned());
    let numbered: Vec<_> = PAGES.iter().enumerate().collect();
    let groups = || numbered.chunk_by(|(_, a), (_, b)| a.group == b.group);
    rsx! {
        Head {}
        div { class: "gallery", "data-theme": theme,
            header {
                strong { "dioxus-a2ui" }
                select {
                    class: "pages",
                    aria_label: "Page",
                    onchange: move |event| chosen.set(event.parsed().unwrap_or_default()),
                    for group in groups() {
                        optgroup { label: group[0].1.group,
                            for (index, page) in group {
                                option { value: *index, selected: *index == chosen(), {page.title} }
                            }
                        }
                    }
                }
                select { aria_label: "Theme", onchange: move |event| theme.set(event.value()),
                    option { value: "system", "System" }
                    option { value: "light", "Light" }
                    option { value: "dark", "Dark" }
                }
            }
            nav { aria_label: "Pages",
                for group in groups() {
                    p { {group[0].1.group} }
                    for &(index, page) in group {
                        button { aria_current: (index == chosen()).then_some("page"), onclick: move |_| chosen.set(index), {page.title} }
                    }
                }
            }
            for index in [chosen()] {
                Example { key: "{index}", index }
            }
        }
    }
}

#[component]
fn Head() -> Element {
    rsx! { document::Style { {STYLE} } }
}

#[component]
fn Example(index: usize) -> Element {
    let page = &PAGES[index];
    let about = use_surface(consume_context);
    use_hook(|| {
        about.feed(page.about.replace('\n', " "));
        about.finish();
    });
    rsx! {
        main {
            h1 { {page.title} }
            div { class: "about", Surface { source: about, prose: true } }
            Workbench { example: &*page.input }
        }
    }
}
