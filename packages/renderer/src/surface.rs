use std::rc::Rc;

use dioxus::prelude::*;
use dioxus_a2ui_core::{ActionEvent, Problem, Theme};

use crate::{
    STYLESHEET, SurfaceHandle, markdown, media,
    store::{Entry, Live, Passage, Same, Store},
    tree::View,
};

/// The props of [`Surface`](fn@Surface).
#[derive(Props, Clone, PartialEq)]
pub struct SurfaceProps {
    /// The session to show.
    source: SurfaceHandle,
    /// Shows only the surface with this id.
    #[props(into)]
    id: Option<String>,
    /// Shows the agent's prose too, as Markdown, in its place among the surfaces.
    #[props(default)]
    prose: bool,
    /// Called when the user activates something that the agent wants to hear of.
    on_action: Option<EventHandler<ActionEvent>>,
    /// Called once for each problem. Where several `Surface`s show one session, a problem goes to
    /// one that shows its surface.
    on_error: Option<EventHandler<Problem>>,
}

/// Shows the surfaces of a session, oldest first.
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::prelude::*;
/// # #[component]
/// # fn Example(surface: SurfaceHandle) -> Element {
/// rsx! {
///     Surface {
///         source: surface,
///         id: "checkout",
///         on_action: |action: ActionEvent| println!("{}", action.to_message()),
///         on_error: |problem: Problem| eprintln!("{problem}"),
///     }
/// }
/// # }
/// ```
#[component]
pub fn Surface(props: SurfaceProps) -> Element {
    let SurfaceProps { source, id, prose, on_action, on_error } = props;
    let on_action = use_callback(move |action| {
        on_action.into_iter().for_each(|handler| handler.call(ActionEvent::clone(&action)))
    });
    use_problem_delivery(source, id.clone(), on_error);

    let Some(store) = source.store().map(Same) else {
        return VNode::empty();
    };
    let shown = store.outline.entries().into_iter().filter_map(|entry| match entry {
        Entry::Prose(passage) if prose => Some(rsx! {
            Prose { key: "{passage:p}", store: store.clone(), passage: Same(passage.clone()) }
        }),
        Entry::Surface(live) if id.as_ref().is_none_or(|id| *id == *live.id) => Some(rsx! {
            OneSurface { key: "{live:p}", store: store.clone(), live: Same(live.clone()), on_action }
        }),
        _ => None,
    });
    rsx! {
        document::Style { href: "dioxus-a2ui", {STYLESHEET} }
        {shown}
    }
}

/// Calls the handler from an effect, since problems are also found while rendering.
fn use_problem_delivery(source: SurfaceHandle, id: Option<String>, on_error: Option<EventHandler<Problem>>) {
    use_effect(use_reactive!(|source, id, on_error| {
        let (Some(store), Some(on_error)) = (source.store(), on_error) else {
            return;
        };
        let belongs_elsewhere = |problem: &Problem| match (&id, &problem.surface_id) {
            (Some(shown), Some(own)) => shown != own && store.live(own).is_some(),
            _ => false,
        };
        for problem in store.problems.deliver(|problem| !belongs_elsewhere(problem)) {
            // As a task, so that what the handler reads does not subscribe this effect.
            spawn(async move { on_error.call(problem) });
        }
    }));
}

#[component]
fn Prose(store: Same<Store>, passage: Same<Passage>) -> Element {
    let text = markdown::blocks(passage.text().trim(), &store.registry, &mut || {});
    rsx! { div { class: "a2ui-prose a2ui-markdown", {text} } }
}

#[component]
fn OneSurface(store: Same<Store>, live: Same<Live>, on_action: Callback<ActionEvent>) -> Element {
    let view = use_hook(|| Rc::new(View::new(store.0.clone(), live.0.clone(), on_action)));
    let Some((theme, root)) = view.peek(|surface| (surface.theme().clone(), surface.root().clone())) else {
        return VNode::empty();
    };
    let accent = theme.primary_color.filter(|_| store.registry.0.uses_agent_colors);
    // Set one by one, which a strict `style-src` allows.
    let colors = accent.into_iter().flat_map(|accent| {
        [("--a2ui-accent", accent), ("--a2ui-on-accent", accent.readable_text())]
            .map(|(name, color)| Attribute::new(name, color.to_string(), Some("style"), false))
    });
    rsx! {
        div { class: "a2ui-surface", "data-surface": "{live.id}", ..colors.collect::<Vec<_>>(),
            {attribution(&view, &theme)}
            {view.root(&root)}
        }
    }
}

fn attribution(view: &Rc<View>, theme: &Theme) -> Option<Element> {
    let name = theme.agent_display_name.as_deref();
    let icon = theme.icon_url.as_deref().map(|url| {
        media::show(
            view,
            url.trim().into(),
            "Agent icon",
            |src| rsx! { img { src, alt: "", referrerpolicy: "no-referrer" } },
        )
    });
    (name.is_some() || icon.is_some()).then(|| {
        rsx! {
            div { class: "a2ui-agent", {icon} span { {name} } }
        }
    })
}
