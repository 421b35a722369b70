//! `fibnim table`

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Status;
use super::args::{self, BasisArgs, Destination, OnlyArgs, RuleArgs};
use crate::claim::Basis;
use crate::games::one_heap::check::{SolvedHeaps, base, losing_starts, prefer_basis, usual_basis};
use crate::games::one_heap::rules::Game;
use crate::games::one_heap::solve::dense;
use crate::output::{progress, rows};
use crate::support::{Outcome, Result, grouped, refuse};

/// Write a table of heaps, states or losing starts
#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Each heap's least winning take: heap,least_take,losing_start,decomposition
    #[command(
        after_help = "Examples:\n  fibnim table heaps --max 100\n  fibnim table heaps --from 1e12 --max 1000000000020 -k 3"
    )]
    Heaps {
        /// The largest heap
        #[arg(long, value_name = "N", value_parser = args::max)]
        max: u64,
        /// The first heap. The default basis follows it, as a search must solve those before it
        #[arg(long, value_name = "A", default_value = "1", value_parser = args::max)]
        from: u64,
        #[command(flatten)]
        rule: RuleArgs,
        #[command(flatten)]
        basis: BasisArgs,
        #[command(flatten)]
        to: Destination,
    },
    /// Who wins each state: heap,limit,outcome
    #[command(after_help = "Example:\n  fibnim table states --max 1000 --only P --out p.csv")]
    States {
        /// The largest heap
        #[arg(long, value_name = "N", value_parser = args::max)]
        max: u64,
        #[command(flatten)]
        only: OnlyArgs,
        #[command(flatten)]
        rule: RuleArgs,
        #[command(flatten)]
        to: Destination,
    },
    /// The heaps that the first player loses: index,heap
    #[command(after_help = "Example:\n  fibnim table starts -k 3 --max 1e100 --format bfile")]
    Starts {
        /// The largest heap, of any size
        #[arg(long, value_name = "N", value_parser = args::heap)]
        max: UBig,
        #[command(flatten)]
        rule: RuleArgs,
        #[command(flatten)]
        basis: BasisArgs,
        #[command(flatten)]
        to: Destination,
    },
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Heaps { max, from, rule, basis, to } => {
                if from > max {
                    refuse!(
                        "--from {} is past --max; give a heap from 1 to {}",
                        grouped(from),
                        grouped(max)
                    );
                }
                let rule = rule.rule()?;
                let basis =
                    prefer_basis(usual_basis(&from.into()), basis.wanted, &rule, &max.into())?;
                to.write(basis, |out, format, progress| {
                    let game = progress::solving(|progress| Game::new(&rule, max, progress))?;
                    let base = base(&game)?;
                    let heaps = progress::solving(|progress| {
                        SolvedHeaps::starting_at(from, &game, basis, progress)
                    })?;
                    let heaps = heaps
                        .inspect(|row| progress.round(row.heap - from, (max - from + 1) as f64));
                    rows::heaps(out, format, &rule, heaps, base.as_ref())
                })
            }
            Self::States { max, only: OnlyArgs { only }, rule, to } => {
                let rule = rule.rule()?;
                to.write(Basis::Search, |out, format, progress| {
                    let game = progress::solving(|progress| Game::new(&rule, max, progress))?;
                    let heaps = progress::solving(|progress| SolvedHeaps::search(&game, progress))?;
                    let count = match (only, dense::states(max) as f64) {
                        (None, all) => all,
                        (Some(Outcome::P), _) => heaps.expected_p_positions()?,
                        (Some(Outcome::N), all) => all - heaps.expected_p_positions()?,
                    };
                    rows::states(out, format, heaps, only, count, progress)
                })
            }
            Self::Starts { max, rule, basis, to } => {
                let rule = rule.rule()?;
                let basis = basis.for_heap(&rule, &max)?;
                to.write(basis, |out, format, progress| {
                    let starts =
                        progress::solving(|progress| losing_starts(&rule, &max, basis, progress))?;
                    // Terms mostly grow by a steady factor, and cost as much as they have digits.
                    let share =
                        |heap: &UBig| (heap.bit_len() as f64 / max.bit_len() as f64).powi(2);
                    let starts = (0u64..).zip(starts).map(|(row, heap)| {
                        heap.inspect(|heap| {
                            if row.is_multiple_of(256) {
                                progress.set(share(heap));
                            }
                        })
                    });
                    rows::starts(out, format, starts)
                })
            }
        }?;
        Ok(Status::Done)
    }
}
