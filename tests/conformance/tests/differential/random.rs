//! Seeded message sequences. They keep clear of the differences that the manual names.

use dioxus_a2ui_core::Version;
use fastrand::Rng;
use serde_json::{Value, json};

pub struct Generator {
    pub rng: Rng,
    pub version: Version,
}

impl Generator {
    pub fn sequence(&mut self) -> Vec<Value> {
        let length = self.rng.usize(4..24);
        match self.version {
            Version::V0_8 => (0..length)
                .map(|_| self.old_message())
                .chain([json!({ "beginRendering": { "surfaceId": "s", "root": "root" } })])
                .collect(),
            _ => [self.create()].into_iter().chain((0..length).map(|_| self.message())).collect(),
        }
    }

    fn one_of(&mut self, options: Value) -> Value {
        self.rng.choice(options.as_array().unwrap()).unwrap().clone()
    }

    fn key(&self, name: &str) -> String {
        format!("{}{name}", if self.version == Version::V1_0 { "@" } else { "" })
    }

    fn envelope(&self, kind: &str, mut body: Value) -> Value {
        body["surfaceId"] = json!("s");
        json!({ "version": self.version.to_string(), kind: body })
    }

    fn create(&self) -> Value {
        let folder = if self.version == Version::V1_0 { "v1_0" } else { "v0_9" };
        self.envelope("createSurface", json!({ "catalogId": format!("https://a2ui.org/specification/{folder}/catalogs/basic/catalog.json") }))
    }

    fn message(&mut self) -> Value {
        match self.rng.u8(..40) {
            0 => self.envelope("deleteSurface", json!({})),
            1..3 => self.create(),
            3..20 => {
                let components = self.components();
                self.envelope("updateComponents", json!({ "components": components }))
            }
            _ => {
                let write = self.write();
                self.envelope("updateDataModel", write)
            }
        }
    }

    fn scalar(&mut self) -> Value {
        self.one_of(json!([
            0,
            1,
            2,
            -1,
            7.5,
            1234567.891,
            0.005,
            -999.995,
            1e21,
            true,
            false,
            "",
            " ",
            "Ada",
            "true",
            "12",
            " 1e2 ",
            "0x10",
            "é👋",
            "a@b.cd",
            "a@b",
            "2027-01-02",
            "2027-11-30T19:05:09Z",
            "2027-02-30",
        ]))
    }

    fn value(&mut self, depth: u8) -> Value {
        match self.rng.u8(..if depth == 0 { 4 } else { 7 }) {
            ..4 => self.scalar(),
            4 => (0..self.rng.usize(..3)).map(|_| self.value(depth - 1)).collect(),
            _ => ["a", "b"]
                .into_iter()
                .take(self.rng.usize(..3))
                .map(|key| (key, self.value(depth - 1)))
                .collect(),
        }
    }

    fn path(&mut self) -> Value {
        self.one_of(json!([
            "/a",
            "/b",
            "/a/b",
            "/a/a/b",
            "/b/a",
            "/list/0",
            "/list/2",
            "/list/1/a",
            "/list/0/b",
            "/x~1y",
            "//b/",
            "/grid/1/0"
        ]))
    }

    fn write(&mut self) -> Value {
        let mut write = match self.rng.u8(..8) {
            0 => {
                json!({ "value": { "a": self.value(2), "b": self.value(1), "list": [self.value(1), self.value(1)] } })
            }
            1 => {
                json!({ "path": "/list", "value": (0..self.rng.usize(..4)).map(|_| self.value(1)).collect::<Value>() })
            }
            2 => json!({ "path": self.path(), "value": null }),
            3 => json!({ "path": "/when", "value": self.scalar() }),
            _ => json!({ "path": self.path(), "value": self.value(2) }),
        };
        if self.version != Version::V1_0 && write["value"].is_null() && self.rng.bool() {
            write.as_object_mut().unwrap().remove("value");
        }
        write
    }

    fn binding(&mut self) -> Value {
        let path = if self.rng.u8(..3) == 0 { self.one_of(json!(["a", "b", "a/b"])) } else { self.path() };
        json!({ self.key("path"): path })
    }

    fn call(&self, name: &str, args: Value) -> Value {
        json!({ self.key("call"): name, "args": args })
    }

    fn test(&mut self) -> Value {
        let value = self.binding();
        let (name, args) = match self.rng.u8(..8) {
            0 => ("required", json!({ "value": value })),
            1 => ("length", json!({ "value": value, "min": 1, "max": 3 })),
            2 => ("numeric", json!({ "value": value, "min": 0, "max": 100 })),
            3 => ("email", json!({ "value": value })),
            4 => {
                ("regex", json!({ "value": value, "pattern": self.one_of(json!([r"^\d+$", "a", r"^\w*$"])) }))
            }
            5 => ("not", json!({ "value": value })),
            _ => (if self.rng.bool() { "and" } else { "or" }, json!({ "values": [value, self.test()] })),
        };
        self.call(name, args)
    }

    fn text(&mut self) -> Value {
        let value = self.binding();
        let (name, args) = match self.rng.u8(..8) {
            0 => return value,
            1 => ("formatNumber", json!({ "value": value })),
            2 => (
                "formatNumber",
                json!({ "value": value, "decimals": self.rng.u8(..4), "grouping": self.rng.bool() }),
            ),
            3 => (
                "formatCurrency",
                json!({ "value": value, "currency": self.one_of(json!(["USD", "EUR", "JPY", "CHF"])) }),
            ),
            4 => (
                "formatDate",
                json!({ "value": { self.key("path"): "/when" }, "format": self.one_of(json!(["EEEE, MMMM d, yyyy", "E dd/MM/yy h:mm:ss a", "HH MMM", "ISO"])) }),
            ),
            5 => ("pluralize", json!({ "value": value, "zero": "none", "one": "one", "other": "many" })),
            6 => {
                let formats = json!([
                    "${/a} and ${b}",
                    r"\${a} ${'q'} ${2} ${null}${true}",
                    "${formatNumber(value: ${/b}, decimals: 1)}!",
                    "${/list}"
                ]);
                ("formatString", json!({ "value": self.one_of(formats) }))
            }
            _ => ("not", json!({ "value": self.test() })),
        };
        self.call(name, args)
    }

    fn components(&mut self) -> Value {
        let mut event = json!({ "name": "go", "context": { "bound": self.binding(), "text": self.text(), "plain": self.scalar() } });
        if self.version == Version::V1_0 {
            event["userMessage"] = json!("Go");
            event["context"]["nested"] = json!({ "@@type": self.binding(), "path": "/a" });
        }
        let position = if self.version == Version::V1_0 {
            self.call("@index", json!({ "offset": 1 }))
        } else {
            json!("row")
        };
        let all = [
            json!({ "id": "root", "component": "Column", "children": ["t", "rows", "go", "u"] }),
            json!({ "id": "rows", "component": "List", "children": { "componentId": "row", "path": "/list" } }),
            json!({ "id": "row", "component": "Row", "children": ["position", "go"] }),
            json!({ "id": "position", "component": "Text", "text": position }),
            json!({ "id": "go", "component": "Button", "child": "t", "action": { "event": event } }),
            json!({ "id": "t", "component": "Text", "text": self.text() }),
            json!({ "id": "u", "component": "Text", "text": self.text() }),
        ];
        all.into_iter().filter(|component| component["id"] == "t" || self.rng.bool()).collect()
    }

    fn old_message(&mut self) -> Value {
        if self.rng.u8(..3) == 0 {
            let mut path = |options| json!({ "path": self.one_of(options) });
            let (outside, inside) =
                (path(json!(["/a", "/b/a", "b.b", "/parts/p/a", "list[1]"])), path(json!(["a", "b"])));
            let components = json!([
                { "id": "root", "component": { "Column": { "children": { "explicitList": ["title", "rows"] } } } },
                { "id": "title", "component": { "Text": { "text": outside } } },
                { "id": "rows", "component": { "List": { "children": { "template": { "componentId": "row", "dataBinding": "/parts" } } } } },
                { "id": "row", "component": { "Button": { "child": "name", "action": { "name": "go", "context": [{ "key": "k", "value": inside }] } } } },
                { "id": "name", "component": { "Text": { "text": inside } } },
            ]);
            return json!({ "surfaceUpdate": { "surfaceId": "s", "components": components } });
        }
        let mut entry = |key: &str| match self.scalar() {
            Value::Bool(flag) => json!({ "key": key, "valueBoolean": flag }),
            Value::Number(number) => json!({ "key": key, "valueNumber": number }),
            text => json!({ "key": key, "valueString": text }),
        };
        let map = json!([entry("a"), entry("b")]);
        let (path, contents) = match [entry("a"), entry(".")].map(|entry| (entry, self.rng.u8(..6))) {
            [(a, 0), _] => {
                ("/", json!([a, { "key": "b", "valueMap": map }, { "key": "list", "valueString": "[1, 2]" }]))
            }
            [(_, 1), (itself, _)] => ("/a", json!([itself])),
            [(_, 2), _] => ("/b", map),
            [(_, 3), _] => ("parts.q", map),
            _ => ("/parts/p", map),
        };
        json!({ "dataModelUpdate": { "surfaceId": "s", "path": path, "contents": contents } })
    }
}
