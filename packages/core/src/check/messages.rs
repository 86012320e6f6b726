//! Finds whole messages, and the line of each of their components.

use std::mem;

use serde_json::Value;

use crate::{
    Limits, Problem, ProblemCode,
    read::{Place, Reader, Sink},
    wire::{COMPONENTS_KEY, Head},
};

pub(super) enum Found {
    Message(Located),
    Problem(Problem),
}

pub(super) struct Located {
    pub message: Value,
    line: usize,
    component_lines: Vec<usize>,
}

impl Located {
    pub fn line_of(&self, component: Option<usize>) -> usize {
        component.and_then(|index| self.component_lines.get(index).copied()).unwrap_or(self.line)
    }

    pub fn place(&self, problem: Problem) -> Problem {
        Problem { line: Some(self.line_of(component_index(&problem.path))), ..problem }
    }
}

/// The component that a pointer into a message's body is in.
pub(super) fn component_index(pointer: &str) -> Option<usize> {
    pointer.strip_prefix("/components/")?.split('/').next()?.parse().ok()
}

pub(super) fn find(input: &[u8]) -> Vec<Found> {
    let (mut reader, mut finder) = (Reader::new(Limits::default()), Finder::default());
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        finder.line += 1;
        reader.feed(line, &mut finder);
        finder.end_line();
    }
    reader.finish(&mut finder);
    if finder.found.is_empty() {
        finder.not_json("The input has no A2UI message.".into(), 1);
    }
    finder.found
}

#[derive(Default)]
struct Finder {
    found: Vec<Found>,
    component_lines: Vec<usize>,
    line: usize,
    /// The prose that the reader has let go of on this line.
    prose: String,
}

impl Finder {
    /// Prose may hold anything, but a line that is all one object was meant as a message.
    fn end_line(&mut self) {
        if serde_json::from_str(&mem::take(&mut self.prose)).is_ok_and(|value: Value| value.is_object()) {
            let problem = Problem::invalid("", "This object has no message key, such as `createSurface`.");
            self.found.push(Found::Problem(Problem { line: Some(self.line), ..problem }));
        }
    }

    fn not_json(&mut self, message: String, line: usize) {
        self.found.push(Found::Problem(Problem {
            line: Some(line),
            ..Problem::new(ProblemCode::InvalidJson, message)
        }));
    }
}

impl Sink for Finder {
    fn prose(&mut self, text: &str) {
        self.prose += text;
    }

    fn component(&mut self, head: Head, component: Value, place: Place) -> Option<Value> {
        self.component_lines.extend(place.line.filter(|_| head.field == COMPONENTS_KEY));
        Some(component)
    }

    fn message(&mut self, message: Value, line: Option<usize>) {
        let component_lines = mem::take(&mut self.component_lines);
        self.found.push(Found::Message(Located {
            message,
            line: line.unwrap_or(self.line),
            component_lines,
        }));
    }

    fn broken(&mut self, problem: Problem) {
        self.component_lines.clear();
        self.found.push(Found::Problem(problem));
    }

    fn forgave(&mut self, what: &str, line: usize) {
        self.not_json(format!("JSON does not allow {what}."), line);
    }
}
