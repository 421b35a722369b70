//! Fibonacci numbers, greedy sums and their statistics. All of it counts as theory.

mod decomposition;
pub(crate) mod fibonacci;
pub(crate) mod greedy;
mod recurrence;
mod show;
mod statistics;

pub(crate) use decomposition::decompose;
pub(crate) use fibonacci::Zeckendorf;
pub(crate) use recurrence::{PHI, Recurrence};
pub(crate) use statistics::{StatisticsJob, decomposition_statistics};
#[cfg(test)]
pub(crate) use statistics::{SumShape, SummandTally};
