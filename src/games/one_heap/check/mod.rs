//! Runs the solvers beside the theory. This is the only place where the two are compared.

mod advice;
mod basis;
mod cases;
mod checkpoint;
mod claims;
mod columns;
pub(crate) mod cutoffs;
mod endless;
mod engine;
mod heaps;
mod live;
mod live_progress;
mod prediction;
mod proof;
mod report;
mod review;
mod scan;
mod shard;
mod solved;
mod starts;
mod strategy;
mod verified;
mod verify;

pub(crate) use advice::{Advice, Adviser, Takes};
pub(crate) use basis::{advice_basis, choose_basis, prefer_basis, usual_basis};
pub(crate) use cases::{Answers, HeapCase, HeapCases};
pub(crate) use checkpoint::{Checkpoint, Reached};
#[cfg(test)]
pub(crate) use claims::engines_agree;
pub(crate) use columns::{HeapColumn, heap_columns};
#[cfg(test)]
pub(crate) use columns::{solved_columns, swept_columns};
pub(crate) use cutoffs::{check_small_cutoffs, each_cutoff};
pub(crate) use endless::{basis_without_end, endless_starts};
pub use engine::Engine;
pub(crate) use engine::{LARGEST_MAX, MOST_THREADS, Method};
#[cfg(feature = "embed")]
pub(crate) use heaps::fill_least_takes;
pub(crate) use heaps::{SolvedHeap, SolvedHeaps, base};
pub(crate) use live_progress::LiveProgress;
#[cfg(test)]
pub(crate) use prediction::Prediction;
pub(crate) use proof::{prove_one_heap, systems_for};
pub use report::Report;
pub(crate) use review::{Review, review_game};
pub(crate) use scan::{Scan, ScanReport, Scanned, scan_step};
pub(crate) use shard::{MOST_SHARDS, Shard, ShardReport, require_shardable};
pub(crate) use starts::losing_starts;
pub(crate) use strategy::{AdviceWithLine, GraphNode, SmallPosition};
pub(crate) use verified::{Origin, Verified};
pub use verify::Verify;
pub(crate) use verify::default_max;
