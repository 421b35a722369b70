//! The P-positions of several heaps.

use super::axis::{Axis, heap_label};
use super::cells::{self, Cells};
use super::chart::Chart;
use super::style::{BLUE, Mark, Panel, VERMILION};
use crate::claim::Basis;
use crate::games::heaps::check::Complements;
use crate::support::grouped;

/// Positions by their two largest heaps, coloured by the third.
pub(crate) struct Positions {
    count: usize,
    max: u32,
    cells: Cells,
}

impl Positions {
    pub fn new(count: usize, max: u32) -> Self {
        Self { count, max, cells: Cells::new(Panel::SHADED, [u64::from(max) + 1; 2], i64::min) }
    }

    /// `heaps` are ascending.
    pub fn add(&mut self, heaps: &[u32]) {
        let [x, y, third] =
            [1, 2, 3].map(|back| heaps.len().checked_sub(back).map_or(0, |place| heaps[place]));
        self.cells.add(x, y, third);
    }

    /// `setting` reads like "Limit 4 now; 3 heaps, one limit for all".
    pub fn chart(self, game: &str, setting: &str) -> Chart {
        let axis = |title: &'static str| Axis::whole(title, 0..=self.max.into(), 8);
        let mut chart = Chart::with_panels(
            format!("{game}: P-positions"),
            format!("{setting}. Heaps up to {}, {}.", heap_label(self.max.into()), Basis::Search),
            vec![(Panel::SHADED, axis("largest heap"), axis("second largest heap"))],
        );
        if self.count < 3 {
            chart.explain(
                Mark::Area(BLUE),
                if self.cells.is_reduced() {
                    "P, if any position in the pixel is"
                } else {
                    "P: the mover loses"
                },
            );
        } else {
            chart.explain(
                Mark::Area(cells::colour(0.0)),
                "P, coloured by the third largest heap (the least, of several)",
            );
        }
        let third = if self.count < 3 { "" } else { "third" };
        chart.shade(self.cells, axis(third));
        chart
    }
}

pub(crate) fn complements(game: &str, found: &Complements) -> Chart {
    let mut cells = Cells::new(Panel::SHADED, [u64::from(found.max) + 1; 2], i64::max);
    let mut values = Vec::new();
    for ([a, b], c) in found.iter().filter_map(|(pair, value)| Some((pair, value?))) {
        cells.add(b, a, c);
        values.push(c);
    }
    // A few values are far above the rest, and would leave the scale no room.
    values.sort_unstable();
    let top = values.get(values.len() * 99 / 100).map_or(1, |&top| top.max(1));
    let reduced = if cells.is_reduced() { " A pixel shows its largest c." } else { "" };
    let axis = |title: &'static str| Axis::whole(title, 0..=found.max.into(), 8);
    let mut chart = Chart::with_panels(
        format!("{game}: the c that makes (a, b, c) P"),
        format!("One limit for all heaps, none at first; {}.{reduced}", Basis::Search),
        vec![(Panel::SHADED, axis("heap b"), axis("heap a ≤ b"))],
    );
    chart.shade(cells, Axis::whole("c", 0..=top.into(), 8));
    chart.dots(0, VERMILION, found.missing().map(|[a, b]| (b.into(), a.into())));
    let (missing, searched) = (grouped(found.missing().count()), heap_label(found.searched.into()));
    chart.explain(Mark::Dot(VERMILION), format!("no c up to {searched} (pairs: {missing})"));
    chart.explain(Mark::Area(cells::colour(1.0)), format!("c of {} or more", grouped(top)));
    chart
}
