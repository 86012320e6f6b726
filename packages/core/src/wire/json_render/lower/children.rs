//! `children`, `repeat`, and `visible`, which on a repeat can filter the rows.

use serde_json::{Value, json};

use super::{Element, id_of, values::call};

/// How many children stand in one component. The rest go in further ones with no box, so that a
/// patch that adds a child rebuilds only the last of them.
const GROUP: usize = 32;

impl<'a> Element<'a> {
    pub(super) fn child_keys(&self) -> &'a [Value] {
        self.field("children").and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The children as one list or template, for a component that may treat each in its own way.
    pub(super) fn flat_children(&mut self) -> Value {
        self.has_placed_children = true;
        self.repeated().unwrap_or_else(|| self.ids(self.child_keys()).into())
    }

    /// The parts in `first`, then the children.
    pub(super) fn children_after(&mut self, mut first: Vec<Value>) -> Value {
        self.has_placed_children = true;
        match self.repeated() {
            Some(template) if first.is_empty() => return template,
            Some(template) => first.push(self.part("rows", group(true.into(), template))),
            None => first.extend(self.grouped()),
        }
        first.into()
    }

    /// The conditions for the element itself, and for each of its rows.
    pub(super) fn visibility(&mut self) -> (Option<Value>, Option<Value>) {
        let Some(visible) = self.field("visible").filter(|visible| *visible != true) else {
            return (None, None);
        };
        // A list inside an item is shown for that item, so `$item` still means the outer one.
        let filters = self.fields.pointer("/repeat/statePath").is_some_and(Value::is_string);
        let terms = visible.get("$and").unwrap_or(visible).as_array().filter(|_| filters);
        let terms = terms.map_or(std::slice::from_ref(visible), Vec::as_slice);
        let (for_rows, own): (Vec<_>, _) = terms.iter().partition(|term| filters && reads_item(term));
        let mut all = |terms: Vec<&Value>| {
            let mut values: Vec<Value> = terms.into_iter().map(|term| self.condition(term)).collect();
            if values.len() > 1 { Some(call("and", json!({ "values": values }))) } else { values.pop() }
        };
        (all(own), all(for_rows))
    }

    pub(super) fn ids(&mut self, keys: &[Value]) -> Vec<Value> {
        let ids: Vec<Value> = keys.iter().filter_map(Value::as_str).map(|key| id_of(key).into()).collect();
        if ids.len() < keys.len() {
            self.unsupported("/children", "A child that is not the key of an element");
        }
        self.lowered.bytes_read += size_of_val(keys);
        ids
    }

    fn grouped(&mut self) -> Vec<Value> {
        let mut groups = self.child_keys().chunks(GROUP);
        let mut ids = self.ids(groups.next().unwrap_or_default());
        for (index, keys) in (1..).zip(groups) {
            let role = index.to_string();
            if index < self.from_child / GROUP {
                ids.push(self.part_id(&role).into());
                self.lowered.kept.push(self.part_id(&role).into());
            } else {
                let children = self.ids(keys);
                ids.push(self.part(&role, group(true.into(), children.into())));
            }
        }
        ids
    }

    fn repeated(&mut self) -> Option<Value> {
        let list = self.field("repeat")?.get("statePath").and_then(Self::place);
        if list.is_none() {
            self.invalid("/repeat", "`repeat` needs a `statePath`, so it was ignored.");
        }
        let (list, children) = (list?, self.ids(self.child_keys()));
        let row = match (self.visibility().1, children.as_slice()) {
            (None, [only]) => only.clone(),
            (filter, _) => self.part("row", group(filter.unwrap_or(true.into()), children.into())),
        };
        Some(json!({ "componentId": row, "path": list }))
    }
}

fn group(condition: Value, children: Value) -> Value {
    json!({ "component": "Show", "condition": condition, "children": children })
}

fn reads_item(condition: &Value) -> bool {
    let terms = condition.get("$and").or(condition.get("$or")).unwrap_or(condition).as_array();
    let is_single = || ["$item", "$index"].iter().any(|key| condition.get(key).is_some());
    terms.map_or_else(is_single, |terms| terms.iter().any(reads_item))
}
