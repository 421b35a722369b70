//! The win/loss map over (heap, limit).

use plotters::style::WHITE;

use crate::claim::Basis;
use crate::games::one_heap::check::{HeapColumn, heap_columns};
use crate::games::one_heap::rules::Rule;
use crate::render::plot::{Axis, BLUE, Chart, Mark, POINTER, Panel, SAND, heap_label};
use crate::support::{Result, Watch, grouped};

const PANEL: Panel = Panel::WHOLE;
/// Columns are at least two pixels wide, so that a lone spike shows in print.
const MOST_COLUMNS: u64 = PANEL.width as u64 / 2;
/// Up to this many heaps, lines divide the states.
const RULED: u64 = 60;

/// Draws who wins each state of the heaps 1..=max.
pub(crate) fn map_chart(rule: &Rule, max: u64, watch: &dyn Watch) -> Result<Chart> {
    let columns = heap_columns(rule, 1, &column_ends(max, MOST_COLUMNS), watch)?;
    Ok(Map { max, columns }.chart(rule))
}

/// Returns the last heap of each of at most `most` equal columns of the heaps 1..=max.
pub(super) fn column_ends(max: u64, most: u64) -> Vec<u64> {
    let count = u128::from(max.min(most));
    (1..=count).map(|index| (u128::from(max) * index / count) as u64).collect()
}

/// A column of heaps is drawn as P wherever any of its heaps is.
struct Map {
    max: u64,
    columns: Vec<HeapColumn>,
}

impl Map {
    /// The left edge of a column.
    fn x(&self, column: usize) -> i32 {
        PANEL.left + (column * PANEL.width as usize / self.columns.len()) as i32
    }

    /// The top edge of a limit. It rounds up, so that no lost state is too thin to draw.
    fn y(&self, limit: u64) -> i32 {
        PANEL.bottom() - (u128::from(limit) * PANEL.height as u128).div_ceil(self.max.into()) as i32
    }

    fn chart(&self, rule: &Rule) -> Chart {
        let reduced =
            if self.max > MOST_COLUMNS { " A pixel is P if any of its states is." } else { "" };
        let heaps = Axis::counting("heap n (stones)", self.max);
        let limits = Axis::counting("limit q (most that may be taken)", self.max);
        let mut chart = Chart::with_panels(
            format!("{}: who wins each state", rule.short_title()),
            format!("Heaps 1 to {}, {}.{reduced}", heap_label(self.max), Basis::Search),
            vec![(PANEL, heaps, limits)],
        );
        chart.explain(Mark::Area(BLUE), "P: the mover loses");
        chart.explain(Mark::Area(SAND), "N: the mover wins");
        chart.explain(POINTER, "losing start");
        for (index, column) in self.columns.iter().enumerate() {
            let [left, right] = [self.x(index), self.x(index + 1)];
            let up_to = |limit| [(left, self.y(limit)), (right, PANEL.bottom())];
            chart.areas.push((up_to(column.last_heap), SAND));
            chart.areas.extend((column.lost_up_to > 0).then(|| (up_to(column.lost_up_to), BLUE)));
            let place = ((left + right) / 2, self.y(column.last_heap) - 11);
            chart.pointers.extend(column.losing_starts.last().map(|heap| (place, grouped(heap))));
        }
        chart.pointers.reverse();
        for line in (1..self.max).take_while(|_| self.max <= RULED) {
            let (x, y) = (self.x(line as usize), self.y(line));
            chart.areas.push(([(x, PANEL.top), (x + 1, PANEL.bottom())], WHITE));
            chart.areas.push(([(PANEL.left, y), (PANEL.left + PANEL.width, y + 1)], WHITE));
        }
        chart
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_lost_state_among_a_million_heaps_is_drawn() {
        assert_eq!(Map { max: 1_000_000, columns: Vec::new() }.y(1), PANEL.bottom() - 1);
    }
}
