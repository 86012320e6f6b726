//! An element whose type is in the catalog under that very name, and takes its props as they are.

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::{Element, actions::sequence};
use crate::{
    Catalog,
    catalog::{Choice, ComponentType},
    compile::step,
    problem::quoted,
};

/// Whether the host has a type of this name with props of its own, which then wins over shadcn's.
pub(super) fn is_hosts_own(name: &str, catalog: &Catalog) -> bool {
    static BUILT_IN: LazyLock<Catalog> = LazyLock::new(Catalog::extended);
    let props = |catalog: &Catalog| catalog.find_component(Choice::Any, name).map(|(_, found)| found.props);
    props(catalog).is_some_and(|own| Some(own) != props(&BUILT_IN))
}

impl Element<'_> {
    pub(super) fn registered(&mut self, name: &str) -> Value {
        let mut fields = Map::from_iter([("component".into(), name.into())]);
        let Some((_, component)) = self.catalog.find_component(Choice::Any, name) else {
            // The unknown type is reported when it is read, and is all there is to say.
            _ = [&mut self.props, &mut self.events, &mut self.slots].map(|untaken| untaken.take_all());
            return fields.into();
        };
        for (prop, written) in self.props.take_all() {
            match prop {
                "id" | "component" => self.unsupported("/props", &format!("A prop named `{prop}`")),
                _ => _ = fields.insert(prop.into(), self.value(written)),
            }
        }
        if has(component, "children") && !fields.contains_key("children") {
            fields.insert("children".into(), self.flat_children());
        } else if has(component, "child") && !fields.contains_key("child") {
            let children = self.children_after(Vec::new());
            fields.insert("child".into(), self.as_one("content", children));
        }
        for (slot, keys) in self.slots.take_all() {
            let ids = self.ids(keys.as_array().map_or(std::slice::from_ref(keys), Vec::as_slice)).into();
            let takes_list = probe(component, slot, json!([])) != Probe::Refused;
            fields.insert(slot.into(), if takes_list { ids } else { self.as_one(&step(slot), ids) });
        }
        for (event, bindings) in self.events.take_all() {
            let mut letters = event.chars();
            let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
            let handler = format!("on{capital}{}", letters.as_str());
            let props = [&*handler, event].into_iter().chain((event == "press").then_some("action"));
            match props.into_iter().find(|prop| has(component, prop)) {
                Some(prop) => _ = fields.insert(prop.into(), sequence(self.steps(event, bindings))),
                None => self.unsupported("/on", &format!("The event {} of this type", quoted(event))),
            }
        }
        fields.into()
    }

    fn as_one(&mut self, role: &str, children: Value) -> Value {
        match children.as_array().map(Vec::as_slice) {
            Some([only]) => only.clone(),
            _ => self.part(role, json!({ "component": "Column", "children": children })),
        }
    }
}

#[derive(PartialEq)]
enum Probe {
    Unknown,
    Refused,
    Taken,
}

/// Asks a prop struct about a field by offering it a value, since its schema may not be compiled in.
fn probe(component: &ComponentType, prop: &str, value: Value) -> Probe {
    let mut unknown = Vec::new();
    match (component.decode)(json!({ prop: value }), &mut unknown) {
        _ if !unknown.is_empty() => Probe::Unknown,
        Err(problem) if problem.path == step(prop) => Probe::Refused,
        _ => Probe::Taken,
    }
}

fn has(component: &ComponentType, prop: &str) -> bool {
    probe(component, prop, Value::Null) != Probe::Unknown
}
