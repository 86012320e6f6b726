//! Thompson's construction: all ways through a pattern advance together, so nothing backtracks.

use super::{
    Assertion, Term,
    units::{Units, is_word},
};
use crate::Meter;

const MATCH: usize = 0;

enum State<'a> {
    Match,
    Unit(&'a Units, usize),
    Assert(Assertion, usize),
    Split(usize, usize),
}

pub(super) struct Automaton<'a> {
    states: Vec<State<'a>>,
    start: usize,
    is_backward: bool,
}

impl<'a> Automaton<'a> {
    pub fn new(term: &'a Term, is_backward: bool) -> Self {
        let mut automaton = Self { states: vec![State::Match], start: MATCH, is_backward };
        automaton.start = automaton.add(term, MATCH);
        automaton
    }

    /// For each position in `text`, whether a match that started anywhere ends there. `looks` has the
    /// same for each lookaround.
    pub fn ends(&self, text: &[u16], looks: &[Vec<bool>], meter: &Meter) -> Option<Vec<bool>> {
        let mut ends = vec![false; text.len() + 1];
        let mut visited_at = vec![usize::MAX; self.states.len()];
        let (mut current, mut following) = (Vec::new(), Vec::new());
        for step in 0..=text.len() {
            let at = if self.is_backward { text.len() - step } else { step };
            let (before, after) = (text.get(at.wrapping_sub(1)).copied(), text.get(at).copied());
            let unit = if self.is_backward { before } else { after };
            let holds = |assertion| match assertion {
                Assertion::Start => before.is_none(),
                Assertion::End => after.is_none(),
                Assertion::Boundary { is_wanted } => {
                    (before.is_some_and(is_word) != after.is_some_and(is_word)) == is_wanted
                }
                Assertion::Look { index, is_wanted } => {
                    looks.get(index).and_then(|ends| ends.get(at)) == Some(&is_wanted)
                }
            };

            current.push(self.start);
            let mut visits = 0;
            while let Some(state) = current.pop() {
                visits += 1;
                if std::mem::replace(visited_at.get_mut(state)?, at) == at {
                    continue;
                }
                match *self.states.get(state)? {
                    State::Match => *ends.get_mut(at)? = true,
                    State::Unit(units, next) if unit.is_some_and(|unit| units.contains(unit)) => {
                        following.push(next)
                    }
                    State::Assert(assertion, next) if holds(assertion) => current.push(next),
                    State::Split(first, second) => current.extend([first, second]),
                    State::Unit(..) | State::Assert(..) => {}
                }
            }
            meter.spend(visits)?;
            (current, following) = (following, current);
        }
        Some(ends)
    }

    /// Adds the states that match `term` and go on to `next`, and returns the first.
    fn add(&mut self, term: &'a Term, next: usize) -> usize {
        match term {
            Term::Unit(units) => self.push(State::Unit(units, next)),
            Term::Assert(assertion) => self.push(State::Assert(*assertion, next)),
            Term::Sequence(terms) if self.is_backward => {
                terms.iter().fold(next, |next, term| self.add(term, next))
            }
            Term::Sequence(terms) => terms.iter().rfold(next, |next, term| self.add(term, next)),
            Term::Choice(terms) => {
                let starts: Vec<usize> = terms.iter().map(|term| self.add(term, next)).collect();
                starts
                    .into_iter()
                    .reduce(|first, second| self.push(State::Split(first, second)))
                    .unwrap_or(next)
            }
            Term::Repeat { body, min, max } => {
                let optional = match max {
                    None => self.add_loop(body, next),
                    Some(max) => (*min..*max).fold(next, |more, _| {
                        let once = self.add(body, more);
                        self.push(State::Split(once, next))
                    }),
                };
                (0..*min).fold(optional, |next, _| self.add(body, next))
            }
        }
    }

    fn add_loop(&mut self, body: &'a Term, next: usize) -> usize {
        let head = self.push(State::Match);
        let again = self.add(body, head);
        if let Some(state) = self.states.get_mut(head) {
            *state = State::Split(again, next);
        }
        head
    }

    fn push(&mut self, state: State<'a>) -> usize {
        self.states.push(state);
        self.states.len() - 1
    }
}
