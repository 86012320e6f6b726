use dioxus::prelude::*;
use dioxus_a2ui::{Checker, Locale, ProblemCode, Version, basic, prelude::*};
use serde_json::{Value, json};

use crate::{app::*, v1_0::at};

const BASIC: &str = "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json";

register_component! {
    /// A line of a menu.
    struct Dish { name: Dynamic<String>, garnish: Option<Child> }
    |props, cx| rsx! { "dish {cx.get(&props.name)}" {props.garnish.as_ref().map(|child| cx.child(child))} }
}

props! {
    struct Not { value: Dynamic<bool> }
}

fn shop() -> Registry {
    Registry::new("urn:shop")
        .with::<Dish>()
        .component(|props: &basic::Text, cx| rsx! { b { "shop {cx.get(&props.text)}" } })
        .function("not", |args: &Not, scope| {
            String::from(if scope.get(&args.value) { "nope" } else { "yep" })
        })
}

fn surface(registry: Registry, catalog: &str, components: Value) -> App {
    let mut app = App::empty(registry);
    app.send(json!({ "version": "1.0", "createSurface": { "surfaceId": "s", "catalogId": catalog, "components": components } }));
    app
}

#[test]
fn one_surface_mixes_catalogs() {
    let format = |catalog: Value| json!({ "@call": "formatString", "catalogId": catalog, "args": { "value": "${not(value: true)}" } });
    let app = surface(
        Registry::basic().and(shop()),
        BASIC,
        json!([
            column("root", json!(["a", "b", "c", "d", "e"])),
            text("a", format(json!(BASIC))),
            text("b", format(json!("urn:shop"))),
            { "id": "c", "component": "Text", "text": "x", "@catalogId": "urn:shop" },
            { "id": "d", "component": "Dish", "name": "soup" },
            { "id": "e", "component": "Text", "text": "x", "@catalogId": "urn:other" },
        ]),
    );
    assert_eq!(
        (app.text(), app.codes()),
        ("false|nope|shop x".into(), vec![ProblemCode::ValidationFailed, ProblemCode::UnknownCatalog])
    );
}

#[test]
fn components_that_came_before_their_catalog_are_read_again() {
    let mut app = App::empty(Registry::basic().and(shop()));
    app.send(json!([
        { "surfaceUpdate": { "surfaceId": "s", "components": [{ "id": "a", "component": { "Text": { "text": { "literalString": "x" } } } }] } },
        { "beginRendering": { "surfaceId": "s", "root": "a", "catalogId": "urn:shop" } },
    ]));
    assert_eq!(app.text(), "shop x");
}

#[test]
fn capabilities_offer_only_what_the_host_chose() {
    let offered = |registry: Registry| {
        registry.catalog().capabilities(&[Version::V1_0])["a2uiRendererCapabilities"]["1.0"]["supportedCatalogIds"].clone()
    };
    assert_eq!(offered(Registry::basic()), json!([BASIC]));
    assert_eq!(offered(shop()), json!(["urn:shop"]));
    assert_eq!(offered(Registry::basic().with::<Dish>().id("urn:mine")), json!(["urn:mine", BASIC]));
    assert_eq!(offered(Registry::basic().only(&["Text"])), json!(["urn:dioxus-a2ui:custom"]));
    let ids = json!({ "supportedCatalogIds": ["urn:shop"] });
    assert_eq!(
        Value::from(shop().catalog().capabilities(&[Version::V0_9_1])),
        json!({ "a2uiClientCapabilities": { "v0.9.1": ids, "v0.9": ids } })
    );
    assert_eq!(
        surface(shop(), BASIC, json!([])).problems()[0].message,
        format!("There is no catalog `{BASIC}`; use `urn:shop`.")
    );
}

#[test]
fn parent_and_child_constraints_cost_only_the_misplaced_component() {
    let registry =
        || Registry::basic().with::<Dish>().allow_parents("Dish", &["List"]).allow_children("Row", &["Icon"]);
    let components = json!([
        column("root", json!(["list", "dish", "row"])),
        { "id": "list", "component": "List", "children": ["dish"] },
        { "id": "dish", "component": "Dish", "name": "soup" },
        { "id": "row", "component": "Row", "children": ["t"] },
        text("t", "x"),
    ]);
    let app = surface(registry(), BASIC, components);
    let codes = vec![ProblemCode::UnallowedParent, ProblemCode::UnallowedChild];
    assert_eq!((app.text(), app.fallbacks(), app.codes()), ("dish soup".into(), 2, codes.clone()));
    assert_eq!(app.problems()[0].to_message()["error"]["path"], "/components/2");

    let exported = Checker::for_exported(registry().id(BASIC).catalog().export(Version::V1_0)).unwrap();
    for checker in [Checker::new(registry().catalog()), exported] {
        let problems = checker.check(json!(app.session.snapshot()).to_string());
        assert_eq!(problems.iter().map(|problem| problem.code).collect::<Vec<_>>(), codes);
    }
}

#[test]
fn an_exported_catalog_checks_custom_components_and_their_children_in_every_version() {
    for &version in Version::ALL {
        let checker = Checker::for_exported(shop().catalog().export(version)).unwrap();
        let check = |name: &str, prop: &str| {
            let messages = match version {
                Version::V0_8 => json!([
                    { "surfaceUpdate": { "surfaceId": "s", "components": [{ "id": "root", "component": { name: { "name": { "path": "/n" }, prop: "gone" } } }] } },
                    { "beginRendering": { "surfaceId": "s", "root": "root", "catalogId": "urn:shop" } },
                ]),
                _ => json!([
                    { "version": version.to_string(), "createSurface": { "surfaceId": "s", "catalogId": "urn:shop" } },
                    { "version": version.to_string(), "updateComponents": { "surfaceId": "s", "components": [{ "id": "root", "component": name, "name": "n", prop: "gone" }] } },
                ]),
            };
            checker
                .check(messages.to_string())
                .into_iter()
                .map(|problem| problem.message)
                .collect::<Vec<_>>()
                .join("\n")
        };
        assert_eq!(
            check("Dish", "garnish"),
            "Component `root` has the child `gone`, which was never sent.",
            "{version}"
        );
        assert_eq!(
            check("Dish", "garnsh"),
            "Component `root`: `garnsh` is not allowed here; did you mean `garnish`?",
            "{version}"
        );
        assert!(check("Dsh", "garnish").ends_with("did you mean `Dish`?"), "{version}");
    }
}

#[test]
fn a_component_can_be_registered_with_a_json_schema() {
    let common = |name: &str| json!({ "$ref": format!("https://a2ui.org/specification/v0_9/common_types.json#/$defs/{name}") });
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "properties": { "title": common("DynamicString"), "panes": { "type": "array", "items": { "$ref": "#/$defs/pane" } } },
        "required": ["title"],
        "additionalProperties": false,
        "$defs": { "pane": { "properties": { "child": common("ComponentId"), "size": { "type": "integer", "maximum": 3 } } } },
    });
    let registry = Registry::basic().component_schema("Split", &schema, |props, cx| rsx! {
        h2 { "{cx.get::<String>(&props.value(\"/title\"))} {cx.get::<u8>(&props.value(\"/panes/0/size\"))}" }
        {props.child("/panes/0/child").map(|child| cx.child(child))}
    });
    let registry = registry.unwrap();
    let split = |size| json!([{ "id": "root", "component": "Split", "title": at("/t"), "panes": [{ "child": "t", "size": size }], "sx": 1 }, text("t", "inside")]);
    let mut app = App::current(registry.clone(), split(2), json!({ "t": "Title" }));
    assert_eq!((app.text(), &*app.problems()[0].path), ("Title 2|inside".into(), "/components/0/sx"));
    app.components(split(4));
    assert_eq!(
        app.problems()[1].to_string(),
        "/components/0/panes/0/size: Component `root`: `size` must be at most 3."
    );

    let strict = Checker::new(registry.catalog()).check(json!(app.session.snapshot()).to_string());
    assert_eq!(
        strict.iter().map(|problem| &*problem.path).collect::<Vec<_>>(),
        ["/components/0/panes/0/size", "/components/0/sx"]
    );
    assert!(
        Registry::basic()
            .component_schema(
                "Far",
                &json!({ "properties": { "a": { "$ref": "https://example.com/a.json" } } }),
                |_, _| rsx! {}
            )
            .is_err()
    );
}

#[test]
fn changing_the_locale_reformats_translates_and_turns_the_page() {
    let registry = Registry::basic().translate(|english, locale| {
        (english == "Unavailable" && locale.tag() == "de").then(|| "Nicht verfügbar".into())
    });
    let amount = json!({ "call": "formatNumber", "args": { "value": 1234.5 } });
    let mut app = App::with(
        registry,
        json!([column("root", json!(["n", "bad"])), text("n", amount), { "id": "bad", "component": "Nope" }]),
    );
    app.session.set_locale(Locale::new("de").unwrap());
    app.settle();
    assert_eq!(
        (app.text(), app.html().contains("Nicht verfügbar"), app.html().contains("dir=")),
        ("1.234,5".into(), true, false)
    );
    app.session.set_locale(Locale::new("he_IL.UTF-8").unwrap());
    app.settle();
    assert!(app.html().contains(r#"dir="rtl""#) && app.html().contains("Unavailable"));
}
