//! Saved work: the files by which a long run survives a crash, and shards come together.
//!
//! A folder belongs to one [`Run`]. `docs/long-runs.md` gives the format.

mod folder;
mod least_takes;
mod merge;
mod name;
mod pace;
mod record;
mod run;
mod scan;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use folder::{Folder, Policy, SUMMARY, require_no_saved_work};
pub(crate) use merge::{Merged, Shards};
pub(crate) use run::Run;
pub(crate) use scan::scan;
pub(crate) use verify::Saving;
