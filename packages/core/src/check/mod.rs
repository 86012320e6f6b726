//! Strict validation, for those who write agents. Rendering forgives much of what this refuses.

mod explain;
mod messages;
mod schemas;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use crate::{
    Catalog, Change, Id, Problem, ProblemCode, Session, Version,
    problem::quoted,
    wire::{self, Spoken},
};
pub(crate) use explain::explain;
use messages::{Found, Located, component_index};
use schemas::Schemas;
pub(crate) use schemas::compile_schema;

/// Accepts what the official schemas and lifecycle rules accept, and explains everything else.
///
/// ```
/// use dioxus_a2ui_core::{Catalog, Checker};
///
/// let problems = Checker::new(Catalog::basic()).schema_only().check(r#"
/// {"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [
///     {"id": "root", "component": "Txt", "text": "Hello"}]}}"#);
///
/// assert_eq!((problems[0].line, &*problems[0].path), (Some(3), "/components/0/component"));
/// assert!(problems[0].message.contains("did you mean `Text`?"));
/// ```
pub struct Checker {
    catalog: Arc<Catalog>,
    schemas: Schemas,
    /// The version of the file that the catalog came from.
    file_version: Option<Version>,
    is_schema_only: bool,
}

impl Checker {
    /// A checker for messages of any version. Keep it, since it compiles schemas as it needs them.
    pub fn new(catalog: impl Into<Arc<Catalog>>) -> Self {
        let catalog = catalog.into();
        Self { schemas: Schemas::new(catalog.clone()), catalog, file_version: None, is_schema_only: false }
    }

    /// A checker for a catalog in the official format, and so for messages of that catalog's version.
    pub fn for_exported(catalog: Value) -> Result<Self, String> {
        let (catalog, version) = Catalog::import(catalog)?;
        let checker = Self { file_version: Some(version), ..Self::new(catalog) };
        checker.schemas.ensure_usable(version)?;
        Ok(checker)
    }

    /// Judges each message alone, with no regard to surfaces, children or roots.
    pub fn schema_only(self) -> Self {
        Self { is_schema_only: true, ..self }
    }

    /// The catalog that it checks against.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.clone()
    }

    /// The problems in one whole turn of an agent's output, in any layout that a session reads.
    pub fn check(&self, input: impl AsRef<[u8]>) -> Vec<Problem> {
        let mut run = Run {
            checker: self,
            session: Session::new(self.catalog.clone()),
            opened_at: HashMap::default(),
            problems: Vec::new(),
        };
        for found in messages::find(input.as_ref()) {
            match found {
                Found::Message(message) => run.message(message),
                Found::Problem(problem) => run.problems.push(problem),
            }
        }
        for surface in run.session.surfaces() {
            let opened_at = run.opened_at.get(surface.id()).copied();
            run.problems.extend(
                surface
                    .faults(true)
                    .into_iter()
                    .map(|fault| Problem { line: fault.line.or(opened_at), ..fault }),
            );
        }
        run.problems.sort_by_key(|problem| problem.line);
        let mut seen = HashSet::default();
        run.problems.retain(|problem| seen.insert(problem.clone()));
        run.problems
    }
}

struct Run<'a> {
    checker: &'a Checker,
    session: Session,
    /// The line on which each surface was last created, be it deleted since or not.
    opened_at: HashMap<Id, usize>,
    problems: Vec<Problem>,
}

impl Run<'_> {
    fn message(&mut self, located: Located) {
        let Some(envelope) = located.message.as_object() else {
            return self
                .problems
                .push(located.place(Problem::invalid("", "A message must be a JSON object.")));
        };
        if wire::is_spec(envelope, "") {
            return self.problems.push(located.place(Problem::invalid("", "This is json-render, not A2UI.")));
        }
        let (spoken, surface_id) =
            wire::identify(envelope, &|id| self.session.surface(id).map(|surface| surface.spoken));
        let surface = surface_id.and_then(|id| self.session.surface(id));
        let faults = match self.checker.file_version.filter(|version| !version.mixes_with(spoken.version)) {
            Some(version) => vec![Problem::invalid(
                "",
                format!("This message is {}, but the catalog is for {version}.", spoken.version),
            )],
            None => self.checker.schemas.check(envelope, spoken, surface.map(|surface| surface.choice)),
        };
        let surface_id = surface_id.map(String::from);
        let faults: Vec<Problem> = faults
            .into_iter()
            .map(|fault| located.place(Problem { surface_id: surface_id.clone(), spoken, ..fault }))
            .collect();
        self.problems.extend(faults.iter().cloned());
        if !self.checker.is_schema_only {
            self.apply(located, spoken, surface_id.as_deref(), &faults);
        }
    }

    /// Applies even a faulty message, so that one fault does not bring many after it.
    fn apply(&mut self, mut located: Located, spoken: Spoken, surface_id: Option<&str>, faults: &[Problem]) {
        let faulty: HashSet<Option<usize>> =
            faults.iter().map(|fault| component_index(&fault.path)).collect();
        if located.message.get(wire::DELETE_KEY).is_some() {
            self.problems.extend(
                surface_id
                    .and_then(|id| self.session.surface(id))
                    .into_iter()
                    .flat_map(|surface| surface.faults(false)),
            );
        }
        for change in self.session.apply_at(located.message.take(), &|index| Some(located.line_of(index))) {
            let problem = match change {
                Change::Created(id)
                    if self.opened_at.insert(id.clone(), located.line_of(None)).is_some()
                        && !spoken.version.reuses_ids() =>
                {
                    let message = format!(
                        "Surface {} was deleted, and {} does not let its id be used again.",
                        quoted(&id),
                        spoken.version
                    );
                    located.place(
                        Problem::new(ProblemCode::SurfaceExists, message).at("/surfaceId").on(&id, spoken),
                    )
                }
                Change::Problem(problem) if is_news(&problem, &faulty) => problem,
                _ => continue,
            };
            self.problems.push(problem);
        }
    }
}

/// Whether a renderer's problem is the agent's fault, and one that the schemas have not found already.
/// `faulty` has the index of each component that they faulted, and `None` for the rest of the message.
fn is_news(problem: &Problem, faulty: &HashSet<Option<usize>>) -> bool {
    match problem.code {
        ProblemCode::ValidationFailed => !faulty.contains(&component_index(&problem.path)),
        // The calls that an answer belongs to are not in the input.
        ProblemCode::InvalidFunctionCall => problem.path != "/functionCallId" && faulty.is_empty(),
        ProblemCode::Unsupported | ProblemCode::ExecutionError => false,
        _ => true,
    }
}
