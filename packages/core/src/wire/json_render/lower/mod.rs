//! Turns one element into the components that stand for it.

mod actions;
mod checks;
mod children;
mod inputs;
mod registered;
mod shadcn;
mod values;

use serde_json::{Map, Value, json};

use super::{Work, unsupported};
use crate::{Catalog, Id, Problem, compile::step, problem::quoted};

#[derive(Default)]
pub(super) struct Lowered {
    pub components: Vec<(Id, Value)>,
    /// Components from an earlier lowering that still hold.
    pub kept: Vec<Id>,
    /// Their paths start at the element.
    pub problems: Vec<Problem>,
    /// How much of the element was gone through, which may be more than came of it.
    pub bytes_read: usize,
}

/// An element while it is lowered. Whatever has not been taken from it by the end is reported.
struct Element<'a> {
    key: &'a str,
    fields: &'a Value,
    catalog: &'a Catalog,
    from_child: usize,
    props: Untaken<'a>,
    events: Untaken<'a>,
    slots: Untaken<'a>,
    has_placed_children: bool,
    lowered: Lowered,
}

struct Untaken<'a>(Vec<(&'a str, &'a Value)>);

impl<'a> Untaken<'a> {
    /// Models bound to a strict schema write null for all that they leave out.
    fn of(fields: Option<&'a Value>) -> Self {
        let fields = fields.and_then(Value::as_object).into_iter().flatten();
        Self(fields.filter(|(_, value)| !value.is_null()).map(|(name, value)| (&**name, value)).collect())
    }

    fn take(&mut self, name: &str) -> Option<&'a Value> {
        let at = self.0.iter().position(|(other, _)| *other == name)?;
        Some(self.0.remove(at).1)
    }

    fn take_all(&mut self) -> Vec<(&'a str, &'a Value)> {
        std::mem::take(&mut self.0)
    }
}

/// The surface's root, which a snapshot needs under this very id.
pub(super) fn root(key: &str) -> Lowered {
    let root = json!({ "id": "root", "component": "Column", "children": [id_of(key)] });
    Lowered { components: vec![("root".into(), root)], ..Lowered::default() }
}

/// The children before `from_child` are as they were when the element was last lowered.
pub(super) fn element(key: &str, fields: &Value, from_child: usize, catalog: &Catalog) -> Lowered {
    let [props, events, slots] = ["props", "on", "slots"].map(|field| Untaken::of(fields.get(field)));
    let lowered = Lowered::default();
    let mut element = Element {
        key,
        fields,
        catalog,
        from_child,
        props,
        events,
        slots,
        has_placed_children: false,
        lowered,
    };
    let component = element.lower();
    element.report_the_rest();
    element.add(id_of(key), component);
    element.lowered
}

/// An element's key as an id that has no `/`, and so is never that of a part or of the root.
fn id_of(key: &str) -> String {
    if key == "root" { "~root".into() } else { key.replace('~', "~0").replace('/', "~1") }
}

impl<'a> Element<'a> {
    fn lower(&mut self) -> Value {
        self.props.take("className");
        let name = self.field("type").and_then(Value::as_str).unwrap_or_default();
        let mapped = (!registered::is_hosts_own(name, self.catalog)).then(|| self.shadcn(name)).flatten();
        let mut component = mapped.unwrap_or_else(|| self.registered(name));
        if !self.has_placed_children && !self.child_keys().is_empty() {
            let first = self.part("first", component);
            component = json!({ "component": "Column", "children": self.children_after(vec![first]) });
        }
        match self.visibility().0 {
            Some(condition) => {
                json!({ "component": "Show", "condition": condition, "child": self.part("shown", component) })
            }
            None => component,
        }
    }

    fn field(&self, name: &str) -> Option<&'a Value> {
        self.fields.get(name).filter(|value| !value.is_null())
    }

    fn part_id(&self, role: &str) -> String {
        format!("{}/{role}", id_of(self.key))
    }

    /// Adds a component inside the element's own, and gives its id.
    fn part(&mut self, role: &str, component: Value) -> Value {
        let id = self.part_id(role);
        self.add(id.clone(), component);
        id.into()
    }

    fn add(&mut self, id: String, component: Value) {
        let mut fields = if let Value::Object(fields) = component { fields } else { Map::new() };
        fields.retain(|_, value| !value.is_null());
        fields.insert("id".into(), id.as_str().into());
        self.lowered.components.push((id.into(), fields.into()));
    }

    fn unsupported(&mut self, path: &str, what: &str) {
        self.lowered.problems.push(unsupported(path, what));
    }

    fn invalid(&mut self, path: &str, message: &str) {
        self.lowered.problems.push(Problem::invalid(path, message));
    }

    fn report_the_rest(&mut self) {
        let untaken = [("props", "prop", self.props.take_all()), ("on", "event", self.events.take_all())];
        for (field, noun, rest) in untaken.into_iter().chain([("slots", "slot", self.slots.take_all())]) {
            for (name, _) in rest {
                self.unsupported(&step(field), &format!("The {noun} {} of this type", quoted(name)));
            }
        }
        for (name, value) in Untaken::of(Some(self.fields)).0 {
            match name {
                "children" if value.is_array() => continue,
                "children" => self.invalid("/children", "`children` must be a list of keys."),
                "props" | "on" | "slots" | "repeat" if !value.is_object() => {
                    self.invalid(&step(name), &format!("`{name}` must be an object."))
                }
                "type" | "key" | "parentKey" | "visible" | "props" | "on" | "slots" | "repeat" => {}
                _ => self.unsupported("", &format!("An element's {}", quoted(name))),
            }
            self.lowered.bytes_read += Work::weigh(value, usize::MAX);
        }
    }
}
