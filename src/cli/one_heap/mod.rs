//! The commands of the core game, a file each.

pub(super) mod advise;
mod cases;
pub(super) mod cutoffs;
mod long_run;
pub(super) mod merge;
pub(super) mod play;
pub(super) mod plot;
pub(super) mod review;
pub(super) mod scan;
pub(super) mod strategy;
pub(super) mod table;
pub(super) mod verify;
