//! Reads the lists behind charts, tables and options, and bounds what drawing them costs.

use dioxus::prelude::*;
use serde_json::Value;

use crate::{Bindable, Cx, Dynamic, ProblemCode};

/// Drawing an element costs about as much as reading this many values.
const READS_PER_ELEMENT: usize = 25;
/// How many rows are looked at to learn which fields there are.
const SAMPLE: usize = 20;
/// The most characters of a label.
const LABEL_CHARS: usize = 500;

/// Lends the items of a list, with no copy of them. v0.8 has no arrays, so an object's values count too.
pub fn with_items<T: Default>(cx: Cx, list: &Dynamic<Vec<Value>>, read: impl FnOnce(&[Value]) -> T) -> T {
    let result = cx.instance().and_then(|instance| {
        instance.resolve(|scope| match &*scope.without_secrets().json(list) {
            Value::Array(items) => read(items),
            Value::Object(entries) => read(&entries.values().cloned().collect::<Vec<_>>()),
            _ => read(&[]),
        })
    });
    result.unwrap_or_default()
}

/// A component's share of the work that one update may cause. Without it, a template could draw one
/// long list ten thousand times.
#[derive(Clone, Copy)]
pub struct Allowance {
    cx: Cx,
    /// The revision that is paid for. What the user does within it, such as sorting, is free.
    paid_at: CopyValue<u64>,
}

pub fn use_allowance(cx: Cx) -> Allowance {
    Allowance { cx, paid_at: use_hook(|| CopyValue::new(0)) }
}

impl Allowance {
    /// Gives `None`, and reports it, if there is too little left.
    pub fn spend(mut self, reads: usize, elements: usize) -> Option<()> {
        let instance = self.cx.instance()?;
        let (view, now) = (&instance.view, instance.view.store.revision());
        let limit = view.store.registry.policy().limits.instances;
        let cost = (reads / READS_PER_ELEMENT).saturating_add(elements);
        if self.paid_at.cloned() == now || view.draw(cost, limit) {
            self.paid_at.set(now);
            return Some(());
        }
        view.live.any_change.track();
        report(
            self.cx,
            ProblemCode::LimitExceeded,
            &format!("draws past the limit of {limit} (`instances`)"),
        );
        None
    }
}

/// What stands in for a component that was refused its allowance.
pub fn refused(cx: Cx) -> Element {
    cx.instance().map_or_else(VNode::empty, |instance| crate::tree::fallback(&instance.view.store))
}

/// Reports a problem with this component, given the rest of a sentence about it.
pub fn report(cx: Cx, code: ProblemCode, fault: &str) {
    if let Some(instance) = cx.instance() {
        instance.view.report(code, format!("Component `{:.120}` {fault}.", instance.id));
    }
}

/// `count`, or `most` along with a report that the rest is left out.
pub fn at_most(cx: Cx, count: usize, most: usize, what: &str) -> usize {
    if count > most {
        report(
            cx,
            ProblemCode::LimitExceeded,
            &format!("has more than {most} {what}, and shows only that many"),
        );
    }
    count.min(most)
}

/// A field of a row. A list's fields are its positions, and a bare value is its own field, with no name.
pub fn field<'a>(row: &'a Value, key: &str) -> Option<&'a Value> {
    let value = match row {
        Value::Object(fields) => fields.get(key),
        Value::Array(cells) => cells.get(key.parse::<usize>().ok()?),
        bare => key.is_empty().then_some(bare),
    };
    value.filter(|value| !value.is_null())
}

/// The names of the fields that the first rows have.
pub fn fields(rows: &[Value]) -> Vec<String> {
    const MOST: usize = 100;
    let mut seen = foldhash::HashSet::default();
    let names = rows.iter().take(SAMPLE).flat_map(|row| match row {
        Value::Object(fields) => fields.keys().take(MOST).cloned().collect(),
        Value::Array(cells) => (0..cells.len().min(MOST)).map(|index| index.to_string()).collect(),
        Value::Null => Vec::new(),
        _ => vec![String::new()],
    });
    names.filter(|name| seen.insert(name.clone())).collect()
}

/// Whether the first rows have a number in this field, and nothing else.
pub fn holds_numbers(rows: &[Value], key: &str) -> bool {
    let mut values = rows.iter().take(SAMPLE).filter_map(|row| field(row, key)).peekable();
    values.peek().is_some() && values.all(|value| f64::from_json(value).is_some())
}

/// A value as a label, cut if it is far too long for one.
pub fn label(value: &Value) -> String {
    let cut = |text: &str| text.chars().take(LABEL_CHARS).collect();
    value.as_str().map_or_else(|| cut(&String::from_json(value).unwrap_or_default()), cut)
}

/// `unitPrice` or `unit_price` as "Unit price".
pub fn heading(key: &str) -> String {
    let mut words = String::new();
    let mut follows_lowercase = false;
    for letter in key.chars().take(LABEL_CHARS) {
        match letter {
            '_' => words.push(' '),
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            _ if follows_lowercase && letter.is_uppercase() => {
                words.extend([' '].into_iter().chain(letter.to_lowercase()))
            }
            _ => words.push(letter),
        }
        follows_lowercase = letter.is_lowercase();
    }
    words
}

/// Something to choose: text, or an object with a `label` and perhaps another `value`.
#[derive(Clone, PartialEq)]
pub struct Choice {
    pub label: String,
    pub value: String,
}

impl Choice {
    pub fn of(item: &Value) -> Option<Self> {
        let shown = ["", "label", "title", "value"].into_iter().find_map(|key| field(item, key))?;
        Some(Self { label: label(shown), value: label(field(item, "value").unwrap_or(shown)) })
    }
}

/// Up to `most` choices, or `None` if they cannot be afforded.
pub fn use_choices(cx: Cx, list: &Dynamic<Vec<Value>>, most: usize) -> Option<Vec<Choice>> {
    let allowance = use_allowance(cx);
    with_items(cx, list, |items| {
        let count = at_most(cx, items.len(), most, "items");
        allowance.spend(0, count)?;
        Some(items.iter().take(count).filter_map(Choice::of).collect())
    })
}
