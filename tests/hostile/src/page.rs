use dioxus::{core::NoOpMutations, prelude::*};
use dioxus_a2ui::{Locale, prelude::*};
use futures::FutureExt;

/// A session shown in a VirtualDom.
pub struct Page {
    pub session: SurfaceHandle,
    dom: VirtualDom,
}

fn root() -> Element {
    let session = use_surface(|| Registry::extended().locale(Locale::default()));
    use_context_provider(|| session);
    rsx! { Surface { source: session, prose: true, on_error: |_| {} } }
}

impl Default for Page {
    fn default() -> Self {
        let mut dom = VirtualDom::new(root);
        dom.rebuild_in_place();
        Self { session: dom.in_scope(ScopeId::APP, consume_context), dom }
    }
}

impl Page {
    /// A page that has shown a whole reply.
    pub fn of(reply: impl AsRef<[u8]>) -> Self {
        let mut page = Self::default();
        page.session.feed(reply);
        page.finish();
        page
    }

    pub fn feed(&mut self, chunk: impl AsRef<[u8]>) {
        self.session.feed(chunk);
        self.settle();
    }

    pub fn finish(&mut self) {
        self.session.finish();
        self.settle();
    }

    pub fn html(&self) -> String {
        dioxus_ssr::render(&self.dom)
    }

    pub fn problems(&self) -> Vec<String> {
        self.session.problems().iter().map(Problem::to_string).collect()
    }

    fn settle(&mut self) {
        while self.dom.wait_for_work().now_or_never().is_some() {
            self.dom.render_immediate(&mut NoOpMutations);
        }
    }
}
