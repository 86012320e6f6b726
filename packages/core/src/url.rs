//! Which addresses may be opened or loaded.
//!
//! These are allow-lists over the exact text that the browser will get, so that no difference
//! between this reading of an address and the browser's can let one through.

use std::fmt;

/// An http, https, mailto or tel address: the only kinds that are ever opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(String);

impl Link {
    /// Gives `None` for any other scheme, and for relative addresses.
    ///
    /// ```
    /// use dioxus_a2ui_core::Link;
    ///
    /// assert!(Link::parse("https://example.com/menu").is_some());
    /// assert!(Link::parse(" JavaScript:alert(1)").is_none());
    /// ```
    pub fn parse(address: &str) -> Option<Self> {
        let (scheme, rest) = split_scheme(address)?;
        let is_allowed = matches!(scheme.as_str(), "mailto" | "tel") || Origin::of(address).is_some();
        is_allowed.then(|| Self(format!("{scheme}:{}", rest.replace(' ', "%20").replace('"', "%22"))))
    }

    /// The address.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The scheme, host and port of an http or https address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    is_https: bool,
    host: String,
}

impl Origin {
    /// Gives `None` for other schemes, and for a host written with credentials or escapes.
    pub fn of(address: &str) -> Option<Self> {
        let (scheme, rest) = split_scheme(address)?;
        let default_port = match scheme.as_str() {
            "https" => ":443",
            "http" => ":80",
            _ => return None,
        };
        let authority = rest.strip_prefix("//")?.split(['/', '?', '#']).next()?;
        let host = authority.strip_suffix(default_port).unwrap_or(authority);
        let is_plain = host.chars().all(|char| char.is_alphanumeric() || ".-_:[]".contains(char));
        (is_plain && !host.is_empty())
            .then(|| Self { is_https: scheme == "https", host: host.to_ascii_lowercase() })
    }

    /// The host, with its port unless that is the scheme's default.
    pub fn host(&self) -> &str {
        &self.host
    }

    /// Whether the scheme is https.
    pub fn is_https(&self) -> bool {
        self.is_https
    }
}

/// Where an image, a video or a sound would come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MediaSource {
    /// A `data:` address, which needs no request.
    Inline,
    /// A server, which learns whatever the address holds.
    Remote(Origin),
}

impl MediaSource {
    /// Gives `None` for an address that is never loaded.
    pub fn of(address: &str) -> Option<Self> {
        match address.trim().split_once(':')? {
            (scheme, data) if scheme.eq_ignore_ascii_case("data") => {
                is_inline_media(data).then_some(Self::Inline)
            }
            _ => Origin::of(address).map(Self::Remote),
        }
    }
}

fn is_inline_media(data: &str) -> bool {
    /// `#EXTM3U` in base64. A playlist, whatever its declared type, makes the player fetch more.
    const PLAYLIST: &str = "I0VYVE0z";

    let Some((header, payload)) = data.split_once(',') else {
        return false;
    };
    let header = header.to_ascii_lowercase();
    let is_base64 =
        |start: &str| start.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    let is_recording = (header.starts_with("audio/") || header.starts_with("video/"))
        && header.ends_with(";base64")
        && !header.contains("mpegurl")
        && payload.get(..PLAYLIST.len()).is_some_and(|start| is_base64(start) && start != PLAYLIST);
    header.starts_with("image/") || is_recording
}

/// Browsers drop tabs and line breaks from an address, which can change its scheme or host.
fn split_scheme(address: &str) -> Option<(String, &str)> {
    let address = Some(address.trim()).filter(|address| !address.contains(char::is_control))?;
    let (scheme, rest) = address.split_once(':')?;
    Some((scheme.to_ascii_lowercase(), rest))
}
