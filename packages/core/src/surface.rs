use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::Value;

use crate::{
    Catalog, Change, Id, Limits, Node, Pointer, Problem, ProblemCode, Scope, Theme,
    data::{DataModel, Edit},
    problem::quoted,
    wire::Version,
};

/// The bytes counted for a surface, and for a node besides its source.
const OVERHEAD: usize = 256;

/// One piece of UI: components by id, and the data they are bound to.
pub struct Surface {
    id: Id,
    root: Id,
    theme: Theme,
    nodes: HashMap<Id, Arc<Node>>,
    node_bytes: usize,
    data: DataModel,
    pub(crate) is_open: bool,
    pub(crate) version: Version,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) limits: Limits,
}

impl Surface {
    pub(crate) fn new(id: Id, version: Version, theme: Theme, catalog: Arc<Catalog>, limits: Limits) -> Self {
        let texts = [Some(&*id), theme.icon_url.as_deref(), theme.agent_display_name.as_deref()];
        Self {
            node_bytes: OVERHEAD + texts.into_iter().flatten().map(str::len).sum::<usize>(),
            id,
            root: "root".into(),
            theme,
            nodes: HashMap::default(),
            data: DataModel::default(),
            is_open: true,
            version,
            catalog,
            limits,
        }
    }

    /// The id that the agent gave it.
    pub fn id(&self) -> &Id {
        &self.id
    }

    /// The id of the outermost component.
    pub fn root(&self) -> &Id {
        &self.root
    }

    /// How the agent presents itself here.
    pub fn theme(&self) -> &Theme {
        &self.theme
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
        problem.on(&self.id, self.version)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.node_bytes + self.data.bytes()
    }

    /// Adds or replaces a component, growing by at most `room` bytes, and returns its problems.
    pub(crate) fn put(
        &mut self,
        id: Id,
        component: Value,
        room: usize,
        changes: &mut Vec<Change>,
    ) -> Vec<Problem> {
        let source = component.to_string();
        let old = self.nodes.get(&id);
        if old.is_some_and(|old| old.source == source && old.type_name().is_some()) {
            return Vec::new();
        }
        let freed = old.map_or(0, |old| node_bytes(&old.source));
        let (Value::Object(fields), true) = (component, node_bytes(&source) <= room + freed) else {
            return vec![Problem::limit("The session's size", self.limits.session_bytes, "session_bytes")];
        };
        self.node_bytes = self.node_bytes + node_bytes(&source) - freed;

        let (node, problems) = Node::compile(id.clone(), fields, source, &self.catalog, self.limits);
        self.nodes.insert(id.clone(), Arc::new(node));
        changes.push(Change::Component { surface: self.id.clone(), id });
        problems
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
        if !self.nodes.contains_key(&self.root) {
            return;
        }
        let reachable: HashSet<Id> = self.reachable().map(|node| node.id().clone()).collect();
        for (_, node) in self.nodes.extract_if(|id, _| !reachable.contains(id)) {
            self.node_bytes -= node_bytes(&node.source);
        }
    }

    /// One problem for each component that the root needs and that never arrived.
    pub(crate) fn missing(&self) -> Vec<Problem> {
        let missing = |message: String| Problem::new(ProblemCode::MissingComponent, message);
        if !self.nodes.contains_key(&self.root) {
            return vec![missing(format!(
                "Nothing is shown because no component has the id {}.",
                quoted(&self.root)
            ))];
        }
        let mut reported = HashSet::default();
        let uses =
            self.reachable().flat_map(|node| node.references.iter().map(move |used| (node, used.id())));
        uses.filter(|(_, id)| !self.nodes.contains_key(*id) && reported.insert(*id))
            .map(|(node, id)| {
                missing(format!(
                    "Component {} has the child {}, which was never sent.",
                    quoted(node.id()),
                    quoted(id)
                ))
            })
            .collect()
    }

    /// Each component that the root leads to, once, in document order.
    fn reachable(&self) -> impl Iterator<Item = &Node> {
        let mut seen = HashSet::default();
        let mut pending = vec![&self.root];
        std::iter::from_fn(move || {
            let mut unseen = std::iter::from_fn(|| pending.pop()).filter(|id| seen.insert(*id));
            let node = unseen.find_map(|id| self.nodes.get(id))?;
            pending.extend(node.references.iter().rev().map(|used| used.id()));
            Some(&**node)
        })
    }
}

/// A node's typed form takes about as much again as its source.
fn node_bytes(source: &str) -> usize {
    OVERHEAD + 2 * source.len()
}
