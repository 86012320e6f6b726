//! Applies operations to surfaces, and keeps the lifecycle rules.

use std::{mem, sync::Arc};

use foldhash::{HashSet, fast::RandomState};
use indexmap::IndexMap;
use serde_json::Value;

use crate::{
    Catalog, Change, Id, Limits, Pointer, Problem, ProblemCode, Surface,
    problem::quoted,
    read::{Place, Sink},
    wire::{self, Head, Message, Opening, Operation, Version},
};

pub(super) struct Surfaces {
    pub by_id: IndexMap<Id, Surface, RandomState>,
    pub changes: Vec<Change>,
    catalog: Arc<Catalog>,
    limits: Limits,
    bytes: usize,
    /// The surfaces that this turn has addressed.
    open: Vec<Id>,
    /// The components of the message being applied.
    ids_in_message: HashSet<Id>,
}

impl Surfaces {
    pub fn new(catalog: Arc<Catalog>, limits: Limits) -> Self {
        Self {
            by_id: IndexMap::default(),
            changes: Vec::new(),
            catalog,
            limits,
            bytes: 0,
            open: Vec::new(),
            ids_in_message: HashSet::default(),
        }
    }

    pub fn apply(&mut self, message: Value, line: Option<usize>) {
        let mut problems = Vec::new();
        if let Some(message) = wire::lower(message, &mut problems) {
            let (id, version) = (message.surface_id.clone(), message.version);
            if let Err(problem) = self.operate(message, line) {
                problems.push(problem.on(&id, version.unwrap_or_default()));
            }
        }
        problems.into_iter().for_each(|problem| self.report(problem, line));
        self.end_message();
    }

    pub fn write_locally(&mut self, id: &str, pointer: &Pointer, value: Option<Value>) {
        let written = self.edit(id, |surface, room, changes| surface.write(pointer, value, room, changes));
        if let Err(problem) = written.flatten() {
            self.report(problem.on(id, Version::default()), None);
        }
    }

    pub fn close(&mut self) {
        for id in mem::take(&mut self.open) {
            let Some(surface) = self.by_id.get_mut(&id).filter(|surface| surface.is_open) else {
                continue;
            };
            surface.is_open = false;
            self.changes.push(Change::Openness(id));
            let missing = surface.missing().into_iter().map(|problem| surface.attribute(problem));
            self.changes.extend(missing.map(Change::Problem));
        }
    }

    pub fn compact(&mut self) {
        self.by_id.values_mut().for_each(Surface::compact);
        self.bytes = self.by_id.values().map(Surface::bytes).sum();
    }

    fn operate(&mut self, message: Message, line: Option<usize>) -> Result<(), Problem> {
        let Message { surface_id: id, version, operation } = message;
        match operation {
            Operation::Create(opening) => self.create(id.into(), version.unwrap_or_default(), opening),
            Operation::Delete => {
                self.delete(&id);
                Ok(())
            }
            Operation::Components(components) => {
                self.reopen(&id)?;
                for (index, component) in components.into_iter().enumerate() {
                    self.put(&id, component, Place { index, line });
                }
                Ok(())
            }
            Operation::Data { pointer, value } => {
                self.reopen(&id)?;
                let written =
                    self.edit(&id, |surface, room, changes| surface.write(&pointer, value, room, changes))?;
                written.map_err(|problem| problem.at("/path"))
            }
        }
    }

    fn create(&mut self, id: Id, version: Version, opening: Opening) -> Result<(), Problem> {
        if self.by_id.contains_key(&id) {
            let message = format!("Surface {} exists already; update it, or delete it first.", quoted(&id));
            return Err(Problem::new(ProblemCode::SurfaceExists, message).at("/surfaceId"));
        }
        if let Some(unknown) = opening.catalog_id.filter(|catalog_id| !wire::is_basic_catalog(catalog_id)) {
            let message =
                format!("There is no catalog {}; use `{}`.", quoted(&unknown), version.basic_catalog_id());
            return Err(Problem::new(ProblemCode::UnknownCatalog, message).at("/catalogId"));
        }
        let surface = Surface::new(id.clone(), version, opening.theme, self.catalog.clone(), self.limits);
        if self.bytes + surface.bytes() > self.limits.session_bytes {
            return Err(Problem::limit("The session's size", self.limits.session_bytes, "session_bytes"));
        }
        self.bytes += surface.bytes();
        self.by_id.insert(id.clone(), surface);
        self.open.push(id.clone());
        self.changes.push(Change::Created(id));
        Ok(())
    }

    fn delete(&mut self, id: &str) {
        if let Some((id, surface)) = self.by_id.shift_remove_entry(id) {
            self.bytes -= surface.bytes();
            self.open.retain(|open| *open != id);
            self.changes.push(Change::Deleted(id));
        }
    }

    fn reopen(&mut self, id: &str) -> Result<(), Problem> {
        let surface = self.by_id.get_mut(id).ok_or_else(|| unknown_surface(id))?;
        if !mem::replace(&mut surface.is_open, true) {
            self.open.push(surface.id().clone());
            self.changes.push(Change::Openness(surface.id().clone()));
        }
        Ok(())
    }

    fn put(&mut self, surface_id: &str, component: Value, place: Place) {
        let problems = match component.get("id").and_then(Value::as_str).map(Id::from) {
            None => vec![Problem::invalid("/id", "A component must be an object with a string `id`.")],
            Some(id) => {
                let repeated = (!self.ids_in_message.insert(id.clone())).then(|| {
                    let message = format!(
                        "Component {} appears twice in one message; the later one is used.",
                        quoted(&id)
                    );
                    Problem::invalid("/id", message)
                });
                let problems =
                    self.edit(surface_id, |surface, room, changes| surface.put(id, component, room, changes));
                repeated.into_iter().chain(problems.unwrap_or_default()).collect()
            }
        };
        for problem in problems {
            let problem = problem.under(&format!("/components/{}", place.index));
            self.report(problem.on(surface_id, Version::default()), place.line);
        }
    }

    /// Lets `work` grow a surface by as many bytes as the session has room for.
    fn edit<T>(
        &mut self,
        id: &str,
        work: impl FnOnce(&mut Surface, usize, &mut Vec<Change>) -> T,
    ) -> Result<T, Problem> {
        let surface = self.by_id.get_mut(id).ok_or_else(|| unknown_surface(id))?;
        let others = self.bytes - surface.bytes();
        let result = work(surface, self.limits.session_bytes.saturating_sub(self.bytes), &mut self.changes);
        self.bytes = others + surface.bytes();
        Ok(result)
    }

    fn report(&mut self, mut problem: Problem, line: Option<usize>) {
        problem.line = line;
        if let Some(surface) = problem.surface_id.as_deref().and_then(|id| self.by_id.get(id)) {
            problem.version = surface.version;
        }
        self.changes.push(Change::Problem(problem));
    }

    fn end_message(&mut self) {
        // Clearing would cost every later message the size of the largest one.
        self.ids_in_message = HashSet::default();
    }
}

fn unknown_surface(id: &str) -> Problem {
    let message = format!("There is no surface {}; create it first.", quoted(id));
    Problem::new(ProblemCode::UnknownSurface, message).at("/surfaceId")
}

impl Sink for Surfaces {
    fn prose(&mut self, text: &str) {
        match self.changes.last_mut() {
            Some(Change::Prose(earlier)) => earlier.push_str(text),
            _ => self.changes.push(Change::Prose(text.into())),
        }
    }

    fn component(&mut self, head: Head, component: Value, place: Place) -> Option<Value> {
        match head.surface_for_components() {
            Some(id) if self.reopen(id).is_ok() => {
                self.put(id, component, place);
                None
            }
            _ => Some(component),
        }
    }

    fn message(&mut self, message: Value, line: Option<usize>) {
        self.apply(message, line);
    }

    fn broken(&mut self, problem: Problem) {
        let line = problem.line;
        self.report(problem, line);
        self.end_message();
    }
}
