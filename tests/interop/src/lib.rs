//! A chat in a VirtualDom, with no browser.

use std::{rc::Rc, time::Duration};

use dioxus::{
    core::{ElementId, Mutation},
    html::{
        PlatformEventData, SerializedFormData, SerializedHtmlEventConverter, SerializedMouseData,
        set_event_converter,
    },
    prelude::*,
};
use dioxus_a2ui::{Status, prelude::*, transport::Transport};
use futures::FutureExt;
use serde_json::{Value, json};

pub struct Chat {
    dom: VirtualDom,
    pub handle: ChatHandle,
    listeners: Vec<(String, ElementId)>,
}

register_component! {
    struct QuickReply { text: String }
    |props, cx| {
        let text = props.text.clone();
        rsx! { button { onclick: move |_| cx.say(&text), "{props.text}" } }
    }
}

fn root() -> Element {
    let chat = use_chat(|| Registry::basic().with::<QuickReply>(), consume_context::<Rc<dyn Transport>>);
    use_context_provider(|| chat);
    rsx! { Transcript { source: chat } }
}

impl Chat {
    pub fn new(transport: impl Transport + 'static) -> Self {
        set_event_converter(Box::new(SerializedHtmlEventConverter));
        let mut dom = VirtualDom::new(root).with_root_context(Rc::new(transport) as Rc<dyn Transport>);
        dom.rebuild_in_place();
        Self { handle: dom.in_scope(ScopeId::APP, consume_context), dom, listeners: Vec::new() }
    }

    /// Sends a message, and waits for its turn to end.
    pub async fn say(&mut self, text: &str) -> Status {
        self.handle.send(text);
        self.rest().await
    }

    pub async fn rest(&mut self) -> Status {
        self.until(|chat| !chat.handle.status().is_busy()).await;
        self.handle.status()
    }

    pub async fn shows(&mut self, text: &str) {
        self.until(|chat| chat.text().contains(text)).await;
    }

    pub async fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let waiting = async {
            self.settle();
            while !holds(self) {
                // Tasks can make progress without leaving anything to render.
                _ = tokio::time::timeout(Duration::from_millis(5), self.dom.wait_for_work()).await;
                self.render();
                self.settle();
            }
        };
        let is_in_time = tokio::time::timeout(Duration::from_secs(60), waiting).await.is_ok();
        assert!(is_in_time, "gave up at {:?} with {}", self.handle.status(), self.text());
    }

    /// Does all the work that waits for nothing.
    pub fn settle(&mut self) {
        while self.dom.wait_for_work().now_or_never().is_some() {
            self.render();
        }
    }

    fn render(&mut self) {
        for edit in self.dom.render_immediate_to_vec().edits {
            if let Mutation::NewEventListener { name, id } = edit {
                self.listeners.push((name, id));
            }
        }
    }

    /// Clicks the `nth` element that ever got a click listener, even if it is disabled.
    pub fn click(&mut self, nth: usize) {
        self.fire("click", nth, Box::<SerializedMouseData>::default());
    }

    /// Types into the `nth` input that there ever was.
    pub fn fill(&mut self, nth: usize, text: &str) {
        self.fire("input", nth, Box::new(SerializedFormData::new(text.into(), Vec::new())));
        self.settle();
    }

    fn fire(&mut self, name: &str, nth: usize, data: Box<dyn std::any::Any>) {
        let (_, id) =
            self.listeners.iter().filter(|(own, _)| own == name).nth(nth).expect("there is such an element");
        self.dom.runtime().handle_event(name, Event::new(Rc::new(PlatformEventData::new(data)), true), *id);
    }

    pub fn data(&self, pointer: &str) -> Value {
        self.handle.session().data("main", pointer).unwrap_or_default()
    }

    pub fn html(&self) -> String {
        dioxus_ssr::render(&self.dom)
    }

    /// The text of the page, with `|` between elements.
    pub fn text(&self) -> String {
        let html = self.html();
        let texts = html.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|")
    }
}

/// The surface `main`, which syncs its data: a name, a password and a button that submits both.
pub fn form() -> Vec<Value> {
    let context = json!({ "name": { "path": "/name" }, "password": { "path": "/password" } });
    let components = json!([
        { "id": "root", "component": "Column", "children": ["name", "password", "go"] },
        { "id": "name", "component": "TextField", "label": "Name", "value": { "path": "/name" } },
        { "id": "password", "component": "TextField", "label": "Password", "variant": "obscured", "value": { "path": "/password" } },
        { "id": "label", "component": "Text", "text": "Go" },
        { "id": "go", "component": "Button", "child": "label", "action": { "event": { "name": "submit", "context": context } } },
    ]);
    vec![
        json!({ "version": "v0.9", "createSurface": { "surfaceId": "main", "sendDataModel": true } }),
        json!({ "version": "v0.9", "updateComponents": { "surfaceId": "main", "components": components } }),
        set_data(json!({ "name": "", "password": "" })),
    ]
}

pub fn set_data(value: Value) -> Value {
    json!({ "version": "v0.9", "updateDataModel": { "surfaceId": "main", "value": value } })
}
