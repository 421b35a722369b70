//! Sequences of numbers, apart from any game: finding their recurrences, and reading them from
//! other people's files.

pub(crate) mod columns;
pub(crate) mod distribution;
pub(crate) mod growth;
mod linear;
pub(crate) mod period;
pub(crate) mod recurrence;
pub(crate) mod sheet;
