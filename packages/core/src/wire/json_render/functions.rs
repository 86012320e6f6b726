//! What specs need and the catalogs lack. These are in no catalog, so no prompt grows by them.

use std::{
    borrow::Cow,
    cell::LazyCell,
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{addition, markdown};
use crate::{
    Bindable, Dynamic, Effect, Pointer, Scope, Segment,
    data::push_text,
    extended::edit::{DataEdit, Operation},
    functions::{Function, Functions},
    props::Question,
};

pub(crate) fn function(name: &str) -> Option<&'static Function> {
    static ALL: LazyLock<Functions> = LazyLock::new(|| {
        let mut functions = Functions::default();
        functions.add("$compare", compare);
        functions.add("$filled", filled);
        functions.add("$template", template);
        functions.add("$markdown", to_markdown);
        functions.add("$page", page);
        functions.add("$confirm", confirm);
        functions.add("$setState", set_state);
        functions.add("$pushState", push_state);
        functions.add("$removeState", remove_state);
        functions
    });
    ALL.0.get(name)
}

/// A value, or `None` for one that is missing, which JavaScript tells from null.
fn defined<'a>(value: &'a Dynamic<Value>, scope: &Scope<'a>) -> Option<Cow<'a, Value>> {
    value.path().map_or_else(|| Some(scope.json(value)), |path| scope.read(path))
}

#[derive(Deserialize, JsonSchema)]
struct Compare {
    value: Dynamic<Value>,
    /// With none, the value has only to be truthy.
    is: Option<Relation>,
    #[serde(default)]
    other: Dynamic<Value>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Relation {
    Eq,
    Neq,
    Gt,
    Gte,
    Lt,
    Lte,
}

/// By JavaScript's strict rules, in which `"5"` is not `5` and an empty list is truthy.
fn compare(args: &Compare, scope: &Scope) -> bool {
    let (value, other) = (defined(&args.value, scope), defined(&args.other, scope));
    let (value, other) = (value.as_deref(), other.as_deref());
    let numbers = value.and_then(Value::as_f64).zip(other.and_then(Value::as_f64));
    let are_same = match (value, other, numbers) {
        (.., Some((a, b))) => a == b,
        (Some(a @ (Value::Array(_) | Value::Object(_))), Some(b), _) => std::ptr::eq(a, b),
        _ => value == other,
    };
    match args.is {
        None => value.is_some_and(is_truthy),
        Some(Relation::Eq) => are_same,
        Some(Relation::Neq) => !are_same,
        Some(Relation::Gt) => numbers.is_some_and(|(a, b)| a > b),
        Some(Relation::Gte) => numbers.is_some_and(|(a, b)| a >= b),
        Some(Relation::Lt) => numbers.is_some_and(|(a, b)| a < b),
        Some(Relation::Lte) => numbers.is_some_and(|(a, b)| a <= b),
    }
}

pub(super) fn is_truthy(value: &Value) -> bool {
    !(value.is_null() || value == false || value == "" || value.as_f64() == Some(0.0))
}

#[derive(Deserialize, JsonSchema)]
struct Filled {
    value: Dynamic<Value>,
}

fn filled(args: &Filled, scope: &Scope) -> bool {
    match &*scope.json(&args.value) {
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        other => !other.is_null(),
    }
}

#[derive(Deserialize, JsonSchema)]
struct Template {
    /// Each part is the first of its options that has a value.
    parts: Vec<Vec<Dynamic<Value>>>,
}

fn template(args: &Template, scope: &Scope) -> Result<String, String> {
    fn push(text: &mut String, value: &Value) {
        let Value::Array(items) = value else { return push_text(text, value) };
        for (index, item) in items.iter().enumerate() {
            text.extend((index > 0).then_some(','));
            push(text, item);
        }
    }

    let (mut text, limit) = (String::new(), scope.limits().text_bytes);
    for options in &args.parts {
        let value =
            options.iter().map(|option| scope.eval_to_copy(&option.expr)).find(|value| !value.is_null());
        push(&mut text, &value.unwrap_or_default());
        if text.len() > limit {
            return Err(format!("its text goes past the limit of {limit} (`text_bytes`)"));
        }
    }
    Ok(text)
}

#[derive(Deserialize, JsonSchema)]
struct Markdown {
    text: Dynamic<String>,
    href: Option<Dynamic<String>>,
    #[serde(default)]
    code: bool,
}

fn to_markdown(args: &Markdown, scope: &Scope) -> String {
    let text = scope.get(&args.text);
    match scope.optional(&args.href) {
        Some(address) => markdown::link(&text, &address),
        None if args.code => markdown::code(&text),
        None => markdown::plain(&text),
    }
}

#[derive(Deserialize, JsonSchema)]
struct Page {
    page: Dynamic<i64>,
    by: i64,
}

fn page(args: &Page, scope: &Scope) -> Value {
    scope.try_get(&args.page).unwrap_or(1).saturating_add(args.by).into()
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Confirm {
    title: Option<Dynamic<String>>,
    message: Option<Dynamic<String>>,
    confirm_label: Option<Dynamic<String>>,
    cancel_label: Option<Dynamic<String>>,
}

fn confirm(args: &Confirm, scope: &Scope) -> Effect {
    let text = |text| scope.without_secrets().optional(text).filter(|text: &String| !text.trim().is_empty());
    Effect::Confirm(Box::new(Question {
        title: text(&args.title),
        message: text(&args.message),
        confirm_label: text(&args.confirm_label),
        cancel_label: text(&args.cancel_label),
    }))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Edit {
    state_path: Dynamic<String>,
    clear_state_path: Option<Dynamic<String>>,
    #[serde(default)]
    value: Dynamic<Value>,
    #[serde(default)]
    index: Dynamic<Value>,
}

/// A binding names its own place, and a call gives a pointer.
fn place(path: &Dynamic<String>, scope: &Scope) -> Result<Pointer, String> {
    let computed = || Pointer::from(scope.without_secrets().get(path).as_str());
    let pointer = path.path().map_or_else(computed, |path| scope.locate(path));
    if pointer.is_empty() { Err("its path is the whole state".into()) } else { Ok(pointer) }
}

fn set_state(args: &Edit, scope: &Scope) -> Result<Effect, String> {
    let (pointer, value) = (place(&args.state_path, scope)?, scope.without_secrets().get(&args.value));
    let edit = addition(scope.data, &pointer, value, false, scope.limits());
    Ok(DataEdit::effect([edit.map_err(|_| "its path leads past the end of a list, or too deep")?]))
}

fn push_state(args: &Edit, scope: &Scope) -> Result<Effect, String> {
    let mut value = scope.without_secrets().get(&args.value);
    // No state holds its own hash, so the ids are new without a clock or a counter to save.
    let first = LazyCell::new(|| {
        let mut hasher = DefaultHasher::new();
        scope.spend_on(scope.data).map(|()| scope.surface.shareable_data()).hash(&mut hasher);
        hasher.finish()
    });
    let mut ids = (0..).map(|count| format!("{:016x}", first.wrapping_add(count)));
    fill_ids(&mut value, &mut ids);

    let push = (place(&args.state_path, scope)?, Operation::Append(value));
    let cleared = args.clear_state_path.as_ref().map(|path| place(path, scope)).transpose()?;
    Ok(DataEdit::effect([push].into_iter().chain(cleared.map(|path| (path, Operation::Set("".into()))))))
}

fn fill_ids(value: &mut Value, ids: &mut dyn Iterator<Item = String>) {
    if value == "$id" || value.as_object().is_some_and(|fields| fields.keys().eq(["$id"])) {
        *value = ids.next().into();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| fill_ids(item, ids)),
        Value::Object(fields) => fields.values_mut().for_each(|field| fill_ids(field, ids)),
        _ => {}
    }
}

fn remove_state(args: &Edit, scope: &Scope) -> Result<Effect, String> {
    let index = usize::from_json(&scope.without_secrets().json(&args.index));
    let step = Segment::Index(index.ok_or("`index` is not a position in a list")?);
    Ok(DataEdit::effect([(place(&args.state_path, scope)?.join(&[step]), Operation::Remove)]))
}
