//! Formatting through ICU4X. The browser tests hold `Intl` to the same table.

use conformance::{json_file, render};
use dioxus_a2ui::{Locale, Registry};
use serde_json::{Value, json};

fn resolve(locale: &Locale, call: &Value) -> String {
    let components = json!([{ "id": "root", "component": "TextField", "label": call }]);
    let input = json!([{ "createSurface": { "surfaceId": "s" } }, { "updateComponents": { "surfaceId": "s", "components": components } }]);
    render(Registry::basic().locale(locale.clone()), &input.to_string(), usize::MAX).text()
}

#[test]
fn numbers_money_dates_and_plurals_follow_the_locale() {
    let table = json_file("locales.json");
    for expected in table["expected"].as_array().unwrap() {
        let locale = Locale::new(expected["locale"].as_str().unwrap())
            .unwrap()
            .in_time_zone(expected["zone"].as_str().unwrap())
            .unwrap();
        for (name, call) in
            table["calls"].as_object().unwrap().iter().filter(|(name, _)| expected.get(name).is_some())
        {
            assert_eq!(resolve(&locale, call), expected[name], "{name} in {locale:?}");
        }
        assert_eq!(locale.is_right_to_left(), locale.tag() == "ar-EG");
    }
}

#[test]
fn patterns_follow_tr35_and_only_an_instant_changes_zone() {
    let locale = Locale::default().in_time_zone("America/St_Johns").unwrap();
    for (value, format, expected) in [
        (
            "2027-01-02T03:04:05.678Z",
            "G yy M/d K k:mm:ss.SS z Z X",
            "AD 27 1/1 11 23:34:05.67 GMT-3:30 -0330 -0330",
        ),
        ("2027-07-02T03:04:05+02:00", "MMMMM EEEEE HH:mm OOOO", "J T 22:34 GMT-02:30"),
        ("2027-01-02", "EEE d 'week' w 'of' YYYY, 'day' D, QQQ", "Sat 2 week 53 of 2026, day 2, Q1"),
        ("2027-01-02T00:15", "YYYY-MM-DD hh 'o''clock' ''", "2027-01-02 12 o'clock '"),
    ] {
        assert_eq!(
            resolve(&locale, &json!({ "call": "formatDate", "args": { "value": value, "format": format } })),
            expected
        );
    }
}

#[test]
fn a_bad_tag_or_zone_is_named() {
    assert!(Locale::new("not a tag").unwrap_err().contains("`not a tag`"));
    assert!(Locale::default().in_time_zone("Mars/Olympus").unwrap_err().contains("`Mars/Olympus`"));
}
