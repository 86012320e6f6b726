//! JSON Schema as a short signature.

use serde_json::Value;

/// How far references are followed, since they may go round in a circle.
pub(crate) const MAX_DEPTH: usize = 6;

/// The protocol's type that a schema refers to.
pub(crate) fn common_name(schema: &Value) -> Option<&str> {
    Some(schema.get("$ref")?.as_str()?.split_once("common_types.json#/$defs/")?.1)
}

/// What a schema that only points at another stands for.
pub(crate) fn referent<'a>(schema: &'a Value, file: &'a Value) -> Option<&'a Value> {
    let local = || file.pointer(schema.get("$ref")?.as_str()?.strip_prefix('#')?);
    local().or(schema.pointer("/allOf/0"))
}

pub(crate) fn options(schema: &Value) -> Option<&Vec<Value>> {
    let is_choice = schema.get("properties").is_none();
    schema.get("anyOf").or(schema.get("oneOf"))?.as_array().filter(|_| is_choice)
}

/// The first sentence of a schema's description.
pub(crate) fn summary(schema: &Value) -> Option<String> {
    let text = schema.get("description")?.as_str()?.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_end = |&(at, _): &(usize, &str)| {
        text.get(at + 2..).is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    let end = text.match_indices(". ").find(is_end).map_or(text.len(), |(at, _)| at + 1);
    text.get(..end).map(String::from)
}

#[derive(Clone, Copy)]
pub(crate) struct Notation<'a> {
    file: &'a Value,
    depth: usize,
    /// Whether each prop gets its description, which is not needed where models know the names.
    pub explains: bool,
}

impl<'a> Notation<'a> {
    pub fn new(file: &'a Value) -> Self {
        Self { file, depth: 0, explains: false }
    }

    /// `name: type, optional?: type`
    pub fn fields(self, object: &Value) -> String {
        let required = object.get("required").and_then(Value::as_array);
        let fields = object.get("properties").and_then(Value::as_object).into_iter().flatten().map(
            |(name, schema)| {
                let mark = if required.is_some_and(|names| names.iter().any(|each| each == name)) {
                    ""
                } else {
                    "?"
                };
                let note = summary(schema)
                    .filter(|_| self.explains)
                    .map(|text| format!(" ({})", text.trim_end_matches('.')));
                match self.of(schema).as_str() {
                    "[check]" => format!("{name}{mark}"),
                    written => format!("{name}{mark}: {written}{}", note.unwrap_or_default()),
                }
            },
        );
        fields.collect::<Vec<_>>().join(", ")
    }

    fn of(self, schema: &Value) -> String {
        let inner = Self { depth: self.depth + 1, ..self };
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let either = |words: Vec<String>| words.join("|");
        if let Some(name) = common_name(schema) {
            return common(name).into();
        }
        if self.depth > MAX_DEPTH {
            return "any".into();
        }
        if let Some(target) = referent(schema, self.file) {
            return inner.of(target);
        }
        if let Some(keywords) = schema.get("enum").and_then(Value::as_array) {
            return either(keywords.iter().map(word).collect());
        }
        if let Some(options) = options(schema) {
            return either(options.iter().map(|option| inner.of(option)).collect())
                .replace("binding|call", "binding");
        }
        match (schema.get("const"), schema.get("type")) {
            (Some(only), _) => word(only),
            _ if schema.get("properties").is_some() => format!("{{{}}}", inner.fields(schema)),
            (_, Some(kind)) if kind == "array" => {
                format!("[{}]", inner.of(schema.get("items").unwrap_or_default()))
            }
            (_, Some(Value::Array(kinds))) => either(kinds.iter().map(word).collect()),
            (_, kind) => kind.map_or("any".into(), word),
        }
    }
}

fn common(name: &str) -> &'static str {
    match name {
        "DynamicString" => "String",
        "DynamicNumber" => "Number",
        "DynamicBoolean" => "Boolean",
        "DynamicStringList" => "Strings",
        "ComponentId" | "Child" => "id",
        "ChildList" => "ids",
        "Action" => "action",
        "CheckRule" => "check",
        "DataBinding" => "binding",
        "FunctionCall" => "call",
        _ => "Any",
    }
}
