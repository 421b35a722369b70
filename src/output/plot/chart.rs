//! A figure of cells, lines and dots, in panels.

use plotters::prelude::*;

use super::axis::Axis;
use super::cells::Cells;
use super::scatter::Scatter;
use super::style::{Drawn, Heading, Mark, Page, Panel};
use super::{Figure, ImageType};

pub(crate) struct Chart {
    heading: Heading,
    panels: Vec<(Panel, Axis, Axis)>,
    /// In the first panel, with their scale.
    cells: Option<(Cells, Axis)>,
    lines: Vec<(RGBColor, Vec<(i32, i32)>)>,
    dots: Vec<(RGBColor, Scatter)>,
}

impl Chart {
    /// Two panels that share `x`. They are numbered from 0 at the top.
    pub(super) fn new(title: String, note: String, x: Axis, [upper, lower]: [Axis; 2]) -> Self {
        let panels = vec![(Panel::UPPER, x.untitled(), upper), (Panel::LOWER, x, lower)];
        Self::with_panels(title, note, panels)
    }

    pub(super) fn with_panels(
        title: String,
        note: String,
        panels: Vec<(Panel, Axis, Axis)>,
    ) -> Self {
        let heading = Heading { title, note, legend: Vec::new() };
        Self { heading, panels, cells: None, lines: Vec::new(), dots: Vec::new() }
    }

    pub(super) fn shade(&mut self, cells: Cells, scale: Axis) {
        self.cells = Some((cells, scale));
    }

    pub(super) fn explain(&mut self, mark: Mark, label: impl Into<String>) {
        self.heading.legend.push((mark, label.into()));
    }

    pub(super) fn dots(
        &mut self,
        panel: usize,
        colour: RGBColor,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) {
        let scatter = self.scatter(panel, colour);
        points.into_iter().for_each(|(x, y)| scatter.add(x, y));
    }

    /// A new set of dots, to be added to.
    pub(super) fn scatter(&mut self, panel: usize, colour: RGBColor) -> &mut Scatter {
        let (panel, x, y) = &self.panels[panel];
        &mut self.dots.push_mut((colour, Scatter::new(*panel, x, y))).1
    }

    pub(super) fn line(
        &mut self,
        panel: usize,
        colour: RGBColor,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) {
        let (panel, x, y) = &self.panels[panel];
        let on_page = |(at, value)| {
            (
                panel.left + x.pixel(at, panel.width),
                panel.bottom() - 1 - y.pixel(value, panel.height),
            )
        };
        let mut pixels: Vec<_> = points.into_iter().map(on_page).collect();
        pixels.dedup();
        self.lines.push((colour, pixels));
    }
}

impl Figure for Chart {
    fn heading(&self) -> Heading {
        self.heading.clone()
    }

    fn draw<B: DrawingBackend>(&self, page: &Page<B>, image: ImageType) -> Drawn<B> {
        self.cells.iter().try_for_each(|(cells, scale)| cells.draw(page, scale, image))?;
        for (index, (panel, x, y)) in self.panels.iter().enumerate() {
            panel.draw_axes(page, x, y, index > 0 || self.cells.is_none())?;
        }
        for (colour, pixels) in &self.lines {
            page.draw(&PathElement::new(pixels.clone(), colour.stroke_width(3)))?;
        }
        self.dots.iter().try_for_each(|(colour, scatter)| scatter.draw(page, *colour))
    }
}
