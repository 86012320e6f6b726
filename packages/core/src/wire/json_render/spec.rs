//! A spec's root and elements as patches have left them, and which of them are yet to be lowered.

use std::mem;

use foldhash::{HashMap, HashSet, fast::RandomState};
use indexmap::IndexMap;
use serde_json::Value;

use super::{
    Work,
    lower::{self, Lowered},
    patch::element_path,
};
use crate::{
    Change, Id, Limits, Pointer, Problem, Segment, Surface, data::DataModel, extended::edit::Operation,
    read::Place,
};

/// The bytes counted for an element besides its key and value.
const OVERHEAD: usize = 256;
/// The id of each of an element's parts has a copy of its key.
const LONGEST_KEY: usize = 1_000;

pub(crate) struct Spec {
    pub surface_id: Id,
    root: Option<String>,
    is_root_stale: bool,
    elements: HashMap<String, Element>,
    bytes: usize,
    stale: IndexMap<String, Stale, RandomState>,
    /// Stale elements that are left for the end of the turn.
    postponed: IndexMap<String, Stale, RandomState>,
    components: HashMap<String, Components>,
}

type Element = DataModel;

#[derive(Clone, Copy)]
struct Stale {
    /// The first child that changed, or 0 if more than children did.
    from_child: usize,
    line: Option<usize>,
}

/// What an element was last lowered into.
#[derive(Default)]
struct Components {
    ids: Vec<Id>,
    cost: usize,
}

impl Spec {
    pub fn new(surface_id: Id) -> Self {
        Self {
            surface_id,
            root: None,
            is_root_stale: false,
            elements: HashMap::default(),
            bytes: 0,
            stale: IndexMap::default(),
            postponed: IndexMap::default(),
            components: HashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn root(&self) -> Option<&str> {
        self.root.as_deref()
    }

    pub fn set_root(&mut self, root: Option<String>) {
        (self.root, self.is_root_stale) = (root, true);
    }

    pub fn element(&self, key: &str) -> Option<&Value> {
        self.elements.get(key).map(Element::root)
    }

    pub fn elements(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.elements.iter().map(|(key, element)| (key, element.root()))
    }

    /// Edits an element, which need not exist yet, growing by at most `room` bytes.
    pub fn edit(
        &mut self,
        key: &str,
        (pointer, operation): (Pointer, Operation),
        (limits, room): (&Limits, usize),
        line: Option<usize>,
    ) -> Result<(), Problem> {
        if key.len() > LONGEST_KEY {
            return Err(Problem::invalid(
                "",
                format!("An element's key may have at most {LONGEST_KEY} bytes."),
            ));
        }
        let old = self.elements.remove(key);
        let (exists, size) = (old.is_some(), |element: &Element| OVERHEAD + key.len() + element.bytes());
        let before = old.as_ref().map_or(0, size);
        let mut element = old.unwrap_or_else(|| Element::new(true));
        let is_removal = pointer.is_empty() && matches!(operation, Operation::Remove);
        let from_child = match &*pointer {
            [Segment::Key(field), Segment::Index(index)] if &**field == "children" => *index,
            _ => 0,
        };
        let room = (room + before).checked_sub(size(&element)).ok_or_else(|| limits.session_is_full());
        let edits = operation.plan(element.root(), pointer, limits).and_then(|plan| match plan.value {
            Some(value) => element.set(&plan.pointer, value, limits, room?),
            None => Ok(element.remove(&plan.pointer)),
        });

        let has_changed = edits.as_ref().is_ok_and(|edits| !edits.is_empty());
        self.bytes -= before;
        if !is_removal && (exists || has_changed) {
            self.bytes += size(&element);
            self.elements.insert(key.into(), element);
        }
        if has_changed || (is_removal && exists) {
            let earlier = self.postponed.swap_remove(key).or(self.stale.get(key).copied());
            let from_child = earlier.map_or(from_child, |earlier| earlier.from_child.min(from_child));
            self.stale.insert(key.into(), Stale { from_child, line });
        }
        edits.map(drop)
    }

    pub fn is_stale(&self) -> bool {
        self.is_root_stale || !self.stale.is_empty()
    }

    /// Brings the surface up to date, growing by at most `room` bytes. While the turn has `work` to
    /// count, an element that has no type yet, or that is too costly to rebuild, waits for its end.
    pub fn lower(
        &mut self,
        surface: &mut Surface,
        mut work: Option<&mut Work>,
        room: usize,
        changes: &mut Vec<Change>,
    ) {
        let mut target = Rebuild { most: surface.bytes().saturating_add(room), surface, changes };
        if mem::take(&mut self.is_root_stale) {
            let lowered = self.root.as_deref().map(lower::root).unwrap_or_default();
            target.replace(&["root".into()], lowered, "/root", None);
        }
        let postponed = if work.is_none() { mem::take(&mut self.postponed) } else { IndexMap::default() };
        for (key, stale) in postponed.into_iter().chain(mem::take(&mut self.stale)) {
            let (element, old) = (self.element(&key), self.components.get(&key));
            let is_untyped = element.is_some_and(|element| element.get("type").is_none());
            if let Some(work) = &mut work
                && (is_untyped || work.spend(old.map_or(0, |old| old.cost)).is_err())
            {
                self.postponed.insert(key, stale);
                continue;
            }
            let from_child = if old.is_some() { stale.from_child } else { 0 };
            let lowered =
                element.map(|element| lower::element(&key, element, from_child, &target.surface.catalog));
            let old = self.components.remove(&key).unwrap_or_default();
            let new = target.replace(&old.ids, lowered.unwrap_or_default(), &element_path(&key), stale.line);
            if self.elements.contains_key(&key) {
                self.components.insert(key, new);
            }
        }
    }
}

struct Rebuild<'a> {
    surface: &'a mut Surface,
    most: usize,
    changes: &'a mut Vec<Change>,
}

impl Rebuild<'_> {
    /// Puts new components in place of the `old`, with their problems pointing at `path` in the spec.
    fn replace(&mut self, old: &[Id], lowered: Lowered, path: &str, line: Option<usize>) -> Components {
        let Lowered { components, kept, problems, bytes_read } = lowered;
        let cost = components.iter().map(|(_, component)| Work::weigh(component, usize::MAX)).sum();
        let ids: Vec<Id> = components.iter().map(|(id, _)| id.clone()).chain(kept).collect();
        let wanted: HashSet<&Id> = ids.iter().collect();
        old.iter().filter(|id| !wanted.contains(id)).for_each(|id| self.surface.remove(id, self.changes));

        let start = self.changes.len();
        for (id, component) in components {
            let room = self.most.saturating_sub(self.surface.bytes());
            self.surface.put(id, component, Place { index: 0, line }, room, self.changes);
        }
        for change in self.changes.iter_mut().skip(start) {
            if let Change::Problem(problem) = change {
                problem.path = path.into();
            }
        }
        let placed = |problem: Problem| self.surface.attribute(Problem { line, ..problem.under(path) });
        self.changes.extend(problems.into_iter().map(placed).map(Change::Problem));
        Components { ids, cost: bytes_read.max(cost) }
    }
}
