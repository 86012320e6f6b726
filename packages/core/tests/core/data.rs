use super::*;

fn model_after(start: Value, path: &str, value: Option<Value>) -> (Value, Vec<String>) {
    let mut run = Run::created().feed(set("/", start));
    let changes = match value {
        Some(value) => run.session.set("s", path, value),
        None => run.session.remove("s", path),
    };
    let described = changes.iter().map(|change| match change {
        Change::Data { pointer, .. } => pointer.to_string(),
        Change::Resized { pointer, .. } => format!("resized {pointer}"),
        Change::Problem(problem) => format!("{:?}", problem.code),
        other => panic!("{other:?}"),
    });
    (run.surface().data().clone(), described.collect())
}

#[track_caller]
fn assert_write(start: Value, path: &str, value: Option<Value>, end: Value, changes: &[&str]) {
    let (model, described) = model_after(start, path, value);
    assert_eq!(model, end);
    assert_eq!(described, changes);
}

#[test]
fn missing_containers_are_arrays_before_a_number_and_objects_otherwise() {
    assert_write(json!({}), "/a/1/b", Some(json!(5)), json!({ "a": [null, { "b": 5 }] }), &["/a"]);
    assert_write(json!({ "a": null }), "/a/01", Some(json!(5)), json!({ "a": { "01": 5 } }), &["/a"]);
    assert_write(json!({ "a": {} }), "/a/7", Some(json!(5)), json!({ "a": { "7": 5 } }), &["/a/7"]);
}

#[test]
fn escapes_apply_and_empty_segments_do_not_count() {
    assert_write(json!({}), "a~1b//~01/", Some(json!(1)), json!({ "a/b": { "~1": 1 } }), &["/a~1b"]);
}

#[test]
fn a_write_that_cannot_land_changes_nothing() {
    let start = json!({ "n": 1, "list": [] });
    for (path, code) in [
        ("/n/x", "ValidationFailed"),
        ("/list/-", "ValidationFailed"),
        ("/list/10001", "LimitExceeded"),
        ("/new/6000/6000", "LimitExceeded"),
        ("/list/99999999999999999999", "ValidationFailed"),
        (&"/a".repeat(129), "LimitExceeded"),
    ] {
        assert_write(start.clone(), path, Some(json!(2)), start.clone(), &[code]);
    }
}

#[test]
fn removing_leaves_a_hole_in_an_array_and_no_trace_in_an_object() {
    assert_write(json!({ "a": [1, 2, 3] }), "/a/1", None, json!({ "a": [1, null, 3] }), &["/a/1"]);
    assert_write(json!({ "a": [1] }), "/a/5/b", None, json!({ "a": [1] }), &[]);
    assert_write(json!({ "a": 1, "b": 2 }), "/a", None, json!({ "b": 2 }), &["/a"]);
    assert_write(json!({ "a": 1 }), "/", None, json!({}), &["resized /", "/a"]);
}

#[test]
fn null_is_stored() {
    assert_write(json!({ "a": 1 }), "/a", Some(Value::Null), json!({ "a": null }), &["/a"]);
}

#[test]
fn replacing_the_model_reports_only_what_differs() {
    let end = json!({ "rows": [{ "n": 1 }, { "n": 9 }, { "n": 3 }], "same": "x" });
    let start = json!({ "rows": [{ "n": 1 }, { "n": 2 }], "same": "x", "gone": true });
    assert_write(
        start,
        "/",
        Some(end.clone()),
        end,
        &["resized /", "resized /rows", "/rows/1/n", "/rows/2", "/gone"],
    );
}
