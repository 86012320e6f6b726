use serde::Deserialize;

use super::{common_type, inline_schema};
use crate::{Dynamic, Scope};

/// A prop that is an address, literal or bound.
///
/// It is not a `Dynamic<String>`, so that it cannot reach `href` or `src` by accident: a renderer
/// shows it through the link or media rule.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Url(Dynamic<String>);

impl Url {
    /// The address as it stands, for [`Link`](crate::Link) or
    /// [`MediaSource`](crate::MediaSource) to judge. Text from obscured fields is left out of it.
    pub fn unchecked(&self, scope: &Scope) -> String {
        scope.without_secrets().get(&self.0).trim().into()
    }
}

inline_schema!(Url, common_type("DynamicString"));
