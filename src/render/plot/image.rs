//! The types of image file.

use std::path::Path;

use crate::render::format::ending;
use crate::support::{Result, refuse};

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
