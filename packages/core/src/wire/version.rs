use std::{fmt, str::FromStr};

use super::{Dialect, v0_8, v0_9, v1_0};

/// A version of A2UI. It displays as messages spell it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Version {
    /// v0.8, whose messages have no `version`.
    V0_8,
    /// v0.9, which is assumed of a message that shows no other.
    #[default]
    V0_9,
    /// v0.9.1.
    V0_9_1,
    /// 1.0.
    V1_0,
}

/// The official spelling of each version, then the one that some SDKs write.
const SPELLINGS: [(&str, Version); 5] = [
    ("v0.8", Version::V0_8),
    ("v0.9", Version::V0_9),
    ("v0.9.1", Version::V0_9_1),
    ("1.0", Version::V1_0),
    ("v1.0", Version::V1_0),
];

impl Version {
    /// Every version, oldest first.
    pub const ALL: &[Self] = &[Self::V0_8, Self::V0_9, Self::V0_9_1, Self::V1_0];

    pub(crate) fn dialect(self) -> &'static Dialect {
        match self {
            Self::V0_8 => &v0_8::DIALECT,
            Self::V0_9 | Self::V0_9_1 => &v0_9::DIALECT,
            Self::V1_0 => &v1_0::DIALECT,
        }
    }

    /// Whether messages of the two can address one surface.
    pub(crate) fn mixes_with(self, other: Self) -> bool {
        std::ptr::eq(self.dialect(), other.dialect())
    }

    /// Whether the specification lets a deleted surface's id be used again.
    #[cfg(feature = "validate")]
    pub(crate) fn reuses_ids(self) -> bool {
        self == Self::V0_9_1
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Spoken::from(*self).spelling)
    }
}

/// Takes a version with or without its `v`.
impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spoken = Spoken::parse(text).or_else(|| Spoken::parse(&format!("v{text}")));
        spoken.map(|spoken| spoken.version).ok_or_else(|| "expected v0.8, v0.9, v0.9.1 or 1.0".into())
    }
}

/// A version as one agent spells it, which is how replies to that agent spell it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spoken {
    pub version: Version,
    pub spelling: &'static str,
}

impl Spoken {
    pub fn parse(text: &str) -> Option<Self> {
        Self::all().find(|spoken| spoken.spelling == text)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        SPELLINGS.into_iter().map(|(spelling, version)| Self { version, spelling })
    }

    pub fn dialect(self) -> &'static Dialect {
        self.version.dialect()
    }
}

impl From<Version> for Spoken {
    fn from(version: Version) -> Self {
        Self::all().find(|spoken| spoken.version == version).unwrap_or(Self { version, spelling: "" })
    }
}

impl Default for Spoken {
    fn default() -> Self {
        Version::default().into()
    }
}
