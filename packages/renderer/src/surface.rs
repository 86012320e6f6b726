use std::rc::Rc;

use dioxus::{core::use_hook_with_cleanup, prelude::*};
use dioxus_a2ui_core::{ActionEvent, Problem, Theme};
use serde_json::Value;

use crate::{
    STYLESHEET, SurfaceHandle, media,
    prose::Prose,
    store::{Entry, Group, Live, Same, Store},
    tree::{View, placeholder},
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
    /// Called with each A2UI 1.0 function call or answer that is to go to the agent at once. Without
    /// it, a function that the registry lacks is reported instead of being left to the agent.
    on_message: Option<EventHandler<Value>>,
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
    let SurfaceProps { source, id, prose, on_action, on_error, on_message } = props;
    let on_action = use_callback(move |action| {
        on_action.into_iter().for_each(|handler| handler.call(ActionEvent::clone(&action)))
    });
    use_delivery(source, id.clone(), on_error, on_message);

    let Some(store) = source.store().map(Same) else {
        return VNode::empty();
    };
    let groups = store.outline.groups();
    let showing = Showing { store, only: id, has_prose: prose, on_action, can_call: on_message.is_some() };
    rsx! {
        Stylesheet {}
        {showing.groups(groups)}
    }
}

/// Which of a session's entries are shown, and how.
#[derive(Clone, PartialEq)]
pub(crate) struct Showing {
    pub store: Same<Store>,
    pub only: Option<String>,
    pub has_prose: bool,
    pub on_action: Callback<ActionEvent>,
    pub can_call: bool,
}

impl Showing {
    pub fn groups(&self, groups: Vec<Rc<Group>>) -> Element {
        rsx! {
            for group in groups {
                Entries { key: "{group:p}", showing: self.clone(), group: Same(group.clone()) }
            }
        }
    }
}

#[component]
fn Entries(showing: Showing, group: Same<Group>) -> Element {
    let Showing { store, only, has_prose, on_action, can_call } = showing;
    let shown = group.entries().into_iter().filter_map(|entry| match entry {
        Entry::Prose(passage) => has_prose.then(|| {
            rsx! { Prose { key: "{passage:p}", store: store.clone(), passage: Same(passage.clone()) } }
        }),
        Entry::Surface(live) => only.as_ref().is_none_or(|id| *id == *live.id).then(|| {
            rsx! { OneSurface { key: "{live:p}", store: store.clone(), live: Same(live.clone()), on_action, can_call } }
        }),
});
    rsx! { {shown} }
}

/// A component of its own, because Dioxus logs a warning each time that a `Style` is rendered again.
#[component]
pub(crate) fn Stylesheet() -> Element {
    rsx! { document::Style { href: "dioxus-a2ui", {STYLESHEET} } }
}

/// Calls the handlers from an effect, since problems and calls also come of rendering, and through
/// tasks, so that what a handler reads does not subscribe that effect.
pub(crate) fn use_delivery(
    source: SurfaceHandle,
    id: Option<String>,
    on_error: Option<EventHandler<Problem>>,
    on_message: Option<EventHandler<Value>>,
) {
    use_effect(use_reactive!(|source, id, on_error, on_message| {
        let Some(store) = source.store() else {
            return;
        };
        let belongs_elsewhere = |problem: &Problem| match (&id, &problem.surface_id) {
            (Some(shown), Some(own)) => shown != own && store.live(own).is_some(),
            _ => false,
        };
        if let Some(on_error) = on_error {
            for problem in store.problems.deliver(|problem| !belongs_elsewhere(problem)) {
                spawn(async move { on_error.call(problem) });
            }
        }
        if let Some(on_message) = on_message {
            for message in store.take_outbox() {
                spawn(async move { on_message.call(message) });
            }
        }
    }));
}

#[component]
fn OneSurface(
    store: Same<Store>,
    live: Same<Live>,
    on_action: Callback<ActionEvent>,
    can_call: bool,
) -> Element {
    let view = use_hook_with_cleanup(
        || Rc::new(View::new(store.0.clone(), live.0.clone(), on_action)),
        |view| view.is_shown.set(false),
    );
    view.can_call.set(can_call);
    live.status.track();
    let Some((theme, root)) = view.peek(|surface| (surface.theme().clone(), surface.root().cloned())) else {
        return VNode::empty();
    };
    let accent = theme.primary_color.filter(|_| !store.registry.policy().ignores_agent_colors);
    // Set one by one, which a strict `style-src` allows.
    let colors = accent.into_iter().flat_map(|accent| {
        [("--a2ui-accent", accent), ("--a2ui-on-accent", accent.readable_text())]
            .map(|(name, color)| Attribute::new(name, color.to_string(), Some("style"), false))
    });
    #[cfg(feature = "json-render")]
    let question = crate::confirmation::show(&view);
    #[cfg(not(feature = "json-render"))]
    let question = None::<Element>;
    rsx! {
        div { class: "a2ui-surface", "data-surface": "{live.id}", dir: direction(&store), ..colors.collect::<Vec<_>>(),
            {attribution(&view, &theme)}
            match root {
                Some(root) => view.root(&root),
                None => placeholder(&view),
            }
            {question}
        }
    }
}

/// Left to right is inherited, so that a host's own `dir` holds.
pub(crate) fn direction(store: &Store) -> Option<&'static str> {
    store.locale().is_right_to_left().then_some("rtl")
}

fn attribution(view: &Rc<View>, theme: &Theme) -> Option<Element> {
    let name = theme.agent_display_name.as_deref();
    let icon = theme.icon_url.as_deref().map(|url| {
        media::show(
            view,
            url.trim().into(),
            &view.store.word("Agent icon"),
            |src| rsx! { img { src, alt: "", referrerpolicy: "no-referrer" } },
        )
    });
    (name.is_some() || icon.is_some()).then(|| {
        rsx! {
            div { class: "a2ui-agent", {icon} span { {name} } }
        }
    })
}
