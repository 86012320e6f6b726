use dioxus::prelude::*;

use super::field::use_field;
use crate::{Cx, Locale, basic::DateTimeInput, use_uncontrolled};

pub(super) fn date_time_input(props: &DateTimeInput, cx: Cx) -> Element {
    let kind = match (props.enable_date, props.enable_time) {
        (true, false) => Kind::Date,
        (false, true) => Kind::Time,
        _ => Kind::Both,
    };
    let iso = cx.bind(&props.value);
    let current = iso.get();
    let field = use_field(cx, || cx.failure(&props.checks));
    let input = use_uncontrolled(kind.show(&current, &cx.locale()));
    // A half-edited input reports nothing, which must not cost the parts that it does not show.
    let mut last_whole = use_hook(|| CopyValue::new(String::new()));
    let is_empty = current.is_empty();
    if !is_empty {
        last_whole.set(current);
    }

    let (touched, label) = (field.touched, cx.optional(&props.label));
    let bound = |bound: &Option<_>| cx.optional(bound).map(|iso: String| kind.show(&iso, &cx.locale()));
    let control = rsx! {
        input {
            class: "a2ui-input",
            r#type: kind.input_type(),
            "data-empty": is_empty.then_some(""),
            min: bound(&props.min),
            max: bound(&props.max),
            onblur: move |_| touched.touch(),
            oninput: move |event| {
                let stored = kind.store(&event.value(), &last_whole.peek(), &cx.locale());
                touched.touch();
                input.entered(kind.show(&stored, &cx.locale()));
                iso.set(stored);
            },
            ..[field.aria_named(label.as_deref(), if matches!(kind, Kind::Time) { "Time" } else { "Date" }), input.value()].concat(),
        }
    };
    field.around(label, control)
}

#[derive(Clone, Copy)]
enum Kind {
    Date,
    Time,
    Both,
}

/// ISO 8601 text in pieces, any of which may be empty.
struct Parts<'a> {
    date: &'a str,
    time: &'a str,
    offset: &'a str,
}

impl<'a> Parts<'a> {
    fn of(iso: &'a str) -> Self {
        let iso = iso.trim();
        let (date, rest) =
            iso.split_once(['T', 't', ' ']).unwrap_or(if iso.contains(':') { ("", iso) } else { (iso, "") });
        let (time, offset) = rest.split_at(rest.find(['Z', 'z', '+', '-']).unwrap_or(rest.len()));
        Self { date, time, offset }
    }
}

impl Kind {
    fn input_type(self) -> &'static str {
        match self {
            Self::Date => "date",
            Self::Time => "time",
            Self::Both => "datetime-local",
        }
    }

    /// The form that the input takes. An instant is shown on the user's clock, as `formatDate` shows it.
    fn show(self, iso: &str, locale: &Locale) -> String {
        let local = locale.to_local_time(iso);
        let Parts { date, time, .. } = Parts::of(local.as_deref().unwrap_or(iso));
        let minute = time.get(..5);
        match self {
            Self::Date => date.into(),
            Self::Time => minute.unwrap_or_default().into(),
            Self::Both if date.is_empty() => String::new(),
            Self::Both => format!("{date}T{}", minute.unwrap_or("00:00")),
        }
    }

    /// `previous` with the parts that the user `entered` replaced, since a date input and a time
    /// input often share one value.
    fn store(self, entered: &str, previous: &str, locale: &Locale) -> String {
        if entered.is_empty() {
            return String::new();
        }
        let local = locale.to_local_time(previous);
        let (new, old) = (Parts::of(entered), Parts::of(local.as_deref().unwrap_or(previous)));
        let date = if new.date.is_empty() { old.date } else { new.date };
        let time = match self {
            Self::Date => old.time.into(),
            _ if new.time.len() == "00:00".len() => format!("{}:00", new.time),
            _ => new.time.to_owned(),
        };
        let separator = if date.is_empty() || time.is_empty() { "" } else { "T" };
        let stored = format!("{date}{separator}{time}{}", old.offset);
        locale.from_local_time(&stored, previous).unwrap_or(stored)
    }
}
