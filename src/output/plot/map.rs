//! The win/loss map over (heap, limit).

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, heap_label};
use super::style::{
    self, BLUE, Drawn, Heading, LABEL_SIZE, Mark, Page, Panel, SAND, VERMILION, fill,
};
use super::{Figure, ImageType};
use crate::claim::Basis;
use crate::games::one_heap::check::SolvedHeap;
use crate::support::grouped;

const PANEL: Panel = Panel::WHOLE;
/// Columns are at least two pixels wide, so that a lone spike shows in print.
const MOST_COLUMNS: u64 = PANEL.width as u64 / 2;
/// Up to this many heaps, lines divide the states.
const RULED: u64 = 60;
const POINTER: Mark = Mark::Pointer(VERMILION);

/// Neighbouring heaps that are drawn as one. It is P wherever any of them is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Column {
    last_heap: u64,
    /// The highest limit under which one of the heaps is lost.
    lost_up_to: u64,
    last_losing_start: Option<u64>,
}

pub(crate) struct Map {
    game: String,
    max: u64,
    columns: Vec<Column>,
}

impl Map {
    /// `rows` are those of the heaps 1..=max.
    pub fn new(game: String, max: u64, mut rows: impl Iterator<Item = SolvedHeap>) -> Self {
        let count = max.min(MOST_COLUMNS);
        let columns = (1..=count).map(|index| {
            let last_heap = (u128::from(max) * u128::from(index) / u128::from(count)) as u64;
            let mut column = Column { last_heap, ..Column::default() };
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
        Self { game, max, columns: columns.collect() }
    }

    /// The left edge of a column.
    fn x(&self, column: usize) -> i32 {
        PANEL.left + (column * PANEL.width as usize / self.columns.len()) as i32
    }

    /// The top edge of a limit. It rounds up, so that no lost state is too thin to draw.
    fn y(&self, limit: u64) -> i32 {
        PANEL.bottom() - (u128::from(limit) * PANEL.height as u128).div_ceil(self.max.into()) as i32
    }

    /// Points at each losing start, and names them from the largest down until they crowd.
    fn mark_losing_starts<B: DrawingBackend>(&self, page: &Page<B>) -> Drawn<B> {
        let style = style::text(LABEL_SIZE, HPos::Right);
        let mut free_from = 0;
        for (index, column) in self.columns.iter().enumerate().rev() {
            let Some(heap) = column.last_losing_start else { continue };
            let (x, y) = ((self.x(index) + self.x(index + 1)) / 2, self.y(column.last_heap) - 11);
            POINTER.draw(page, (x, y), 8)?;
            let label = grouped(heap);
            let fits = x - 20 - page.estimate_text_size(&label, &style)?.0 as i32 > PANEL.left;
            if fits && y >= free_from {
                page.draw_text(&label, &style, (x - 14, y - 16))?;
                free_from = y + LABEL_SIZE as i32 + 4;
            } else {
                free_from = i32::MAX;
            }
        }
        Ok(())
    }
}

impl Figure for Map {
    fn heading(&self) -> Heading {
        let reduced = match self.max > MOST_COLUMNS {
            true => " A pixel is P if any of its states is.",
            false => "",
        };
        Heading {
            title: format!("{}: who wins each state", self.game),
            note: format!("Heaps 1 to {}, {}.{reduced}", heap_label(self.max), Basis::Search),
            legend: vec![
                (Mark::Area(BLUE), "P: the mover loses".into()),
                (Mark::Area(SAND), "N: the mover wins".into()),
                (POINTER, "losing start".into()),
            ],
        }
    }

    fn draw<B: DrawingBackend>(&self, page: &Page<B>, _: ImageType) -> Drawn<B> {
        for (index, column) in self.columns.iter().enumerate() {
            let (left, foot) = (self.x(index), (self.x(index + 1), PANEL.bottom()));
            fill(page, (left, self.y(column.last_heap)), foot, SAND)?;
            if column.lost_up_to > 0 {
                fill(page, (left, self.y(column.lost_up_to)), foot, BLUE)?;
            }
        }
        if self.max <= RULED {
            for line in 1..self.max {
                let (x, y) = (self.x(line as usize), self.y(line));
                fill(page, (x, PANEL.top), (x + 1, PANEL.bottom()), WHITE)?;
                fill(page, (PANEL.left, y), (PANEL.left + PANEL.width, y + 1), WHITE)?;
            }
        }
        let heaps = Axis::counting("heap n (stones)", self.max);
        PANEL.draw_axes(
            page,
            &heaps,
            &Axis::counting("limit q (most that may be taken)", self.max),
            false,
        )?;
        self.mark_losing_starts(page)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    #[test]
    fn one_lost_state_among_a_million_heaps_is_kept() {
        let rows =
            (1..=1_000_000).map(|heap| SolvedHeap::new(heap, 1 + u64::from(heap == 777_777), 0));
        let map = Map::new(String::new(), 1_000_000, rows);
        let lost: Vec<_> = map.columns.iter().filter(|column| column.lost_up_to > 0).collect();
        assert_eq!(lost.len(), 1);
        assert!((777_777..777_777 + 1563).contains(&lost[0].last_heap));
        assert_eq!(map.y(lost[0].lost_up_to), PANEL.bottom() - 1);
    }
}
