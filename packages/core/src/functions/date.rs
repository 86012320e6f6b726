//! Dates in US English, by Unicode TR35 pattern.

use jiff::{
    civil::{DateTime, Time},
    fmt::temporal::Pieces,
    tz::Offset,
};

/// Formats ISO 8601 text at the offset it was written with.
pub(super) fn format(iso: &str, pattern: &str) -> Option<String> {
    let pieces = Pieces::parse(iso.trim()).ok()?;
    let moment = pieces.date().to_datetime(pieces.time().unwrap_or(Time::midnight()));
    if pattern == "ISO" {
        let instant = pieces.to_numeric_offset().unwrap_or(Offset::UTC).to_timestamp(moment).ok()?;
        return Some(format!("{instant:.3}"));
    }

    let mut text = String::new();
    let mut quoted = false;
    let mut chars = pattern.chars().peekable();
    while let Some(char) = chars.next() {
        match char {
            '\'' if chars.next_if_eq(&'\'').is_some() => text.push('\''),
            '\'' => quoted = !quoted,
            _ if quoted => text.push(char),
            letter => {
                let width = 1 + std::iter::from_fn(|| chars.next_if_eq(&letter)).count();
                text += &field(moment, letter, width).unwrap_or_else(|| letter.to_string().repeat(width));
            }
        }
    }
    Some(text)
}

fn field(moment: DateTime, letter: char, width: usize) -> Option<String> {
    let number = |value: i16| format!("{value:0width$}", width = width.min(9));
    let name = |specifier: &str| moment.strftime(specifier).to_string();
    Some(match (letter, width) {
        ('y' | 'Y', 2) => number(moment.year() % 100),
        ('y' | 'Y', _) => number(moment.year()),
        ('M', 3) => name("%b"),
        ('M', 4..) => name("%B"),
        ('M', _) => number(moment.month().into()),
        ('d', _) => number(moment.day().into()),
        ('E', ..4) => name("%a"),
        ('E', _) => name("%A"),
        ('h', _) => number(((moment.hour() + 11) % 12 + 1).into()),
        ('H', _) => number(moment.hour().into()),
        ('m', _) => number(moment.minute().into()),
        ('s', _) => number(moment.second().into()),
        ('a', _) => name("%p"),
        _ => return None,
    })
}
