//! Turns JSON into prop structs, once, on arrival.
//!
//! Field types need things that serde cannot pass them: the catalog's functions, and somewhere to
//! note the children and inputs they stand for. Those are in a thread-local while a struct is read.

use std::{
    cell::RefCell,
    fmt::Display,
    sync::{Arc, LazyLock},
};

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use crate::decode::decode;
use crate::{
    Catalog, Dynamic, Limits, Problem, Version, catalog::Choice, node::Reference, problem::quoted,
    wire::Syntax,
};

/// What field types read and write while they are deserialized.
pub(crate) struct Context {
    pub catalog: Arc<Catalog>,
    /// Where a call that names no catalog finds its function.
    pub choice: Choice,
    /// Where the call whose arguments are being read found its function.
    pub enclosing_choice: Choice,
    pub syntax: &'static Syntax,
    pub forwards_calls: bool,
    pub limits: Limits,
    pub call_depth: usize,
    pub references: Vec<Reference>,
    pub inputs: Vec<Dynamic<Value>>,
    /// Problems that cost less than the whole component.
    pub problems: Vec<Problem>,
}

impl Context {
    pub fn new(catalog: Arc<Catalog>, choice: Choice, syntax: &'static Syntax, limits: Limits) -> Self {
        Self {
            catalog,
            choice,
            enclosing_choice: choice,
            syntax,
            forwards_calls: syntax.forwards_calls,
            limits,
            call_depth: 0,
            references: Vec::new(),
            inputs: Vec::new(),
            problems: Vec::new(),
        }
    }

    /// Runs `work` with this context in force, and returns it with what was noted in it.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> (T, Self) {
        let outer = CURRENT.replace(Some(self));
        let result = work();
        (result, CURRENT.replace(outer).unwrap_or_default())
    }
}

/// For a prop struct that is deserialized outside any session.
impl Default for Context {
    fn default() -> Self {
        static BASIC: LazyLock<Arc<Catalog>> = LazyLock::new(|| Catalog::basic().into());
        Self::new(BASIC.clone(), Choice::Any, &Version::default().dialect().syntax, Limits::default())
    }
}

thread_local! {
    static CURRENT: RefCell<Option<Context>> = const { RefCell::new(None) };
}

pub(crate) fn with_context<T>(work: impl FnOnce(&mut Context) -> T) -> T {
    CURRENT.with_borrow_mut(|current| match current {
        Some(context) => work(context),
        None => work(&mut Context::default()),
    })
}

/// Notes a problem, unless the component has so many that more would tell nothing.
pub(crate) fn note(problem: Problem) {
    const MOST: usize = 100;
    with_context(|context| context.problems.extend((context.problems.len() < MOST).then_some(problem)));
}

/// Reads a struct inside a field, where a problem can only be passed up as a sentence.
pub(crate) fn decode_part<T: DeserializeOwned>(value: Value, name: impl Display) -> Result<T, String> {
    let mut unknown = Vec::new();
    let part = decode(value, &mut unknown).map_err(|problem| sentence(problem, &name))?;
    note_ignored(unknown, &name);
    Ok(part)
}

fn sentence(problem: Problem, name: &dyn Display) -> String {
    match problem.path.strip_prefix('/') {
        // Of nested calls, only the innermost is worth naming.
        _ if problem.message.starts_with("in ") => problem.message,
        Some(field) => format!("in {} of {name}, {}", quoted(field), problem.message),
        None => format!("in {name}, {}", problem.message),
    }
}

fn note_ignored(pointers: Vec<String>, name: &dyn Display) {
    for pointer in pointers {
        let key = quoted(pointer.trim_start_matches('/'));
        note(Problem::invalid("", format!("{name} takes no {key}, so it was ignored")));
    }
}

/// One step of a JSON Pointer.
pub(crate) fn step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}
