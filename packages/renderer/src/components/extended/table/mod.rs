mod column;

use std::rc::Rc;

use dioxus::prelude::*;
use dioxus_a2ui_core::Segment;
use icondata_lu as lucide;
use serde_json::Value;

use super::{
    content::name_or,
    lists::{afford, at_most, with_items},
};
use crate::{
    Cx,
    activation::{Row, activate},
    components::icon::outline,
    extended::Table,
    store::Same,
};
use column::Column;

const MOST_COLUMNS: usize = 50;
const MOST_ACTIONS: usize = 8;
const LARGEST_PAGE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
struct Sort {
    column: usize,
    is_descending: bool,
}

/// All that does not depend on the page.
struct Sheet {
    props: Table,
    columns: Vec<Column>,
    count: usize,
    page_size: usize,
    /// The rows' indexes, if they are sorted.
    order: Option<Vec<usize>>,
}

pub(super) fn table(props: &Table, cx: Cx) -> Element {
    let sort = use_signal(|| None::<Sort>);
    let asked = usize::try_from(props.page_size.unwrap_or(10)).unwrap_or(usize::MAX);
    let page_size = if asked == 0 { LARGEST_PAGE } else { asked.min(LARGEST_PAGE) };
    let actions = at_most(cx, props.row_actions.len(), MOST_ACTIONS, "row actions");
    let mut given = cx.optional(&props.columns).unwrap_or_default();
    given.truncate(at_most(cx, given.len(), MOST_COLUMNS, "columns"));

    let sheet = with_items(cx, &props.rows, |rows| {
        let columns = Column::all(given, rows, MOST_COLUMNS);
        let sort = sort().and_then(|sort| Some((columns.get(sort.column)?, sort.is_descending)));
        let cells = (1 + page_size.min(rows.len())) * (columns.len() + actions);
        afford(cx, if sort.is_some() { rows.len() } else { 0 }, cells)?;
        let order = sort.map(|(column, is_descending)| column.order(rows, is_descending));
        Some(Sheet { props: props.clone(), columns, count: rows.len(), page_size, order })
    });
    match sheet {
        Some(sheet) => {
            let title = cx.optional(&props.title).unwrap_or_default();
            let name = name_or(cx, if title.is_empty() { cx.word("Table") } else { title.clone() });
            rsx! { Pages { cx, sheet: Same(Rc::new(sheet)), sort, title, name } }
        }
        None => VNode::empty(),
    }
}

/// A component of its own, so that turning a page does not sort again.
#[component]
fn Pages(
    cx: Cx,
    sheet: Same<Sheet>,
    sort: Signal<Option<Sort>>,
    title: String,
    name: Vec<Attribute>,
) -> Element {
    let mut chosen = use_signal(|| 0_usize);
    let last = sheet.count.saturating_sub(1) / sheet.page_size;
    let page = chosen().min(last);
    let shown = page * sheet.page_size..sheet.count.min((page + 1) * sheet.page_size);
    let has_actions = !sheet.props.row_actions.is_empty();
    let locale = cx.locale();

    let body = with_items(cx, &sheet.props.rows, |rows| {
        let indexes = shown
            .clone()
            .filter_map(|at| sheet.order.as_ref().map_or(Some(at), |order| order.get(at).copied()));
        let rows = indexes.filter_map(|index| Some((index, rows.get(index).filter(|row| !row.is_null())?)));
        let rows = rows.map(|(index, row)| {
            rsx! {
                tr { key: "{index}",
                    for column in &sheet.columns {
                        td { "data-numeric": column.is_numeric.then_some(""), {column.cell(row, &locale, cx)} }
                    }
                    if has_actions {
                        td { class: "a2ui-row-actions", {actions(&sheet.props, index, row, cx)} }
                    }
                }
            }
        });
        rows.collect::<Vec<_>>()
    });
    let headings = sheet.columns.iter().enumerate().map(|(index, column)| {
        let is_descending = sort().filter(|sort| sort.column == index).map(|sort| sort.is_descending);
        let (state, icon, next) = match is_descending {
            None => (None, lucide::LuChevronsUpDown, Some(false)),
            Some(false) => (Some("ascending"), lucide::LuChevronUp, Some(true)),
            Some(true) => (Some("descending"), lucide::LuChevronDown, None),
        };
        let onclick = move |_| {
            sort.set(next.map(|is_descending| Sort { column: index, is_descending }));
            chosen.set(0);
        };
        rsx! {
            th { scope: "col", "aria-sort": state, "data-numeric": column.is_numeric.then_some(""),
                button { r#type: "button", onclick,
                    if column.heading.is_empty() {
                        span { class: "a2ui-unseen", {cx.word("Value")} }
                    }
                    "{column.heading}"
                    span { class: "a2ui-icon", {outline(icon)} }
                }
            }
        }
    });
    // At either end a button stays focusable, so that the keyboard does not lose its place.
    let turn = |word: &str, icon, to: usize| {
        rsx! {
            button {
                r#type: "button",
                class: "a2ui-button",
                "aria-label": cx.word(word),
                "aria-disabled": (to == page).then_some("true"),
                onclick: move |_| chosen.set(to),
                span { class: "a2ui-icon a2ui-directional", {outline(icon)} }
            }
        }
    };
    let range = [("{first}", shown.start + 1), ("{last}", shown.end), ("{count}", sheet.count)]
        .into_iter()
        .fold(cx.word("{first}–{last} of {count}"), |text, (slot, number)| {
            text.replace(slot, &locale.format_number(number as f64))
        });

    rsx! {
        div { class: "a2ui-table",
            if !title.is_empty() {
                div { class: "a2ui-title", "{title}" }
            }
            // What scrolls must be reachable by keyboard.
            div { class: "a2ui-sheet", role: "group", tabindex: "0", ..name.clone(),
                if !sheet.columns.is_empty() {
                    table { ..name.clone(),
                        thead {
                            tr {
                                {headings}
                                if has_actions {
                                    th { scope: "col", span { class: "a2ui-unseen", {cx.word("Actions")} } }
                                }
                            }
                        }
                        tbody { {body.into_iter()} }
                    }
                }
                if sheet.count == 0 {
                    div { class: "a2ui-empty", {cx.word("No data")} }
                }
            }
            if last > 0 {
                div { class: "a2ui-pager",
                    span { class: "a2ui-caption", role: "status", {range} }
                    {turn("Previous page", lucide::LuChevronLeft, page.saturating_sub(1))}
                    {turn("Next page", lucide::LuChevronRight, last.min(page + 1))}
                }
            }
        }
    }
}

fn actions(props: &Table, index: usize, row: &Value, cx: Cx) -> Element {
    let Some(instance) = cx.instance() else { return VNode::empty() };
    let pointer = props.rows.path().and_then(|path| {
        instance.resolve(|scope| {
            let list = scope.locate(path);
            let key = scope
                .json(&props.rows)
                .as_object()
                .and_then(|rows| Some(Segment::of_key(rows.keys().nth(index)?)));
            list.join(&[key.unwrap_or(Segment::Index(index))])
        })
    });
    if cx.spend_on(row).is_none() {
        return VNode::empty();
    }
    let shared = Rc::new(Row { pointer, value: row.clone() });
    let buttons = props.row_actions.iter().take(MOST_ACTIONS).map(|given| {
        let label = instance.resolve(|scope| scope.without_secrets().for_row(Some(row)).get(&given.label));
        let (action, row) = (given.action.clone(), shared.clone());
        rsx! {
            button {
                r#type: "button",
                class: "a2ui-button",
                "data-variant": "borderless",
                disabled: cx.refuses(&action),
                onclick: move |_| _ = activate(&action, cx, Some(Row::clone(&row))), {label}
            }
        }
    });
    rsx! { {buttons} }
}
