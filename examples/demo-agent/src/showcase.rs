//! The scripted agent's cards from the Extended Catalog. The figures are made up.

use dioxus_a2ui_core::extended::CATALOG_ID;
use serde_json::json;

use crate::cards::surface_of;

pub fn dashboard() -> String {
    let months = [
        ("Jul", 41, 12),
        ("Aug", 46, 15),
        ("Sep", 39, 17),
        ("Oct", 44, 21),
        ("Nov", 48, 26),
        ("Dec", 61, 29),
    ];
    let sales = months.map(|(month, dining, delivery)| json!({ "month": month, "Dining": dining * 1000, "Delivery": delivery * 1000 }));
    let dishes = [("Green curry", 1240, 19840), ("Tomato soup", 980, 7350), ("Lemon tart", 860, 7095)];
    let dishes =
        dishes.map(|(dish, orders, sales)| json!({ "dish": dish, "orders": orders, "sales": sales }));
    let columns = json!([
        { "key": "dish", "label": "Dish" },
        { "key": "orders", "label": "Orders", "type": "number" },
        { "key": "sales", "label": "Sales", "type": "currency", "currency": "USD", "decimals": 0 },
    ]);
    let components = json!([
        { "id": "root", "component": "Card", "child": "body" },
        { "id": "body", "component": "Column", "children": ["trend", "seats", "best"] },
        { "id": "trend", "component": "BarChart", "title": "Sales by month", "data": { "path": "/sales" }, "xKey": "month",
          "stacked": true, "format": "currency", "currency": "USD" },
        { "id": "seats", "component": "Progress", "label": "Seats filled in December", "value": 86 },
        { "id": "best", "component": "Table", "title": "Best sellers", "rows": { "path": "/dishes" }, "columns": columns },
    ]);
    surface_of(CATALOG_ID, "dashboard", json!({ "sales": sales, "dishes": dishes }), components)
}

pub fn plans() -> String {
    let data = json!({ "plans": [
        { "name": "Taster", "price": 19, "perks": "- 2 dinners a month\n- Collect yourself" },
        { "name": "Regular", "price": 49, "perks": "- 6 dinners a month\n- Free delivery", "popular": true },
        { "name": "Household", "price": 89, "perks": "- 12 dinners a month\n- Free delivery" },
    ]});
    let price = json!({ "call": "formatString", "args": { "value": "${formatCurrency(value: ${price}, currency: 'USD', decimals: 0)}" } });
    let choose = json!({ "event": { "name": "order", "context": { "name": { "path": "name" }, "price": { "path": "price" } } } });
    let components = json!([
        { "id": "root", "component": "Grid", "columns": 3, "children": { "componentId": "plan", "path": "/plans" } },
        { "id": "plan", "component": "Card", "child": "body" },
        { "id": "body", "component": "Column", "children": ["heading", "price", "perks", "choose"] },
        { "id": "heading", "component": "Row", "children": ["name", "ifPopular"], "justify": "spaceBetween", "align": "center" },
        { "id": "name", "component": "Text", "text": { "path": "name" }, "variant": "h4" },
        { "id": "ifPopular", "component": "Show", "condition": { "path": "popular" }, "child": "popular" },
        { "id": "popular", "component": "Badge", "text": "Popular", "variant": "success" },
        { "id": "price", "component": "Text", "text": price, "variant": "h2" },
        { "id": "perks", "component": "Text", "text": { "path": "perks" }, "variant": "caption" },
        { "id": "label", "component": "Text", "text": "Choose" },
        { "id": "choose", "component": "Button", "child": "label", "action": choose },
    ]);
    surface_of(CATALOG_ID, "plans", data, components)
}

pub fn choices(options: &[&str]) -> String {
    let components = json!([{ "id": "root", "component": "Choices", "options": options }]);
    surface_of(CATALOG_ID, "choices", json!({}), components)
}
