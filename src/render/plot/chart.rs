//! A figure of cells, lines and dots, in panels.

use std::io::{self, Write};

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::cells::Cells;
use super::image::ImageType;
use super::scatter::Scatter;
use super::style::{
    Drawn, Heading, LABEL_SIZE, Mark, PAGE, Page, Panel, VERMILION, fill, load_font, text,
};

pub(crate) struct Chart {
    heading: Heading,
    panels: Vec<(Panel, Axis, Axis)>,
    /// The shaded cells of the first panel, with their colour scale.
    cells: Option<(Cells, Axis)>,
    lines: Vec<(RGBColor, Vec<(i32, i32)>)>,
    dots: Vec<(RGBColor, Scatter)>,
    /// Rectangles of the page, which lie under everything else.
    pub areas: Vec<([(i32, i32); 2], RGBColor)>,
    /// Places on the page that get a pointer and, while there is room, a label.
    pub pointers: Vec<((i32, i32), String)>,
}

pub(crate) const POINTER: Mark = Mark::Pointer(VERMILION);

impl Chart {
    /// Creates a chart of two panels that share `x`. They are numbered from 0 at the top.
    pub fn new(title: String, note: String, x: Axis, [upper, lower]: [Axis; 2]) -> Self {
        let panels = vec![(Panel::UPPER, x.untitled(), upper), (Panel::LOWER, x, lower)];
        Self::with_panels(title, note, panels)
    }

    pub fn with_panels(title: String, note: String, panels: Vec<(Panel, Axis, Axis)>) -> Self {
        let heading = Heading { title, note, legend: Vec::new() };
        Self {
            heading,
            panels,
            cells: None,
            lines: Vec::new(),
            dots: Vec::new(),
            areas: Vec::new(),
            pointers: Vec::new(),
        }
    }

    pub fn shade(&mut self, cells: Cells, scale: Axis) {
        self.cells = Some((cells, scale));
    }

    pub fn explain(&mut self, mark: Mark, label: impl Into<String>) {
        self.heading.legend.push((mark, label.into()));
    }

    pub fn dots(
        &mut self,
        panel: usize,
        colour: RGBColor,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) {
        let scatter = self.scatter(panel, colour);
        points.into_iter().for_each(|(x, y)| scatter.add(x, y));
    }

    /// Adds an empty set of dots to `panel`, and returns it to be filled.
    pub fn scatter(&mut self, panel: usize, colour: RGBColor) -> &mut Scatter {
        let (panel, x, y) = &self.panels[panel];
        &mut self.dots.push_mut((colour, Scatter::new(*panel, x, y))).1
    }

    pub fn line(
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

    pub fn write(&self, out: &mut dyn Write, image: ImageType) -> io::Result<()> {
        let (width, height) = PAGE;
        match image {
            ImageType::Svg => {
                let mut svg = String::new();
                self.render(image, SVGBackend::with_string(&mut svg, PAGE))?;
                out.write_all(svg.as_bytes())
            }
            ImageType::Png => {
                let mut pixels = vec![0; 3 * (width * height) as usize];
                self.render(image, BitMapBackend::with_buffer(&mut pixels, PAGE))?;
                let mut encoder = png::Encoder::new(out, width, height);
                encoder.set_color(png::ColorType::Rgb);
                encoder.set_filter(png::Filter::NoFilter);
                let mut writer = encoder.write_header()?;
                writer.write_image_data(&pixels)?;
                Ok(writer.finish()?)
            }
        }
    }

    fn render<B: DrawingBackend>(&self, image: ImageType, backend: B) -> io::Result<()> {
        load_font()?;
        let page = backend.into_drawing_area();
        let drawn = self.draw(&page, image).and_then(|()| page.present());
        drawn.map_err(|cause| io::Error::other(cause.to_string()))
    }

    fn draw<B: DrawingBackend>(&self, page: &Page<B>, image: ImageType) -> Drawn<B> {
        self.heading.draw(page)?;
        self.areas.iter().try_for_each(|&([from, to], colour)| fill(page, from, to, colour))?;
        self.cells.iter().try_for_each(|(cells, scale)| cells.draw(page, scale, image))?;
        for (index, (panel, x, y)) in self.panels.iter().enumerate() {
            panel.draw_axes(
                page,
                x,
                y,
                index > 0 || self.cells.is_none() && self.areas.is_empty(),
            )?;
        }
        for (colour, pixels) in &self.lines {
            page.draw(&PathElement::new(pixels.clone(), colour.stroke_width(3)))?;
        }
        self.dots.iter().try_for_each(|(colour, scatter)| scatter.draw(page, *colour))?;
        self.draw_pointers(page)
    }

    /// Labels the pointers in their order, from the top of the page down, until they crowd.
    fn draw_pointers<B: DrawingBackend>(&self, page: &Page<B>) -> Drawn<B> {
        let style = text(LABEL_SIZE, HPos::Right);
        let mut free_from = 0;
        for &((x, y), ref label) in &self.pointers {
            POINTER.draw(page, (x, y), 8)?;
            let fits =
                x - 20 - page.estimate_text_size(label, &style)?.0 as i32 > Panel::WHOLE.left;
            if fits && y >= free_from {
                page.draw_text(label, &style, (x - 14, y - 16))?;
                free_from = y + LABEL_SIZE as i32 + 4;
            } else {
                free_from = i32::MAX;
            }
        }
        Ok(())
    }
}
