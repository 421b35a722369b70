//! An exhaustive verifier for Fibonacci nim and its relatives.
//!
//! Two players take stones from a heap. The first may not take all, and after that a
//! [`Rule`] limits each take by the one before. Whoever takes the last stone wins.
//! [`Verify`] solves every (heap, limit) state up to some size by the rules alone, and
//! checks each heap against the Fibonacci/Zeckendorf theory. [`Grundy`] gives the values
//! that decide sums of fresh heaps, and [`ZeckendorfGame`] solves Fibonacci nim's sister.
//!
//! ```
//! use fibnim::{Rule, Verify};
//!
//! let report = Verify::new(&Rule::fibonacci(), 1_000_000).run()?;
//! assert_eq!(report.mismatches, Some(0));
//! assert_eq!(report.losing_starts[..6], [1, 2, 3, 5, 8, 13]);
//! # Ok::<(), fibnim::Error>(())
//! ```

mod bits;
mod check;
mod cli;
mod error;
mod memory;
mod output;
mod rule;
mod saved;
mod sequence;
mod solve;
#[cfg(test)]
mod testing;
mod theory;

pub use check::{Claim, Engine, Grundy, Report, Solution, Verify};
pub use cli::run;
pub use error::Error;
pub use rule::Rule;
pub use rule::zeckendorf::ZeckendorfGame;
pub use solve::sweep::InstructionSet;

/// Is told, from any thread, the share of a job that is done. It starts again from 0 for each
/// stage of the job.
type OnProgress<'a> = &'a (dyn Fn(f64) + Sync);
