//! The one plot style: page, type, colours, heading and axes.
//!
//! The colours are from Okabe and Ito's palette for colour-blind readers. They also differ
//! in lightness, so a plot survives printing in grey.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Axis;

pub(crate) type Page<B> = DrawingArea<B, Shift>;
pub(crate) type Drawn<B, T = ()> =
    Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

pub(super) const PAGE: (u32, u32) = (1520, 980);

pub(crate) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(crate) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(crate) const GREEN: RGBColor = RGBColor(0, 158, 115);
/// A tint of the palette's orange, for large areas.
pub(crate) const SAND: RGBColor = RGBColor(249, 231, 191);
pub(super) const INK: RGBColor = RGBColor(25, 25, 25);
const FAINT_INK: RGBColor = RGBColor(95, 95, 95);
const GRID: RGBColor = RGBColor(230, 230, 230);

/// An SVG names its font rather than embedding it, so it lists stand-ins of like width.
const FONT: &str = "DejaVu Sans, Verdana, sans-serif";
const TITLE_SIZE: u32 = 38;
const TEXT_SIZE: u32 = 28;
pub(crate) const LABEL_SIZE: u32 = 26;

/// Room for tick labels and an axis title.
const LEFT_MARGIN: i32 = 170;
const BOTTOM_MARGIN: i32 = 90;

pub(super) fn load_font() -> io::Result<()> {
    plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
        .map_err(|_| io::Error::other("the embedded font is damaged"))
}

/// Returns a style for text that is anchored at the middle of its left or right edge.
pub(super) fn text(size: u32, edge: HPos) -> TextStyle<'static> {
    (FONT, size).into_font().color(&INK).pos(Pos::new(edge, VPos::Center))
}

/// How a kind of thing is drawn, in a plot and in its legend.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Area(RGBColor),
    Dot(RGBColor),
    Line(RGBColor),
    /// A marker that points down at its place.
    Pointer(RGBColor),
}

impl Mark {
    pub(super) fn draw<B: DrawingBackend>(
        self,
        page: &Page<B>,
        (x, y): (i32, i32),
        radius: i32,
    ) -> Drawn<B> {
        let (left, right, top, bottom) = (x - radius, x + radius, y - radius, y + radius);
        match self {
            Self::Area(colour) => fill(page, (left, top), (right, bottom), colour),
            Self::Dot(colour) => page.draw(&Circle::new((x, y), radius, colour.filled())),
            Self::Line(colour) => fill(page, (left, y - 2), (right, y + 2), colour),
            Self::Pointer(colour) => {
                page.draw(&Polygon::new([(left, top), (right, top), (x, bottom)], colour.filled()))
            }
        }
    }
}

/// Fills from the top left corner up to, but not including, the bottom right one.
pub(super) fn fill<B: DrawingBackend>(
    page: &Page<B>,
    from: (i32, i32),
    to: (i32, i32),
    colour: RGBColor,
) -> Drawn<B> {
    page.draw(&Rectangle::new([from, to], colour.filled()))
}

/// The three lines above a plot. The legend is there so that it can never hide data.
#[derive(Clone)]
pub(crate) struct Heading {
    pub(super) title: String,
    /// How the data is known, and how it was reduced.
    pub(super) note: String,
    pub(super) legend: Vec<(Mark, String)>,
}

impl Heading {
    pub(super) fn draw<B: DrawingBackend>(&self, page: &Page<B>) -> Drawn<B> {
        page.fill(&WHITE)?;
        draw_fitted(page, &self.title, &text(TITLE_SIZE, HPos::Left), 42)?;
        draw_fitted(page, &self.note, &text(LABEL_SIZE, HPos::Left).color(&FAINT_INK), 86)?;
        let (style, mut x, y) = (text(TEXT_SIZE, HPos::Left), LEFT_MARGIN, 132);
        for (mark, label) in &self.legend {
            mark.draw(page, (x + 10, y), 10)?;
            page.draw_text(label, &style, (x + 32, y))?;
            x += page.estimate_text_size(label, &style)?.0 as i32 + 84;
        }
        Ok(())
    }
}

/// Draws a line of the heading, cut short if it is wider than the plot.
fn draw_fitted<B: DrawingBackend>(
    page: &Page<B>,
    line: &str,
    style: &TextStyle<'_>,
    y: i32,
) -> Drawn<B> {
    let mut kept: Vec<char> = line.chars().take(200).collect();
    let mut shown = String::from_iter(&kept);
    while page.estimate_text_size(&shown, style)?.0 as i32 > Panel::WHOLE.width {
        kept.pop();
        shown = kept.iter().chain(&['…']).collect();
    }
    page.draw_text(&shown, style, (LEFT_MARGIN, y))
}

/// The pixels inside a pair of axes.
#[derive(Clone, Copy)]
pub(crate) struct Panel {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Panel {
    pub const WHOLE: Self = Self { left: LEFT_MARGIN, top: 196, width: 1280, height: 680 };
    pub const UPPER: Self = Self { top: 176, height: 430, ..Self::WHOLE };
    pub const LOWER: Self = Self { top: 676, height: 200, ..Self::WHOLE };
    /// The shaded panels leave room for a colour bar on their right.
    pub const SHADED: Self = Self { width: 1140, ..Self::WHOLE };
    pub const LEFT: Self = Self { width: 560, ..Self::WHOLE };
    pub const RIGHT: Self = Self { left: 1030, width: 420, ..Self::WHOLE };

    pub fn bottom(self) -> i32 {
        self.top + self.height
    }

    pub fn draw_axes<B: DrawingBackend>(
        self,
        page: &Page<B>,
        x: &Axis,
        y: &Axis,
        grid: bool,
    ) -> Drawn<B> {
        let size = (LEFT_MARGIN + self.width, self.height + BOTTOM_MARGIN);
        let area = page.clone().shrink((self.left - LEFT_MARGIN, self.top), size);
        let mut chart = ChartBuilder::on(&area)
            .y_label_area_size(LEFT_MARGIN - 20)
            .margin_left(20)
            .x_label_area_size(BOTTOM_MARGIN)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = chart.configure_mesh();
        if !grid {
            mesh.disable_mesh();
        }
        mesh.bold_line_style(GRID)
            .light_line_style(TRANSPARENT)
            .axis_style(INK)
            .set_all_tick_mark_size(7)
            .label_style((FONT, LABEL_SIZE).into_font().color(&INK))
            .axis_desc_style((FONT, TEXT_SIZE).into_font().color(&INK))
            .x_desc(&*x.title)
            .y_desc(&*y.title)
            .draw()
    }
}
