//! Function calls between the agent and the renderer.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::surfaces::{Surfaces, unknown_surface};
use crate::{
    AgentCall, Change, Id, Problem, ProblemCode, Surface,
    expr::{Call, Caller},
    problem::quoted,
    wire::Spoken,
};

/// The calls that the agent has yet to answer.
#[derive(Default)]
pub(super) struct Calls {
    made: u64,
    pending: BTreeMap<String, Pending>,
}

struct Pending {
    surface: Id,
    function: String,
}

impl Surfaces {
    pub fn call_agent(&mut self, surface_id: &str, call: &AgentCall) -> String {
        self.calls.made += 1;
        let call_id = format!("call-{}", self.calls.made);
        let limit = self.limits.pending_calls;
        let refusal = match self.by_id.get(surface_id) {
            None => unknown_surface(surface_id),
            Some(_) if self.calls.pending.len() >= limit => {
                Problem::limit("The number of unanswered calls", limit, "pending_calls")
            }
            Some(surface) => {
                self.changes.push(Change::Send(surface.spoken.agent_call(surface_id, &call_id, call)));
                self.calls.pending.insert(
                    call_id.clone(),
                    Pending { surface: surface.id().clone(), function: call.name.clone() },
                );
                return call_id;
            }
        };
        self.report(refusal.on(surface_id, Spoken::default()));
        self.changes.push(Change::Answered { call_id: call_id.clone(), value: None });
        call_id
    }

    pub fn take_answer(&mut self, call_id: String, result: Result<Value, String>) -> Result<(), Problem> {
        // An answer to a call that timed out or was cancelled is only late.
        let was_made = call_id
            .strip_prefix("call-")
            .and_then(|number| number.parse().ok())
            .is_some_and(|number: u64| number <= self.calls.made);
        if !was_made {
            let message = format!("There was no call {} to answer.", quoted(&call_id));
            return Err(Problem::new(ProblemCode::InvalidFunctionCall, message).at("/functionCallId"));
        }
        self.settle(call_id, result.map_err(|code| format!("the agent answered {}", quoted(&code))));
        Ok(())
    }

    pub fn settle(&mut self, call_id: String, result: Result<Value, String>) {
        let Some(Pending { surface, function }) = self.calls.pending.remove(&call_id) else {
            return;
        };
        if let Err(why) = &result {
            let problem =
                Problem::new(ProblemCode::ExecutionError, format!("{} failed: {why}.", quoted(&function)));
            self.report(problem.on(&surface, Spoken::default()));
        }
        self.changes.push(Change::Answered { call_id, value: result.ok() });
    }

    pub fn cancel_calls(&mut self, surface_id: &Id) {
        let cancelled = self.calls.pending.extract_if(.., |_, pending| pending.surface == *surface_id);
        self.changes.extend(cancelled.map(|(call_id, _)| Change::Answered { call_id, value: None }));
    }

    /// Runs a function for the agent, which gets an answer whatever happens.
    pub fn answer_agent(
        &mut self,
        surface_id: Option<&str>,
        spoken: Spoken,
        call_id: &str,
        call: Map<String, Value>,
    ) -> Result<(), Problem> {
        let result = match surface_id {
            Some(id) => self
                .by_id
                .get(id)
                .ok_or_else(|| refusal(format!("there is no surface {}", quoted(id))))
                .and_then(|surface| run(surface, spoken, call)),
            None => run(&self.blank_surface("".into(), spoken), spoken, call),
        };
        let problem = result.as_ref().err().cloned();
        self.changes.push(Change::Send(spoken.function_response(call_id, result)));
        problem.map_or(Ok(()), Err)
    }
}

fn run(surface: &Surface, spoken: Spoken, call: Map<String, Value>) -> Result<Value, Problem> {
    let mut context = surface.context();
    (context.syntax, context.forwards_calls) = (&spoken.dialect().syntax, false);
    let call = context.run(|| Call::compile(call, Caller::Agent)).0.map_err(refusal)?;
    let scope = surface.scope().without_secrets();
    scope.try_call(&call).map(|outcome| scope.value_of(outcome))
}

fn refusal(why: String) -> Problem {
    Problem::new(ProblemCode::InvalidFunctionCall, format!("The call was refused: {why}."))
        .at("/callFunction")
}
