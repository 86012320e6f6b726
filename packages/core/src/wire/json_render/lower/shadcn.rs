//! The components of `@json-render/shadcn`, each as our nearest equivalent.

use serde_json::{Value, json};

use super::{
    Element,
    actions::{local, sequence},
    values::{binding, call, not, path_of, plain, truthy},
};
use crate::problem::quoted;

/// Sizes and spacing, which the host's theme decides, and what only a browser's own forms need.
const LEFT_TO_THE_HOST: [&str; 9] =
    ["gap", "maxWidth", "centered", "size", "width", "height", "rounded", "name", "validateOn"];

/// Keywords of shadcn's with ours. The first is the default.
type Keywords = [(&'static str, &'static str)];

impl<'a> Element<'a> {
    /// Gives `None` if shadcn has no such type.
    pub(super) fn shadcn(&mut self, name: &str) -> Option<Value> {
        let component = match name {
            "Card" => self.card(),
            "Stack" => self.stack(),
            "Grid" => {
                let columns = Some(self.prop("columns")).filter(|count| !count.is_null()).unwrap_or(1.into());
                json!({ "component": "Grid", "columns": columns, "children": self.children_after(Vec::new()) })
            }
            "Separator" => {
                let axis =
                    self.keyword("orientation", &[("horizontal", "horizontal"), ("vertical", "vertical")]);
                json!({ "component": "Divider", "axis": axis })
            }
            "Accordion" => self.accordion(),
            "Collapsible" => {
                let (title, open) = (self.label("title"), truthy(self.prop("defaultOpen")));
                let item = json!({ "title": title, "open": open, "child": self.body(Vec::new()) });
                json!({ "component": "Accordion", "items": [item] })
            }
            "Dialog" | "Drawer" => {
                let open = self.props.take("openPath").and_then(Self::place).map(|path| binding(&path));
                let description = Vec::from_iter(self.text_part("description", "caption"));
                json!({ "component": "Dialog", "open": open, "title": self.label("title"), "child": self.body(description) })
            }
            "Carousel" => self.carousel(),
            "Table" => json!({
                "component": "Table", "title": self.prop("caption"), "columns": self.prop("columns"),
                "rows": self.prop_or("rows", json!([])), "pageSize": 0,
            }),
            "Heading" => {
                let (content, levels) =
                    (self.label("text"), ["h2", "h1", "h3", "h4"].map(|level| (level, level)));
                self.by_keyword("level", &levels, |level| text(content.clone(), level))
            }
            "Text" => self.paragraph(),
            "Image" => self.picture("alt", "mediumFeature", |alt| text(alt, "caption")),
            "Avatar" => self.picture("name", "avatar", |name| json!({ "component": "Chip", "label": name })),
            "Badge" => {
                json!({ "component": "Badge", "text": self.label("text"), "variant": self.prop("variant") })
            }
            "Alert" => json!({
                "component": "Alert", "title": self.prop("title"), "message": plain(self.prop("message")),
                "variant": self.prop("type"),
            }),
            "Progress" => json!({
                "component": "Progress", "value": self.prop_or("value", 0.into()), "max": self.prop("max"),
                "label": self.prop("label"),
            }),
            "Skeleton" | "Spinner" => json!({ "component": "Progress", "label": self.prop("label") }),
            "Tooltip" => {
                let lines = [self.text_part("text", "body"), self.text_part("content", "caption")];
                json!({ "component": "Column", "children": Vec::from_iter(lines.into_iter().flatten()) })
            }
            "Popover" => {
                let (label, content) = (self.label_part("trigger"), self.label_part("content"));
                let trigger = self.part("button", button(label, "default", sequence(Vec::new())));
                json!({ "component": "Modal", "trigger": trigger, "content": content })
            }
            "Button" => self.button(),
            "Link" => self.link(),
            _ => self.input(name)?,
        };
        LEFT_TO_THE_HOST.iter().for_each(|name| _ = self.props.take(name));
        Some(component)
    }

    /// A prop that may be an expression, or null.
    pub(super) fn prop(&mut self, name: &str) -> Value {
        self.prop_or(name, Value::Null)
    }

    pub(super) fn prop_or(&mut self, name: &str, default: Value) -> Value {
        let lowered = self.props.take(name).map(|written| self.value(written));
        lowered.filter(|value| !value.is_null()).unwrap_or(default)
    }

    /// Text that we require. It may be yet to come in a later patch.
    pub(super) fn label(&mut self, name: &str) -> Value {
        self.prop_or(name, "".into())
    }

    /// A prop that our component cannot bind.
    pub(super) fn keyword(&mut self, name: &str, keywords: &Keywords) -> &'static str {
        let written = self.props.take(name);
        self.translate(name, written, keywords)
    }

    fn translate(&mut self, name: &str, written: Option<&Value>, keywords: &Keywords) -> &'static str {
        let found = written.and_then(|written| keywords.iter().find(|(theirs, _)| written == theirs));
        if found.is_none() && written.is_some_and(|written| !written.is_null()) {
            self.unsupported("/props", &format!("This value of {}", quoted(name)));
        }
        found.or(keywords.first()).map_or("", |(_, ours)| ours)
    }

    /// A component for a keyword, or for each of the two that a `$cond` picks from.
    fn by_keyword(&mut self, name: &str, keywords: &Keywords, make: impl Fn(&str) -> Value) -> Value {
        let written = self.props.take(name);
        let Some((written, condition)) = written.and_then(|written| Some((written, written.get("$cond")?)))
        else {
            return make(self.translate(name, written, keywords));
        };
        let [then, otherwise] =
            ["$then", "$else"].map(|arm| make(self.translate(name, written.get(arm), keywords)));
        let condition = self.condition(condition);
        self.either(condition, then, otherwise)
    }

    fn either(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        match condition.as_bool() {
            Some(true) => then,
            Some(false) => otherwise,
            None => json!({
                "component": "Show", "condition": condition, "child": self.part("then", then),
                "fallback": self.part("else", otherwise),
            }),
        }
    }

    fn text_part(&mut self, name: &str, variant: &str) -> Option<Value> {
        let content = Some(self.prop(name)).filter(|content| !content.is_null())?;
        Some(self.part(name, text(content, variant)))
    }

    fn label_part(&mut self, name: &str) -> Value {
        let content = self.label(name);
        self.part(name, text(content, "body"))
    }

    /// The parts in `first` and the children, as one child.
    fn body(&mut self, first: Vec<Value>) -> Value {
        let children = self.children_after(first);
        self.part("body", json!({ "component": "Column", "children": children }))
    }

    fn card(&mut self) -> Value {
        let header = [self.text_part("title", "h3"), self.text_part("description", "caption")];
        json!({ "component": "Card", "child": self.body(header.into_iter().flatten().collect()) })
    }

    fn stack(&mut self) -> Value {
        let component = self.keyword("direction", &[("vertical", "Column"), ("horizontal", "Row")]);
        let usual = if component == "Row" { "center" } else { "stretch" };
        let align =
            [("", usual), ("start", "start"), ("center", "center"), ("end", "end"), ("stretch", "stretch")];
        let spread = [("between", "spaceBetween"), ("around", "spaceAround")];
        let justify = [["start", "center", "end"].map(|word| (word, word)).as_slice(), &spread].concat();
        json!({
            "component": component, "align": self.keyword("align", &align),
            "justify": self.keyword("justify", &justify), "children": self.children_after(Vec::new()),
        })
    }

    fn paragraph(&mut self) -> Value {
        let content = self.label("text");
        let variants = [
            ("body", "body"),
            ("lead", "body"),
            ("caption", "caption"),
            ("muted", "caption"),
            ("code", "code"),
        ];
        self.by_keyword("variant", &variants, |variant| match variant {
            "code" => json!({ "component": "Text", "text": call("$markdown", json!({ "text": content, "code": true })) }),
            _ => text(content.clone(), variant),
        })
    }

    /// Without a `src`, the text that describes it is shown in its place.
    fn picture(&mut self, description: &str, variant: &str, stand_in: fn(Value) -> Value) -> Value {
        let (url, description) = (self.prop("src"), self.label(description));
        let image =
            json!({ "component": "Image", "url": url, "description": description, "variant": variant });
        self.either(truthy(url), image, stand_in(description))
    }

    fn accordion(&mut self) -> Value {
        let is_multiple = self.keyword("type", &[("single", ""), ("multiple", "multiple")]) == "multiple";
        let sections = |items| json!({ "component": "Accordion", "items": items, "multiple": is_multiple });
        let items = self.items(["title", "content"], |element, role, [title, content]| {
            json!({ "title": title, "child": element.part(role, text(content, "body")) })
        });
        match items {
            Items::Written(items) => sections(items),
            Items::InState { path, item } => {
                let row = self.part("section", sections(vec![item]));
                json!({ "component": "Column", "children": { "componentId": row, "path": path } })
            }
        }
    }

    fn carousel(&mut self) -> Value {
        let items = self.items(["title", "description"], |element, role, [title, description]| {
            let lines =
                [("title", title, "h3"), ("text", description, "caption")].map(|(line, content, variant)| {
                    element.part(&format!("{role}/{line}"), text(content, variant))
                });
            let body =
                element.part(&format!("{role}/body"), json!({ "component": "Column", "children": lines }));
            element.part(role, json!({ "component": "Card", "child": body }))
        });
        let children = match items {
            Items::Written(cards) => cards.into(),
            Items::InState { path, item } => json!({ "componentId": item, "path": path }),
        };
        json!({ "component": "List", "direction": "horizontal", "children": children })
    }

    /// Calls `make` with a role and the two `fields` of each of the `items`, or once for a list in the state.
    fn items(&mut self, fields: [&str; 2], make: fn(&mut Self, &str, [Value; 2]) -> Value) -> Items {
        let written = self.props.take("items");
        if let Some(path) = written.and_then(path_of) {
            return Items::InState { path, item: make(self, "item", fields.map(binding)) };
        }
        if written.is_some_and(|items| !items.is_array()) {
            self.unsupported("/props", "An `items` that is neither a list nor a place in the state");
        }
        let items =
            written.and_then(Value::as_array).into_iter().flatten().enumerate().map(|(index, item)| {
                let texts = fields.map(|field| match (path_of(item), item.get(field)) {
                    (Some(path), _) => binding(&format!("{path}/{field}")),
                    (None, text) => {
                        text.filter(|text| !text.is_null()).map_or("".into(), |text| self.value(text))
                    }
                });
                make(self, &format!("item{index}"), texts)
            });
        Items::Written(items.collect())
    }

    fn button(&mut self) -> Value {
        let (label, action) = (self.label_part("label"), self.on("press").unwrap_or(sequence(Vec::new())));
        let disabled = Some(truthy(self.prop("disabled"))).filter(|disabled| disabled != false);
        let checks = disabled.map(|disabled| silent_check(not(disabled)));
        let variants = [("primary", "primary"), ("secondary", "default"), ("danger", "default")];
        self.by_keyword("variant", &variants, |variant| {
            json!({ "component": "Button", "child": label, "variant": variant, "action": action, "checks": checks })
        })
    }

    fn link(&mut self) -> Value {
        let href = self.label("href");
        let Some(bindings) = self.events.take("press") else {
            let link = call("$markdown", json!({ "text": self.label("label"), "href": href }));
            return json!({ "component": "Text", "text": link });
        };
        let each = bindings.as_array().map_or(std::slice::from_ref(bindings), Vec::as_slice);
        let stays =
            each.iter().any(|binding| binding.get("preventDefault").is_some_and(|stays| stays == true));
        let mut steps = self.steps("press", bindings);
        steps.extend(
            (!stays && href != "" && href != "#").then(|| local(call("openUrl", json!({ "url": href })))),
        );
        button(self.label_part("label"), "borderless", sequence(steps))
    }
}

enum Items {
    Written(Vec<Value>),
    InState { path: String, item: Value },
}

fn text(content: Value, variant: &str) -> Value {
    json!({ "component": "Text", "text": plain(content), "variant": variant })
}

fn button(label: Value, variant: &str, action: Value) -> Value {
    json!({ "component": "Button", "child": label, "variant": variant, "action": action })
}

/// Disables a Button without giving a reason.
pub(super) fn silent_check(condition: Value) -> Value {
    json!([{ "condition": condition, "message": " " }])
}
