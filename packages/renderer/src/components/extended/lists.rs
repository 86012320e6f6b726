//! Reads the lists behind charts, tables and options, and bounds what drawing them costs.

use serde_json::Value;

use crate::{Bindable, Cx, Dynamic, ProblemCode, store::ELEMENT_STEPS};

/// How many rows are looked at to learn which fields there are.
const SAMPLE: usize = 20;
/// The most characters of a label.
const LABEL_CHARS: usize = 500;

/// Lends the items of a list, with no copy of them. v0.8 has no arrays, so an object's values count too.
pub fn with_items<T: Default>(cx: Cx, list: &Dynamic<Vec<Value>>, read: impl FnOnce(&[Value]) -> T) -> T {
    let result = cx.instance().and_then(|instance| {
        instance.resolve(|scope| {
            let list = scope.without_secrets().json(list);
            let copied: Vec<Value>;
            let items = match &*list {
                Value::Array(items) => items.as_slice(),
                Value::Object(entries) => {
                    cx.spend_on(&list)?;
                    copied = entries.values().cloned().collect();
                    &copied
                }
                _ => &[],
            };
            // For the look at the first rows that tells which fields they have.
            afford(cx, 16 * items.len().min(100), 0).map(|()| read(items))
        })?
    });
    result.unwrap_or_default()
}

/// Pays for reading and drawing. Without that, a template could draw one long list ten thousand times.
pub fn afford(cx: Cx, reads: usize, elements: usize) -> Option<()> {
    cx.spend(reads.saturating_add(elements.saturating_mul(ELEMENT_STEPS)))
}

/// Reports a problem with this component, given the rest of a sentence about it.
pub fn report(cx: Cx, code: ProblemCode, fault: &str) {
    if let Some(instance) = cx.instance() {
        instance.view.report(code, format!("Component `{:.120}` {fault}.", instance.id()));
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
        _ if key.len() > LABEL_CHARS => None,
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
        Value::Object(fields) => {
            fields.keys().take(MOST).filter(|key| key.len() <= LABEL_CHARS).cloned().collect()
        }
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
    match value {
        Value::String(text) => cut(text),
        Value::Array(items) => cut(&items
            .iter()
            .take(SAMPLE)
            .filter(|item| !item.is_array())
            .map(label)
            .collect::<Vec<_>>()
            .join(", ")),
        Value::Object(_) => String::new(),
        _ => String::from_json(value).unwrap_or_default(),
    }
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
pub fn choices_in(cx: Cx, list: &Dynamic<Vec<Value>>, most: usize) -> Option<Vec<Choice>> {
    with_items(cx, list, |items| {
        let count = at_most(cx, items.len(), most, "items");
        afford(cx, 0, 3 * count)?;
        Some(items.iter().take(count).filter_map(Choice::of).collect())
    })
}
