//! The core beside `a2ui-base`: each reads the same JSONL, then resolves every value of every instance.
//!
//! `cargo xtask bench core` writes the inputs, and runs this.

use std::{collections::HashMap, fs, hint::black_box};

use a2ui_base::{
    catalog::{Catalog as TheirCatalog, basic_functions::build_basic_functions},
    message_processor::MessageProcessor,
    model::{components_model::SurfaceComponentsModel, data_context::DataContext},
    protocol::common_types::{ChildList, DynamicBoolean, DynamicString},
};
use dioxus_a2ui_core::{Catalog, Change, Checks, Children, Pointer, Segment, Session, Surface, basic::*};
use divan::Bencher;

const WORKLOADS: [&str; 7] = ["card", "form", "list", "ticks", "grow", "append", "chat"];

fn main() {
    for name in WORKLOADS {
        let text = input(name);
        let (ours, theirs) = (ours(&text).len(), theirs(&text).len());
        if ours != theirs {
            println!("`{name}`: a2ui-base resolves {theirs} values of {ours}, so its time is for less work.");
        }
    }
    divan::main();
}

fn input(name: &str) -> String {
    fs::read_to_string(format!("../../target/bench/{name}.jsonl"))
        .expect("`cargo xtask bench core` wrote the inputs")
}

#[divan::bench(args = WORKLOADS)]
fn dioxus_a2ui_core(bencher: Bencher, name: &str) {
    let text = input(name);
    bencher.bench(|| ours(black_box(&text)));
}

#[divan::bench(args = WORKLOADS)]
fn a2ui_base(bencher: Bencher, name: &str) {
    let text = input(name);
    bencher.bench(|| theirs(black_box(&text)));
}

/// What any reader pays before it validates or resolves anything.
#[divan::bench(args = WORKLOADS)]
fn serde_json_alone(bencher: Bencher, name: &str) {
    let text = input(name);
    bencher.bench(|| _ = black_box(text.lines().map(str::parse::<serde_json::Value>).collect::<Vec<_>>()));
}

#[divan::bench(args = [4, 1 << 30], sample_count = 30)]
fn a_megabyte_in_chunks_of(bencher: Bencher, size: usize) {
    let text = input("megabyte");
    bencher.bench(|| {
        let mut session = Session::new(Catalog::basic());
        text.as_bytes().chunks(size).for_each(|chunk| _ = black_box(session.feed(chunk)));
        session
    });
}

#[divan::bench(args = ["list", "chat"])]
fn snapshot(bencher: Bencher, name: &str) {
    let session = fed(&input(name));
    bencher.bench_local(|| session.snapshot());
}

fn fed(text: &str) -> Session {
    let mut session = Session::new(Catalog::basic());
    assert!(!session.feed(text).iter().any(|change| matches!(change, Change::Problem(_))));
    session
}

fn ours(text: &str) -> Vec<String> {
    let mut values = Vec::new();
    fed(text).surfaces().for_each(|surface| resolve_ours(surface, "root", &Pointer::default(), &mut values));
    values
}

fn resolve_ours(surface: &Surface, id: &str, item: &Pointer, values: &mut Vec<String>) {
    let (node, scope) = (surface.node(id).unwrap(), surface.scope().within(item));
    let check = |checks: &Checks| _ = black_box(checks.failure(&scope));
    if let Some(text) = node.props::<Text>() {
        values.push(scope.get(&text.text));
    } else if let Some(field) = node.props::<TextField>() {
        values.extend([scope.get(&field.label), scope.get(field.value.as_dynamic())]);
        check(&field.checks);
    } else if let Some(tick) = node.props::<CheckBox>() {
        values.extend([scope.get(&tick.label), scope.get(tick.value.as_dynamic()).to_string()]);
    } else if let Some(button) = node.props::<Button>() {
        check(&button.checks);
    } else if let Some(List { children: Children::Template(template), .. }) = node.props() {
        let list = scope.locate(&template.path);
        for index in 0..list.find(surface.data()).unwrap().as_array().unwrap().len() {
            resolve_ours(surface, &template.component, &list.join(&[Segment::Index(index)]), values);
        }
    }
    node.children().flatten().for_each(|child| resolve_ours(surface, child, item, values));
}

fn theirs(text: &str) -> Vec<String> {
    let functions: HashMap<_, _> =
        build_basic_functions().into_iter().map(|each| (each.name().to_owned(), each)).collect();
    let catalog = TheirCatalog::new("https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json");
    let mut processor = MessageProcessor::new(vec![catalog]);
    for message in MessageProcessor::parse_jsonl(text) {
        processor.process_message(message.unwrap()).unwrap();
    }
    let mut values = Vec::new();
    for surface in processor.model.surfaces() {
        let data = surface.data_model.borrow();
        resolve_theirs(
            &surface.components.borrow(),
            "root",
            &DataContext::new(&data, &functions),
            &mut values,
        );
    }
    values
}

fn resolve_theirs(
    components: &SurfaceComponentsModel,
    id: &str,
    context: &DataContext,
    values: &mut Vec<String>,
) {
    let component = components.get(id).unwrap();
    let text = |key| context.resolve_dynamic_string(&component.get_property::<DynamicString>(key).unwrap());
    match component.component_type.as_str() {
        "Text" => values.push(text("text")),
        "TextField" => values.extend([text("label"), text("value")]),
        "CheckBox" => {
            let value =
                context.resolve_dynamic_boolean(&component.get_property::<DynamicBoolean>("value").unwrap());
            values.extend([text("label"), value.to_string()]);
        }
        _ => {}
    }
    for rule in component.checks().unwrap_or_default() {
        black_box(context.resolve_dynamic_boolean_condition(&rule.condition));
    }
    match component.children().or_else(|| Some(ChildList::Static(vec![component.child()?]))) {
        Some(ChildList::Static(ids)) => {
            ids.iter().for_each(|id| resolve_theirs(components, id, context, values))
        }
        Some(ChildList::Template { component_id, path }) => {
            for index in 0..context.get(&path).unwrap().as_array().map_or(0, Vec::len) {
                resolve_theirs(
                    components,
                    &component_id,
                    &context.nested(&format!("{}/{index}", &path[1..])),
                    values,
                );
            }
        }
        None => {}
    }
}
