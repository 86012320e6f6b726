//! The components of `@json-render/shadcn` that hold a value.

use serde_json::{Value, json};

use super::{
    Element,
    actions::{local, sequence},
    shadcn::silent_check,
    values::{call, computed, is_binding},
};

impl Element<'_> {
    /// Gives `None` if shadcn has no such input.
    pub(super) fn input(&mut self, name: &str) -> Option<Value> {
        let control = match name {
            "Input" => {
                let kinds = [
                    ("text", "shortText"),
                    ("email", "shortText"),
                    ("password", "obscured"),
                    ("number", "number"),
                ];
                let variant = self.keyword("type", &kinds);
                self.text_field(variant)
            }
            "Textarea" => {
                self.props.take("rows");
                self.text_field("longText")
            }
            "Checkbox" => self.tick_box("CheckBox", "checked"),
            "Switch" => self.tick_box("Switch", "checked"),
            "Toggle" => {
                self.props.take("variant");
                self.tick_box("Switch", "pressed")
            }
            "Select" => self.select("dropdown", "options", "value"),
            "DropdownMenu" => self.select("dropdown", "items", "value"),
            "Radio" => self.select("radio", "options", "value"),
            "ButtonGroup" => self.select("chips", "buttons", "selected"),
            "ToggleGroup" => {
                let variant = self.keyword("type", &[("single", "chips"), ("multiple", "toggles")]);
                self.select(variant, "items", "value")
            }
            "Tabs" => return Some(self.tabs()),
            "Slider" => self.slider(),
            "Pagination" => return Some(self.pagination()),
            _ => return None,
        };
        Some(self.with_events(control))
    }

    /// Only `$bindState` and `$bindItem` write back.
    fn two_way(&mut self, name: &str, default: Value) -> Value {
        let written = self.field("props").and_then(|props| props.get(name));
        let writes =
            written.is_some_and(|value| value.get("$bindState").or(value.get("$bindItem")).is_some());
        let lowered = self.prop_or(name, default);
        if writes { lowered } else { computed(lowered) }
    }

    fn with_events(&mut self, control: Value) -> Value {
        let change = self.on("change").or_else(|| self.on("select"));
        let actions = [change, self.on("submit"), self.on("focus"), self.on("blur")];
        if actions.iter().all(Option::is_none) {
            return control;
        }
        let [change, submit, focus, blur] = actions;
        json!({
            "component": "Form", "child": self.part("control", control),
            "onChange": change, "onSubmit": submit, "onFocus": focus, "onBlur": blur,
        })
    }

    fn text_field(&mut self, variant: &str) -> Value {
        let value = self.two_way("value", Value::Null);
        json!({
            "component": "TextField", "variant": variant, "label": self.label("label"),
            "placeholder": self.prop("placeholder"), "checks": self.checks(&value), "value": value,
        })
    }

    fn tick_box(&mut self, component: &str, value: &str) -> Value {
        let value = self.two_way(value, false.into());
        json!({ "component": component, "label": self.label("label"), "checks": self.checks(&value), "value": value })
    }

    fn select(&mut self, variant: &str, options: &str, value: &str) -> Value {
        let options = self.prop_or(options, json!([]));
        let first = options.get(0).map(|first| first.get("value").unwrap_or(first));
        let first = first.filter(|_| variant != "dropdown").cloned().unwrap_or_default();
        let default = self.prop_or("defaultValue", first);
        let value = self.two_way(value, default);
        json!({
            "component": "Select", "variant": variant, "label": self.prop("label"), "options": options,
            "placeholder": self.prop("placeholder"), "checks": self.checks(&value), "value": value,
        })
    }

    /// All the children are shown, as in shadcn, where each has a `visible` that reads the chosen tab.
    fn tabs(&mut self) -> Value {
        let picker = self.select("chips", "tabs", "value");
        let picker = self.with_events(picker);
        let picker = self.part("tabs", picker);
        json!({ "component": "Column", "children": self.children_after(vec![picker]) })
    }

    fn slider(&mut self) -> Value {
        let [min, max, step] = [("min", 0.0), ("max", 100.0), ("step", 1.0)].map(|(name, default)| {
            let written = self.props.take(name).map(Value::as_f64);
            if written == Some(None) {
                self.unsupported("/props", &format!("A `{name}` that is not a number"));
            }
            written.flatten().unwrap_or(default)
        });
        // The last whole step, which is where a browser's slider stops too.
        let steps = Some(((max - min) / step + 1e-9).floor()).filter(|steps| (1.0..1e15).contains(steps));
        let max =
            steps.map(|steps| min + steps * step).filter(|last| max - last > step * 1e-6).unwrap_or(max);
        json!({
            "component": "Slider", "label": self.prop("label"), "min": min, "max": max,
            "steps": steps.map(|steps| steps as u64), "value": self.two_way("value", min.into()),
        })
    }

    fn pagination(&mut self) -> Value {
        let (page, total) = (self.two_way("page", 1.into()), self.prop_or("totalPages", 1.into()));
        let moved = |by: i64| call("$page", json!({ "page": page, "by": by }));
        let change = self.events.take("change").map(|bindings| self.steps("change", bindings));
        let arrows = [("arrowBack", -1, "greaterThan", &json!(1)), ("arrowForward", 1, "lessThan", &total)];
        let [back, forward] = arrows.map(|(arrow, by, order, end)| {
            let turn = local(call("$setState", json!({ "statePath": page, "value": moved(by) })));
            let steps = is_binding(&page).then_some(turn).into_iter().chain(change.iter().flatten().cloned());
            let icon = self.part(&format!("{arrow}/icon"), json!({ "component": "Icon", "name": arrow }));
            let checks = silent_check(call(order, json!({ "a": moved(0), "b": end })));
            let action = sequence(steps.collect());
            self.part(
                arrow,
                json!({ "component": "Button", "child": icon, "action": action, "checks": checks }),
            )
        });
        let position = call("$template", json!({ "parts": [[moved(0)], [" / "], [total]] }));
        let position =
            json!({ "component": "Text", "text": position, "accessibility": { "live": "polite" } });
        let children = [back, self.part("position", position), forward];
        json!({ "component": "Row", "justify": "center", "align": "center", "children": children })
    }
}
