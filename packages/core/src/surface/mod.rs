//! One piece of UI.

mod edits;
mod expansion;
mod graph;

use std::{borrow::Cow, mem, sync::Arc};

use foldhash::{HashSet, fast::RandomState};
use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use crate::{
    Catalog, Change, Id, Limits, Locale, Node, Pointer, Problem, Scope, Theme, Version,
    catalog::Choice,
    compile::Context,
    data::{DataModel, Edit, blank, weight::weight},
    node::Source,
    read::Place,
    wire::{Settings, Spoken},
};
pub use expansion::Fit;

/// The bytes counted for a surface, and for a term of a format string.
const OVERHEAD: usize = 256;

/// One piece of UI: components by id, and the data they are bound to.
pub struct Surface {
    id: Id,
    nodes: IndexMap<Id, Arc<Node>, RandomState>,
    node_bytes: usize,
    /// The components whose seeds are sown again once the surface begins, in case its data was replaced meanwhile.
    seeding: IndexSet<Id, RandomState>,
    /// How often its components may still be read again under another catalog.
    rereads_left: u8,
    /// Its place among the session's surfaces.
    pub(crate) serial: u64,
    data: DataModel,
    /// Where the user has typed in obscured fields.
    pub(crate) secrets: HashSet<Pointer>,
    /// Where the user has written, each with the value that the agent had given.
    edits: IndexMap<Pointer, Option<Value>, RandomState>,
    pub(crate) root: Option<Id>,
    pub(crate) settings: Settings,
    pub(crate) choice: Choice,
    pub(crate) is_open: bool,
    pub(crate) spoken: Spoken,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) limits: Limits,
    pub(crate) locale: Locale,
}

impl Surface {
    pub(crate) fn new(id: Id, spoken: Spoken, catalog: Arc<Catalog>, limits: Limits, locale: Locale) -> Self {
        let dialect = spoken.dialect();
        Self {
            id,
            nodes: IndexMap::default(),
            node_bytes: 0,
            seeding: IndexSet::default(),
            rereads_left: 4,
            serial: 0,
            data: DataModel::new(dialect.numbers_make_arrays),
            secrets: HashSet::default(),
            edits: IndexMap::default(),
            root: (!dialect.opens_on_update).then(|| "root".into()),
            settings: Settings::default(),
            choice: Choice::Any,
            is_open: true,
            spoken,
            catalog,
            limits,
            locale,
        }
    }

    /// The id that the agent gave it.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The version that it speaks, and is answered in.
    pub fn version(&self) -> Version {
        self.spoken.version
    }

    /// The id of the outermost component. In v0.8 there is none until `beginRendering`.
    pub fn root(&self) -> Option<&Id> {
        self.root.as_ref()
    }

    /// How the agent presents itself here.
    pub fn theme(&self) -> &Theme {
        &self.settings.theme
    }

    /// The component with this id, if it has arrived.
    pub fn node(&self, id: &str) -> Option<&Arc<Node>> {
        self.nodes.get(id)
    }

    /// The data model.
    pub fn data(&self) -> &Value {
        self.data.root()
    }

    /// Whether the current turn has addressed this surface, so that missing parts may yet arrive.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// A scope that resolves values from the root of the data model.
    pub fn scope(&self) -> Scope<'_> {
        Scope::new(self)
    }

    /// Marks a problem as this surface's.
    pub fn attribute(&self, problem: Problem) -> Problem {
        problem.on(&self.id, self.spoken)
    }

    /// Plain A2UI messages, in its own version, that rebuild it with the user's edits. Text typed
    /// in obscured fields is left out.
    pub fn snapshot(&self) -> Vec<Value> {
        let messages = (self.spoken.dialect().snapshot)(self, self.shareable_data());
        messages.into_iter().map(|(kind, body)| self.spoken.envelope(kind, body)).collect()
    }

    pub(crate) fn shareable_data(&self) -> Value {
        self.redact(self.data(), &Pointer::default()).into_owned()
    }

    pub(crate) fn has_secret_in(&self, pointer: &Pointer) -> bool {
        self.secrets.iter().any(|secret| secret.starts_with(pointer))
    }

    /// `value`, which stands at `pointer`, less any secrets in it.
    pub(crate) fn redact<'a>(&self, value: &'a Value, pointer: &Pointer) -> Cow<'a, Value> {
        let mut value = Cow::Borrowed(value);
        for inside in self.secrets.iter().filter_map(|secret| secret.strip_prefix(&**pointer)) {
            blank(value.to_mut(), inside);
        }
        value
    }

    /// The components as the agent wrote them.
    pub(crate) fn sources(&self) -> Vec<Value> {
        self.nodes.values().filter_map(|node| serde_json::from_str(&node.source.text).ok()).collect()
    }

    pub(crate) fn catalog_id(&self) -> Option<&str> {
        self.settings.catalog_id.as_deref().or_else(|| self.catalog.sole_id(self.version()))
    }

    pub(crate) fn context(&self) -> Context {
        Context::new(self.catalog.clone(), self.choice, &self.spoken.dialect().syntax, self.limits)
    }

    pub(crate) fn bytes(&self) -> usize {
        let theme = self.theme();
        let texts = [
            Some(&*self.id),
            self.root.as_deref(),
            theme.icon_url.as_deref(),
            theme.agent_display_name.as_deref(),
        ];
        OVERHEAD
            + texts.into_iter().flatten().map(str::len).sum::<usize>()
            + self.node_bytes
            + self.data.bytes()
    }

    /// Takes on settings. Components that came before their catalog was named are read again.
    pub(crate) fn configure(
        &mut self,
        settings: Settings,
        room: usize,
        changes: &mut Vec<Change>,
    ) -> Result<(), Problem> {
        let chosen = settings.catalog_id.as_deref().map(|id| self.catalog.choose_for(id, self.spoken));
        let choice = chosen.transpose().map_err(|problem| problem.at("/catalogId"))?.unwrap_or(Choice::Any);
        let is_other_catalog = choice != self.choice && self.catalog.parts().nth(1).is_some();
        if is_other_catalog && !self.nodes.is_empty() {
            let refusal = || {
                Problem::invalid(
                    "/catalogId",
                    "The surface has changed its catalog too often; delete it first.",
                )
            };
            self.rereads_left = self.rereads_left.checked_sub(1).ok_or_else(refusal)?;
        }
        (self.settings, self.choice) = (settings, choice);

        for node in if is_other_catalog { self.nodes.values().cloned().collect() } else { Vec::new() } {
            if let Ok(component) = serde_json::from_str(&node.source.text) {
                self.insert(node.id().clone(), component, node.source.clone(), changes);
            }
        }
        let most = self.bytes() + room;
        for id in mem::take(&mut self.seeding) {
            self.nodes
                .get(&id)
                .cloned()
                .inspect(|node| self.seed(node, most.saturating_sub(self.bytes()), changes));
        }
        Ok(())
    }

    /// Adds or replaces a component, growing by at most `room` bytes.
    pub(crate) fn put(
        &mut self,
        id: Id,
        component: Value,
        place: Place,
        room: usize,
        changes: &mut Vec<Change>,
    ) {
        let source = serde_json::to_string(&component).unwrap_or_default();
        let old = self.nodes.get(&id);
        if old.is_some_and(|old| *old.source.text == source && old.type_name().is_some()) {
            return;
        }
        let (needed, freed) = (node_bytes(&component, &source), old.map_or(0, |old| old.source.bytes));
        let Some(room) = (room + freed).checked_sub(needed) else {
            return changes.push(Change::Problem(self.placed(self.limits.session_is_full(), place)));
        };
        self.node_bytes = self.node_bytes + needed - freed;
        let node = self.insert(
            id,
            component,
            Source { text: source.as_str().into(), place, bytes: needed },
            changes,
        );
        if !node.seeds.is_empty() {
            self.seeding.insert(node.id().clone());
        }
        self.seed(&node, room, changes);
    }

    /// Takes a component away, as if it had never arrived.
    #[cfg(feature = "json-render")]
    pub(crate) fn remove(&mut self, id: &str, changes: &mut Vec<Change>) {
        if let Some((id, node)) = self.nodes.swap_remove_entry(id) {
            self.node_bytes -= node.source.bytes;
            changes.push(Change::Component { surface: self.id.clone(), id });
        }
    }

    /// Sets a value, or removes it given `None`, growing by at most `room` bytes.
    pub(crate) fn write(
        &mut self,
        pointer: &Pointer,
        value: Option<Value>,
        room: usize,
        changes: &mut Vec<Change>,
    ) -> Result<(), Problem> {
        let edits = match value {
            Some(value) => self.data.set(pointer, value, &self.limits, room)?,
            None => self.data.remove(pointer),
        };
        changes.extend(edits.into_iter().map(|edit| match edit {
            Edit::Changed(pointer) => Change::Data { surface: self.id.clone(), pointer },
            Edit::Resized(pointer) => Change::Resized { surface: self.id.clone(), pointer },
        }));
        Ok(())
    }

    /// Drops the components that the root does not lead to.
    pub(crate) fn compact(&mut self) {
        let reachable: HashSet<Id> = self.reachable().map(|node| node.id().clone()).collect();
        if !reachable.is_empty() {
            self.nodes.retain(|id, _| reachable.contains(id));
            self.node_bytes = self.nodes.values().map(|node| node.source.bytes).sum();
        }
    }

    /// Marks a problem as that of the component at `place` in its message.
    pub(crate) fn placed(&self, mut problem: Problem, place: Place) -> Problem {
        problem.line = place.line;
        self.attribute(problem.under(&format!("/components/{}", place.index)))
    }

    fn insert(&mut self, id: Id, component: Value, source: Source, changes: &mut Vec<Change>) -> Arc<Node> {
        let place = source.place;
        let fields = if let Value::Object(fields) = component { fields } else { Default::default() };
        let (node, problems) = Node::compile(id.clone(), fields, source, self);
        let node = Arc::new(node);
        self.nodes.insert(id.clone(), node.clone());
        changes.push(Change::Component { surface: self.id.clone(), id });
        changes.extend(problems.into_iter().map(|problem| Change::Problem(self.placed(problem, place))));
        node
    }

    /// A seed never replaces a value, which may be one that the user typed.
    fn seed(&mut self, node: &Node, room: usize, changes: &mut Vec<Change>) {
        let most = self.bytes() + room;
        for (pointer, value) in &node.seeds {
            if pointer.find(self.data()).is_none()
                && let Err(problem) =
                    self.write(pointer, Some(value.clone()), most.saturating_sub(self.bytes()), changes)
            {
                changes.push(Change::Problem(self.placed(problem, node.source.place)));
            }
        }
    }
}

/// A node's typed form takes no more than its JSON, but for the terms of format strings.
fn node_bytes(component: &Value, source: &str) -> usize {
    weight(component)
        + source.len()
        + OVERHEAD * source.bytes().filter(|byte| matches!(byte, b'$' | b'(')).count()
}
