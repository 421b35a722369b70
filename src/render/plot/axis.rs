//! Axes with round ticks whose labels are short enough never to collide.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::support::{grouped, short};

#[derive(Clone)]
pub(crate) struct Axis {
    pub title: Cow<'static, str>,
    range: Range<f64>,
    logarithmic: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Builds an axis of the integers 1..=max, each in the middle of an equal cell.
    pub fn counting(title: &'static str, max: u64) -> Self {
        Self::whole(title, 1..=max, 10)
    }

    /// Builds an axis of any range of integers, with at most `most` ticks above its start.
    pub fn whole(
        title: impl Into<Cow<'static, str>>,
        numbers: RangeInclusive<u64>,
        most: u64,
    ) -> Self {
        let (first, max) = numbers.into_inner();
        let steps = (0..19).flat_map(|exponent| [1, 2, 5].map(|digit| digit * 10u64.pow(exponent)));
        let step = steps
            .into_iter()
            .find(|step| (max - first.saturating_sub(1)) / step <= most)
            .unwrap_or(max);
        let ticks = (first.div_ceil(step)..=max / step).map(|count| count * step);
        let label =
            |tick| if max < 1_000_000 || tick == 0 { grouped(tick) } else { scientific(tick) };
        let ticks = ticks.map(|tick| (tick as f64, label(tick))).collect();
        Self {
            title: title.into(),
            range: first as f64 - 0.5..max as f64 + 0.5,
            logarithmic: false,
            ticks,
        }
    }

    /// Builds a logarithmic axis from 1 to `max`, with a little room at each end.
    pub fn logarithmic(title: &'static str, max: u64) -> Self {
        let decades = max.max(1).ilog10();
        let digits: &[u64] = if decades < 3 { &[1, 2, 5] } else { &[1] };
        let powers =
            (0..=decades).step_by(decades as usize / 8 + 1).map(|exponent| 10u64.pow(exponent));
        let ticks = powers.flat_map(|power| digits.iter().map(move |digit| digit * power));
        let label = |tick| if decades < 5 { grouped(tick) } else { scientific(tick) };
        let ticks = ticks
            .filter(|&tick| tick <= max.max(1))
            .map(|tick| (tick as f64, label(tick)))
            .collect();
        let room = (max.max(2) as f64).powf(0.04);
        Self { title: title.into(), range: 1.0 / room..max as f64 * room, logarithmic: true, ticks }
    }

    /// Builds an axis that spans all `values`, with at most about `steps` steps between ticks.
    pub fn spanning(
        title: &'static str,
        values: impl IntoIterator<Item = f64>,
        steps: u32,
    ) -> Self {
        let ends = values.into_iter().fold(None, |ends, value| {
            Some(ends.map_or((value, value), |(low, high)| (value.min(low), value.max(high))))
        });
        let (low, high) = match ends.unwrap_or((0.0, 1.0)) {
            (low, high) if high - low > high.abs() * 1e-12 => (low, high),
            (only, _) => (only - 1.0, only + 1.0),
        };
        let least_step = (high - low) / f64::from(steps);
        let decade = least_step.log10().floor();
        let multiples = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * 10f64.powf(decade));
        let step =
            multiples.into_iter().find(|&step| step >= least_step * 0.8).unwrap_or(least_step);
        let places = (-(step * 1.01).log10().floor()).max(0.0) as usize;
        let label = |tick: f64| match tick {
            1.0.. if places == 0 && step >= 1e5 => scientific(tick as u64),
            1.0.. if places == 0 => grouped(tick as u64),
            _ => format!("{tick:.places$}"),
        };
        let room = (high - low) * 0.2 / f64::from(steps);
        let range = low - room..high + room;
        let counts = (range.start / step).ceil() as i64..=(range.end / step).floor() as i64;
        let ticks =
            counts.map(|count| count as f64 * step).map(|tick| (tick, label(tick))).collect();
        Self { title: title.into(), range, logarithmic: false, ticks }
    }

    /// Keeps at most `most` ticks, evenly spaced from the last, to suit a narrow panel.
    pub fn thinned(mut self, most: usize) -> Self {
        let (count, stride) = (self.ticks.len(), self.ticks.len().div_ceil(most).max(1));
        self.ticks =
            self.ticks.into_iter().skip(count.saturating_sub(1) % stride).step_by(stride).collect();
        self
    }

    pub fn ticks(&self) -> &[(f64, String)] {
        &self.ticks
    }

    /// Returns an untitled copy, for a panel that shares the axis with the one below it.
    pub fn untitled(&self) -> Self {
        Self { title: "".into(), ..self.clone() }
    }

    /// Returns the pixel of `value`, counted from the start of an axis that is `pixels` long.
    pub fn pixel(&self, value: f64, pixels: i32) -> i32 {
        let scale = |value: f64| if self.logarithmic { value.ln() } else { value };
        let (start, end) = (scale(self.range.start), scale(self.range.end));
        (((scale(value) - start) / (end - start) * f64::from(pixels)) as i32).clamp(0, pixels - 1)
    }
}

/// Formats a heap for a heading: `1,500`, or `10¹⁸` for a large power of ten.
pub(crate) fn heap_label(n: u64) -> String {
    if short(n).contains('^') { scientific(n) } else { grouped(n) }
}

/// Formats a number in scientific notation, so `2500000` becomes `2.5×10⁶`.
fn scientific(n: u64) -> String {
    let exponent = n.ilog10();
    let raised =
        |digit: u8| ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'][usize::from(digit - b'0')];
    let power: String = exponent.to_string().bytes().map(raised).collect();
    match n as f64 / 10u64.pow(exponent) as f64 {
        _ if exponent < 2 => n.to_string(),
        1.0 => format!("10{power}"),
        mantissa => format!("{mantissa}×10{power}"),
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (to - from).signum() * self.pixel(*value, (to - from).abs() + 1)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(tick, _)| tick).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|(tick, _)| tick == value)
            .map(|(_, label)| label.clone())
            .unwrap_or_default()
    }
}
