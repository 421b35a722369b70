//! The formats in which a table can be written.

use std::path::Path;

use crate::support::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Csv,
    Bfile,
    Markdown,
    Latex,
    /// LaTeX that breaks across pages.
    Longtable,
}

impl Format {
    /// Returns the format that a file's name implies, which is CSV for most names.
    pub fn of(path: &Path) -> Result<Self> {
        match ending(path).as_deref() {
            Some("md") => Ok(Self::Markdown),
            Some("tex") => Ok(Self::Latex),
            Some(
                other @ ("json" | "xlsx" | "xls" | "ods" | "tsv" | "png" | "svg" | "jpg" | "pdf"),
            ) => {
                refuse!(
                    "a table cannot be written as .{other}; it is csv, bfile, markdown, latex or longtable"
                )
            }
            _ => Ok(Self::Csv),
        }
    }
}

/// Returns a file's extension, in lower case.
pub(crate) fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_lowercase())
}
