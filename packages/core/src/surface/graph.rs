//! What is wrong with how a surface's components fit together.

use foldhash::HashSet;

use super::Surface;
use crate::{Node, Problem, ProblemCode, problem::quoted};

/// The type that stands around the root.
const SURFACE_TYPE: &str = "Surface";

impl Surface {
    /// Checks that the catalog allows `node` directly inside `parent`, or as the root given `None`.
    pub fn check_placement(&self, parent: Option<&Node>, node: &Node) -> Result<(), Problem> {
        let (Some(inner), outer) = (node.component_type(), parent.and_then(Node::component_type)) else {
            return Ok(());
        };
        let outer_name = outer.map_or(SURFACE_TYPE, |outer| &outer.name);
        let excludes = |list: &&Vec<String>, name: &str| !list.iter().any(|allowed| allowed == name);
        let (code, rule) =
            if let Some(parents) = inner.parents.as_ref().filter(|list| excludes(list, outer_name)) {
                (ProblemCode::UnallowedParent, format!("it belongs in {}", parents.join(" or ")))
            } else if let Some(children) =
                outer.and_then(|outer| outer.children.as_ref()).filter(|list| excludes(list, &inner.name))
            {
                (ProblemCode::UnallowedChild, format!("that takes only {}", children.join(" or ")))
            } else {
                return Ok(());
            };
        let message =
            format!("Component {} is a {} inside a {outer_name}, but {rule}.", quoted(node.id()), inner.name);
        Err(self.placed(Problem::new(code, message), node.source.place))
    }

    /// One problem for each component that the root needs and that never arrived.
    pub(crate) fn missing(&self) -> Vec<Problem> {
        let rootless = |why: &str| {
            vec![self.attribute(Problem::new(
                ProblemCode::MissingComponent,
                format!("Nothing is shown because {why}."),
            ))]
        };
        match &self.root {
            None => rootless("`beginRendering` never named a root"),
            Some(root) if self.node(root).is_none() => {
                rootless(&format!("no component has the id {}", quoted(root)))
            }
            Some(_) => self.dangling(self.reachable()),
        }
    }

    fn dangling<'a>(&self, nodes: impl Iterator<Item = &'a Node>) -> Vec<Problem> {
        let mut reported = HashSet::default();
        let uses = nodes.flat_map(|node| node.references.iter().map(move |used| (node, used.id())));
        let problems =
            uses.filter(|(_, id)| self.node(id).is_none() && reported.insert(*id)).map(|(node, id)| {
                let message = format!(
                    "Component {} has the child {}, which was never sent.",
                    quoted(node.id()),
                    quoted(id)
                );
                self.placed(Problem::new(ProblemCode::MissingComponent, message), node.source.place)
            });
        problems.collect()
    }

    /// Each component that the root leads to, once, in document order.
    pub(super) fn reachable(&self) -> impl Iterator<Item = &Node> {
        let mut seen = HashSet::default();
        let mut pending = Vec::from_iter(&self.root);
        std::iter::from_fn(move || {
            let mut unseen = std::iter::from_fn(|| pending.pop()).filter(|id| seen.insert(*id));
            let node = unseen.find_map(|id| self.nodes.get(id))?;
            pending.extend(node.references.iter().rev().map(|used| used.id()));
            Some(&**node)
        })
    }
}

/// A renderer meets these faults as it mounts. Strict validation has to go looking.
#[cfg(feature = "validate")]
impl Surface {
    /// The faults of every component, shown or not. Only a `finished` surface can lack anything.
    pub(crate) fn faults(&self, is_finished: bool) -> Vec<Problem> {
        let nodes = || self.nodes.values().map(|node| &**node);
        let children =
            nodes().flat_map(|node| node.references.iter().map(move |used| (Some(node), used.id())));
        let uses = self.root.iter().map(|root| (None, root)).chain(children);
        let mut faults: Vec<Problem> =
            uses.filter_map(|(parent, id)| self.check_placement(parent, self.node(id)?).err()).collect();
        faults.extend(self.cycles());
        if is_finished {
            faults.extend(self.missing().into_iter().filter(|problem| problem.path.is_empty()));
            faults.extend(self.dangling(nodes()));
        }
        faults
    }

    fn cycles(&self) -> Vec<Problem> {
        use crate::{data::Start, node::Reference};

        // A template that goes deeper into the data ends with the data, as in a tree.
        let repeats = |used: &&Reference| !matches!(used, Reference::Repeated(template) if template.path.start != Start::Root);
        let mut is_on_trail = foldhash::HashMap::default();
        let mut problems = Vec::new();
        for start in self.nodes.values() {
            let mut trail = Vec::new();
            let mut next = Some(start);
            loop {
                if let Some(node) = next {
                    match is_on_trail.get(node.id()) {
                        Some(true) => problems.push(self.placed(cycle(node.id()), node.source.place)),
                        Some(false) => {}
                        None => {
                            is_on_trail.insert(node.id(), true);
                            trail.push((node, node.references.iter().filter(repeats)));
                        }
                    }
                }
                let Some((node, uses)) = trail.last_mut() else { break };
                next = uses.find_map(|used| self.node(used.id()));
                if next.is_none() {
                    is_on_trail.insert(node.id(), false);
                    trail.pop();
                }
            }
        }
        problems
    }
}

pub(super) fn cycle(id: &str) -> Problem {
    Problem::new(ProblemCode::Cycle, format!("Component {} contains itself.", quoted(id)))
}
