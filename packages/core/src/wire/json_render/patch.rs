//! JSON Patch as json-render applies it: `replace` may create, and missing parents are made.

use serde_json::{Map, Value};

use super::{
    shape::{ELEMENTS_KEY, MERGE_KEY, PARTS, ROOT_KEY, STATE_KEY},
    unsupported,
};
use crate::{
    Limits, Meter, Pointer, Problem, Segment, compile::step, extended::edit::Operation, problem::quoted,
    wire::Fields,
};

pub(crate) struct Patch {
    pub op: Op,
    pub target: Target,
}

pub(crate) enum Op {
    Add(Value),
    Replace(Value),
    Remove,
    Move(Target),
    Copy(Target),
    Test(Value),
}

/// A place in a spec.
#[derive(Clone)]
pub(crate) enum Target {
    Root,
    Elements,
    Element(String, Pointer),
    State(Pointer),
}

impl Patch {
    /// A patch, or the patches that a whole spec comes to, with the root first.
    pub fn read(message: Value, problems: &mut Vec<Problem>) -> Result<Vec<Self>, Problem> {
        if message.get(MERGE_KEY).is_some() {
            return Err(unsupported("", "A merge edit"));
        }
        let is_whole = message.get("op").is_none();
        let mut fields = Fields::new(message, if is_whole { "spec" } else { "patch" })?;
        let patches = match is_whole {
            true => PARTS.iter().filter_map(|part| Self::part(part, &mut fields)).collect(),
            false => vec![Self::single(&mut fields)?],
        };
        problems.extend(fields.unknown());
        Ok(patches)
    }

    /// Whether a turn that begins with it is making a spec, as opposed to editing the last.
    pub fn begins_spec(&self) -> bool {
        matches!(self.op, Op::Add(_))
            && match &self.target {
                Target::Root | Target::Elements => true,
                Target::State(pointer) => pointer.is_empty(),
                Target::Element(..) => false,
            }
    }

    fn part(part: &str, spec: &mut Fields) -> Option<Self> {
        let value = spec.any(part).filter(|value| !value.is_null())?;
        Some(Self { op: Op::Add(value), target: Target::parse(part).ok()? })
    }

    fn single(fields: &mut Fields) -> Result<Self, Problem> {
        let target = Target::parse(&fields.required::<String>("path")?)?;
        // Models bound to a strict schema write every field, with null for those they leave out.
        let (value, from) = (fields.any("value"), fields.optional::<String>("from")?);
        let value = || value.ok_or_else(|| fields.missing("value"));
        let from = || Target::parse(&from.ok_or_else(|| Problem::invalid("/from", "`patch` needs `from`."))?);
        let value = value();
        let op = match fields.required::<String>("op")?.as_str() {
            "add" => Op::Add(value?),
            "replace" => Op::Replace(value?),
            "remove" => Op::Remove,
            "move" => Op::Move(from()?),
            "copy" => Op::Copy(from()?),
            "test" => Op::Test(value?),
            other => {
                return Err(Problem::invalid("/op", format!("There is no operation {}.", quoted(other))));
            }
        };
        Ok(Self { op, target })
    }
}

impl Target {
    fn parse(path: &str) -> Result<Self, Problem> {
        let pointer = Pointer::from(path);
        match pointer.split_first().map(|(part, rest)| (part.key(), rest)) {
            Some((part, [])) if part == ROOT_KEY => Ok(Self::Root),
            Some((part, [])) if part == ELEMENTS_KEY => Ok(Self::Elements),
            Some((part, [key, rest @ ..])) if part == ELEMENTS_KEY => {
                Ok(Self::Element(key.key(), rest.into()))
            }
            Some((part, rest)) if part == STATE_KEY => Ok(Self::State(rest.into())),
            _ => Err(Problem::invalid("", format!("A spec has no place {}.", quoted(path)))),
        }
    }

    /// Where a problem with it points: at most at an element, since the rest may be very long.
    pub fn path(&self) -> String {
        match self {
            Self::Root => step(ROOT_KEY),
            Self::Elements => step(ELEMENTS_KEY),
            Self::Element(key, _) => element_path(key),
            Self::State(_) => step(STATE_KEY),
        }
    }
}

pub(super) fn element_path(key: &str) -> String {
    step(ELEMENTS_KEY) + &step(key.split_at(key.floor_char_boundary(120)).0)
}

/// The edit that puts `value` at `pointer` in `model`, making way for it in a list if it `inserts`.
pub(crate) fn addition(
    model: &Value,
    pointer: &Pointer,
    value: Value,
    inserts: bool,
    limits: &Limits,
) -> Result<(Pointer, Operation), Problem> {
    if pointer.len() > limits.json_depth {
        return Err(Problem::limit("The path's length", limits.json_depth, "json_depth"));
    }
    let (mut here, mut path, mut rest) = (model, Vec::new(), &**pointer);
    while let [step, after @ ..] = rest {
        let step = here.as_array().map_or(Ok(step.clone()), |items| position(step, items.len(), limits))?;
        let child = step.child(here);
        path.push(step);
        rest = after;
        match child {
            Some(_) if rest.is_empty() && inserts && here.is_array() => {
                return Ok((path.as_slice().into(), Operation::Insert(value)));
            }
            Some(child) if child.is_array() || child.is_object() => here = child,
            _ => break,
        }
    }
    let value = rest.iter().rev().try_fold(value, |inner, step| match step {
        Segment::Key(key) if &**key != "-" => Ok(Map::from_iter([(key.to_string(), inner)]).into()),
        _ => position(step, 0, limits).map(|_| vec![inner].into()),
    });
    Ok((path.as_slice().into(), Operation::Set(value?)))
}

fn position(step: &Segment, length: usize, limits: &Limits) -> Result<Segment, Problem> {
    match step {
        Segment::Index(index) if *index <= length => Ok(step.clone()),
        Segment::Index(index) if index - length > limits.array_gap => Err(limits.gap_is_too_wide()),
        Segment::Key(key) if &**key == "-" => Ok(Segment::Index(length)),
        _ => Err(Problem::invalid(
            "",
            format!("{} is neither a position in the list nor its end.", quoted(&step.key())),
        )),
    }
}

/// What is left of a turn's allowance for patches that cost more than their own length.
pub(crate) struct Work {
    limit: usize,
    left: usize,
}

impl Work {
    /// What any one patch may do without charge, so that no number of small ones is too many.
    const FREE: usize = 16 << 10;
    const BYTES_PER_STEP: usize = 4;

    pub fn new(limits: &Limits) -> Self {
        Self { limit: limits.patch_bytes, left: limits.patch_bytes }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        let left = self.left.checked_sub(bytes.saturating_sub(Self::FREE));
        self.left = left.unwrap_or(0);
        left.map(drop)
            .ok_or_else(|| Problem::limit("What this turn's patches copy or move", self.limit, "patch_bytes"))
    }

    /// Pays for going through `value`, and looks at no more of it than can be paid for.
    pub fn spend_on(&mut self, value: &Value) -> Result<(), Problem> {
        self.spend(Self::weigh(value, self.left.saturating_add(Self::FREE)))
    }

    /// Roughly the bytes of `value`, or any number above `most`.
    pub(super) fn weigh(value: &Value, most: usize) -> usize {
        let steps = most / Self::BYTES_PER_STEP;
        let meter = Meter::new(steps);
        let left = meter.spend_on(value).and_then(|()| meter.left());
        left.map_or(usize::MAX, |left| (steps - left) * Self::BYTES_PER_STEP)
    }
}
