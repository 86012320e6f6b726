//! Finds things by catalog id, and tells agents which ids there are.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{Catalog, ComponentType, Part};
use crate::{
    Problem, ProblemCode, Version,
    functions::Function,
    problem::quoted,
    wire::{self, Spoken},
};

/// The id of a changed Basic Catalog that the host has not named.
const UNNAMED_ID: &str = "urn:dioxus-a2ui:custom";

/// Which of the combined catalogs a name is looked up in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Choice {
    Any,
    Part(usize),
}

impl Catalog {
    /// The transport metadata that tells an agent which catalogs it may use, in each of `versions`.
    ///
    /// The Basic Catalog is offered only if all of it is there.
    ///
    /// ```
    /// use dioxus_a2ui_core::{Catalog, Version};
    ///
    /// let metadata = Catalog::new("https://example.com/shop").capabilities(&[Version::V1_0]);
    /// assert_eq!(metadata["a2uiRendererCapabilities"]["1.0"]["supportedCatalogIds"][0], "https://example.com/shop");
    /// ```
    pub fn capabilities(&self, versions: &[Version]) -> Map<String, Value> {
        wire::capabilities(versions, |version| self.offer(version))
    }

    pub(super) fn offer(&self, version: Version) -> Map<String, Value> {
        Map::from_iter([("supportedCatalogIds".into(), self.offered_ids(version).into())])
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Part> {
        [&self.own].into_iter().chain(&self.others)
    }

    pub(crate) fn choose(&self, id: &str) -> Option<Choice> {
        let named = self.parts().position(|part| part.id.as_deref().unwrap_or(UNNAMED_ID) == id);
        named
            .or_else(|| self.parts().position(|part| part.is_basic && wire::is_basic_catalog(id)))
            .map(Choice::Part)
    }

    pub(crate) fn choose_for(&self, id: &str, spoken: Spoken) -> Result<Choice, Problem> {
        self.choose(id).ok_or_else(|| {
            let known = self.offered_ids(spoken.version).join("` or `");
            Problem::new(
                ProblemCode::UnknownCatalog,
                format!("There is no catalog {}; use `{known}`.", quoted(id)),
            )
        })
    }

    /// The one id that stands for all of this, if there is one.
    pub(crate) fn sole_id(&self, version: Version) -> Option<&str> {
        self.others.is_empty().then(|| self.own.id(version))
    }

    pub(crate) fn find_component(&self, choice: Choice, name: &str) -> Option<(usize, &Arc<ComponentType>)> {
        let exact = self.chosen(choice).find_map(|(index, part)| Some((index, part.components.get(name)?)));
        exact.or_else(|| {
            let mut all = self
                .chosen(choice)
                .flat_map(|(index, part)| part.components.values().map(move |component| (index, component)));
            all.find(|(_, component)| component.name.eq_ignore_ascii_case(name.trim()))
        })
    }

    pub(crate) fn find_function(&self, choice: Choice, name: &str) -> Option<&Function> {
        self.chosen(choice).find_map(|(_, part)| part.functions.0.get(name))
    }

    pub(crate) fn component_names(&self, choice: Choice) -> impl Iterator<Item = &str> {
        self.chosen(choice).flat_map(|(_, part)| part.components.keys().map(String::as_str))
    }

    fn chosen(&self, choice: Choice) -> impl Iterator<Item = (usize, &Part)> {
        self.parts()
            .enumerate()
            .filter(move |(index, _)| choice == Choice::Any || choice == Choice::Part(*index))
    }

    /// Whether everything in the catalog with this id can be shown.
    pub(crate) fn has_all_of(&self, id: &str) -> bool {
        wire::is_basic_catalog(id) && self.parts().any(Part::has_all_of_basic)
    }

    pub(crate) fn offered_ids(&self, version: Version) -> Vec<&str> {
        let mut ids: Vec<&str> = self.parts().map(|part| part.id(version)).collect();
        if self.parts().any(Part::has_all_of_basic) && !ids.contains(&basic_id(version)) {
            ids.push(basic_id(version));
        }
        ids
    }
}

impl Part {
    pub(super) fn id(&self, version: Version) -> &str {
        self.id.as_deref().unwrap_or_else(|| if self.is_official() { basic_id(version) } else { UNNAMED_ID })
    }

    /// Whether it is the Basic Catalog with nothing added.
    pub(super) fn is_official(&self) -> bool {
        let basic = Catalog::basic().own;
        self.id.is_none()
            && self.components.keys().eq(basic.components.keys())
            && self.functions.0.keys().eq(basic.functions.0.keys())
    }

    fn has_all_of_basic(&self) -> bool {
        self.is_basic && Catalog::basic().components().all(|name| self.components.contains_key(name))
    }
}

fn basic_id(version: Version) -> &'static str {
    version.dialect().basic_catalog_ids.first().unwrap_or(&"")
}
