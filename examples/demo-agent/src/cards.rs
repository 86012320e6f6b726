//! The A2UI that the scripted agent writes.

use dioxus_a2ui_core::extended::CATALOG_ID;
use serde_json::{Value, json};

pub fn booking_form() -> String {
    let data = json!({ "name": "", "guests": 2, "seating": ["Indoors"], "when": "", "notes": "" });
    let has_name = json!([{
        "condition": { "call": "required", "args": { "value": { "path": "/name" } } },
        "message": "Enter a name for the booking",
    }]);
    let seats = ["Indoors", "Terrace", "Counter"].map(|seat| json!({ "label": seat, "value": seat }));
    let components = json!([
        { "id": "root", "component": "Card", "child": "form" },
        { "id": "form", "component": "Column", "children": ["title", "name", "when", "guests", "seating", "notes", "book"] },
        { "id": "title", "component": "Text", "text": "Book a table", "variant": "h3" },
        { "id": "name", "component": "TextField", "label": "Name", "value": { "path": "/name" }, "checks": has_name },
        { "id": "when", "component": "DateTimeInput", "label": "When", "value": { "path": "/when" }, "enableDate": true, "enableTime": true },
        { "id": "guests", "component": "Slider", "label": "Guests", "value": { "path": "/guests" }, "min": 1, "max": 10 },
        { "id": "seating", "component": "ChoicePicker", "label": "Seating", "value": { "path": "/seating" }, "options": seats, "displayStyle": "chips" },
        { "id": "notes", "component": "TextField", "label": "Notes", "value": { "path": "/notes" }, "variant": "longText" },
        { "id": "bookLabel", "component": "Text", "text": "Book" },
        { "id": "book", "component": "Button", "child": "bookLabel", "variant": "primary", "checks": has_name,
          "action": { "event": { "name": "book", "context": { "booking": { "path": "/" } } } } },
    ]);
    surface("booking", data, components)
}

pub fn confirmation(context: &Value) -> String {
    let booking = &context["booking"];
    let when = match booking["when"].as_str() {
        None | Some("") => json!("The next free table"),
        Some(when) => {
            json!({ "call": "formatDate", "args": { "value": when, "format": "EEEE, MMMM d 'at' h:mm a" } })
        }
    };
    let party = "${/guests} ${pluralize(value: ${/guests}, one: 'guest', other: 'guests')} · ${/seating/0}";
    let components = json!([
        { "id": "root", "component": "Card", "child": "body" },
        { "id": "body", "component": "Column", "children": ["heading", "when", "party", "notes"] },
        { "id": "heading", "component": "Row", "children": ["tick", "title"], "align": "center" },
        { "id": "tick", "component": "Icon", "name": "check" },
        { "id": "title", "component": "Text", "text": format("Table for ${/name}"), "variant": "h3" },
        { "id": "when", "component": "Text", "text": when },
        { "id": "party", "component": "Text", "text": format(party) },
        { "id": "notes", "component": "Text", "text": { "path": "/notes" }, "variant": "caption" },
    ]);
    surface("confirmation", booking.clone(), components)
}

pub fn menu() -> String {
    let data = json!({ "dishes": [
        { "id": 1, "name": "Tomato soup", "detail": "With basil and rye bread", "price": 7.5, "heat": 1 },
        { "id": 2, "name": "Green curry", "detail": "With jasmine rice", "price": 16, "heat": 3 },
        { "id": 3, "name": "Lemon tart", "detail": "With crème fraîche", "price": 8.25 },
    ]});
    let components = json!([
        { "id": "root", "component": "Card", "child": "dishes" },
        { "id": "dishes", "component": "List", "children": { "componentId": "dish", "path": "/dishes" } },
        { "id": "dish", "component": "Row", "children": ["about", "heat", "price", "order"], "align": "center" },
        { "id": "about", "component": "Column", "children": ["name", "detail"], "weight": 1 },
        { "id": "name", "component": "Text", "text": { "path": "name" }, "variant": "h5" },
        { "id": "detail", "component": "Text", "text": { "path": "detail" }, "variant": "caption" },
        { "id": "price", "component": "Text", "text": dollars("price") },
        { "id": "heat", "component": "SpiceLevel", "level": { "path": "heat" } },
        { "id": "orderLabel", "component": "Text", "text": "Order" },
        { "id": "order", "component": "Button", "child": "orderLabel", "accessibility": { "label": format("Order ${name}") },
          "action": { "event": { "name": "order", "context": { "name": { "path": "name" }, "price": { "path": "price" } } } } },
    ]);
    surface_of(CATALOG_ID, "menu", data, components)
}

/// In A2UI v0.8, which the same chat takes beside v0.9.
pub fn receipt(context: &Value) -> String {
    let text = |text: String, hint: &str| json!({ "Text": { "text": { "literalString": text }, "usageHint": hint } });
    let name = context["name"].as_str().unwrap_or("Your dish").into();
    let price = format!("${:.2}", context["price"].as_f64().unwrap_or_default());
    let components = json!([
        { "id": "card", "component": { "Card": { "child": "line" } } },
        { "id": "line", "component": { "Row": { "children": { "explicitList": ["cart", "name", "price"] }, "alignment": "center" } } },
        { "id": "cart", "component": { "Icon": { "name": { "literalString": "shoppingCart" } } } },
        { "id": "name", "weight": 1, "component": text(name, "body") },
        { "id": "price", "component": text(price, "h4") },
    ]);
    let update = json!({ "surfaceUpdate": { "surfaceId": "receipt", "components": components } });
    format!("{}\n{update}\n", json!({ "beginRendering": { "surfaceId": "receipt", "root": "card" } }))
}

fn surface(id: &str, data: Value, components: Value) -> String {
    surface_of("https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json", id, data, components)
}

pub fn surface_of(catalog: &str, id: &str, data: Value, components: Value) -> String {
    let messages = [
        json!({ "version": "v0.9", "createSurface": { "surfaceId": id, "catalogId": catalog } }),
        json!({ "version": "v0.9", "updateDataModel": { "surfaceId": id, "value": data } }),
        json!({ "version": "v0.9", "updateComponents": { "surfaceId": id, "components": components } }),
    ];
    messages.map(|message| format!("{message}\n")).concat()
}

fn format(template: &str) -> Value {
    json!({ "call": "formatString", "args": { "value": template } })
}

fn dollars(path: &str) -> Value {
    json!({ "call": "formatCurrency", "args": { "value": { "path": path }, "currency": "USD" } })
}
