//! Turning results into bytes: tables, JSON, shared wording and plots. It knows no game.

mod cell_text;
mod escape;
mod findings;
mod format;
mod latex;
#[cfg(feature = "plot")]
pub(crate) mod plot;
mod rows;
mod table;
mod words;

pub(crate) use findings::{Findings, ResultFile, write_json};
pub(crate) use format::{Format, ending};
#[cfg(test)]
pub(crate) use rows::Window;
pub(crate) use rows::{Cell, Rows, Sequence, Visit};
pub(crate) use table::write_table;
pub(crate) use words::{listed, verdict, write_asymptotes, write_claims};
