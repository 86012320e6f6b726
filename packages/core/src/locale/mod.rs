//! Numbers, dates and plurals in the user's language.
//!
//! CLDR's data comes from the browser's `Intl` on wasm and from ICU4X elsewhere. Both are asked only
//! for samples and names, and everything made from those is made here, once.

#[cfg_attr(target_arch = "wasm32", path = "intl.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "icu.rs")]
mod cldr;
mod date;
mod number;

use std::{
    fmt,
    hash::Hash,
    sync::{Arc, Mutex, PoisonError},
};

use foldhash::HashMap;

pub(crate) use number::NumberStyle;

/// A language and a time zone. The default is en-US in UTC. Cheap to clone.
///
/// ```
/// use dioxus_a2ui_core::Locale;
///
/// let warsaw = Locale::new("pl-PL")?.in_time_zone("Europe/Warsaw")?;
/// assert!(!warsaw.is_right_to_left());
/// # Ok::<_, String>(())
/// ```
#[derive(Clone)]
pub struct Locale {
    language: Arc<Language>,
    zone: Option<cldr::Zone>,
}

struct Language {
    tag: String,
    is_right_to_left: bool,
    /// By currency, with the empty code for plain numbers.
    shapes: Cache<[u8; 3], Arc<number::Shape>>,
    names: Cache<(Name, i8), Option<String>>,
}

/// A word for part of a date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Name {
    /// The TR35 letter: `G`, `M`, `L`, `E` or `a`.
    letter: char,
    /// 3 for abbreviated, 4 for wide and 5 for narrow.
    width: usize,
}

impl Locale {
    /// The locale with this BCP 47 tag, such as `de` or `ar-EG`, in UTC.
    pub fn new(tag: &str) -> Result<Self, String> {
        // Systems write `de_DE.UTF-8`.
        let written = tag.split(['.', '@']).next().unwrap_or_default().trim().replace('_', "-");
        let (tag, is_right_to_left) = cldr::language(&written)
            .ok_or_else(|| format!("`{tag}` is not a language tag such as `de-DE`"))?;
        Ok(Self::of(tag, is_right_to_left))
    }

    /// The same language in an IANA time zone, such as `Europe/Berlin`.
    pub fn in_time_zone(self, name: &str) -> Result<Self, String> {
        let zone = (name != "UTC").then(|| {
            cldr::Zone::named(name)
                .ok_or_else(|| format!("`{name}` is not a time zone such as `Europe/Berlin`"))
        });
        Ok(Self { zone: zone.transpose()?, ..self })
    }

    /// The BCP 47 tag.
    pub fn tag(&self) -> &str {
        &self.language.tag
    }

    /// Whether the language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        self.language.is_right_to_left
    }

    /// `zero`, `one`, `two`, `few`, `many` or `other`.
    pub(crate) fn plural_category(&self, count: f64) -> String {
        cldr::plural_category(self.tag(), count).unwrap_or_default()
    }

    fn of(tag: String, is_right_to_left: bool) -> Self {
        Self {
            language: Arc::new(Language { tag, is_right_to_left, shapes: Cache::new(), names: Cache::new() }),
            zone: None,
        }
    }
}

impl Default for Locale {
    fn default() -> Self {
        static EN_US: std::sync::LazyLock<Locale> =
            std::sync::LazyLock::new(|| Locale::of("en-US".into(), false));
        EN_US.clone()
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Locale").field(&self.tag()).finish()
    }
}

struct Cache<K, V>(Mutex<HashMap<K, V>>);

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = entries().get(&key) {
            return value.clone();
        }
        let value = make();
        entries().insert(key, value.clone());
        value
    }
}
