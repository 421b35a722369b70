//! Saved work: the files by which a long run survives a crash, and shards come together.
//!
//! A folder has one [`Owner`]. `docs/long-runs.md` gives the format.

mod folder;
mod least_takes;
mod merge;
mod name;
mod owner;
mod pace;
mod packing;
mod record;
mod run;
mod scan;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use folder::{Folder, Policy};
pub(crate) use merge::{Merged, Shards};
pub(crate) use owner::{Overwrite, Owner, RESULTS, SUMMARY};
pub(crate) use run::Run;
pub(crate) use scan::saving_scan;
pub(crate) use verify::Saving;
