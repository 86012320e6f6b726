//! The half of a [`Registry`] that says how far an agent is trusted, and whom its surfaces are for.

use std::rc::Rc;

use dioxus_a2ui_core::{Limits, Link, Locale, Origin};

use crate::{Registry, media::MediaRule};

type Translate = dyn Fn(&str, &Locale) -> Option<String>;

#[derive(Clone, Default)]
pub(crate) struct Policy {
    pub limits: Limits,
    pub media: MediaRule,
    pub opener: Option<Rc<dyn Fn(Link)>>,
    pub ignores_agent_colors: bool,
    pub locale: Option<Locale>,
    pub translate: Option<Rc<Translate>>,
}

impl Registry {
    /// Loads images, video and audio from `origin` without asking the user first.
    ///
    /// An agent can put the conversation, or what the user typed, into an address. Allow only
    /// origins that may learn those.
    ///
    /// # Panics
    ///
    /// If `origin` is not like `https://example.com`.
    #[track_caller]
    pub fn allow_media_from(self, origin: &str) -> Self {
        let has_path = origin.trim_end_matches('/').matches('/').count() > 2;
        let parsed = Origin::of(origin).filter(|_| !has_path);
        assert!(parsed.is_some(), "`{origin}` is not an origin such as `https://example.com`");
        self.edit(|entries| entries.policy.media.origins.extend(parsed))
    }

    /// Loads media from any https address without asking. Use it only with an agent that cannot
    /// be talked into leaking what it knows.
    pub fn allow_all_https_media(self) -> Self {
        self.edit(|entries| entries.policy.media.all_https = true)
    }

    /// Hands the links that users activate to `opener`, in place of their browser.
    pub fn open_links_with(self, opener: impl Fn(Link) + 'static) -> Self {
        self.edit(|entries| entries.policy.opener = Some(Rc::new(opener)))
    }

    /// Keeps the host's accent colour even if the agent sends a `primaryColor`.
    pub fn ignore_agent_colors(self) -> Self {
        self.edit(|entries| entries.policy.ignores_agent_colors = true)
    }

    /// Replaces the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        self.edit(|entries| entries.policy.limits = limits)
    }

    /// Starts sessions in `locale`, in place of the user's own language and time zone.
    pub fn locale(self, locale: Locale) -> Self {
        self.edit(|entries| entries.policy.locale = Some(locale))
    }

    /// Translates the library's own few words. `translate` gets the English, and returns `None` to keep it.
    ///
    /// ```
    /// # use dioxus_a2ui::Registry;
    /// let registry = Registry::basic().translate(|english, locale| match (english, locale.tag()) {
    ///     ("Close", "de" | "de-DE") => Some("Schließen".into()),
    ///     _ => None,
    /// });
    /// ```
    pub fn translate(self, translate: impl Fn(&str, &Locale) -> Option<String> + 'static) -> Self {
        self.edit(|entries| entries.policy.translate = Some(Rc::new(translate)))
    }

    pub(crate) fn policy(&self) -> &Policy {
        &self.0.policy
    }
}
