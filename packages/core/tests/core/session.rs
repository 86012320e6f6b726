use dioxus_a2ui_core::{Effect, basic::Button};

use super::*;

#[test]
fn components_merge_by_id() {
    let run = Run::created()
        .feed(components(json!([text("a", "one"), text("b", "two")])))
        .feed(components(json!([text("a", "three")])));
    assert_eq!((run.text("a").unwrap(), run.text("b").unwrap()), ("three".into(), "two".into()));
}

#[test]
fn a_type_is_found_whatever_its_case_or_padding() {
    let run = Run::created().feed(components(json!([{ "id": "a", "component": " TEXT ", "text": "found" }])));
    assert_eq!((run.text("a").as_deref(), run.problems()), (Some("found"), vec![]));
}

#[test]
fn an_identical_resend_changes_nothing() {
    let messages = components(json!([text("a", "one")])) + &set("/", json!({ "a": [1, { "b": 2 }] }));
    assert_eq!(Run::created().feed(&messages).session.feed(&messages), []);
}

#[test]
fn parsed_messages_apply_alone_in_a_list_or_wrapped() {
    let [create, update] =
        [CREATE, &set("/a", json!(1))].map(|message| serde_json::from_str::<Value>(message).unwrap());
    for batches in [
        vec![create.clone(), update.clone()],
        vec![json!([create, update])],
        vec![json!({ "messages": [create, update] })],
    ] {
        let mut session = Session::new(Catalog::basic());
        batches.into_iter().for_each(|batch| drop(session.apply(batch)));
        assert_eq!(session.surface("s").unwrap().data(), &json!({ "a": 1 }));
    }
}

#[test]
fn a_deleted_surface_can_be_created_afresh() {
    let run = Run::created().feed(set("/a", json!(1))).feed(r#"{"deleteSurface":{"surfaceId":"s"}}"#);
    assert!(run.session.surface("s").is_none());
    let run = run.feed(CREATE);
    assert_eq!((run.surface().data(), run.problems()), (&json!({}), vec![]));
}

#[test]
fn a_bad_message_changes_nothing_and_names_its_fault() {
    use ProblemCode::*;

    for (message, code, path) in [
        (CREATE, SurfaceExists, "/surfaceId"),
        (r#"{"createSurface":{"surfaceId":"t","catalogId":"other"}}"#, UnknownCatalog, "/catalogId"),
        (
            r#"{"updateComponents":{"surfaceId":"t","components":[{"id":"a"},{"id":"b"}]}}"#,
            UnknownSurface,
            "/surfaceId",
        ),
        (
            r#"{"version":"v7","updateComponents":{"surfaceId":"s","components":[{"id":"a"}]}}"#,
            ValidationFailed,
            "",
        ),
        (r#"{"updateDataModel":{"surfaceId":"s","data":{"a":2}}}"#, ValidationFailed, "/data"),
        (r#"{"updateDataModel":{"surfaceId":"s","key":"/a","value":2}}"#, ValidationFailed, "/key"),
        (r#"{"updateDataModel":{"surfaceId":"s","path":"/a/b","value":2}}"#, ValidationFailed, "/path"),
        (r#"{"updateDataModel":{"path":"/a","value":2}}"#, ValidationFailed, "/surfaceId"),
        (r#"{"deleteSurface":{"surfaceId":"s"},"createSurface":{"surfaceId":"t"}}"#, ValidationFailed, ""),
    ] {
        let changes = Run::created().feed(set("/a", json!(1))).session.feed(message);
        let [Change::Problem(problem)] = &changes[..] else { panic!("{message}: {changes:?}") };
        assert_eq!((problem.code, problem.path.as_str()), (code, path), "{message}");
    }
}

#[test]
fn a_bad_component_or_prop_costs_only_itself() {
    let run = Run::created().feed(components(json!([
        { "id": "a", "component": "Text", "text": "styled", "className": "big", "variant": null },
        { "id": "b", "component": "Text", "text": "x", "variant": "huge" },
        { "id": "c", "component": "Tabs", "tabs": [{ "title": "t" }] },
        { "id": "d", "component": "Text", "text": { "call": "formatDate", "args": { "value": "2027-01-02" } } },
        { "component": "Divider" },
        text("e", "last"),
    ])));
    assert_eq!((run.text("a").unwrap(), run.text("e").unwrap()), ("styled".into(), "last".into()));
    assert_eq!(run.surface().node("b").unwrap().type_name(), None);
    let reports: Vec<String> =
        run.problems().iter().map(|problem| format!("{} {}", problem.path, problem.message)).collect();
    assert_eq!(
        reports,
        [
            "/components/0/className Component `a`: Text has no prop `className`, so it was ignored.",
            "/components/1/variant Component `b`: unknown variant `huge`, expected one of `h1`, `h2`, `h3`, `h4`, `h5`, `caption`, `body`.",
            "/components/2/tabs/0 Component `c`: missing field `child`.",
            "/components/3/text Component `d`: in `formatDate`, missing field `format`.",
            "/components/4/id A component must be an object with a string `id`.",
        ]
    );
}

#[test]
fn an_id_twice_in_one_message_is_reported() {
    let run = Run::created().feed(components(json!([text("a", "one"), text("a", "two")])));
    assert_eq!((run.text("a").unwrap(), run.problems()[0].path.as_str()), ("two".into(), "/components/1/id"));
}

#[test]
fn missing_parts_are_reported_when_the_turn_ends_and_only_for_its_surfaces() {
    let run = Run::created()
        .feed(components(json!([{ "id": "root", "component": "Row", "children": ["a", "a"] }])));
    assert!(run.surface().is_open() && run.problems().is_empty());
    let run = run.finish();
    assert_eq!(run.problems()[0].message, "Component `root` has the child `a`, which was never sent.");
    let run = run.feed("Just prose.").finish();
    assert!(!run.surface().is_open());
    assert_eq!(run.problems().len(), 1);
    assert!(run.feed(set("/a", json!(1))).surface().is_open());
}

#[test]
fn compact_drops_only_what_a_root_does_not_lead_to() {
    let mut run = Run::created().feed(components(json!([text("row", "r"), text("spare", "s")])));
    run.session.compact();
    assert!(run.text("spare").is_some());
    let mut run = run.feed(components(
        json!([{ "id": "root", "component": "List", "children": { "componentId": "row", "path": "/none" } }]),
    ));
    run.session.compact();
    assert_eq!((run.text("row").is_some(), run.text("spare").is_some()), (true, false));
}

#[test]
fn replies_use_the_version_that_the_surface_spoke() {
    let action = json!({ "event": { "name": "go", "context": { "path": "literal", "who": { "path": "/name" }, "all": [{ "n": { "path": "/name" } }] } } });
    let mut run = Run::new().feed(r#"{"version":"v0.9.1","createSurface":{"surfaceId":"s"}}"#).feed(
        components(json!([{ "id": "b", "component": "Button", "child": "t", "action": action, "sx": 1 }])),
    );
    run.session.set("s", "/name", json!("typed"));

    let button: &Button = run.surface().node("b").unwrap().props().unwrap();
    let Some(Effect::Send(event)) = button.action.activate(&run.surface().scope(), "b", "now".into()) else {
        panic!()
    };
    let context = json!({ "path": "literal", "who": "typed", "all": [{ "n": "typed" }] });
    let sent = json!({ "name": "go", "surfaceId": "s", "sourceComponentId": "b", "timestamp": "now", "context": context });
    assert_eq!(event.to_message(), json!({ "version": "v0.9.1", "action": sent }));
    assert!(!format!("{event:?}").contains("typed"));

    let message = "Component `b`: Button has no prop `sx`, so it was ignored.";
    let error = json!({ "code": "VALIDATION_FAILED", "surfaceId": "s", "path": "/components/0/sx", "message": message });
    assert_eq!(run.problems()[0].to_message(), json!({ "version": "v0.9.1", "error": error }));
}

#[test]
fn a_full_session_refuses_more_until_something_is_freed() {
    let mut limits = Limits::default();
    limits.session_bytes = 10_000;
    let big = |path| set(path, json!("x".repeat(6_000)));
    let run =
        Run::with(Catalog::basic(), limits).feed(CREATE).feed(big("/a")).feed(big("/a")).feed(big("/b"));
    assert_eq!(run.codes(), [ProblemCode::LimitExceeded]);
    let run = run.feed(set("/a", json!(0))).feed(big("/b"));
    assert_eq!((run.problems().len(), run.surface().data()["b"].is_string()), (1, true));
}

#[test]
fn what_surrounds_streamed_components_is_still_checked() {
    let list = r#""components":[{"id":"a","component":"Text","text":"one"}]"#;
    for (message, problems) in [
        (format!(r#"{{"updateComponents":{{"surfaceId":"s",{list}}}}}"#), 0),
        (format!(r#"{{"updateComponents":{{"surfaceId":"s","extra":1,{list}}}}}"#), 1),
        (format!(r#"{{"updateComponents":{{"surfaceId":"s",{list},"extra":1}}}}"#), 1),
        (format!(r#"{{"updateComponents":{{"surfaceId":"s",{list}}},"version":"v7"}}"#), 1),
    ] {
        let run = Run::created().feed(&message);
        assert_eq!((run.text("a").as_deref(), run.problems().len()), (Some("one"), problems), "{message}");
    }
}
