//! CLDR's data and time zones from the browser's `Intl`, which costs no download.

use std::cell::RefCell;

use foldhash::HashMap;
use jiff::{Timestamp, civil::DateTime, tz::Offset};
use js_sys::{
    Array, JSON, Reflect,
    wasm_bindgen::{JsCast, JsValue},
};
use serde_json::{Value, json};

use super::Name;

/// The scripts of living languages that run from right to left. Firefox has no `getTextInfo`.
const RIGHT_TO_LEFT: [&str; 8] = ["Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa"];

/// The canonical tag, and whether it is written from right to left.
pub fn language(tag: &str) -> Option<(String, bool)> {
    let locale = intl("Locale", tag, &json!({}))?;
    let script = text(&call(&locale, "maximize", JsValue::UNDEFINED)?, "script").unwrap_or_default();
    Some((call(&locale, "toString", JsValue::UNDEFINED)?.as_string()?, RIGHT_TO_LEFT.contains(&&*script)))
}

pub fn number(tag: &str, number: &str, currency: Option<&str>) -> Option<String> {
    let options = currency.map_or(json!({}), |code| json!({ "style": "currency", "currency": code }));
    call(&intl("NumberFormat", tag, &options)?, "format", number.into())?.as_string()
}

pub fn plural_category(tag: &str, count: f64) -> Option<String> {
    call(&intl("PluralRules", tag, &json!({ "maximumFractionDigits": 20 }))?, "select", count.into())?
        .as_string()
}

pub fn name(tag: &str, Name { letter, width }: Name, at: DateTime) -> Option<String> {
    let length = ["short", "long", "narrow"].get(width.checked_sub(3)?)?;
    let (wanted, mut options) = match letter {
        'G' => ("era", json!({ "era": length })),
        // Beside a day, a month takes the form that it has in a date.
        'M' => ("month", json!({ "month": length, "day": "numeric" })),
        'L' => ("month", json!({ "month": length })),
        'E' => ("weekday", json!({ "weekday": length, "month": "long", "day": "numeric" })),
        _ => ("dayPeriod", json!({ "hour": "numeric", "hour12": true })),
    };
    options
        .as_object_mut()?
        .extend([("timeZone".into(), "UTC".into()), ("calendar".into(), "gregory".into())]);
    let (format, instant) = (intl("DateTimeFormat", tag, &options)?, Offset::UTC.to_timestamp(at).ok()?);
    if letter == 'L' {
        return call(&format, "format", milliseconds(instant))?.as_string();
    }
    // Where a month is a number and a sign, as in 1月, the sign is not in its part.
    let part = part(&format, instant, wanted)?;
    if part.chars().all(char::is_numeric) { name(tag, Name { letter: 'L', width }, at) } else { Some(part) }
}

#[derive(Clone)]
pub struct Zone(String);

impl Zone {
    pub fn named(name: &str) -> Option<Self> {
        let zone = Self(name.into());
        zone.format().map(|_| zone)
    }

    pub fn offset_at(&self, instant: Timestamp) -> Option<Offset> {
        // `GMT`, or as in `GMT-03:30`.
        let written = part(&self.format()?, instant, "timeZoneName")?;
        let parts = written.trim_start_matches(|char: char| !char.is_ascii_digit()).split(':');
        let seconds: i32 = parts
            .zip([3600, 60, 1])
            .filter_map(|(count, unit)| Some(count.parse::<i32>().ok()? * unit))
            .sum();
        Offset::from_seconds(if written.contains('+') { seconds } else { -seconds }).ok()
    }

    fn format(&self) -> Option<JsValue> {
        intl("DateTimeFormat", "en-US", &json!({ "timeZone": self.0, "timeZoneName": "longOffset" }))
    }
}

/// `new Intl[class](tag, options)`, kept for next time. Going through `Reflect` catches what it throws.
fn intl(class: &str, tag: &str, options: &Value) -> Option<JsValue> {
    thread_local!(static MADE: RefCell<HashMap<String, Option<JsValue>>> = RefCell::default());

    let options = options.to_string();
    let construct = || {
        let class =
            Reflect::get(&Reflect::get(&js_sys::global(), &"Intl".into()).ok()?, &class.into()).ok()?;
        Reflect::construct(
            class.dyn_ref::<js_sys::Function>()?,
            &Array::of2(&tag.into(), &JSON::parse(&options).ok()?),
        )
        .ok()
    };
    MADE.with_borrow_mut(|made| {
        made.entry(format!("{class} {tag} {options}")).or_insert_with(construct).clone()
    })
}

fn call(object: &JsValue, method: &str, argument: JsValue) -> Option<JsValue> {
    Reflect::get(object, &method.into()).ok()?.dyn_ref::<js_sys::Function>()?.call1(object, &argument).ok()
}

fn text(object: &JsValue, key: &str) -> Option<String> {
    Reflect::get(object, &key.into()).ok()?.as_string()
}

fn part(format: &JsValue, instant: Timestamp, wanted: &str) -> Option<String> {
    let parts: Array = call(format, "formatToParts", milliseconds(instant))?.dyn_into().ok()?;
    text(&parts.iter().find(|part| text(part, "type").as_deref() == Some(wanted))?, "value")
}

fn milliseconds(instant: Timestamp) -> JsValue {
    (instant.as_millisecond() as f64).into()
}
