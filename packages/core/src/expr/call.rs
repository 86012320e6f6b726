use std::fmt;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Expr;
use crate::{
    Callers, Dynamic,
    compile::{Context, decode_part, with_context},
    data::{field, take},
    functions::{Body, Function, Outcome},
    problem::quoted,
};

/// A function together with its checked arguments.
pub(crate) struct Call {
    pub name: String,
    pub body: Body,
}

/// What a call is made from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caller {
    Binding,
    Action,
    Agent,
}

/// A call to a function that the renderer lacks, and so leaves to the agent.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AgentCall {
    /// The function.
    pub name: String,
    /// The catalog that it is in, if the call or its surface names one.
    pub catalog_id: Option<String>,
    /// An object of resolved arguments.
    pub args: Value,
}

enum Target {
    Function(Function),
    Index,
    Agent,
}

impl Call {
    pub fn compile(mut fields: Map<String, Value>, caller: Caller) -> Result<Self, String> {
        let call_key = with_context(|context| context.syntax.call_key);
        let Some(Value::String(name)) = take(&mut fields, call_key) else {
            return Err(format!("expected a call, as in {{\"{call_key}\": \"name\", \"args\": {{}}}}"));
        };
        let catalog_id = field(&fields, "catalogId").and_then(Value::as_str).map(String::from);
        let args = match take(&mut fields, "args") {
            Some(Value::Object(args)) => args,
            None => Map::new(),
            Some(_) => return Err(format!("the `args` of {} must be an object", quoted(&name))),
        };

        let outer = with_context(|context| (context.call_depth, context.enclosing_choice));
        let body = match with_context(|context| enter(context, &name, catalog_id.as_deref(), caller))? {
            Target::Function(function) => function.bind(args.into(), &name),
            Target::Index => index(args),
            Target::Agent => forward(name.clone(), catalog_id, args),
        };
        with_context(|context| (context.call_depth, context.enclosing_choice) = outer);
        Ok(Self { body: body?, name })
    }
}

/// Finds what a name stands for, and counts one more level of calls.
fn enter(
    context: &mut Context,
    name: &str,
    catalog_id: Option<&str>,
    caller: Caller,
) -> Result<Target, String> {
    if context.call_depth >= context.limits.call_depth {
        return Err(too_deep(context.limits.call_depth));
    }
    let choice = catalog_id.map_or(Some(context.choice), |id| context.catalog.choose(id));
    let found = choice.and_then(|choice| context.catalog.find_function(choice, name));
    #[cfg(feature = "json-render")]
    let found = found.or_else(|| crate::wire::json_render::function(name));
    let target = match found {
        _ if name == "@index" && context.syntax.reserves_at => Target::Index,
        Some(function) => {
            Target::Function(permit(function, caller).map_err(|why| format!("`{name}` {why}"))?.clone())
        }
        None if context.forwards_calls => Target::Agent,
        None => return Err(format!("there is no function {}", quoted(name))),
    };
    context.call_depth += 1;
    context.enclosing_choice = choice.unwrap_or(context.choice);
    Ok(target)
}

fn permit(function: &Function, caller: Caller) -> Result<&Function, &'static str> {
    match (caller, function.callers) {
        (Caller::Agent, Callers::RendererOnly) => Err("cannot be called by the agent"),
        (Caller::Binding | Caller::Action, Callers::AgentOnly) => Err("can be called only by the agent"),
        (Caller::Binding | Caller::Agent, _) if function.is_action() => {
            Err("gives no value and can only be an action's `functionCall`")
        }
        _ => Ok(function),
    }
}

fn index(args: Map<String, Value>) -> Result<Body, String> {
    #[derive(Deserialize)]
    struct Index {
        offset: Option<Dynamic<i64>>,
    }

    let Index { offset } = decode_part(args.into(), "`@index`")?;
    Ok(Box::new(move |scope| {
        let position = scope.position().ok_or("it is outside any template")?;
        Ok(Outcome::Value((position as i64).saturating_add(scope.optional(&offset).unwrap_or(0)).into()))
    }))
}

fn forward(name: String, catalog_id: Option<String>, args: Map<String, Value>) -> Result<Body, String> {
    let args = Expr::record(args)?;
    Ok(Box::new(move |scope| {
        let scope = if scope.is_activation { *scope } else { scope.without_secrets() };
        let answer = scope.settled(|scope| scope.eval(&args).into_owned()).and_then(|args| {
            let catalog_id = catalog_id.clone().or_else(|| scope.surface.settings.catalog_id.clone());
            scope.ask(AgentCall { name: name.clone(), catalog_id, args })
        });
        Ok(Outcome::Value(answer.unwrap_or_default()))
    }))
}

pub(super) fn too_deep(limit: usize) -> String {
    format!("calls nest past the limit of {limit} (`call_depth`)")
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}(…)", self.name)
    }
}
