use dioxus::prelude::*;
use dioxus_a2ui::{Part, ProblemCode, prelude::*};
use futures::{FutureExt, StreamExt, stream};
use serde_json::json;

use crate::app::*;

fn greeting(surface: &str) -> String {
    json!([
        { "createSurface": { "surfaceId": surface } },
        { "updateDataModel": { "surfaceId": surface, "path": "/name", "value": surface } },
        { "updateComponents": { "surfaceId": surface, "components": [column("root", json!(["a", "b"])), text("a", bound("/name")), text("b", "end")] } },
    ])
    .to_string()
}

#[test]
fn a_growing_string_applies_only_its_tail() {
    let mut app = App::empty(Registry::basic());
    let reply = greeting("s");
    app.session.feed_growing(&reply[..reply.find(r#"{"id":"b""#).unwrap()]);
    app.session.set_data("s", "/name", "edited");
    app.session.feed_growing(&reply);
    app.session.feed_growing(&reply);
    app.settle();
    assert_eq!((app.text(), app.problems()), ("edited|end".into(), vec![]));

    app.session.feed_growing(&greeting("other"));
    app.settle();
    assert_eq!(app.text(), "other|end");
}

#[test]
fn a_stream_finishes_the_turn_when_it_ends_or_is_dropped() {
    let unfinished = || stream::iter([r#"{"createSurf"#, r#"ace":{"surfaceId":"s"}}"#]);
    for chunks in [unfinished().boxed(), unfinished().chain(stream::pending()).boxed()] {
        let mut app = App::empty(Registry::basic());
        app.session.feed_stream(chunks).now_or_never();
        app.settle();
        assert_eq!(app.codes(), [ProblemCode::MissingComponent]);
    }
}

#[test]
fn parts_come_in_order_and_reset_forgets_them() {
    let app = App::empty(Registry::basic());
    for byte in format!("One.{}Two.{}", greeting("a"), greeting("b")).bytes() {
        app.session.feed([byte]);
    }
    let (prose, surface) = (|text: &str| Part::Prose(text.into()), |id: &str| Part::Surface(id.into()));
    assert_eq!(app.session.parts(), [prose("One."), surface("a"), prose("Two."), surface("b")]);
    app.session.reset();
    assert_eq!((app.session.parts(), app.session.data("a", "/name")), (vec![], None));
}

#[test]
fn a_host_shows_one_surface_by_id_and_reads_data_reactively() {
    fn host() -> Element {
        let session = use_surface(Registry::basic);
        use_context_provider(|| session);
        let name = use_memo(move || session.data("b", "/name").unwrap_or_default());
        rsx! { Surface { source: session, id: "b" } p { "{name}" } }
    }
    let mut app = App::empty(Registry::basic());
    app.dom = VirtualDom::new(host);
    app.dom.rebuild_in_place();
    app.session = app.dom.in_scope(ScopeId::APP, consume_context);

    app.session.feed(greeting("a") + &greeting("b"));
    app.settle();
    assert_eq!(app.text(), "b|end|&#34;b&#34;");
    app.session.remove_data("b", "/name");
    app.settle();
    assert_eq!(app.text(), "end|null");
}

#[test]
fn a_problem_that_many_rows_share_is_reported_once() {
    let mut app = App::showing(json!([column("root", each("row", "/rows")), text("row", "[x](file:///a)")]));
    app.set("/rows", json!(vec![1; 50]));
    assert_eq!(app.codes(), [ProblemCode::UnsafeUrl]);
}

#[test]
fn a_flood_of_problems_keeps_the_first_and_says_that_there_are_more() {
    let unknown = |count| (0..count).map(|n| json!({ "id": format!("c{n}"), "component": "Nope" })).collect();
    let mut app = App::showing(unknown(5_000));
    let problems = app.problems();
    assert_eq!(
        (problems.len(), &*problems[0].path, problems[1_000].code),
        (1_001, "/components/0/component", ProblemCode::LimitExceeded)
    );
    app.components(json!([{ "id": "later", "component": "Nope" }]));
    assert!(app.problems()[1_001].message.contains("`later`"));
}

#[test]
fn a_handle_that_outlives_its_component_does_nothing() {
    let session = App::empty(Registry::basic()).session;
    session.feed(greeting("s"));
    assert_eq!(session.parts(), []);
}
