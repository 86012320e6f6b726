//! The renderers of the Basic Catalog.

mod button;
mod check_box;
mod choice_picker;
mod date_time;
#[cfg(feature = "extended")]
mod extended;
mod field;
mod icon;
mod layout;
mod media;
pub(crate) mod modal;
mod slider;
mod tabs;
mod text;
mod text_field;

pub(crate) use icon::named_icon;

use crate::Registry;

pub(crate) const STATELESS: [&str; 7] = ["Text", "Icon", "Divider", "Row", "Column", "Card", "Badge"];

pub(crate) fn register(registry: Registry) -> Registry {
    registry
        .component(text::text)
        .component(icon::icon)
        .component(media::image)
        .component(media::video)
        .component(media::audio_player)
        .component(layout::row)
        .component(layout::column)
        .component(layout::list)
        .component(layout::card)
        .component(layout::divider)
        .component(tabs::tabs)
        .component(modal::modal)
        .component(button::button)
        .component(text_field::text_field)
        .component(check_box::check_box)
        .component(choice_picker::choice_picker)
        .component(slider::slider)
        .component(date_time::date_time_input)
}
