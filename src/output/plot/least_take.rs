//! The least winning take against the heap.

use plotters::prelude::*;

use super::axis::{Axis, heap_label};
use super::scatter::Scatter;
use super::style::{BLUE, Drawn, Heading, Mark, Page, Panel, VERMILION};
use super::{Figure, ImageType};
use crate::claim::Basis;
use crate::games::one_heap::check::SolvedHeap;
use crate::games::one_heap::rules::NO_TAKE;

/// Takes below this recur so often that it pays to skip those that would add no pixel.
const COMMON: usize = 1 << 16;

pub(crate) struct LeastTake {
    game: String,
    max: u64,
    others: Scatter,
    losing_starts: Scatter,
}

impl LeastTake {
    /// `rows` are those of the heaps 1..=max.
    pub fn new(game: String, max: u64, rows: impl Iterator<Item = SolvedHeap>) -> Self {
        let x = Axis::counting("heap n (stones)", max);
        let y = Axis::logarithmic("least winning take w(n)", max);
        let mut others = Scatter::new(Panel::WHOLE, &x, &y);
        let mut losing_starts = Scatter::new(Panel::WHOLE, &x, &y);
        let heaps_in_a_pixel = max / Panel::WHOLE.width as u64;
        let mut covered_until = vec![0; COMMON];
        for SolvedHeap { heap, least_take: take, losing_start } in
            rows.filter(|row| row.least_take != NO_TAKE)
        {
            if losing_start {
                losing_starts.add(heap as f64, take as f64);
                continue;
            }
            match covered_until.get_mut(take as usize) {
                Some(until) if heap < *until => continue,
                Some(until) => *until = heap + heaps_in_a_pixel,
                None => (),
            }
            others.add(heap as f64, take as f64);
        }
        Self { game, max, others, losing_starts }
    }
}

impl Figure for LeastTake {
    fn heading(&self) -> Heading {
        Heading {
            title: format!("{}: the least winning take", self.game),
            note: format!(
                "Heaps 1 to {}, {}. The vertical scale is logarithmic.",
                heap_label(self.max),
                Basis::Search
            ),
            legend: vec![
                (Mark::Dot(BLUE), "any other heap".into()),
                (Mark::Dot(VERMILION), "losing start: no first move wins".into()),
            ],
        }
    }

    fn draw<B: DrawingBackend>(&self, page: &Page<B>, _: ImageType) -> Drawn<B> {
        self.others.draw_axes(page)?;
        self.others.draw(page, BLUE)?;
        self.losing_starts.draw(page, VERMILION)
    }
}
