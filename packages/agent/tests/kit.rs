use std::sync::Mutex;

use dioxus_a2ui_agent::{a2a::Protocol, *};
use dioxus_a2ui_core::{Checker, Dynamic};
use futures::{StreamExt, executor::block_on, stream};
use serde_json::{Value, json};

/// A tree of places.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[allow(dead_code)]
struct Places {
    /// Its name on the map.
    title: Dynamic<String>,
    inside: Option<Vec<Place>>,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
#[allow(dead_code)]
struct Place {
    inside: Vec<Place>,
}

fn toolkits() -> Vec<(Toolkit, Value)> {
    let catalogs = [
        Catalog::basic(),
        Catalog::extended().component::<Places>(),
        Catalog::new("urn:map").component::<Places>(),
    ];
    let files = catalogs
        .iter()
        .flat_map(|catalog| [Version::V0_9, Version::V1_0].map(|version| catalog.export(version)));
    files.map(|file| (Toolkit::for_exported(file.clone()).unwrap(), file)).collect()
}

/// Calls `visit` with each key and value, at any depth.
fn walk(value: &Value, visit: &mut dyn FnMut(&str, &Value)) {
    value.as_array().into_iter().flatten().for_each(|item| walk(item, visit));
    for (key, inner) in value.as_object().into_iter().flatten() {
        visit(key, inner);
        walk(inner, visit);
    }
}

fn tokens(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}

#[test]
fn prompts_keep_to_their_token_budgets() {
    for (catalog, budget) in [(Catalog::basic(), 2000), (Catalog::extended(), 4000)] {
        let toolkit = Toolkit::new(catalog);
        let [prose, tool] = [toolkit.prompt(), toolkit.card_prompt()].map(|prompt| tokens(&prompt));
        println!("{prose} tokens, or {tool} for the tool");
        assert!(prose.max(tool) <= budget);
    }
}

#[test]
fn a_prompt_has_every_prop_keyword_and_function_and_a_valid_example() {
    for (toolkit, file) in toolkits() {
        let prompt = toolkit.prompt();
        for (name, schema) in
            ["components", "functions"].iter().flat_map(|section| file[section].as_object().unwrap())
        {
            let line = prompt.lines().find(|line| line.starts_with(&format!("{name}("))).unwrap();
            walk(schema, &mut |key, value| {
                let props = value
                    .as_object()
                    .filter(|_| key == "properties")
                    .into_iter()
                    .flatten()
                    .map(|(prop, _)| &**prop);
                let keywords = value
                    .as_array()
                    .filter(|_| key == "enum")
                    .into_iter()
                    .flatten()
                    .filter_map(Value::as_str);
                let common = ["component", "weight", "call", "@call", "args", "returnType"];
                props.chain(keywords).for_each(|word| {
                    assert!(line.contains(word) || common.contains(&word), "{word} in {line}")
                });
            });
        }
        let (_, example) = prompt.split_once("# Example").unwrap();
        assert_eq!(Checker::for_exported(file).unwrap().check(example), []);
    }
    assert!(toolkits()[2].0.prompt().contains("title: String (Its name on the map)"));
    assert!(
        Toolkit::for_exported(Catalog::basic().export(Version::V0_8)).is_err_and(|why| why.contains("v0.8"))
    );
}

#[test]
fn a_tools_schema_keeps_to_what_providers_take_and_judges_cards() {
    for (toolkit, _) in toolkits() {
        let tool = toolkit.card_tool();
        let schema = &tool.parameters;
        walk(schema, &mut |key, value| {
            assert!(
                ![
                    "oneOf",
                    "allOf",
                    "not",
                    "if",
                    "const",
                    "unevaluatedProperties",
                    "$schema",
                    "propertyNames"
                ]
                .contains(&key)
            );
            assert!(value.get("$ref").is_none() || value.as_object().unwrap().len() == 1, "{value}");
            assert!(value["type"] != "array" || value.get("items").is_some(), "{value}");
            assert!(value.get("anyOf").is_none() || value.get("type").is_none(), "{value}");
        });
        fn follow(from: &Value, root: &Value, depth: usize) {
            assert!(depth < 6, "references loop");
            let mut step = |key: &str, target: &Value| {
                if key == "$ref" {
                    follow(root.pointer(&target.as_str().unwrap()[1..]).unwrap(), root, depth + 1);
                }
            };
            walk(from, &mut step);
        }
        follow(schema, schema, 0);
        let forms = [
            &tool.for_openai()["function"]["parameters"],
            &tool.for_anthropic()["input_schema"],
            &tool.for_gemini()["parametersJsonSchema"],
        ];
        assert!(forms.iter().all(|form| *form == schema) && schema["type"] == "object");

        let mut example: Value = serde_json::from_str(toolkit.card_prompt().lines().last().unwrap()).unwrap();
        assert!(jsonschema::is_valid(schema, &example));
        example["components"][0]["colour"] = "red".into();
        assert!(!jsonschema::is_valid(schema, &example));
    }
}

/// Writes each reply as text, a character at a time.
struct Parrot(Mutex<Vec<String>>, Mutex<Vec<Request>>);

impl Model for Parrot {
    fn generate(&self, request: &Request) -> stream::BoxStream<'_, Result<Delta, Error>> {
        self.1.lock().unwrap().push(request.clone());
        let reply: Vec<_> =
            self.0.lock().unwrap().remove(0).chars().map(|char| Ok(Delta::Text(char.into()))).collect();
        stream::iter(reply).boxed()
    }
}

fn render(replies: &[&str]) -> (Result<Rendered, Error>, Vec<Update>, Vec<Request>) {
    let model = Parrot(Mutex::new(replies.iter().map(|&reply| reply.into()).collect()), Mutex::default());
    let mut updates = Vec::new();
    let result = block_on(
        Toolkit::new(Catalog::basic()).render(&model, "A greeting", "s", |update| updates.push(update)),
    );
    (result, updates, model.1.into_inner().unwrap())
}

const CARD: &str = r#"{"components": [{"id": "root", "component": "Text", "text": {"path": "/a"}}], "data": {"a": "Hé {}"}}"#;

#[test]
fn a_card_as_models_write_it_gives_the_clean_result() {
    let clean = render(&[CARD]).1.pop();
    assert!(
        matches!(&clean, Some(Update::Final(messages)) if Checker::new(Catalog::basic()).check(json!(messages).to_string()).is_empty())
    );
    let parsed: Value = serde_json::from_str(CARD).unwrap();
    let as_text =
        json!({ "components": parsed["components"].to_string(), "data": parsed["data"].to_string() })
            .to_string();
    let with_null = CARD.replace(r#""Text","#, r#""Text", "variant": null,"#);
    for messy in [
        format!("Sure!\r\n```json\r\n{CARD}\r\n```\r\nEnjoy {{it}}."),
        CARD.replace("}]", "},]"),
        with_null,
        as_text,
    ] {
        assert_eq!(render(&[&messy]).1.pop(), clean, "{messy}");
    }
}

#[test]
fn repair_is_bounded_and_a_card_that_stays_wrong_is_taken_away() {
    let dangling = r#"{"components": [{"id": "root", "component": "Card", "child": "gone"}]}"#;
    let (result, updates, requests) = render(&["I cannot.", &CARD[..40], dangling]);
    assert!(matches!(result, Err(Error::Invalid(problems)) if problems[0].message.contains("`gone`")));
    assert!(
        matches!(updates.last(), Some(Update::Partial(message)) if message.get("deleteSurface").is_some())
    );
    assert!(
        matches!(requests[2].messages.last(), Some(Message::User(report)) if report.contains("stops before"))
    );
    assert_eq!(render(&[dangling, CARD]).0.unwrap().element_count, 1);
}

#[test]
fn history_tells_of_cards_and_submissions_and_stays_small() {
    let sales: Vec<_> = (0..5000).collect();
    let reply = format!(
        "Here.\n{}",
        json!([
            { "createSurface": { "surfaceId": "main" } },
            { "updateDataModel": { "surfaceId": "main", "value": { "sales": sales } } },
            { "updateComponents": { "surfaceId": "main", "components": [{ "id": "root", "component": "BarChart" }] } },
        ])
    );
    let history = json!([
        { "text": "Show sales", "reply": reply },
        { "action": { "name": "submit", "surfaceId": "main", "context": { "year": 2026, "password": "" } }, "reply": "Noted." },
        { "text": "Make that a line chart" },
    ]);
    let messages = json!([{ "error": { "code": "CYCLE" } }, { "action": { "name": "x", "context": { "password": "hunter2" } } }]);
    let turn: Turn = serde_json::from_value(json!({ "history": history, "messages": messages })).unwrap();
    let messages = Toolkit::new(Catalog::basic()).history(&turn);
    let text = format!("{messages:?}").replace('\\', "");
    for expected in
        ["BarChart", "\"sales\":[0,1,2", "4940 more", "\"year\":2026", "CYCLE", "Make that a line chart"]
    {
        assert!(text.contains(expected), "{expected} in {text}");
    }
    assert_eq!((messages.len(), &messages[1]), (5, &Message::Assistant("Here.".into(), vec![])));
    assert!(text.len() < 1000 && !text.contains("hunter2"));
}

#[test]
fn a2a_parts_follow_each_version_and_actions_unwrap_from_all() {
    let old = json!({ "userAction": { "name": "go", "context": { "a": 1 } } });
    let new = |version| json!({ "version": version, "action": { "name": "go", "context": { "a": 1 } } });
    let cases = [
        (old, 2, "application/json+a2ui"),
        (new("v0.9"), 1, "application/json+a2ui"),
        (new("1.0"), 1, "application/a2ui+json"),
    ];
    for ((message, count, media_type), protocol) in
        cases.iter().flat_map(|case| [(case, Protocol::V0_3), (case, Protocol::V1_0)])
    {
        let parts = protocol.wrap(vec![message.clone(), message.clone()]);
        assert_eq!((parts.len(), parts[0]["data"].is_array()), (*count, *count == 1));
        assert_eq!(
            (&parts[0]["metadata"]["mimeType"], parts[0]["kind"] == "data"),
            (&json!(media_type), protocol == Protocol::V0_3)
        );
        assert_eq!(a2a::unwrap_turn(&json!({ "parts": parts })).action().unwrap().context["a"], 1);
    }
}
