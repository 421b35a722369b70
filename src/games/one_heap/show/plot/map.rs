//! The win/loss map over (heap, limit).

use plotters::style::WHITE;

use crate::claim::Basis;
use crate::games::one_heap::check::{SolvedHeap, SolvedHeaps};
use crate::games::one_heap::rules::{Game, Rule};
use crate::render::plot::{Axis, BLUE, Chart, Mark, POINTER, Panel, SAND, heap_label};
use crate::support::{Result, Watch, grouped};

const PANEL: Panel = Panel::WHOLE;
/// Columns are at least two pixels wide, so that a lone spike shows in print.
const MOST_COLUMNS: u64 = PANEL.width as u64 / 2;
/// Up to this many heaps, lines divide the states.
const RULED: u64 = 60;

/// Neighbouring heaps that are drawn as one. It is P wherever any of them is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct MapColumn {
    last_heap: u64,
    /// The highest limit under which one of the heaps is lost.
    lost_up_to: u64,
    last_losing_start: Option<u64>,
}

/// Draws who wins each state of the heaps 1..=max.
pub(crate) fn map_chart(rule: &Rule, max: u64, watch: &dyn Watch) -> Result<Chart> {
    let game = Game::new(rule, max, watch)?;
    let rows = SolvedHeaps::search(&game, watch)?;
    let map = Map::new(max, rows.take_while(|row| watch.round(row.heap, max as f64).is_ok()));
    watch.check().map(|()| map.chart(rule))
}

struct Map {
    max: u64,
    columns: Vec<MapColumn>,
}

impl Map {
    /// `rows` are those of the heaps 1..=max.
    pub fn new(max: u64, mut rows: impl Iterator<Item = SolvedHeap>) -> Self {
        let count = max.min(MOST_COLUMNS);
        let columns = (1..=count).map(|index| {
            let last_heap = (u128::from(max) * u128::from(index) / u128::from(count)) as u64;
            let mut column = MapColumn { last_heap, ..MapColumn::default() };
            for row in rows.by_ref() {
                column.lost_up_to = column.lost_up_to.max(row.lost_up_to());
                if row.losing_start {
                    column.last_losing_start = Some(row.heap);
                }
                if row.heap == last_heap {
                    break;
                }
            }
            column
        });
        Self { max, columns: columns.collect() }
    }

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
            chart.pointers.extend(column.last_losing_start.map(|heap| (place, grouped(heap))));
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
pub(crate) mod tests {
    use super::*;

    #[test]
    fn one_lost_state_among_a_million_heaps_is_kept() {
        let rows =
            (1..=1_000_000).map(|heap| SolvedHeap::new(heap, 1 + u64::from(heap == 777_777), 0));
        let map = Map::new(1_000_000, rows);
        let lost: Vec<_> = map.columns.iter().filter(|column| column.lost_up_to > 0).collect();
        assert_eq!(lost.len(), 1);
        assert!((777_777..777_777 + 1563).contains(&lost[0].last_heap));
        assert_eq!(map.y(lost[0].lost_up_to), PANEL.bottom() - 1);
    }
}
