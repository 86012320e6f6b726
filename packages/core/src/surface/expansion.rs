//! Counts what a subtree would expand to, before any of it is mounted.
//!
//! Shared children and nested templates multiply, so thirty small components can ask for a
//! billion instances. A count gives up as soon as it passes the room it was given.

use serde_json::Value;

use super::graph::cycle;
use crate::{
    Id, Limits, Node, Pointer, Problem, ProblemCode, Surface, Template, data::lookup, node::Reference,
    problem::quoted,
};

/// A long id, key or path costs as much as one more instance for each this many bytes.
const NAME_BYTES: usize = 128;

/// How much of a subtree there is room for.
#[derive(Clone, Debug, PartialEq)]
#[doc(hidden)]
pub enum Fit {
    /// All of it.
    Whole,
    /// All but one child, so the component can be shown and each child judged for itself.
    Part,
    /// None of it.
    None(Problem),
}

impl Surface {
    /// Whether `node`, shown for the template item at `item`, fits in `room` instances.
    #[doc(hidden)]
    pub fn fit(&self, node: &Node, item: &Pointer, room: usize) -> Fit {
        let item = self.item(item);
        let mut count = Count { surface: self, room, siblings: 0, trail: vec![(node, item.depth)] };
        let mut fit = Fit::Whole;
        for reference in &node.references {
            let (room, siblings) = (count.room, count.siblings);
            if count.reference(reference, item).is_none() {
                if fit == Fit::Part {
                    return Fit::None(count.refusal(node.id()));
                }
                fit = Fit::Part;
                (count.room, count.siblings) = (room, siblings);
                count.trail.truncate(1);
            }
        }
        fit
    }

    /// Checks that `component`, repeated over the list at `list` from index `from` on, fits in
    /// `room` instances.
    #[doc(hidden)]
    pub fn fit_rows(&self, component: &str, list: &Pointer, from: usize, room: usize) -> Result<(), Problem> {
        let mut count = Count { surface: self, room, siblings: from, trail: Vec::new() };
        count.rows(component, self.item(list), from).ok_or_else(|| count.refusal(component))
    }

    /// Checks that a component is not inside itself or nested too deeply, given the length of its
    /// template item's pointer, and the id and that length for each component around it.
    #[doc(hidden)]
    pub fn check_nesting<'a>(
        &self,
        id: &Id,
        item_depth: usize,
        ancestors: impl Iterator<Item = (&'a Id, usize)>,
    ) -> Result<(), Problem> {
        let limit = self.limits.component_depth;
        for (depth, (outer, outer_item_depth)) in ancestors.enumerate() {
            let problem = if outer == id && repeats(item_depth, outer_item_depth) {
                cycle(id)
            } else if depth + 1 >= limit {
                Problem::limit(&format!("The nesting of component {}", quoted(id)), limit, "component_depth")
            } else {
                continue;
            };
            return Err(self.attribute(problem));
        }
        Ok(())
    }

    fn item(&self, pointer: &Pointer) -> Item<'_> {
        Item { value: pointer.find(self.data()), depth: pointer.len() }
    }
}

/// A component inside itself is a cycle, unless it has moved deeper into the data, as in a tree.
fn repeats(item_depth: usize, outer_item_depth: usize) -> bool {
    item_depth <= outer_item_depth
}

#[derive(Clone, Copy)]
struct Item<'a> {
    value: Option<&'a Value>,
    depth: usize,
}

/// A walk over instances. Its methods give `None` once the room is used up.
struct Count<'a> {
    surface: &'a Surface,
    room: usize,
    /// The instances so far in the container being counted.
    siblings: usize,
    trail: Vec<(&'a Node, usize)>,
}

impl<'a> Count<'a> {
    fn reference(&mut self, reference: &Reference, item: Item<'a>) -> Option<()> {
        match reference {
            Reference::One(id) => self.instance(id, item),
            Reference::Repeated(Template { component, path }) => {
                let root = Item { value: Some(self.surface.data()), depth: 0 };
                let base = if path.starts_at_item(|| item.value) { item } else { root };
                self.spend(path.steps.iter().map(|step| 8 + step.bytes()).sum::<usize>() / NAME_BYTES)?;
                let value = base.value.and_then(|base| lookup(base, &path.steps));
                self.rows(component, Item { value, depth: base.depth + path.steps.len() }, 0)
            }
        }
    }

    fn rows(&mut self, component: &str, list: Item<'a>, from: usize) -> Option<()> {
        let depth = list.depth + 1;
        let items = list.value.and_then(|list| list.as_array()?.get(from..)).unwrap_or_default();
        let entries = list.value.and_then(Value::as_object).into_iter().flatten();
        let mut rows = items.iter().map(|row| (0, row)).chain(entries.map(|(key, row)| (key.len(), row)));
        rows.try_for_each(|(key_bytes, row)| {
            self.spend(key_bytes / NAME_BYTES)?;
            match row {
                Value::Null => self.spend(1),
                row => self.instance(component, Item { value: Some(row), depth }),
            }
        })
    }

    fn instance(&mut self, id: &str, item: Item<'a>) -> Option<()> {
        self.spend(1 + id.len() / NAME_BYTES)?;
        self.siblings += 1;
        (self.siblings <= self.surface.limits.siblings).then_some(())?;
        let Some(node) = self.surface.node(id).filter(|node| !node.is_leaf()) else {
            return Some(());
        };
        let is_cycle =
            |&(outer, depth): &(&Node, usize)| std::ptr::eq(outer, &**node) && repeats(item.depth, depth);
        if self.trail.len() < self.surface.limits.component_depth && !self.trail.iter().any(is_cycle) {
            let outer = (!node.is_transparent()).then(|| std::mem::take(&mut self.siblings));
            self.trail.push((node, item.depth));
            node.references.iter().try_for_each(|reference| self.reference(reference, item))?;
            self.trail.pop();
            self.siblings = outer.unwrap_or(self.siblings);
        }
        Some(())
    }

    fn refusal(&self, id: &str) -> Problem {
        let what = format!("The number of components that {} expands to", quoted(id));
        let Limits { instances, session_instances, siblings, .. } = self.surface.limits;
        self.surface.attribute(match self.siblings > siblings {
true => Problem::limit(&format!("{what} in one container"), siblings, "siblings"),
false => Problem::new(ProblemCode::LimitExceeded, format!("{what} goes past the limit of {instances} (`instances`), or its share of {session_instances} (`session_instances`).")),
})
    }

    fn spend(&mut self, count: usize) -> Option<()> {
        self.room = self.room.checked_sub(count)?;
        Some(())
    }
}
