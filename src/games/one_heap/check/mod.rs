//! Runs the solvers beside the theory. This is the only place where the two are compared.

mod advice;
mod basis;
mod checkpoint;
mod claims;
pub(crate) mod cutoffs;
mod engine;
mod heaps;
mod prediction;
mod report;
mod review;
mod scan;
mod shard;
mod solved;
mod starts;
mod verify;

pub(crate) use advice::{Advice, Adviser, Takes};
pub(crate) use basis::{choose_basis, prefer_basis, usual_basis};
pub(crate) use checkpoint::{Checkpoint, Reached};
#[cfg(test)]
pub(crate) use claims::engines_agree;
pub(crate) use cutoffs::CROSS_CHECKED;
pub use engine::Engine;
pub(crate) use engine::{LARGEST_MAX, MOST_THREADS, Method};
pub(crate) use heaps::{SolvedHeap, SolvedHeaps, base};
#[cfg(test)]
pub(crate) use prediction::Prediction;
pub use report::Report;
pub(crate) use review::{Review, review_game};
pub(crate) use scan::{Scan, Scanned, scan_step};
pub(crate) use shard::{MOST_SHARDS, Shard, ShardReport, require_shardable};
pub(crate) use starts::losing_starts;
pub use verify::Verify;
pub(crate) use verify::default_max;
