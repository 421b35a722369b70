//! An exhaustive verifier for Fibonacci nim and its relatives.
//!
//! Two players take stones from a heap. The first may not take all, and after that a
//! [`Rule`] limits each take by the one before. Whoever takes the last stone wins.
//! [`Verify`] solves every (heap, limit) state up to some size by the rules of the game, and
//! checks each heap against the Fibonacci/Zeckendorf theory. [`Grundy`] gives the values
//! that decide sums of fresh heaps, and [`ZeckendorfGame`] solves Fibonacci nim's sister.
//! [`GameSolver`] solves an [`ImpartialGame`] of your own.
//!
//! ```
//! use fibnim::{Rule, Verify};
//!
//! let report = Verify::new(&Rule::fibonacci(), 1_000_000).run()?;
//! assert_eq!(report.mismatches, Some(0));
//! assert_eq!(report.losing_starts[..6], [1, 2, 3, 5, 8, 13]);
//! # Ok::<(), fibnim::Error>(())
//! ```

// Tables and reports in words are reached only through the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod claim;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod compare;
mod expr;
mod games;
mod numeration;
mod prove;
#[cfg(feature = "cli")]
mod query;
#[cfg(feature = "cli")]
mod recheck;
mod render;
#[cfg(feature = "cli")]
mod saved;
mod sequence;
mod support;
#[cfg(test)]
mod testing;

pub use claim::Claim;
#[cfg(feature = "embed")]
#[doc(hidden)]
pub use cli::embed;
#[cfg(feature = "cli")]
pub use cli::run;
pub use games::file::rules::ImpartialGame;
pub use games::file::solve::GameSolver;
pub use games::grundy::check::Grundy;
pub use games::one_heap::check::{Engine, Report, Verify};
pub use games::one_heap::rules::Rule;
pub use games::one_heap::solve::sweep::InstructionSet;
pub use games::zeckendorf::check::Solution;
pub use games::zeckendorf::rules::ZeckendorfGame;
pub use support::{Error, ErrorKind, Needs, Watch};
