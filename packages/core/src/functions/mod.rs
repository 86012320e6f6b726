//! Functions that an agent can call by name.
//!
//! Like a component, a function is a struct: its arguments are checked and compiled on arrival.

mod format;
mod logic;
mod validity;

use std::{
    any::Any,
    collections::BTreeMap,
    fmt::Display,
    sync::{Arc, LazyLock},
};

use serde_json::Value;

use crate::{ActionEvent, Id, Link, Props, Scope, compile::decode_part};

/// What activating an [`Action`](crate::ActionSpec) asks of the host.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Effect {
    /// Tell the agent.
    Send(Box<ActionEvent>),
    /// Open a link, outside the app.
    Open(Link),
    /// Pass it to [`Session::edit`](crate::Session::edit).
    #[cfg(feature = "extended")]
    Edit(crate::extended::DataEdit),
    /// Ask the user, and go on to the next of the action's [steps](crate::ActionSpec::steps) only if they agree.
    #[cfg(feature = "json-render")]
    Confirm(Box<crate::Question>),
    /// Run an [action of the host's own](crate::Catalog::action).
    Run {
        /// The action's name.
        name: Id,
        /// The struct of its arguments.
        args: Arc<dyn Any + Send + Sync>,
    },
}

mod sealed {
    pub enum Outcome {
        Value(serde_json::Value),
        Validity(super::Validity),
        Effect(super::Effect),
    }

    pub trait Output {
        /// The catalog's word for the type.
        const RETURN_TYPE: &'static str;

        fn into_outcome(self) -> Result<Outcome, String>;
    }
}

pub(crate) use sealed::Outcome;
pub use validity::Validity;

/// What a function may return: `String`, `f64`, `bool`, a `Vec` of those, a JSON `Value`, a
/// [`Validity`], or a `Result` of any of them.
///
/// One that returns an [`Effect`] is a local action, which no binding can call.
pub trait Output: sealed::Output {}

impl<T: sealed::Output> Output for T {}

macro_rules! value_outputs {
    ($($output:ty $(where $item:ident)? => $return_type:literal),*) => {$(
        impl$(<$item: Into<Value>>)? sealed::Output for $output {
            const RETURN_TYPE: &'static str = $return_type;

            fn into_outcome(self) -> Result<Outcome, String> {
                Ok(Outcome::Value(self.into()))
            }
        }
    )*};
}

value_outputs!(String => "string", f64 => "number", bool => "boolean", Vec<T> where T => "array", Value => "any");

impl sealed::Output for Validity {
    const RETURN_TYPE: &'static str = "validationResult";

    fn into_outcome(self) -> Result<Outcome, String> {
        Ok(Outcome::Validity(self))
    }
}

impl sealed::Output for Effect {
    const RETURN_TYPE: &'static str = "void";

    fn into_outcome(self) -> Result<Outcome, String> {
        Ok(Outcome::Effect(self))
    }
}

impl<T: sealed::Output, E: Display> sealed::Output for Result<T, E> {
    const RETURN_TYPE: &'static str = T::RETURN_TYPE;

    fn into_outcome(self) -> Result<Outcome, String> {
        self.map_err(|error| error.to_string())?.into_outcome()
    }
}

/// Who may call a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Callers {
    /// Only a surface's bindings, checks and actions.
    #[default]
    RendererOnly,
    /// Only the agent, by `callRendererFunction`.
    AgentOnly,
    /// Both.
    RendererOrAgent,
}

/// A function with its arguments bound.
pub(crate) type Body = Box<dyn Fn(&Scope) -> Result<Outcome, String> + Send + Sync>;

type Bind = dyn Fn(Value, &str) -> Result<Body, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Function {
    pub return_type: &'static str,
    pub callers: Callers,
    #[cfg(feature = "export")]
    pub schema: fn() -> schemars::Schema,
    bind: Arc<Bind>,
}

impl Function {
    pub fn is_action(&self) -> bool {
        self.return_type == "void"
    }

    pub fn bind(&self, args: Value, name: &str) -> Result<Body, String> {
        (self.bind)(args, name)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Functions(pub BTreeMap<String, Function>);

impl Functions {
    pub fn basic() -> Arc<Self> {
        static BASIC: LazyLock<Arc<Functions>> = LazyLock::new(|| {
            let mut functions = Functions::default();
            logic::register(&mut functions);
            format::register(&mut functions);
            Arc::new(functions)
        });
        BASIC.clone()
    }

    pub fn add<A: Props, R: Output>(
        &mut self,
        name: &str,
        run: impl Fn(&A, &Scope) -> R + Send + Sync + 'static,
    ) {
        let run = Arc::new(run);
        let bind = move |args: Value, name: &str| -> Result<Body, String> {
            let args: A = decode_part(args, format_args!("`{name}`"))?;
            let run = run.clone();
            Ok(Box::new(move |scope| run(&args, scope).into_outcome()))
        };
        self.0.insert(
            name.into(),
            Function {
                return_type: R::RETURN_TYPE,
                callers: Callers::default(),
                #[cfg(feature = "export")]
                schema: crate::catalog::schema_of::<A>,
                bind: Arc::new(bind),
            },
        );
    }
}
