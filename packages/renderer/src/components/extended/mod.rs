//! The renderers that the Extended Catalog adds.

mod accordion;
mod autocomplete;
mod chart;
mod content;
mod dialog;
mod layout;
mod lists;
mod rating;
mod select;
mod table;

use dioxus::prelude::*;

use super::check_box::tick_box;
use crate::{Catalog, Cx, Registry, extended::Switch};

impl Registry {
    /// The Basic Catalog with charts, tables, more controls, and functions that edit data. It has
    /// [its own id](crate::extended::CATALOG_ID), and answers to the Basic ones too.
    ///
    /// ```
    /// let registry = dioxus_a2ui::Registry::extended().only(&["Column", "Text", "BarChart", "Table"]);
    /// ```
    pub fn extended() -> Self {
        super::register(Self::of(Catalog::extended()))
            .component(chart::line_chart)
            .component(chart::bar_chart)
            .component(chart::pie_chart)
            .component(chart::scatter_chart)
            .component(chart::spark_line_chart)
            .component(chart::gauge)
            .component(table::table)
            .component(content::alert)
            .component(content::chip)
            .component(content::badge)
            .component(content::progress)
            .component(content::stepper)
            .component(switch)
            .component(rating::rating)
            .component(autocomplete::autocomplete)
            .component(select::select)
            .component(select::choices)
            .component(accordion::accordion)
            .component(layout::grid)
            .component(layout::show)
            .component(layout::form)
            .component(dialog::dialog)
            .built_in()
    }
}

fn switch(props: &Switch, cx: Cx) -> Element {
    tick_box(&props.label, &props.value, &props.checks, Some("switch"), cx)
}
