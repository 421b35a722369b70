//! Fibonacci numbers, greedy sums and their statistics. All of it counts as theory.

pub(crate) mod decomposition;
pub(crate) mod fibonacci;
pub(crate) mod greedy;
mod recurrence;
mod statistics;

pub(crate) use decomposition::Decomposition;
pub(crate) use fibonacci::Zeckendorf;
pub(crate) use recurrence::{PHI, Recurrence, gap_share};
pub(crate) use statistics::{Statistics, ValueCount, decomposition_statistics};
#[cfg(test)]
pub(crate) use statistics::{SumShape, SummandTally};
