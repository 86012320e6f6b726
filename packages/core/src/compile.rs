//! Turns JSON into prop structs, once, on arrival.
//!
//! Field types need things that serde cannot pass them: the catalog's functions, and somewhere to
//! note the children and inputs they stand for. Those are in a thread-local while a struct is read.

use std::{
    cell::RefCell,
    sync::{Arc, LazyLock},
};

use serde::de::DeserializeOwned;
use serde_json::Value;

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

pub(crate) fn note(problem: Problem) {
    with_context(|context| context.problems.push(problem));
}

/// Reads a struct, and lists the pointers of the keys that it has no field for.
pub(crate) fn decode<T: DeserializeOwned>(value: Value, unknown: &mut Vec<String>) -> Result<T, Problem> {
    let mut ignore = |path: serde_ignored::Path| unknown.push(ignored_pointer(&path));
    let ignore: &mut dyn FnMut(serde_ignored::Path) = &mut ignore;
    serde_path_to_error::deserialize(serde_ignored::Deserializer::new(value, &mut &mut *ignore))
        .map_err(invalid)
}

/// Reads a struct inside a field, where a problem can only be passed up as a sentence.
pub(crate) fn decode_part<T: DeserializeOwned>(value: Value, name: &str) -> Result<T, String> {
    let mut unknown = Vec::new();
    let part = decode(value, &mut unknown).map_err(|problem| match problem.path.strip_prefix('/') {
        // Of nested calls, only the innermost is worth naming.
        _ if problem.message.starts_with("in ") => problem.message,
        Some(field) => format!("in {} of {name}, {}", quoted(field), problem.message),
        None => format!("in {name}, {}", problem.message),
    })?;
    for pointer in unknown {
        let key = quoted(pointer.trim_start_matches('/'));
        note(Problem::invalid("", format!("{name} takes no {key}, so it was ignored")));
    }
    Ok(part)
}

fn invalid(error: serde_path_to_error::Error<serde_json::Error>) -> Problem {
    use serde_path_to_error::Segment;

    let path: String = (error.path().iter())
        .filter_map(|segment| match segment {
            Segment::Seq { index } => Some(format!("/{index}")),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(step(key)),
            Segment::Unknown => None,
        })
        .collect();
    let mut message = error.into_inner().to_string();
    message.truncate(message.floor_char_boundary(600));
    Problem::invalid(path, message)
}

fn ignored_pointer(path: &serde_ignored::Path) -> String {
    use serde_ignored::Path;

    match path {
        Path::Root => String::new(),
        Path::Seq { parent, index } => format!("{}/{index}", ignored_pointer(parent)),
        Path::Map { parent, key } => ignored_pointer(parent) + &step(key),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => {
            ignored_pointer(parent)
        }
    }
}

/// One step of a JSON Pointer.
pub(crate) fn step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}
