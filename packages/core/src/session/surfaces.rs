//! Applies operations to surfaces, and keeps the lifecycle rules.

use std::{collections::BTreeMap, mem, sync::Arc};

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde_json::Value;

use super::{calls::Calls, cards::Cards, stream::Current};
use crate::{
    Catalog, Change, Id, Limits, Locale, Pointer, Problem, ProblemCode, Surface,
    data::field,
    problem::quoted,
    read::Place,
    wire::{self, Message, Operation, Settings, Spoken},
};

pub(super) struct Surfaces {
    pub by_id: IndexMap<Id, Surface, RandomState>,
    created: u64,
    /// The bytes of prose in this turn.
    pub prose_bytes: usize,
    pub changes: Vec<Change>,
    pub calls: Calls,
    pub cards: Cards,
    #[cfg(feature = "json-render")]
    pub specs: super::specs::Specs,
    pub limits: Limits,
    pub locale: Locale,
    catalog: Arc<Catalog>,
    bytes: usize,
    /// The surfaces that this turn has addressed, oldest first.
    open: BTreeMap<u64, Id>,
    pub current: Current,
}

impl Surfaces {
    pub fn new(catalog: Arc<Catalog>, limits: Limits) -> Self {
        Self {
            by_id: IndexMap::default(),
            created: 0,
            prose_bytes: 0,
            changes: Vec::new(),
            calls: Calls::default(),
            cards: Cards::default(),
            #[cfg(feature = "json-render")]
            specs: super::specs::Specs::new(&limits),
            limits,
            locale: Locale::default(),
            catalog,
            bytes: 0,
            open: BTreeMap::new(),
            current: Current::default(),
        }
    }

    /// `line_of` gives the line of the component at an index, or of the message given `None`.
    pub fn apply(&mut self, message: Value, line_of: &dyn Fn(Option<usize>) -> Option<usize>) {
        #[cfg(feature = "json-render")]
        if wire::json_render::is_message(&message) {
            self.current = Current::default();
            return self.apply_spec(message, line_of(None));
        }
        let mut problems = Vec::new();
        if let Some(message) = self.lower(message, &mut problems) {
            let (surface_id, spoken) = (message.surface_id.clone(), message.spoken);
            problems.extend(self.operate(message, line_of).err().map(|problem| Problem {
                surface_id,
                spoken,
                ..problem
            }));
        }
        problems.into_iter().for_each(|problem| self.report(Problem { line: line_of(None), ..problem }));
        self.current = Current::default();
    }

    /// They may come in the middle of a streamed message, which then goes on as it was.
    pub fn apply_all(&mut self, messages: Vec<Value>) {
        let streamed = mem::take(&mut self.current);
        messages.into_iter().for_each(|message| self.apply(message, &|_| None));
        self.current = streamed;
    }

    pub fn write_locally(&mut self, id: &str, pointer: &Pointer, value: Option<Value>) {
        self.by_id.get_mut(id).into_iter().for_each(|surface| surface.note_edit(pointer));
        if let Err(problem) =
            self.edit(id, |surface, room, changes| surface.write(pointer, value, room, changes))
        {
            self.report(problem.on(id, Spoken::default()));
        }
    }

    pub fn close(&mut self) {
        self.cards.end_turn();
        self.prose_bytes = 0;
        for id in mem::take(&mut self.open).into_values() {
            if let Some(surface) = self.by_id.get_mut(&id) {
                surface.is_open = false;
                self.changes.push(Change::Status(id.clone()));
                self.changes.extend(surface.missing().into_iter().map(Change::Problem));
            }
        }
    }

    pub fn delete_all(&mut self) {
        while let Some(id) = self.by_id.last().map(|(id, _)| id.clone()) {
            self.delete(&id);
        }
        #[cfg(feature = "json-render")]
        self.forget_specs();
        (self.current, self.prose_bytes) = Default::default();
    }

    pub fn compact(&mut self) {
        self.by_id.values_mut().for_each(Surface::compact);
        self.bytes = self.by_id.values().map(Surface::bytes).sum();
    }

    pub fn blank_surface(&self, id: Id, spoken: Spoken) -> Surface {
        Surface::new(id, spoken, self.catalog.clone(), self.limits, self.locale.clone())
    }

    pub fn report(&mut self, mut problem: Problem) {
        if let Some(surface) = problem.surface_id.as_deref().and_then(|id| self.by_id.get(id)) {
            problem.spoken = surface.spoken;
        }
        self.changes.push(Change::Problem(problem));
    }

    pub fn lower(&self, message: Value, problems: &mut Vec<Problem>) -> Option<Message> {
        wire::lower(message, &|id| self.by_id.get(id).map(|surface| surface.spoken), problems)
    }

    pub fn operate(
        &mut self,
        message: Message,
        line_of: &dyn Fn(Option<usize>) -> Option<usize>,
    ) -> Result<(), Problem> {
        let Message { surface_id, spoken, operation } = message;
        let id = surface_id.as_deref().unwrap_or_default();
        let components = match operation {
            Operation::Create { settings, data, components } => {
                self.create(id, spoken, settings)?;
                if let Some(data) = data
                    && !mem::replace(&mut self.current.has_set_data, true)
                {
                    // If the components came first, the user may have typed in them already.
                    self.write(id, &Pointer::default(), Some(data), true)?;
                }
                components
            }
            Operation::Components(components) => {
                self.address(id, spoken)?;
                components
            }
            Operation::Begin { settings, root } => {
                // Coming before any update, it starts a surface over.
                if self.by_id.get(id).is_some_and(|surface| !surface.is_open) {
                    self.reuses(id);
                }
                self.address(id, spoken)?;
                return self.edit(id, |surface, room, changes| {
                    surface.configure(settings, room, changes)?;
                    surface.root = Some(root);
                    changes.push(Change::Status(surface.id().clone()));
                    Ok(())
                });
            }
            Operation::Data { pointer, value } => {
                self.address(id, spoken)?;
                return self
                    .write(id, &pointer, value, self.cards.protects(id))
                    .map_err(|problem| problem.at("/path"));
            }
            Operation::Delete => {
                self.delete(id);
                return Ok(());
            }
            Operation::Call { call_id, call } => {
                return self.answer_agent(surface_id.as_deref(), spoken, &call_id, call);
            }
            Operation::Answer { call_id, result } => return self.take_answer(call_id, result),
        };
        for (index, component) in components.into_iter().enumerate() {
            self.put(id, component, Place { index, line: line_of(Some(index)) });
        }
        Ok(())
    }

    fn write(
        &mut self,
        id: &str,
        pointer: &Pointer,
        value: Option<Value>,
        keeps_edits: bool,
    ) -> Result<(), Problem> {
        self.edit(id, |surface, room, changes| {
            let entries = if keeps_edits { surface.entries(pointer) } else { Vec::new() };
            surface.write(pointer, value, room, changes)?;
            surface.put_back(entries, room, changes);
            Ok(())
        })
    }

    pub fn create(&mut self, id: &str, spoken: Spoken, settings: Settings) -> Result<(), Problem> {
        if self.current.streams_to.is_some() {
            // The head of this very message made the surface, and the rest may name its catalog.
            let configured =
                self.edit(id, |surface, room, changes| surface.configure(settings, room, changes));
            return configured.inspect_err(|_| self.delete(id));
        }
        if self.reuses(id) {
            self.address(id, spoken)?;
            return self.edit(id, |surface, room, changes| surface.configure(settings, room, changes));
        }
        if self.by_id.contains_key(id) {
            let message = format!("Surface {} exists already; update it, or delete it first.", quoted(id));
            return Err(Problem::new(ProblemCode::SurfaceExists, message).at("/surfaceId"));
        }
        if self.by_id.len() >= self.limits.surfaces {
            return Err(Problem::limit("The number of surfaces", self.limits.surfaces, "surfaces"));
        }
        let mut surface = self.blank_surface(id.into(), spoken);
        self.created += 1;
        surface.serial = self.created;
        surface.configure(settings, 0, &mut self.changes)?;
        if self.bytes + surface.bytes() > self.limits.session_bytes {
            return Err(self.limits.session_is_full());
        }
        self.bytes += surface.bytes();
        self.open.insert(surface.serial, surface.id().clone());
        self.cards.created(surface.id());
        self.changes.push(Change::Created(surface.id().clone()));
        self.by_id.insert(surface.id().clone(), surface);
        Ok(())
    }

    pub fn delete(&mut self, id: &str) {
        if let Some(surface) = self.take(id) {
            self.changes.push(Change::Deleted(surface.id().clone()));
        }
    }

    pub fn take(&mut self, id: &str) -> Option<Surface> {
        let (id, surface) = self.by_id.swap_remove_entry(id)?;
        self.bytes -= surface.bytes();
        self.open.remove(&surface.serial);
        self.cards.deleted(&id);
        self.cancel_calls(&id);
        Some(surface)
    }

    /// Makes a surface part of this turn.
    pub fn address(&mut self, id: &str, spoken: Spoken) -> Result<(), Problem> {
        match self.by_id.get_mut(id) {
            None if spoken.dialect().opens_on_update => return self.create(id, spoken, Settings::default()),
            None => return Err(unknown_surface(id)),
            Some(surface) if !surface.is_open => {
                surface.is_open = true;
                self.open.insert(surface.serial, surface.id().clone());
                self.changes.push(Change::Status(surface.id().clone()));
            }
            Some(_) => {}
        }
        Ok(())
    }

    pub fn put(&mut self, surface_id: &str, component: Value, place: Place) {
        let id = component.as_object().and_then(|fields| field(fields, "id")?.as_str()).map(Id::from);
        let fault = match &id {
            None => Some("A component must be an object with a string `id`.".into()),
            Some(id) if !self.current.component_ids.insert(id.clone()) => {
                Some(format!("Component {} appears twice in one message; the later one is used.", quoted(id)))
            }
            Some(_) => None,
        };
        _ = self.edit(surface_id, |surface, room, changes| {
            changes.extend(
                fault.map(|fault| Change::Problem(surface.placed(Problem::invalid("/id", fault), place))),
            );
            if let Some(id) = id {
                surface.put(id, component, place, room, changes);
            }
            Ok(())
        });
    }

    /// How many bytes the session may grow by.
    pub fn room(&self) -> usize {
        self.limits.session_bytes.saturating_sub(self.bytes)
    }

    /// Lets `work` grow a surface by as many bytes as the session has room for.
    pub fn edit(
        &mut self,
        id: &str,
        work: impl FnOnce(&mut Surface, usize, &mut Vec<Change>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let room = self.room();
        let surface = self.by_id.get_mut(id).ok_or_else(|| unknown_surface(id))?;
        let others = self.bytes - surface.bytes();
        let result = work(surface, room, &mut self.changes);
        self.bytes = others + surface.bytes();
        result
    }
}

pub(super) fn unknown_surface(id: &str) -> Problem {
    let message = format!("There is no surface {}; create it first.", quoted(id));
    Problem::new(ProblemCode::UnknownSurface, message).at("/surfaceId")
}
