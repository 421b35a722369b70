//! Everything that a user sees: tables, text, JSON, plots, progress, and the files they go to.

pub(crate) mod escape;
pub(crate) mod file;
pub(crate) mod plot;
pub(crate) mod progress;
pub(crate) mod rows;
pub(crate) mod table;
pub(crate) mod text;

use std::io::{self, Write};

use serde::Serialize;

/// Writes a report as one JSON object, with the tool's version.
pub(crate) fn json(out: &mut dyn Write, report: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        version: &'static str,
        #[serde(flatten)]
        report: &'a T,
    }
    serde_json::to_writer_pretty(
        &mut *out,
        &Versioned { version: env!("CARGO_PKG_VERSION"), report },
    )?;
    writeln!(out)
}

/// Tells the user something that is not a result. If stderr is closed, nobody is listening.
pub(crate) fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
