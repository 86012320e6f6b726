//! CLDR's data from ICU4X, and time zones from the system's database.

use icu_calendar::Gregorian;
use icu_datetime::{
    input,
    pattern::{DateTimePattern, FixedCalendarDateTimeNames},
};
use icu_decimal::{DecimalFormatter, input::Decimal};
use icu_experimental::dimension::currency::{CurrencyType, formatter::CurrencyFormatter};
use icu_locale::{Locale, LocaleDirectionality};
use icu_plurals::PluralRules;
use jiff::{
    Timestamp,
    civil::DateTime,
    tz::{Offset, TimeZone},
};
use writeable::TryWriteable;

use super::Name;

/// The canonical tag, and whether it is written from right to left.
pub fn language(tag: &str) -> Option<(String, bool)> {
    let locale: Locale = tag.parse().ok()?;
    Some((locale.to_string(), LocaleDirectionality::new_extended().is_right_to_left(&locale.id)))
}

pub fn number(tag: &str, number: &str, currency: Option<&str>) -> Option<String> {
    let (locale, number): (Locale, Decimal) = (tag.parse().ok()?, number.parse().ok()?);
    Some(match currency {
        None => {
            DecimalFormatter::try_new(locale.into(), Default::default()).ok()?.format(&number).to_string()
        }
        Some(code) => {
            let currency = CurrencyType::try_from_str(code).ok()?;
            let formatter =
                CurrencyFormatter::try_new_symbol(locale.into(), currency, Default::default()).ok()?;
            formatter.format_fixed_decimal(&number).to_string()
        }
    })
}

pub fn plural_category(tag: &str, count: f64) -> Option<String> {
    let rules = PluralRules::try_new_cardinal(tag.parse::<Locale>().ok()?.into()).ok()?;
    let count: Decimal = count.to_string().parse().ok()?;
    Some(format!("{:?}", rules.category_for(&count)).to_lowercase())
}

pub fn name(tag: &str, Name { letter, width }: Name, at: DateTime) -> Option<String> {
    let pattern: DateTimePattern = letter.to_string().repeat(width).parse().ok()?;
    let at = input::DateTime {
        date: input::Date::try_new_gregorian(at.year().into(), at.month() as u8, at.day() as u8).ok()?,
        time: input::Time::try_new(at.hour() as u8, 0, 0, 0).ok()?,
    };
    let mut names =
        FixedCalendarDateTimeNames::<Gregorian>::try_new(tag.parse::<Locale>().ok()?.into()).ok()?;
    Some(names.include_for_pattern(&pattern).ok()?.format(&at).try_write_to_string().ok()?.into_owned())
}

#[derive(Clone)]
pub struct Zone(TimeZone);

impl Zone {
    pub fn named(name: &str) -> Option<Self> {
        TimeZone::get(name).ok().map(Self)
    }

    pub fn offset_at(&self, instant: Timestamp) -> Option<Offset> {
        Some(self.0.to_offset(instant))
    }
}
