//! A `Surface` in a VirtualDom, with no browser.

use std::{cell::RefCell, rc::Rc};

use dioxus::{
    core::{ElementId, Mutation},
    html::{PlatformEventData, SerializedHtmlEventConverter, SerializedMouseData, set_event_converter},
    prelude::*,
};
use dioxus_a2ui::{Locale, ProblemCode, prelude::*};
use futures::FutureExt;
use serde_json::{Value, json};

pub struct App {
    pub dom: VirtualDom,
    pub session: SurfaceHandle,
    log: Rc<Log>,
    clickable: Vec<ElementId>,
}

#[derive(Default)]
struct Log {
    actions: RefCell<Vec<ActionEvent>>,
    problems: RefCell<Vec<Problem>>,
    messages: RefCell<Vec<Value>>,
}

fn root() -> Element {
    let session = use_surface(consume_context);
    use_context_provider(|| session);
    rsx! {
        Surface {
            source: session,
            on_action: |action| consume_context::<Rc<Log>>().actions.borrow_mut().push(action),
            on_error: |problem| consume_context::<Rc<Log>>().problems.borrow_mut().push(problem),
            on_message: |message| consume_context::<Rc<Log>>().messages.borrow_mut().push(message),
        }
    }
}

impl App {
    pub fn showing(components: Value) -> Self {
        Self::with(Registry::basic(), components)
    }

    /// An app whose surface `s` has these components.
    pub fn with(registry: Registry, components: Value) -> Self {
        let mut app = Self::empty(registry);
        app.send(json!({ "createSurface": { "surfaceId": "s" } }));
        app.components(components);
        app
    }

    /// An app whose 1.0 surface `s` has these components and this data.
    pub fn current(registry: Registry, components: Value, data: Value) -> Self {
        let mut app = Self::empty(registry);
        app.send(json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "components": components, "dataModel": data } }));
        app
    }

    pub fn empty(registry: Registry) -> Self {
        set_event_converter(Box::new(SerializedHtmlEventConverter));
        let log = Rc::<Log>::default();
        let mut dom = VirtualDom::new(root)
            .with_root_context(registry.locale(Locale::default()))
            .with_root_context(log.clone());
        dom.rebuild_in_place();
        let session = dom.in_scope(ScopeId::APP, consume_context);
        Self { dom, session, log, clickable: Vec::new() }
    }

    pub fn send(&mut self, message: Value) -> Vec<Mutation> {
        self.session.apply(message);
        self.settle()
    }

    pub fn components(&mut self, components: Value) -> Vec<Mutation> {
        self.send(json!({ "updateComponents": { "surfaceId": "s", "components": components } }))
    }

    pub fn set(&mut self, path: &str, value: Value) -> Vec<Mutation> {
        self.send(json!({ "updateDataModel": { "surfaceId": "s", "path": path, "value": value } }))
    }

    /// Renders until nothing is left to do, and returns the edits to the DOM.
    pub fn settle(&mut self) -> Vec<Mutation> {
        let mut edits = Vec::new();
        while self.dom.wait_for_work().now_or_never().is_some() {
            edits.extend(self.dom.render_immediate_to_vec().edits);
        }
        self.clickable.extend(edits.iter().filter_map(|edit| match edit {
            Mutation::NewEventListener { name, id } if name == "click" => Some(*id),
            _ => None,
        }));
        edits
    }

    /// Clicks the element that was the `nth` to get a click listener.
    pub fn click(&mut self, nth: usize) {
        let data = PlatformEventData::new(Box::<SerializedMouseData>::default());
        self.dom.runtime().handle_event("click", Event::new(Rc::new(data), true), self.clickable[nth]);
        self.settle();
    }

    pub fn html(&self) -> String {
        dioxus_ssr::render(&self.dom)
    }

    /// The text of the page, with `|` between elements.
    pub fn text(&self) -> String {
        let html = self.html();
        let texts = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1));
        texts.filter(|text| !text.trim().is_empty()).collect::<Vec<_>>().join("|")
    }

    pub fn fallbacks(&self) -> usize {
        self.html().matches("a2ui-fallback").count()
    }

    pub fn actions(&self) -> Vec<ActionEvent> {
        self.log.actions.borrow().clone()
    }

    pub fn problems(&self) -> Vec<Problem> {
        self.log.problems.borrow().clone()
    }

    /// The messages for the agent since this was last called.
    pub fn take_messages(&self) -> Vec<Value> {
        self.log.messages.take()
    }

    pub fn codes(&self) -> Vec<ProblemCode> {
        self.problems().iter().map(|problem| problem.code).collect()
    }
}

pub fn text(id: &str, text: impl Into<Value>) -> Value {
    json!({ "id": id, "component": "Text", "text": text.into() })
}

pub fn column(id: &str, children: Value) -> Value {
    json!({ "id": id, "component": "Column", "children": children })
}

pub fn each(component: &str, path: &str) -> Value {
    json!({ "componentId": component, "path": path })
}

pub fn bound(path: &str) -> Value {
    json!({ "path": path })
}
