//! Any number of points, remembered as the pixels that they fall on.

use plotters::prelude::*;

use super::axis::Axis;
use super::style::{Drawn, Mark, Page, Panel, fill};

/// More points than this are drawn as runs of small squares, which bounds the size of an SVG.
const MOST_DOTS: usize = 5000;
const SQUARE: usize = 4;

pub(crate) struct Scatter {
    panel: Panel,
    x: Axis,
    y: Axis,
    /// Whether each pixel has a dot, row by row from the top.
    pixels: Vec<bool>,
}

impl Scatter {
    pub fn new(panel: Panel, x: &Axis, y: &Axis) -> Self {
        Self {
            panel,
            x: x.clone(),
            y: y.clone(),
            pixels: vec![false; (panel.width * panel.height) as usize],
        }
    }

    pub fn add(&mut self, x: f64, y: f64) {
        let Panel { width, height, .. } = self.panel;
        let (column, row) = (self.x.pixel(x, width), height - 1 - self.y.pixel(y, height));
        self.pixels[(row * width + column) as usize] = true;
    }

    pub fn draw<B: DrawingBackend>(&self, page: &Page<B>, colour: RGBColor) -> Drawn<B> {
        let width = self.panel.width as usize;
        let on_page = |column: usize, row: usize| {
            (self.panel.left + column as i32, self.panel.top + row as i32)
        };
        let points =
            || (0..self.pixels.len()).filter(|&i| self.pixels[i]).map(|i| (i % width, i / width));
        let radius = match points().count() {
            0..=120 => 6,
            121..=500 => 4,
            501..=MOST_DOTS => 2,
            _ => 0,
        };
        if radius > 0 {
            return points().try_for_each(|(column, row)| {
                Mark::Dot(colour).draw(page, on_page(column, row), radius)
            });
        }
        let mut squares: Vec<_> =
            points().map(|(column, row)| (row / SQUARE, column / SQUARE)).collect();
        squares.sort_unstable();
        squares.dedup();
        squares.chunk_by(|a, b| *b == (a.0, a.1 + 1)).try_for_each(|run| {
            let (row, column) = run[0];
            let to = on_page((column + run.len()) * SQUARE, (row + 1) * SQUARE);
            fill(page, on_page(column * SQUARE, row * SQUARE), to, colour)
        })
    }
}
