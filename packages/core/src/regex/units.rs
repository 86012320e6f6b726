//! Sets of UTF-16 code units, which are what a JavaScript pattern with no flags matches.

type Range = (u16, u16);

const DIGITS: &[Range] = &[(0x30, 0x39)];
const WORD: &[Range] = &[(0x30, 0x39), (0x41, 0x5a), (0x5f, 0x5f), (0x61, 0x7a)];
const LINE_ENDS: &[Range] = &[(0x0a, 0x0a), (0x0d, 0x0d), (0x2028, 0x2029)];
const SPACES: &[Range] = &[
    (0x09, 0x0d),
    (0x20, 0x20),
    (0xa0, 0xa0),
    (0x1680, 0x1680),
    (0x2000, 0x200a),
    (0x2028, 0x2029),
    (0x202f, 0x202f),
    (0x205f, 0x205f),
    (0x3000, 0x3000),
    (0xfeff, 0xfeff),
];

/// Ranges in order, none touching another.
#[derive(Default)]
pub(super) struct Units(Vec<Range>);

impl Units {
    pub fn one(unit: u16) -> Self {
        Self(vec![(unit, unit)])
    }

    /// What `.` matches.
    pub fn within_line() -> Self {
        Self(LINE_ENDS.into()).complement()
    }

    /// What `\d` and its like match.
    pub fn named(letter: u8) -> Option<Self> {
        let units = Self(Vec::from(match letter {
            b'd' | b'D' => DIGITS,
            b'w' | b'W' => WORD,
            b's' | b'S' => SPACES,
            _ => return None,
        }));
        Some(if letter.is_ascii_uppercase() { units.complement() } else { units })
    }

    pub fn only(&self) -> Option<u16> {
        match *self.0 {
            [(low, high)] if low == high => Some(low),
            _ => None,
        }
    }

    pub fn add(&mut self, (low, high): Range) {
        let from = self.0.partition_point(|range| range.1 < low.saturating_sub(1));
        let to = self.0.partition_point(|range| range.0 <= high.saturating_add(1));
        let merged =
            self.0.drain(from..to).fold((low, high), |all, range| (all.0.min(range.0), all.1.max(range.1)));
        self.0.insert(from, merged);
    }

    pub fn add_all(&mut self, other: Self) {
        other.0.into_iter().for_each(|range| self.add(range));
    }

    pub fn complement(self) -> Self {
        let starts = [Some(0)].into_iter().chain(self.0.iter().map(|range| range.1.checked_add(1)));
        let ends = self.0.iter().map(|range| range.0.checked_sub(1)).chain([Some(u16::MAX)]);
        Self(starts.zip(ends).filter_map(|(start, end)| start.zip(end)).collect())
    }

    pub fn contains(&self, unit: u16) -> bool {
        self.0.get(self.0.partition_point(|range| range.1 < unit)).is_some_and(|range| range.0 <= unit)
    }
}

pub(super) fn is_word(unit: u16) -> bool {
    WORD.iter().any(|&(low, high)| (low..=high).contains(&unit))
}
