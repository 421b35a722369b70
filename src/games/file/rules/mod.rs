//! Games that are described in a TOML file.

mod builtin;
mod document;
mod game_file;
mod moves;
mod parameters;
mod read;
mod region;
mod ruleset;
mod shapes;
#[cfg(test)]
pub(crate) mod tests;
mod walk;

pub(crate) use game_file::{GameFile, LARGEST_VALUE, MOST_VARIABLES, SpannedFormula};
pub(crate) use moves::{MoveLoop, MoveRule, MoveRun};
pub(crate) use parameters::{Parameter, Setting, Settings};
pub(crate) use region::Region;
pub(crate) use ruleset::{Ruleset, tuple, with_details};
pub(crate) use shapes::{LEAST_RUN, Ray};
