//! Round axis ticks, and which points of many to keep.

/// A range that starts and ends on a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The first and last tick, in steps from zero.
    first: f64,
    last: f64,
    pub step: f64,
}

impl Scale {
    /// The scale with steps of 1, 2 or 5 times a power of ten that covers the range in about `count` of them.
    pub fn covering((low, high): (f64, f64), count: u8, is_whole: bool) -> Self {
        let size = low.abs().max(high.abs());
        let (low, high) = match high - low {
            _ if size < 1e-290 => (0.0, 1.0),
            span if span <= size * 1e-9 => (low.min(0.0), high.max(0.0)),
            _ => (low, high),
        };
        let rough = (high - low) / f64::from(count);
        let power = 10_f64.powf(rough.log10().floor());
        let factor = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough * (1.0 - 1e-9));
        let step = (factor.unwrap_or(10.0) * power).max(if is_whole { 1.0 } else { 0.0 });
        // The nudge keeps 0.3 / 0.1 from counting as just short of three steps.
        let first = (low / step + 1e-6).floor();
        Self { first, last: (high / step - 1e-6).ceil().max(first + 1.0), step }
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        let counts = (0..=u8::MAX).map(move |index| self.first + f64::from(index));
        counts.take_while(move |count| *count <= self.last).map(move |count| count * self.step + 0.0)
    }

    /// How far along `value` is, in percent.
    pub fn along(self, value: f64) -> f64 {
        (value / self.step - self.first) / (self.last - self.first) * 100.0
    }

    /// How far `value` is from the top, in percent.
    pub fn down(self, value: f64) -> f64 {
        100.0 - self.along(value)
    }

    /// The size of its largest tick.
    pub fn size(self) -> f64 {
        self.first.abs().max(self.last.abs()) * self.step
    }
}

/// The lowest and highest of `values`.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    values
        .into_iter()
        .map(|value| (value, value))
        .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
}

/// The indexes to draw: all `count` if they are few, and otherwise the ends, and each column's
/// highest and lowest in each of `buckets` runs.
pub fn peaks(count: usize, columns: &[&[Option<f64>]], buckets: usize) -> Vec<usize> {
    if count <= 2 * buckets * columns.len().max(1) {
        return (0..count).collect();
    }
    let run = count.div_ceil(buckets);
    let mut kept = vec![0, count - 1];
    for (start, values) in columns.iter().flat_map(|column| (0..).step_by(run).zip(column.chunks(run))) {
        let present = || (start..).zip(values).filter_map(|(index, value)| Some((index, (*value)?)));
        let by_value = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let ends = present().min_by(by_value).into_iter().chain(present().max_by(by_value));
        // A run with no values stays a gap.
        kept.extend(ends.map(|(index, _)| index).chain(present().next().is_none().then_some(start)));
    }
    kept.sort_unstable();
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ticks_are_round() {
        let ticks = |low, high| Scale::covering((low, high), 5, false).ticks().collect::<Vec<_>>();
        assert_eq!(ticks(0.0, 87.0), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        assert_eq!(ticks(-12.0, 30.0), [-20.0, -10.0, 0.0, 10.0, 20.0, 30.0]);
        assert_eq!(ticks(990.0, 1010.0), [990.0, 995.0, 1000.0, 1005.0, 1010.0]);
        assert_eq!(ticks(7.0, 7.0), [0.0, 2.0, 4.0, 6.0, 8.0]);
        assert_eq!(Scale::covering((0.0, 2.0), 5, true).ticks().collect::<Vec<_>>(), [0.0, 1.0, 2.0]);
    }

    proptest! {
        #[test]
        fn any_range_gets_a_few_ticks_around_it(a: f64, b: f64, is_close: bool, is_whole: bool) {
            let [a, b] = [a, if is_close { a.next_up() } else { b }].map(|value| value.clamp(-1e300, 1e300));
            let scale = Scale::covering((a.min(b), a.max(b)), 5, is_whole);
            prop_assert!((2..=8).contains(&scale.ticks().count()));
            prop_assert!([a, b].iter().all(|value| (-0.01..=100.01).contains(&scale.along(*value))));
        }
    }
}
