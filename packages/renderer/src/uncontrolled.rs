use dioxus::{core::ReactiveContext, prelude::*};

/// Keeps an `input` in step with `value` without echoing keystrokes back to it.
///
/// With `input { value, oninput }`, each keystroke is written back a moment later. On desktop and
/// mobile that stale text erases whatever was typed since. This writes to the element only when
/// `value` differs from what the user last entered.
///
/// ```
/// # use dioxus::prelude::*;
/// # use dioxus_a2ui::prelude::*;
/// register_component! {
///     struct SearchBox { value: TwoWay<String> }
///     |props, cx| {
///         let text = cx.bind(&props.value);
///         let field = use_uncontrolled(text.get());
///         rsx! { input { oninput: move |event| text.set(field.entered(event.value())), ..field.value() } }
///     }
/// }
/// ```
pub fn use_uncontrolled(value: String) -> Uncontrolled {
    let mut field = use_hook(|| {
        Uncontrolled(CopyValue::new(State {
            written: value.clone(),
            shown: value.clone(),
            is_forcing: false,
            is_composing: false,
            context: ReactiveContext::current(),
        }))
    });
    field.0.write().follow(value);
    field
}

/// The state of an input, made by [`use_uncontrolled`].
#[derive(Clone, Copy, PartialEq)]
pub struct Uncontrolled(CopyValue<State>);

struct State {
    /// The attribute, as Dioxus last saw it.
    written: String,
    /// What the element holds.
    shown: String,
    is_forcing: bool,
    is_composing: bool,
    context: Option<ReactiveContext>,
}

impl State {
    fn follow(&mut self, value: String) {
        if std::mem::take(&mut self.is_forcing) {
            (self.written, self.shown) = (value.clone(), value);
        } else if value != self.shown && !self.is_composing {
            // Dioxus skips an attribute that has not changed, as when a field is cleared for the
            // second time, unless it was volatile the render before.
            self.is_forcing = value == self.written;
            if self.is_forcing {
                self.render_again();
            }
            (self.written, self.shown) = (value.clone(), value);
        }
    }

    fn render_again(&self) {
        self.context.map(|context| context.mark_dirty());
    }
}

impl Uncontrolled {
    /// The `value` attribute, to spread on the element.
    pub fn value(self) -> Vec<Attribute> {
        let state = self.0.peek();
        vec![Attribute::new("value", state.written.clone(), None, state.is_forcing)]
    }

    /// Notes what the element now holds, and hands it back. Call it from `oninput`.
    pub fn entered(mut self, text: String) -> String {
        let mut state = self.0.write();
        state.shown.clone_from(&text);
        state.render_again();
        text
    }

    /// Holds back writes while an input method is composing. Call it from `oncompositionstart`
    /// and `oncompositionend`.
    pub fn set_composing(mut self, is_composing: bool) {
        let mut state = self.0.write();
        state.is_composing = is_composing;
        state.render_again();
    }
}
