//! ECMAScript regular expressions with no flags, tested in time linear in the text.
//!
//! The engines with that guarantee have no lookaround, which models write in every password rule,
//! and differ from JavaScript on `\s`, `.` and text outside the Basic Multilingual Plane.

mod automaton;
mod parse;
mod units;

use crate::Meter;
use automaton::Automaton;
use units::Units;

/// The most states that a pattern may expand to. It leaves room for `{1,10000}`.
const MOST_STATES: usize = 25_000;

pub(crate) struct Regex {
    body: Term,
    /// Inner ones first, so that each depends only on those before it.
    looks: Vec<Look>,
}

struct Look {
    body: Term,
    is_ahead: bool,
}

enum Term {
    Unit(Units),
    Assert(Assertion),
    Sequence(Vec<Term>),
    Choice(Vec<Term>),
    Repeat { body: Box<Term>, min: usize, max: Option<usize> },
}

#[derive(Clone, Copy)]
enum Assertion {
    Start,
    End,
    Boundary { is_wanted: bool },
    Look { index: usize, is_wanted: bool },
}

impl Regex {
    /// The error ends the sentence "the pattern …".
    pub fn new(source: &str) -> Result<Self, &'static str> {
        Some(parse::parse(source)?).filter(|regex| regex.states() <= MOST_STATES).ok_or("repeats too much")
    }

    /// Whether it matches somewhere in `text`, unless that takes more work than `meter` has left.
    pub fn is_match(&self, text: &str, meter: &Meter) -> Option<bool> {
        meter.spend(4 * self.states())?;
        let text: Vec<u16> = text.encode_utf16().collect();
        // A lookahead holds wherever its body, matched backwards, can end. One pass finds all such places.
        let mut looks = Vec::new();
        for Look { body, is_ahead } in &self.looks {
            looks.push(Automaton::new(body, *is_ahead).ends(&text, &looks, meter)?);
        }
        Some(Automaton::new(&self.body, false).ends(&text, &looks, meter)?.contains(&true))
    }

    fn states(&self) -> usize {
        self.looks.iter().map(|look| look.body.states()).fold(self.body.states(), usize::saturating_add)
    }
}

impl Term {
    fn states(&self) -> usize {
        match self {
            Self::Unit(_) | Self::Assert(_) => 1,
            Self::Sequence(terms) => terms.iter().map(Self::states).fold(1, usize::saturating_add),
            Self::Choice(terms) => terms.iter().map(Self::states).fold(terms.len(), usize::saturating_add),
            Self::Repeat { body, min, max } => {
                body.states().saturating_add(1).saturating_mul(max.unwrap_or(min.saturating_add(1)).max(1))
            }
        }
    }
}
