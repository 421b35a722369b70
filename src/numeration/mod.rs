//! Systems of numeration, the statistics of their sums, and sequences that are built on the
//! Fibonacci numbers. All of it counts as theory.
//!
//! A [`System`] is a rule on digits. `scale` finds the digits of one number, `counting` counts
//! over the digits of a whole range, and `enumeration` is the oracle of both.

mod appearance;
mod claims;
mod counting;
mod decomposition;
mod enumeration;
pub(crate) mod fibonacci;
pub(crate) mod greedy;
mod lattice;
mod laws;
mod no_adjacent_ones;
mod recurrence;
mod scale;
mod sequences;
mod show;
mod signed_sums;
mod statistics;
mod system;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use decomposition::{decompose, decompose_vector};
pub(crate) use fibonacci::{PHI, Zeckendorf};
pub(crate) use no_adjacent_ones::LegalWords;
pub(crate) use recurrence::Recurrence;
pub(crate) use sequences::{NamedSequence, SequenceJob};
pub(crate) use show::sequence_rows;
pub(crate) use signed_sums::SignedSums;
pub(crate) use statistics::StatisticsJob;
pub(crate) use system::{Spacing, System};
