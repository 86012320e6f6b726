//! Dates by Unicode TR35 pattern, in the user's time zone.

use jiff::{
    Timestamp,
    civil::{DateTime, Time},
    fmt::temporal::Pieces,
    tz::Offset,
};

use super::{Locale, Name, cldr};

/// A time as the user's clock shows it.
#[derive(Clone, Copy)]
struct Moment {
    clock: DateTime,
    offset: Offset,
}

enum Piece {
    Text(char),
    Field { letter: char, width: usize },
}

impl Locale {
    /// ISO 8601 text for an instant, as the date and time on the user's clock, with no offset.
    /// Gives `None` for text that has no offset, and so is no instant.
    pub fn to_local_time(&self, iso: &str) -> Option<String> {
        Pieces::parse(iso.trim()).ok()?.to_numeric_offset()?;
        Some(self.moment(iso)?.clock.to_string())
    }

    /// The instant at which the user's clock shows `local`, written with the offset that `like` has.
    pub fn from_local_time(&self, local: &str, like: &str) -> Option<String> {
        let offset = Pieces::parse(like.trim()).ok()?.to_numeric_offset()?;
        let moment = self.moment(local)?;
        let instant = moment.offset.to_timestamp(moment.clock).ok()?;
        Some(if offset.is_zero() {
            instant.to_string()
        } else {
            instant.display_with_offset(offset).to_string()
        })
    }

    /// Formats ISO 8601 text. An instant moves to the user's zone, and anything else stays as written.
    pub(crate) fn date(&self, iso: &str, pattern: &str) -> Option<String> {
        if pattern == "ISO" {
            let Moment { clock, offset } = Self::default().moment(iso)?;
            return Some(format!("{:.3}", offset.to_timestamp(clock).ok()?));
        }
        let moment = self.moment(iso)?;
        let pieces = parse(pattern);
        let has = |wanted: char| {
            pieces.iter().any(|piece| matches!(piece, Piece::Field { letter, .. } if *letter == wanted))
        };
        let (has_week, has_month) = (has('w'), has('M'));
        let texts = pieces.iter().map(|piece| match *piece {
            Piece::Text(char) => char.into(),
            // Models write `YYYY-MM-DD` for the calendar date, not the week's year and the year's day.
            Piece::Field { letter: 'Y', width } if !has_week => self.field(moment, 'y', width),
            Piece::Field { letter: 'D', width } if has_month => self.field(moment, 'd', width),
            Piece::Field { letter, width } => self.field(moment, letter, width),
        });
        Some(texts.collect())
    }

    fn moment(&self, iso: &str) -> Option<Moment> {
        let pieces = Pieces::parse(iso.trim()).ok()?;
        let written = pieces.date().to_datetime(pieces.time().unwrap_or(Time::midnight()));
        let offset_near =
            |guess: Offset| guess.to_timestamp(written).ok().map(|instant| self.offset_at(instant));
        Some(match pieces.to_numeric_offset() {
            Some(own) => {
                let offset = offset_near(own)?;
                Moment { clock: offset.to_datetime(own.to_timestamp(written).ok()?), offset }
            }
            // The second look settles a time that is close to a change of offset.
            None => Moment { clock: written, offset: offset_near(offset_near(Offset::UTC)?)? },
        })
    }

    fn offset_at(&self, instant: Timestamp) -> Offset {
        self.zone.as_ref().and_then(|zone| zone.offset_at(instant)).unwrap_or(Offset::UTC)
    }

    fn field(&self, moment: Moment, letter: char, width: usize) -> String {
        let Moment { clock, offset } = moment;
        let number = |value: i32| self.digits(&format!("{value:0width$}", width = width.min(9)));
        let year = |year: i16| number(if width == 2 { year % 100 } else { year }.into());
        let name = |letter: char, which: i8| {
            let name = Name { letter, width: if matches!(width, 4 | 5) { width } else { 3 } };
            self.language.names.get((name, which), || cldr::name(self.tag(), name, clock)).unwrap_or_default()
        };
        let (hour, weekday) = (i32::from(clock.hour()), clock.weekday().to_monday_one_offset());
        let quarter = (i32::from(clock.month()) + 2) / 3;
        match (letter, width) {
            ('G', _) => name('G', (clock.year() > 0).into()),
            ('y' | 'u', _) => year(clock.year()),
            ('Y', _) => year(clock.iso_week_date().year()),
            ('Q' | 'q', ..3) => number(quarter),
            ('Q' | 'q', _) => self.digits(&format!("Q{quarter}")),
            ('M' | 'L', ..3) => number(clock.month().into()),
            ('M' | 'L', _) => name(letter, clock.month()),
            ('w', _) => number(clock.iso_week_date().week().into()),
            ('d', _) => number(clock.day().into()),
            ('D', _) => number(clock.day_of_year().into()),
            ('e' | 'c', ..3) => number(weekday.into()),
            ('E' | 'e' | 'c', _) => name('E', weekday),
            ('a' | 'b' | 'B', _) => name('a', (hour >= 12).into()),
            ('h', _) => number((hour + 11) % 12 + 1),
            ('H', _) => number(hour),
            ('K', _) => number(hour % 12),
            ('k', _) => number((hour + 23) % 24 + 1),
            ('m', _) => number(clock.minute().into()),
            ('s', _) => number(clock.second().into()),
            ('S', _) => self.digits(&format!(
                "{:.width$}",
                format!("{:09}", clock.subsec_nanosecond()),
                width = width.min(9)
            )),
            ('z' | 'v' | 'O' | 'Z' | 'X' | 'x', _) => zone(offset, letter, width),
            _ => letter.to_string().repeat(width),
        }
    }
}

/// An offset. A zone's name is written in the form that TR35 falls back on, such as `GMT+1`.
fn zone(offset: Offset, letter: char, width: usize) -> String {
    let sign = if offset.is_negative() { '-' } else { '+' };
    let (hours, minutes) = (offset.seconds().abs() / 3600, offset.seconds().abs() / 60 % 60);
    match (letter, width) {
        ('X', _) | ('Z', 5) if offset.is_zero() => "Z".into(),
        ('X' | 'x', 1) if minutes == 0 => format!("{sign}{hours:02}"),
        ('X' | 'x', 3 | 5) | ('Z', 5) => format!("{sign}{hours:02}:{minutes:02}"),
        ('X' | 'x', _) | ('Z', ..4) => format!("{sign}{hours:02}{minutes:02}"),
        _ if offset.is_zero() => "GMT".into(),
        (_, 4..) => format!("GMT{sign}{hours:02}:{minutes:02}"),
        _ if minutes == 0 => format!("GMT{sign}{hours}"),
        _ => format!("GMT{sign}{hours}:{minutes:02}"),
    }
}

fn parse(pattern: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut is_quoted = false;
    let mut chars = pattern.chars().peekable();
    while let Some(char) = chars.next() {
        match char {
            '\'' if chars.next_if_eq(&'\'').is_some() => pieces.push(Piece::Text('\'')),
            '\'' => is_quoted = !is_quoted,
            letter if letter.is_ascii_alphabetic() && !is_quoted => {
                let width = 1 + std::iter::from_fn(|| chars.next_if_eq(&letter)).count();
                pieces.push(Piece::Field { letter, width });
            }
            text => pieces.push(Piece::Text(text)),
        }
    }
    pieces
}
