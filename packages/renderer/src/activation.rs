//! Carries out an action, waiting first for any values that it needs from the agent.

use std::{cell::RefCell, rc::Rc};

use dioxus_a2ui_core::{ActionEvent, ActionSpec, AgentCall, Effect, Id, Observer, Pointer, Problem, Segment};
use foldhash::HashMap;
use futures::future::join_all;
use serde_json::Value;

use crate::{Cx, Lock, link, tree::View};

/// One press. It shares no answers with bindings, since each press must reach the agent.
struct Activation {
    action: ActionSpec,
    /// The steps that follow it.
    rest: Vec<ActionSpec>,
    cx: Cx,
    view: Rc<View>,
    component: Id,
    item: Pointer,
    row: Option<Row>,
    timestamp: String,
    answers: HashMap<AgentCall, Value>,
    wanted: RefCell<Vec<AgentCall>>,
}

/// The row of a table that an action is for.
#[derive(Clone)]
pub(crate) struct Row {
    /// Where it is in the data model, unless it was written in the component.
    pub pointer: Option<Pointer>,
    pub value: Value,
}

pub(crate) fn activate(action: &ActionSpec, cx: Cx, row: Option<Row>) -> Option<()> {
    run(action.steps(), cx, row, Some(cx.lock()).filter(|_| !cx.refuses(action))?)
}

/// `lock` is that of the press, so that a step which locks the surface does not stop the next.
fn run(steps: &[ActionSpec], cx: Cx, row: Option<Row>, lock: Lock) -> Option<()> {
    let ((action, rest), instance) = (steps.split_first()?, cx.instance()?);
    let pointer = row.as_ref().and_then(|row| row.pointer.clone());
    let activation = Activation {
        action: action.clone(),
        rest: rest.to_vec(),
        cx,
        view: instance.view.clone(),
        component: instance.id().clone(),
        item: pointer.unwrap_or_else(|| instance.item.borrow().clone()),
        row,
        timestamp: now(),
        answers: HashMap::default(),
        wanted: RefCell::default(),
    };
    activation.attempt(None, lock);
    if !activation.wanted.borrow().is_empty() {
        // The context is that of the press, however much the user types while waiting.
        let data = instance.view.peek(|surface| surface.data().clone())?;
        instance.view.store.spawn(async move { _ = activation.complete(data).await });
    }
    Some(())
}

pub(crate) fn say(text: &str, cx: Cx) -> Option<()> {
    let instance = cx.instance().filter(|_| cx.lock() == Lock::Open)?;
    let event = instance.view.peek(|surface| ActionEvent::typed(surface, instance.id(), text, now()))?;
    instance.view.on_action.call(event);
    Some(())
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}

impl Activation {
    fn attempt(&self, data: Option<&Value>, lock: Lock) -> Option<()> {
        let effect = self.view.peek(|surface| {
            let scope =
                surface.scope().as_of(data.unwrap_or(surface.data())).within(&self.item).observed_by(self);
            let row = self.row.as_ref().map(|row| &row.value);
            self.action.activate(&scope.for_row(row), &self.component, self.timestamp.clone())
        });
        let registry = &self.view.store.registry;
        match effect?? {
            Effect::Open(target) => link::open(target, registry),
            _ if lock == Lock::ReadOnly => {}
            Effect::Send(event) if lock == Lock::Open => self.view.on_action.call(*event),
            Effect::Run { name, args } => registry.0.actions.get(&(name.to_string(), (*args).type_id()))?(
                &*args,
                self.cx.with_secrets(),
            ),
            #[cfg(feature = "extended")]
            Effect::Edit(edit) => {
                self.view.store.update(|session| session.edit(&self.view.live.id, edit)).then_some(())?
            }
            #[cfg(feature = "json-render")]
            Effect::Confirm(question) => {
                let (rest, cx, row) = (self.rest.clone(), self.cx, self.row.clone());
                self.view.confirmation.ask(*question, move || _ = run(&rest, cx, row, cx.lock()));
                return None;
            }
            _ => {}
        }
        run(&self.rest, self.cx, self.row.clone(), lock)
    }

    /// Gives up if a call fails, sooner than send a context with a hole in it.
    async fn complete(mut self, data: Value) -> Option<()> {
        loop {
            let wanted = Some(self.wanted.take()).filter(|wanted| !wanted.is_empty())?;
            let values =
                join_all(wanted.iter().map(|call| self.view.store.call_agent(&self.view.live, call))).await;
            for (call, value) in wanted.into_iter().zip(values) {
                self.answers.insert(call, value?);
            }
            if self.view.is_shown.get() {
                self.attempt(Some(&data), self.cx.lock());
            }
        }
    }
}

impl Observer for Activation {
    fn read(&self, _: &[Segment], _: &[Segment]) {}

    fn failed(&self, problem: Problem) {
        self.view.failed(problem);
    }

    fn answer(&self, call: AgentCall) -> Option<Value> {
        let answer = self.answers.get(&call).cloned();
        let mut wanted = self.wanted.borrow_mut();
        if answer.is_none() && !wanted.contains(&call) && self.view.may_call(&call) {
            wanted.push(call);
        }
        answer
    }
}
