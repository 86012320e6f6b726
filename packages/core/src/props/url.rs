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
        // It is never laid out, so that a picture in a `data:` address costs far less than as much text.
        let address = scope.without_secrets().eval(&self.0.expr);
        let address = address.as_str().filter(|address| scope.spend(address.len() / 8).is_some());
        address.unwrap_or_default().trim().into()
    }
}

inline_schema!(Url, common_type("DynamicString"));
