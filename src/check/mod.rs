//! Runs the solvers beside the theory. This is the only place where the two are compared.

mod advice;
mod basis;
mod checkpoint;
mod checks;
mod claim;
pub(crate) mod comparison;
pub(crate) mod cutoffs;
pub(crate) mod decomposition;
pub(crate) mod game;
pub(crate) mod grundy;
pub(crate) mod heaps;
mod needs;
mod prediction;
mod report;
mod review;
mod rows;
pub(crate) mod scan;
mod shard;
mod solved;
mod starts;
pub(crate) mod summands;
#[cfg(test)]
mod tests;
mod verify;
pub(crate) mod zeckendorf;

pub(crate) use advice::{Advice, Adviser, Takes};
pub(crate) use basis::Basis;
pub(crate) use checkpoint::{Checkpoint, Reached};
pub use claim::Claim;
pub(crate) use claim::Figure;
pub use grundy::Grundy;
pub(crate) use needs::{Announce, Needs};
pub(crate) use report::Method;
pub use report::Report;
pub(crate) use review::{Review, review};
pub(crate) use rows::{Row, Rows, base};
pub(crate) use shard::{MOST_SHARDS, Shard, ShardReport, require_shardable};
pub(crate) use starts::losing_starts;
pub use verify::{Engine, Verify};
pub(crate) use verify::{LARGEST_MAX, MOST_THREADS, default_max};
pub use zeckendorf::Solution;
