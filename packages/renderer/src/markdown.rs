//! Markdown as elements. No part of it is ever parsed as HTML.

use dioxus::prelude::*;
use dioxus_a2ui_core::{Link, Meter};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

use crate::{Registry, link, store::ELEMENT_STEPS};

/// Markup nested deeper than this is flattened, since Dioxus recurses over it.
const MAX_DEPTH: usize = 16;
/// Longer text is shown as it was written, since the parser takes many times its size.
pub(crate) const LONGEST: usize = 256 << 10;
/// What a byte costs to parse.
const PARSE_STEPS: usize = 2;
const OPTIONS: Options = Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH);

/// Whether `text` surely has no markup, so that the parser can be skipped.
pub(crate) fn is_plain(text: &str) -> bool {
    // After a space, a marker on a single line is a separator, as in " - Qty: ".
    let after_number = text.trim_start_matches(|char: char| char.is_ascii_digit());
    let starts_block = after_number.starts_with(['#', '>'])
        || ["- ", "+ ", ". ", ") "].iter().any(|marker| after_number.starts_with(marker));
    !starts_block
        && !text
            .bytes()
            .any(|byte| matches!(byte, b'*' | b'_' | b'`' | b'[' | b'<' | b'&' | b'~' | b'\\' | b'\n'))
}

/// Where each outermost block starts, if it does so at the start of a line.
pub(crate) fn block_starts(text: &str) -> Vec<usize> {
    let mut depth = 0_usize;
    let starts = Parser::new_ext(text, OPTIONS).into_offset_iter().filter_map(|(event, range)| {
        depth = depth.saturating_add_signed(match event {
            Event::Start(_) => 1,
            Event::End(_) => -1,
            _ => 0,
        });
        (depth == 1 && matches!(event, Event::Start(_))).then_some(range.start)
    });
    starts.filter(|&start| text.get(..start).is_some_and(|before| before.ends_with('\n'))).collect()
}

pub(crate) struct Writer<'a> {
    /// Whether to leave out paragraphs, headings and lists.
    pub is_inline: bool,
    pub registry: &'a Registry,
    pub meter: &'a Meter,
    pub on_refused_link: &'a mut dyn FnMut(),
}

impl Writer<'_> {
    /// Gives nothing if the meter runs out.
    pub fn write(mut self, text: &str) -> Element {
        let is_parsed =
            text.len() <= LONGEST && !is_plain(text) && self.meter.spend(PARSE_STEPS * text.len()).is_some();
        let mut events = Vec::new();
        if is_parsed {
            let parser = Parser::new_ext(text.trim(), OPTIONS);
            events.extend(parser.take_while(|event| self.meter.spend(steps(event)).is_some()));
        }
        if self.meter.left().is_none() {
            return VNode::empty();
        }
        // A bare `+`, `---` or `2031.` is markup around nothing, and was meant as text.
        if !events.iter().any(|event| {
            matches!(event, Event::Text(_) | Event::Code(_) | Event::Html(_) | Event::InlineHtml(_))
        }) {
            return rsx! { {text} };
        }
        self.content(&mut events.into_iter(), None, 0)
    }

    /// Writes events up to the end of `parent`.
    fn content<'e>(
        &mut self,
        events: &mut impl Iterator<Item = Event<'e>>,
        parent: Option<&Tag>,
        depth: usize,
    ) -> Element {
        let mut parts: Vec<Element> = Vec::new();
        let mut flattened = 0_usize;
        let mut items = 0;
        while let Some(event) = events.next() {
            match event {
                Event::Start(_) if depth >= MAX_DEPTH => flattened += 1,
                Event::End(_) if flattened > 0 => flattened -= 1,
                Event::End(_) => break,
                Event::Start(tag) => {
                    if self.is_inline && is_block(&tag) && !parts.is_empty() {
                        parts.push(rsx! { br {} });
                    }
                    // "1. Choose a plan" is a numbered heading, and must keep its number.
                    if let (true, Some(Tag::List(Some(start)))) = (self.is_inline, parent) {
                        parts.push(rsx! { "{start + items}. " });
                        items += 1;
                    }
                    let content = self.content(events, Some(&tag), depth + 1);
                    parts.push(self.element(&tag, parent, content));
                }
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    parts.push(rsx! { {&*text} })
                }
                Event::Code(text) => parts.push(rsx! { code { {&*text} } }),
                Event::SoftBreak | Event::HardBreak => parts.push(rsx! { br {} }),
                Event::Rule if !self.is_inline => parts.push(rsx! { hr {} }),
                _ => {}
            }
        }
        rsx! { {parts.into_iter()} }
    }

    fn element(&mut self, tag: &Tag, parent: Option<&Tag>, content: Element) -> Element {
        match tag {
            Tag::Emphasis => rsx! { em { {content} } },
            Tag::Strong => rsx! { strong { {content} } },
            Tag::Strikethrough => rsx! { del { {content} } },
            Tag::Link { link_type: pulldown_cmark::LinkType::Email, dest_url, .. } => {
                self.link(&format!("mailto:{dest_url}"), content)
            }
            Tag::Link { dest_url, .. } => self.link(dest_url, content),
            _ if self.is_inline => content,
            Tag::Paragraph | Tag::HtmlBlock => rsx! { p { {content} } },
            Tag::Heading { level, .. } => heading(*level, None, content),
            Tag::BlockQuote(_) => rsx! { blockquote { {content} } },
            Tag::CodeBlock(_) => rsx! { pre { code { {content} } } },
            Tag::List(Some(start)) => rsx! { ol { start: "{start}", {content} } },
            Tag::List(None) => rsx! { ul { {content} } },
            Tag::Item => rsx! { li { {content} } },
            Tag::Table(_) => rsx! { table { tbody { {content} } } },
            Tag::TableHead | Tag::TableRow => rsx! { tr { {content} } },
            Tag::TableCell if parent == Some(&Tag::TableHead) => rsx! { th { scope: "col", {content} } },
            Tag::TableCell => rsx! { td { {content} } },
            // An image is its description: loading it would be a request that nobody asked for.
            _ => content,
        }
    }

    fn link(&mut self, address: &str, label: Element) -> Element {
        match Link::parse(address) {
            Some(target) => link::anchor(target, label, self.registry),
            None => {
                (self.on_refused_link)();
                label
            }
        }
    }
}

fn steps(event: &Event) -> usize {
    match event {
        Event::End(_) => 0,
        // One definition can give its address to any number of links.
        Event::Start(Tag::Link { dest_url, .. }) => ELEMENT_STEPS + dest_url.len(),
        _ => ELEMENT_STEPS,
    }
}

fn is_block(tag: &Tag) -> bool {
    !matches!(tag, Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. })
}

/// Agents pick a level for its size, and skip levels freely. Announcing only two, below the page's
/// own title, keeps a screen reader's outline free of gaps.
pub(crate) fn heading(level: HeadingLevel, class: Option<&'static str>, content: Element) -> Element {
    match level {
        HeadingLevel::H1 => rsx! { h1 { class, "aria-level": "2", {content} } },
        HeadingLevel::H2 => rsx! { h2 { class, {content} } },
        HeadingLevel::H3 => rsx! { h3 { class, {content} } },
        HeadingLevel::H4 => rsx! { h4 { class, "aria-level": "3", {content} } },
        HeadingLevel::H5 => rsx! { h5 { class, "aria-level": "3", {content} } },
        HeadingLevel::H6 => rsx! { h6 { class, "aria-level": "3", {content} } },
    }
}
