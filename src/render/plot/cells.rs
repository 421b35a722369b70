//! A grid of cells that are coloured by value, and the bar that explains the colours.

use plotters::prelude::*;
use plotters::style::colors::colormaps::ViridisRGB;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::image::ImageType;
use super::style::{self, Drawn, LABEL_SIZE, Page, Panel, fill};

/// Steps of the colour scale, which is viridis: it rises in lightness for every kind of sight.
const SHADES: i32 = 128;
/// The marker that replaces a shade in a cell that has the colour for zero.
const ZERO: i32 = -1;
/// More rectangles than this would take an SVG past 5 MB.
const MOST_SHAPES: usize = 45_000;
const BAR_WIDTH: i32 = 24;

/// Returns the colour at a place on the scale, from 0 to 1.
pub(crate) fn scale_colour(place: f32) -> RGBColor {
    ViridisRGB::get_color(place)
}

pub(crate) struct Cells {
    panel: Panel,
    /// How many whole numbers each axis has.
    sides: [u64; 2],
    columns: usize,
    rows: usize,
    /// Picks the value to show of two that share a cell.
    keep: fn(i64, i64) -> i64,
    /// The cells' values, column by column and each column from the bottom.
    values: Vec<Option<i64>>,
    /// A colour for the value 0, off the scale.
    pub zero: Option<RGBColor>,
}

impl Cells {
    pub fn new(panel: Panel, sides: [u64; 2], keep: fn(i64, i64) -> i64) -> Self {
        let [columns, rows] =
            [sides[0].min(panel.width as u64) as usize, sides[1].min(panel.height as u64) as usize];
        Self { panel, sides, columns, rows, keep, values: vec![None; columns * rows], zero: None }
    }

    /// Returns whether some cells stand for several points.
    pub fn is_reduced(&self) -> bool {
        self.sides != [self.columns as u64, self.rows as u64]
    }

    /// Records `value` at the point (`x`, `y`), whose coordinates count from 0.
    #[inline]
    pub fn add(&mut self, x: impl Into<u64>, y: impl Into<u64>, value: impl Into<i64>) {
        let column = x.into() * self.columns as u64 / self.sides[0];
        let row = y.into() * self.rows as u64 / self.sides[1];
        self.put(column as usize * self.rows + row as usize, value.into());
    }

    #[inline]
    fn put(&mut self, index: usize, value: i64) {
        let cell = &mut self.values[index];
        *cell = Some(cell.map_or(value, |held| (self.keep)(held, value)));
    }

    /// Lets each value also stand for the cells below it.
    pub fn spread_down(&mut self) {
        for index in (1..self.values.len()).rev() {
            if let Some(value) = self.values[index].filter(|_| !index.is_multiple_of(self.rows)) {
                self.put(index - 1, value);
            }
        }
    }

    fn coarser(&self) -> Self {
        let (columns, rows) = ((self.columns * 3 / 4).max(1), (self.rows * 3 / 4).max(1));
        let mut coarser = Self { columns, rows, values: vec![None; columns * rows], ..*self };
        for (index, value) in self.values.iter().enumerate() {
            let (column, row) =
                (index / self.rows * columns / self.columns, index % self.rows * rows / self.rows);
            value.iter().for_each(|&value| coarser.put(column * rows + row, value));
        }
        coarser
    }

    /// Returns the corners and shade of each vertical run of one shade.
    fn shapes(&self, scale: &Axis) -> Vec<([(i32, i32); 2], i32)> {
        let Panel { left, width, height, .. } = self.panel;
        let x = |column: usize| left + (column * width as usize / self.columns) as i32;
        let y = |row: usize| self.panel.bottom() - (row * height as usize / self.rows) as i32;
        let shade = |value: &Option<i64>| match *value {
            Some(0) if self.zero.is_some() => Some(ZERO),
            value => value.map(|value| scale.pixel(value as f64, SHADES)),
        };
        let mut shapes = Vec::new();
        for (column, values) in self.values.chunks(self.rows).enumerate() {
            let mut row = 0;
            for run in values.chunk_by(|a, b| shade(a) == shade(b)) {
                let corners = [(x(column), y(row + run.len())), (x(column + 1), y(row))];
                shapes.extend(shade(&run[0]).map(|shade| (corners, shade)));
                row += run.len();
            }
        }
        shapes
    }

    /// Draws the cells. Without a `scale` title there is no colour bar, and only one colour.
    pub fn draw<B: DrawingBackend>(
        &self,
        page: &Page<B>,
        scale: &Axis,
        image: ImageType,
    ) -> Drawn<B> {
        let shapes = self.shapes(scale);
        if matches!(image, ImageType::Svg) && shapes.len() > MOST_SHAPES {
            return self.coarser().draw(page, scale, image);
        }
        let colour = |shade: i32| match (&*scale.title, self.zero) {
            ("", _) => style::BLUE,
            (_, Some(zero)) if shade == ZERO => zero,
            _ => scale_colour(shade as f32 / (SHADES - 1) as f32),
        };
        shapes
            .into_iter()
            .try_for_each(|([from, to], shade)| fill(page, from, to, colour(shade)))?;
        if scale.title.is_empty() {
            return Ok(());
        }
        let (left, height) = (self.panel.left + self.panel.width + 30, self.panel.height);
        let y = |shade: i32| self.panel.bottom() - shade * height / SHADES;
        for shade in 0..SHADES {
            fill(page, (left, y(shade + 1)), (left + BAR_WIDTH, y(shade)), colour(shade))?;
        }
        let text = style::text(LABEL_SIZE, HPos::Left);
        for (value, label) in scale.ticks() {
            let y = self.panel.bottom() - scale.pixel(*value, height);
            fill(page, (left + BAR_WIDTH, y - 1), (left + BAR_WIDTH + 7, y), style::INK)?;
            page.draw_text(label, &text, (left + BAR_WIDTH + 12, y))?;
        }
        page.draw_text(&scale.title, &text, (left, self.panel.top - 26))
    }
}
