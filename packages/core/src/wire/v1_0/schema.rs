//! Catalogs in the format of 1.0.

use serde_json::{Map, Value, json};

use crate::{
    catalog::{Definition, Definitions},
    props::common_type,
    wire::schema::{DRAFT, Differences, Schemas, arguments, name_and_weigh, one_of, refer_to, section},
};

pub(super) const SCHEMAS: Schemas = Schemas {
    export,
    inline: |catalog| catalog,
    #[cfg(feature = "validate")]
    grammar: super::grammar::grammar,
    #[cfg(feature = "validate")]
    renames_props: false,
};

const COMMON_TYPES: &str = "common_types.json";

const DIFFERENCES: Differences = Differences {
    absent: &[("TextField", "validationRegexp"), ("List", "listStyle")],
    absent_keywords: &[("Text", "variant", &["h1", "h2", "h3", "h4", "h5"])],
};

fn export(Definitions { id, components, functions }: Definitions) -> Value {
    let defs = json!({ "anyComponent": one_of("components", &components), "anyFunction": one_of("functions", &functions) });
    json!({
        "$schema": DRAFT,
        "protocolVersion": "1.0",
        "catalogId": id,
        "components": section(components.into_iter().map(component), refer_to(COMMON_TYPES)),
        "functions": section(functions.into_iter().map(function), refer_to(COMMON_TYPES)),
        "$defs": defs,
    })
}

fn component(mut component: Definition) -> (String, Value) {
    DIFFERENCES.apply(&mut component);
    if component.name == "TextField" && component.props.contains_key("value") {
        component.required.push("value".into());
    }
    if let Some(svg_path) =
        component.props.get_mut("name").and_then(|name| name.pointer_mut("/oneOf/1/properties/svgPath"))
    {
        *svg_path = common_type("DynamicString").into();
    }
    let is_checkable = component.take_checks();
    name_and_weigh(&mut component);
    let mut schema = match is_checkable {
        true => Map::from_iter([("allOf".into(), json!([common_type("Checkable"), component.object()]))]),
        false => component.object(),
    };
    schema.extend(component.traits.clone());
    component.entry(schema)
}

fn function(mut function: Definition) -> (String, Value) {
    if let (true, Some(url)) = (function.name == "openUrl", function.props.get_mut("url")) {
        *url = json!({ "oneOf": [url.take(), common_type("DataBinding"), common_type("FunctionCall")] });
    }
    let mut schema = function.traits.clone();
    schema.insert("type".into(), "object".into());
    schema.insert(
        "properties".into(),
        json!({ "@call": { "const": function.name }, "args": arguments(&function) }),
    );
    schema.insert("required".into(), json!(["@call", "args"]));
    function.entry(schema)
}
