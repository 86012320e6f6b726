//! A field's `checks`, as conditions on its value.

use serde_json::{Value, json};

use super::{
    Element,
    values::{call, is_binding, not, truthy},
};
use crate::{catalog::Choice, problem::quoted};

const PATH: &str = "/props/checks";

impl Element<'_> {
    /// `value` is the field's own, lowered.
    pub(super) fn checks(&mut self, value: &Value) -> Vec<Value> {
        let Some(written) = self.props.take("checks") else { return Vec::new() };
        let Some(checks) = written.as_array().filter(|checks| checks.is_empty() || is_binding(value)) else {
            self.unsupported(PATH, "A `checks` that is not a list, or is on a field with no binding,");
            return Vec::new();
        };
        let rule = |check: &Value| {
            let message = check.get("message").and_then(Value::as_str);
            Some(json!({ "condition": self.check(check, value)?, "message": message }))
        };
        checks.iter().filter_map(rule).collect()
    }

    fn check(&mut self, check: &Value, value: &Value) -> Option<Value> {
        let mut args = self.arguments(check.get("args"));
        let mut arg = |name: &str| args.swap_remove(name).unwrap_or_default();
        let filled = call("$filled", json!({ "value": value }));
        Some(match check.get("type").and_then(Value::as_str).unwrap_or_default() {
            "required" => filled,
            "requiredIf" => call("or", json!({ "values": [not(truthy(arg("field"))), filled] })),
            "minLength" => call("length", json!({ "value": value, "min": arg("min") })),
            "maxLength" => call("length", json!({ "value": value, "max": arg("max") })),
            "pattern" => call("regex", json!({ "value": value, "pattern": arg("pattern") })),
            "url" => call("regex", json!({ "value": value, "pattern": r"^[A-Za-z][A-Za-z0-9+.-]*:\S+$" })),
            bound @ ("min" | "max") => call("numeric", json!({ "value": value, bound: arg(bound) })),
            "matches" | "equalTo" => {
                call("$compare", json!({ "value": value, "is": "eq", "other": arg("other") }))
            }
            order @ ("lessThan" | "greaterThan") => call(order, json!({ "a": value, "b": arg("other") })),
            // Among these are `email` and `numeric`.
            name if self.catalog.find_function(Choice::Any, name).is_some() => {
                args.insert("value".into(), value.clone());
                call(name, args.into())
            }
            name => {
                self.unsupported(PATH, &format!("The check {}", quoted(name)));
                return None;
            }
        })
    }
}
