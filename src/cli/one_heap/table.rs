//! `fibnim table`

use dashu_int::UBig;

use crate::cli::args::{self, BasisArgs, OnlyArgs};
use crate::cli::output::Destination;
use crate::cli::rules::RuleArgs;
use crate::cli::runner::{Runner, Status};
use crate::games::one_heap::check::{prefer_basis, usual_basis};
use crate::games::one_heap::show::{heap_rows, start_rows, state_rows};
use crate::support::{Result, grouped, refuse};

/// Write a table of heaps, states or losing starts
#[derive(clap::Subcommand)]
pub(crate) enum TableCommand {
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

impl TableCommand {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let watch = runner.watch();
        match self {
            Self::Heaps { max, from, rule, basis, to } => {
                if from > max {
                    let [from, max] = [from, max].map(grouped);
                    refuse!("--from {from} is past --max; give a heap from 1 to {max}");
                }
                let rule = rule.rule()?;
                let basis = prefer_basis(
                    usual_basis(&from.into()),
                    basis.wanted,
                    &rule,
                    &max.into(),
                    watch,
                )?;
                runner.table(&heap_rows(&rule, from, max, basis), &to)
            }
            Self::States { max, only, rule, to } => {
                runner.table(&state_rows(&rule.rule()?, max, only.only), &to)
            }
            Self::Starts { max, rule, basis, to } => {
                let rule = rule.rule()?;
                runner.table(&start_rows(&rule, &max, basis.for_heap(&rule, &max, watch)?), &to)
            }
        }
    }
}
