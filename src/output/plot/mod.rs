//! Plots, as PNG or SVG, with an embedded font.
//!
//! A figure reduces its data to pixels as the data streams past, so neither memory nor the
//! size of an SVG grows with the number of heaps.

pub(crate) mod axis;
pub(crate) mod cells;
pub(crate) mod chart;
pub(crate) mod game;
pub(crate) mod growth;
pub(crate) mod grundy;
pub(crate) mod heaps;
pub(crate) mod least_take;
pub(crate) mod map;
pub(crate) mod multipliers;
pub(crate) mod scatter;
pub(crate) mod style;
pub(crate) mod zeckendorf;

use std::io::{self, Write};
use std::path::Path;

use plotters::prelude::*;

use super::table::ending;
use crate::support::{Result, refuse};
use style::{Drawn, Heading, Page};

pub(crate) use game::{game, require_flat};
pub(crate) use growth::growth;
pub(crate) use grundy::grundy_growth;
pub(crate) use heaps::complements;
pub(crate) use multipliers::{cutoff_counts, growths, lags};
pub(crate) use zeckendorf::{gaps, moves, random_lengths, summands, winners};

#[derive(Clone, Copy)]
pub(crate) enum ImageType {
    Png,
    Svg,
}

impl ImageType {
    pub fn of(path: &Path) -> Result<Self> {
        match ending(path).as_deref() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            _ => refuse!(
                "unknown image type for {}: the name must end in .png or .svg",
                path.display()
            ),
        }
    }
}

pub(crate) trait Figure {
    fn heading(&self) -> Heading;

    /// Draws what lies under the heading.
    fn draw<B: DrawingBackend>(&self, page: &Page<B>, image: ImageType) -> Drawn<B>;

    fn write(&self, out: &mut dyn Write, image: ImageType) -> io::Result<()> {
        let (width, height) = style::PAGE;
        match image {
            ImageType::Svg => {
                let mut svg = String::new();
                render(self, image, SVGBackend::with_string(&mut svg, style::PAGE))?;
                out.write_all(svg.as_bytes())
            }
            ImageType::Png => {
                let mut pixels = vec![0; 3 * (width * height) as usize];
                render(self, image, BitMapBackend::with_buffer(&mut pixels, style::PAGE))?;
                let mut encoder = png::Encoder::new(out, width, height);
                encoder.set_color(png::ColorType::Rgb);
                encoder.set_filter(png::Filter::NoFilter);
                let mut writer = encoder.write_header()?;
                writer.write_image_data(&pixels)?;
                Ok(writer.finish()?)
            }
        }
    }
}

fn render<B: DrawingBackend>(
    figure: &(impl Figure + ?Sized),
    image: ImageType,
    backend: B,
) -> io::Result<()> {
    style::load_font()?;
    let page = backend.into_drawing_area();
    let drawn = figure
        .heading()
        .draw(&page)
        .and_then(|()| figure.draw(&page, image))
        .and_then(|()| page.present());
    drawn.map_err(|cause| io::Error::other(cause.to_string()))
}
