//! Applies json-render specs and patches. Each spec is a surface, and only the latest can be patched.

use std::mem;

use serde_json::{Map, Value};

use super::surfaces::Surfaces;
use crate::{
    Change, Id, Limits, Pointer, Problem, ProblemCode, Segment,
    data::lookup,
    extended::edit::Operation,
    wire::{
        Settings,
        json_render::{Op, Patch, Spec, Target, VERSION, Work, addition},
    },
};

pub(super) struct Specs {
    latest: Option<Spec>,
    /// How many there have been.
    count: usize,
    is_in_turn: bool,
    work: Work,
}

impl Specs {
    pub fn new(limits: &Limits) -> Self {
        Self { latest: None, count: 0, is_in_turn: false, work: Work::new(limits) }
    }
}

impl Surfaces {
    /// Applies a whole spec or one patch.
    pub(super) fn apply_spec(&mut self, message: Value, line: Option<usize>) {
        let mut problems = Vec::new();
        let patches = Patch::read(message, &mut problems).map_err(|problem| problems.push(problem));
        self.apply_patches(patches.unwrap_or_default(), line, &mut problems);
        let surface_id = self.specs.latest.as_ref().map(|spec| spec.surface_id.to_string());
        for problem in problems {
            self.report(Problem { line, surface_id: surface_id.clone(), ..problem });
        }
    }

    /// Shows an element of a spec that is still arriving, and with the first, what came before it.
    /// Whatever is wrong with the patches is reported when the spec ends.
    pub(super) fn preview_spec(&mut self, head: Option<Value>, key: &str, element: Value, line: usize) {
        let head = head.and_then(|head| Patch::read(head, &mut Vec::new()).ok());
        let element = Patch { op: Op::Add(element), target: Target::Element(key.into(), Pointer::default()) };
        let patches = head.into_iter().flatten().chain([element]).collect();
        self.apply_patches(patches, Some(line), &mut Vec::new());
    }

    /// Lowers what patches have changed. Doing so late lets many patches share the cost.
    pub(super) fn lower_spec(&mut self) {
        if self.specs.latest.as_ref().is_some_and(Spec::is_stale) {
            let mut work = mem::replace(&mut self.specs.work, Work::new(&self.limits));
            self.lower_latest(Some(&mut work));
            self.specs.work = work;
        }
    }

    pub(super) fn forget_specs(&mut self) {
        self.specs = Specs::new(&self.limits);
    }

    pub(super) fn end_spec(&mut self) {
        self.lower_latest(None);
        (self.specs.is_in_turn, self.specs.work) = (false, Work::new(&self.limits));
    }

    /// Takes A2UI's terms out of the reports of what never arrived.
    pub(super) fn reword_for_spec(&mut self) {
        let surface_id = self.specs.latest.as_ref().map(|spec| &*spec.surface_id);
        for change in &mut self.changes {
            if let Change::Problem(problem) = change
                && problem.code == ProblemCode::MissingComponent
                && surface_id.is_some()
                && problem.surface_id.as_deref() == surface_id
            {
                if problem.path.is_empty() {
                    problem.message = "Nothing is shown because the spec has no `root`.".into();
                }
                problem.path.clear();
            }
        }
    }

    fn lower_latest(&mut self, work: Option<&mut Work>) {
        let Some(mut spec) = self.specs.latest.take() else { return };
        let id = spec.surface_id.clone();
        let lowered = self.edit(&id, |surface, room, changes| {
            spec.lower(surface, work, room.saturating_sub(spec.bytes()), changes);
            Ok(())
        });
        self.specs.latest = lowered.ok().map(|()| spec);
    }

    fn apply_patches(&mut self, patches: Vec<Patch>, line: Option<usize>, problems: &mut Vec<Problem>) {
        let Some(first) = patches.first() else { return };
        let is_whole = patches.len() > 1;
        let mut spec = match self.spec_for(first, is_whole) {
            Ok(spec) => spec,
            Err(problem) => return problems.push(problem),
        };
        for Patch { op, target } in patches {
            let mut patching = Patching { surfaces: self, spec: &mut spec, line, is_whole };
            problems.extend(patching.apply(op, &target).err().map(|problem| problem.at(target.path())));
        }
        self.specs.latest = Some(spec);
    }

    /// Takes the spec that a message is for. A whole one restates this turn's if they have one root.
    fn spec_for(&mut self, first: &Patch, is_whole: bool) -> Result<Spec, Problem> {
        let was_in_turn = mem::replace(&mut self.specs.is_in_turn, true);
        let is_continued = |spec: &mut Spec| match &first.op {
            _ if !self.by_id.contains_key(&spec.surface_id) => false,
            _ if !was_in_turn => !first.begins_spec(),
            Op::Add(root) if is_whole => spec.root().is_none_or(|old| root == old),
            _ => true,
        };
        if let Some(spec) = self.specs.latest.take_if(is_continued) {
            self.address(&spec.surface_id, VERSION.into())?;
            return Ok(spec);
        }
        self.lower_latest(None);
        let id = match self.specs.latest.take().filter(|old| self.cards.is_resumable(&old.surface_id)) {
            Some(taken_back) => taken_back.surface_id,
            None => self.unused_spec_id(),
        };
        self.create(&id, VERSION.into(), Settings::default())?;
        Ok(Spec::new(id))
    }

    fn unused_spec_id(&mut self) -> Id {
        loop {
            self.specs.count += 1;
            let id = Id::from(format!("spec-{}", self.specs.count));
            if !self.by_id.contains_key(&id) {
                return id;
            }
        }
    }
}

struct Patching<'a> {
    surfaces: &'a mut Surfaces,
    spec: &'a mut Spec,
    line: Option<usize>,
    is_whole: bool,
}

impl Patching<'_> {
    fn apply(&mut self, op: Op, target: &Target) -> Result<(), Problem> {
        let stays_in_state = matches!(target, Target::State(_));
        match op {
            Op::Add(value) => self.put(target, value, true),
            Op::Replace(value) => self.put(target, value, false),
            Op::Remove => self.remove(target),
            Op::Copy(from) => {
                self.read(&from, stays_in_state).and_then(|value| self.put(target, value, true))
            }
            Op::Move(from) => {
                let value = self.read(&from, stays_in_state)?;
                self.remove(&from)?;
                self.put(target, value, true)
            }
            Op::Test(expected) if self.read(target, false)? == expected => Ok(()),
            Op::Test(_) => {
                Err(Problem::invalid("", "A `test` failed, and the patches after it still apply."))
            }
        }
    }

    /// What leaves the state could end up in a problem, and so tell the agent what the user typed.
    fn read(&mut self, target: &Target, stays_in_state: bool) -> Result<Value, Problem> {
        let nothing = || Problem::invalid("", "There is nothing to read at that place.");
        let work = &mut self.surfaces.specs.work;
        match target {
            Target::Root => self.spec.root().map(Value::from).ok_or_else(nothing),
            Target::Elements => {
                work.spend(self.spec.bytes())?;
                Ok(self.spec.elements().map(|(key, element)| (key.clone(), element.clone())).collect())
            }
            Target::Element(key, pointer) => {
                let value = self.spec.element(key).and_then(|element| pointer.find(element));
                let value = value.ok_or_else(nothing)?;
                work.spend_on(value).map(|()| value.clone())
            }
            Target::State(pointer) => {
                let surface = self.surfaces.by_id.get(&self.spec.surface_id).ok_or_else(nothing)?;
                if surface.is_edited() && !stays_in_state {
                    let message =
                        "Once the user has edited the state, a patch cannot test it or copy out of it.";
                    return Err(Problem::new(ProblemCode::Unsupported, message));
                }
                let value = pointer.find(surface.data()).ok_or_else(nothing)?;
                work.spend_on(value).map(|()| surface.redact(value, pointer).into_owned())
            }
        }
    }

    fn put(&mut self, target: &Target, value: Value, inserts: bool) -> Result<(), Problem> {
        match (target, value) {
            (Target::Root, Value::String(root)) => self.spec.set_root(Some(root)),
            (Target::Root, _) => return Err(Problem::invalid("", "`root` must be the key of an element.")),
            (Target::Elements, Value::Object(elements)) => return self.replace_elements(elements),
            (Target::Elements, _) => return Err(Problem::invalid("", "`elements` must be an object.")),
            (Target::Element(_, pointer) | Target::State(pointer), value) => {
                let model = model(self.surfaces, self.spec, target).unwrap_or(&Value::Null);
                let edit = addition(model, pointer, value, inserts, &self.surfaces.limits)?;
                return self.edit(target, edit);
            }
        }
        Ok(())
    }

    fn remove(&mut self, target: &Target) -> Result<(), Problem> {
        match target {
            Target::Root => self.spec.set_root(None),
            Target::Elements => return self.replace_elements(Map::new()),
            Target::Element(_, pointer) | Target::State(pointer) => {
                return self.edit(target, (pointer.clone(), Operation::Remove));
            }
        }
        Ok(())
    }

    fn replace_elements(&mut self, elements: Map<String, Value>) -> Result<(), Problem> {
        let whole = |key: &String| Target::Element(key.clone(), Pointer::default());
        let keys = self.spec.elements().map(|(key, _)| key);
        let mut gone: Vec<&String> = keys.filter(|key| !elements.contains_key(*key)).collect();
        gone.sort();
        gone.into_iter().map(whole).collect::<Vec<_>>().iter().try_for_each(|target| self.remove(target))?;
        let results = elements.into_iter().map(|(key, element)| self.put(&whole(&key), element, false));
        results.fold(Ok(()), Result::and)
    }

    fn edit(&mut self, target: &Target, (pointer, operation): (Pointer, Operation)) -> Result<(), Problem> {
        if let (Some((Segment::Index(_), list)), Operation::Insert(_) | Operation::Remove) =
            (pointer.split_last(), &operation)
        {
            // The later items move up or down.
            let mut work = mem::replace(&mut self.surfaces.specs.work, Work::new(&self.surfaces.limits));
            let list = model(self.surfaces, self.spec, target).and_then(|model| lookup(model, list));
            let paid = list.filter(|list| list.is_array()).map_or(Ok(()), |list| work.spend_on(list));
            self.surfaces.specs.work = work;
            paid?;
        }
        let (surfaces, id) = (&mut *self.surfaces, self.spec.surface_id.clone());
        if let Target::Element(key, _) = target {
            let room = surfaces.room().saturating_sub(self.spec.bytes());
            return self.spec.edit(key, (pointer, operation), (&surfaces.limits, room), self.line);
        }
        let keeps_edits = self.is_whole || surfaces.cards.protects(&id);
        surfaces.edit(&id, |surface, room, changes| {
            let room = room.saturating_sub(self.spec.bytes());
            let is_write = matches!(operation, Operation::Set(_));
            let entries = if keeps_edits && is_write { surface.entries(&pointer) } else { Vec::new() };
            surface.operate(pointer, operation, room, changes)?;
            surface.put_back(entries, room, changes);
            Ok(())
        })
    }
}

/// The element or the state that a target is inside.
fn model<'a>(surfaces: &'a Surfaces, spec: &'a Spec, target: &Target) -> Option<&'a Value> {
    match target {
        Target::Element(key, _) => spec.element(key),
        _ => surfaces.by_id.get(&spec.surface_id).map(|surface| surface.data()),
    }
}
