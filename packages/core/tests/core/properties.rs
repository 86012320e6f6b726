use dioxus_a2ui_core::Pointer;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

fn json_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        (-1e6..1e6).prop_map(Value::from),
        r#"[a-c é👋"\\{}\[\],`<\n]{0,8}"#.prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec(("[ab01]", inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

fn path() -> impl Strategy<Value = String> {
    "(/(a|b|0|1|2|~0|~1)){0,4}"
}

/// A piece of a reply: a message in some wrapping, prose, or a message that is cut short.
fn piece() -> impl Strategy<Value = String> {
    let message = prop_oneof![
        1 => Just(CREATE.to_owned()),
        1 => Just(r#"{"deleteSurface":{"surfaceId":"s"}}"#.to_owned()),
        4 => (path(), json_value()).prop_map(|(path, value)| set(&path, value)),
        4 => prop::collection::vec(("root|a|b", json_value()), 1..4)
            .prop_map(|list| components(list.into_iter().map(|(id, value)| text(&id, value)).collect())),
    ];
    (message, 0..8, any::<Index>(), r#"[a-c é日👋"{}\[\]`<>,:/*\\\n]{0,12}"#).prop_map(
        |(message, form, cut, prose)| match form {
            0 => format!("```json\n{message}\n```\n"),
            1 => format!("<a2ui-json>[{message},]</a2ui-json>"),
            2 => format!("{:#}", serde_json::from_str::<Value>(&message).unwrap()),
            3 => format!("{}\n", &message[..message.floor_char_boundary(cut.index(message.len()))]),
            4 => prose,
            _ => message + "\n",
        },
    )
}

/// Everything that can be observed of a run, with neighbouring prose joined.
fn outcome(run: Run) -> (Vec<Change>, Option<Value>) {
    let state = run
        .session
        .surface("s")
        .map(|surface| json!([surface.data(), run.text("root"), run.text("a"), run.text("b")]));
    let mut changes = run.changes;
    changes.dedup_by(|later, earlier| match (later, earlier) {
        (Change::Prose(later), Change::Prose(earlier)) => {
            earlier.push_str(later);
            true
        }
        _ => false,
    });
    (changes, state)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_chunking_gives_the_same_state(pieces in prop::collection::vec(piece(), 1..10), sizes in prop::collection::vec(1_usize..24, 1..8)) {
        let input = pieces.concat();
        let (mut chunked, mut rest) = (Run::created(), input.as_bytes());
        for size in sizes.into_iter().cycle().take(input.len()) {
            let chunk;
            (chunk, rest) = rest.split_at(size.min(rest.len()));
            chunked = chunked.feed(chunk);
        }
        prop_assert_eq!(outcome(chunked.finish()), outcome(Run::created().feed(&input).finish()));
    }

    #[test]
    fn the_reader_agrees_with_serde_json(value in json_value(), pretty in any::<bool>()) {
        let message = json!({ "updateDataModel": { "surfaceId": "s", "value": value } });
        let run = Run::created().feed(if pretty { format!("{message:#}") } else { message.to_string() });
        prop_assert_eq!(run.surface().data(), &value);
    }

    #[test]
    fn a_write_reads_back_or_changes_nothing(writes in prop::collection::vec((path(), prop::option::of(json_value())), 1..12)) {
        let mut run = Run::created();
        for (path, value) in writes {
            let before = run.surface().data().clone();
            let changes = match value.clone() {
                Some(value) => run.session.set("s", &*path, value),
                None => run.session.remove("s", &*path),
            };
            let after = run.surface().data();
            let is_refused = changes.iter().any(|change| matches!(change, Change::Problem(_)));
            prop_assert_eq!(is_refused || changes.is_empty(), *after == before);
            if !is_refused && (value.is_some() || !path.is_empty()) {
                prop_assert_eq!(after.pointer(&path).unwrap_or(&Value::Null), &value.unwrap_or_default());
                prop_assert_eq!(Pointer::from(&*path).find(after), after.pointer(&path));
            }
        }
    }
}
