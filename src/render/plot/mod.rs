//! The one plot style, drawn as PNG or SVG with an embedded font.
//!
//! A [`Chart`] reduces its data to pixels as the data streams past, so neither memory nor the
//! size of an SVG grows with the number of heaps.

mod axis;
mod beside;
mod cells;
mod chart;
mod image;
mod scatter;
mod style;

pub(crate) use axis::{Axis, heap_label};
pub(crate) use beside::{Beside, gaussian};
pub(crate) use cells::{Cells, scale_colour};
pub(crate) use chart::{Chart, POINTER};
pub(crate) use image::ImageType;
pub(crate) use style::{BLUE, GREEN, Mark, Panel, SAND, VERMILION};
