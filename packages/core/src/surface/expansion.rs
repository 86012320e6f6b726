//! Counts what a subtree would expand to, before any of it is mounted.
//!
//! Shared children and nested templates multiply, so thirty small components can ask for a
//! billion instances. A count gives up as soon as it passes the room it was given.

use serde_json::Value;

use super::graph::cycle;
use crate::{Id, Node, Pointer, Problem, Surface, Template, data::lookup, node::Reference, problem::quoted};

/// How much of a subtree there is room for.
#[derive(Clone, Debug, PartialEq)]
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
    pub fn fit(&self, node: &Node, item: &Pointer, room: usize) -> Fit {
        let item = self.item(item);
        let mut count = Count { surface: self, room, trail: vec![(node, item.depth)] };
        let mut fit = Fit::Whole;
        for reference in &node.references {
            let room = count.room;
            if count.reference(reference, item).is_none() {
                if fit == Fit::Part {
                    return Fit::None(self.too_many(node.id()));
                }
                fit = Fit::Part;
                count.room = room;
                count.trail.truncate(1);
            }
        }
        fit
    }

    /// Checks that `component`, repeated over the list at `list` from index `from` on, fits in
    /// `room` instances.
    pub fn fit_rows(&self, component: &str, list: &Pointer, from: usize, room: usize) -> Result<(), Problem> {
        let mut count = Count { surface: self, room, trail: Vec::new() };
        count.rows(component, self.item(list), from).ok_or_else(|| self.too_many(component))
    }

    /// Checks that a component is not inside itself or nested too deeply, given the length of its
    /// template item's pointer, and the id and that length for each component around it.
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

    fn too_many(&self, id: &str) -> Problem {
        let what = format!("The number of components that {} expands to", quoted(id));
        self.attribute(Problem::limit(&what, self.limits.instances, "instances"))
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
    trail: Vec<(&'a Node, usize)>,
}

impl<'a> Count<'a> {
    fn reference(&mut self, reference: &Reference, item: Item<'a>) -> Option<()> {
        match reference {
            Reference::One(id) => self.instance(id, item),
            Reference::Repeated(Template { component, path }) => {
                let root = Item { value: Some(self.surface.data()), depth: 0 };
                let base = if path.starts_at_item(|| item.value) { item } else { root };
                let value = base.value.and_then(|base| lookup(base, &path.steps));
                self.rows(component, Item { value, depth: base.depth + path.steps.len() }, 0)
            }
        }
    }

    fn rows(&mut self, component: &str, list: Item<'a>, from: usize) -> Option<()> {
        let depth = list.depth + 1;
        let items = list.value.and_then(|list| list.as_array()?.get(from..)).unwrap_or_default();
        let entries = list.value.and_then(Value::as_object).into_iter().flat_map(|entries| entries.values());
        items.iter().chain(entries).try_for_each(|row| match row {
            Value::Null => self.spend(),
            row => self.instance(component, Item { value: Some(row), depth }),
        })
    }

    fn instance(&mut self, id: &str, item: Item<'a>) -> Option<()> {
        self.spend()?;
        let Some(node) = self.surface.node(id).filter(|node| !node.is_leaf()) else {
            return Some(());
        };
        let is_cycle =
            |&(outer, depth): &(&Node, usize)| std::ptr::eq(outer, &**node) && repeats(item.depth, depth);
        if self.trail.len() < self.surface.limits.component_depth && !self.trail.iter().any(is_cycle) {
            self.trail.push((node, item.depth));
            node.references.iter().try_for_each(|reference| self.reference(reference, item))?;
            self.trail.pop();
        }
        Some(())
    }

    fn spend(&mut self) -> Option<()> {
        self.room = self.room.checked_sub(1)?;
        Some(())
    }
}
