//! Turning results into bytes: tables, JSON, shared wording and plots. It knows no game.

mod cell;
mod escape;
mod findings;
mod format;
mod latex;
#[cfg(feature = "plot")]
pub(crate) mod plot;
mod rows;
mod sink;
mod table;
mod words;

pub(crate) use cell::Cell;
pub(crate) use findings::{Findings, ResultFile, write_json};
pub(crate) use format::{Format, ending};
#[cfg(test)]
pub(crate) use rows::Window;
pub(crate) use rows::{Rows, Sequence};
pub(crate) use sink::{BLOCK_ROWS, Blocks, RowSink};
pub(crate) use table::write_table;
pub(crate) use words::{listed, verdict, write_asymptotes, write_claims};
