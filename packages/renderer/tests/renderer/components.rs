use dioxus_a2ui::{ProblemCode, Registry};
use serde_json::{Value, json};

use crate::app::*;

fn markdown(source: &str, variant: &str) -> String {
    let html =
        App::showing(json!([{ "id": "root", "component": "Text", "text": source, "variant": variant }]))
            .html();
    let inside = html.splitn(3, '>').nth(2).unwrap();
    inside.rsplitn(3, '<').nth(2).unwrap().into()
}

#[test]
fn markdown_becomes_elements() {
    for (source, html) in [
        ("**a** _b_ `c` ~~d~~", "<p><strong>a</strong> <em>b</em> <code>c</code> <del>d</del></p>"),
        ("## Title\r\none\r\ntwo", "<h2>Title</h2><p>one<br/>two</p>"),
        ("3. a\n4. b", r#"<ol start="3"><li>a</li><li>b</li></ol>"#),
        ("<b onclick=x>hi</b>", "<p>&#60;b onclick=x&#62;hi&#60;/b&#62;</p>"),
        ("![a cat](https://example.com/cat.png) [file](file:///a)", "<p>a cat file</p>"),
        (
            "[site](https://example.com)",
            r#"<p><a href="https://example.com" target="_blank" rel="noopener noreferrer">site</a></p>"#,
        ),
    ] {
        assert_eq!(markdown(source, "body"), html);
    }
}

#[test]
fn a_bare_marker_stays_visible() {
    for source in ["+", "-", "*", "#", "2031.", "1) ", "---", "****", "-5", "+1 555 0100", " - Qty: "] {
        assert_eq!([markdown(source, "body"), markdown(source, "h2")], [source; 2]);
    }
}

#[test]
fn a_heading_variant_drops_markers_but_keeps_its_number() {
    assert_eq!(markdown("## A **bold** move", "h2"), "A <strong>bold</strong> move");
    assert_eq!(markdown("2. Choose a plan", "h3"), "2. Choose a plan");
}

#[test]
fn deeply_nested_markdown_is_flattened() {
    assert_eq!(markdown(&format!("{} deep", ">".repeat(10_000)), "body").matches("<blockquote>").count(), 16);
}

fn image(registry: Registry, url: Value) -> App {
    App::with(registry, json!([{ "id": "root", "component": "Image", "url": url, "description": "A cat" }]))
}

#[test]
fn media_loads_at_once_only_if_it_is_inline_or_allowed() {
    let loads = |registry, url: &str| image(registry, json!(url)).html().contains("<img");
    let allowing = || Registry::basic().allow_media_from("https://cdn.example/");
    assert!(loads(Registry::basic(), "data:image/png;base64,AAAA"));
    assert!(loads(allowing(), "https://CDN.example:443/a.png"));
    assert!(loads(Registry::basic().allow_all_https_media(), "https://any.example/a.png"));
    for url in
        ["https://cdn.example.evil.example/a", "http://cdn.example/a", "https://cdn.example:8443/a", "/a.png"]
    {
        assert!(!loads(allowing(), url), "{url}");
    }
    assert!(!loads(Registry::basic().allow_all_https_media(), "http://any.example/a.png"));
    assert_eq!(image(Registry::basic(), json!("file:///a.png")).codes(), [ProblemCode::UnsafeUrl]);
}

#[test]
fn a_click_loads_that_exact_address_only() {
    let mut app = image(Registry::basic(), bound("/url"));
    app.set("/url", json!("https://pics.example/cat.png"));
    assert_eq!(app.text(), "A cat|pics.|example");
    assert!(!app.html().contains("cat.png"));
    app.click(0);
    assert!(app.html().contains(r#"src="https://pics.example/cat.png""#));
    app.set("/url", json!("https://pics.example/cat.png?typed=secret"));
    assert!(!app.html().contains("<img"));
}

#[test]
fn the_theme_sets_a_readable_accent_and_names_the_agent() {
    let themed = |registry, color: &str| {
        let mut app = App::empty(registry);
        let theme = json!({ "primaryColor": color, "agentDisplayName": "Concierge", "iconUrl": "https://pics.example/i.png" });
        app.send(json!({ "createSurface": { "surfaceId": "s", "theme": theme } }));
        app.html()
    };
    let html = themed(Registry::basic(), "#FD0");
    assert!(
        html.contains("--a2ui-accent:#ffdd00;--a2ui-on-accent:#000000;")
            && html.contains("Concierge")
            && !html.contains("<img")
    );
    assert!(themed(Registry::basic(), "#003366").contains("--a2ui-on-accent:#ffffff;"));
    assert!(!themed(Registry::basic().ignore_agent_colors(), "#003366").contains("--a2ui"));
}

#[test]
fn an_icon_may_be_a_material_name_a_path_or_unknown() {
    let icon = |name: Value| App::showing(json!([{ "id": "root", "component": "Icon", "name": name }]));
    assert_eq!(icon(json!("shopping_cart")).html(), icon(json!("shoppingCart")).html());
    assert!(
        icon(json!({ "svgPath": "M0 0\"><script>" }))
            .html()
            .contains(r#"d="M0 0&#34;&#62;&#60;script&#62;""#)
    );
    let unknown = icon(json!("unicorn"));
    assert!(unknown.html().contains("<svg") && unknown.text().is_empty());
    assert_eq!(unknown.problems()[0].path, "/components/0/name");
}

#[test]
fn a_button_sends_its_rows_context_unless_a_check_fails() {
    let checks = json!([{ "condition": bound("ready"), "message": "Not ready" }]);
    let action = json!({ "event": { "name": "pick", "context": { "name": bound("name") } } });
    let button =
        json!({ "id": "row", "component": "Button", "child": "t", "action": action, "checks": checks });
    let mut app =
        App::showing(json!([column("root", each("row", "/rows")), button, text("t", bound("name"))]));
    let (a, b) = (json!({ "id": 1, "name": "a", "ready": true }), json!({ "id": 2, "name": "b" }));
    app.set("/rows", json!([a, b]));
    app.set("/rows", json!([b, a]));
    assert_eq!(app.text(), "b|Not ready|a");
    app.click(1);
    app.click(0);
    let [sent] = &app.actions()[..] else { panic!("{:?}", app.actions()) };
    assert_eq!(
        (&*sent.name, &*sent.source_component_id, &sent.context),
        ("pick", "row", &json!({ "name": "a" }))
    );
    assert!(sent.timestamp.parse::<jiff::Timestamp>().is_ok());
}
