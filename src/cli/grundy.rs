//! `fibnim grundy`

use super::args;
use super::output::{Destination, FolderArgs, JsonFlag};
use super::rules::RuleArgs;
use super::runner::{Runner, Status};
use crate::games::grundy::check::{Grundy, GrundyJob};
use crate::games::grundy::show::record_rows;
use crate::support::Result;

/// Grundy values: tables, and checks of the published results
#[derive(clap::Subcommand)]
pub(crate) enum GrundyCommand {
    /// Each heap's value on a first move and with no limit: heap,start,unlimited
    #[command(after_help = "Example:\n  fibnim grundy table --max 1000 -k 3")]
    Table(Listing),
    /// The value of each state: heap,limit,grundy
    #[command(after_help = "Example:\n  fibnim grundy states --max 20")]
    States(Listing),
    /// The least heap with each unlimited value: grundy,heap
    #[command(after_help = "Example:\n  fibnim grundy records --max 1e7 --format bfile")]
    Records(Listing),
    /// Check what is known of the values on every state, and fit their growth
    #[command(after_help = "Example:\n  fibnim grundy verify --max 1e7 --out grundy")]
    Verify {
        #[command(flatten)]
        heaps: GrundyArgs,
        #[command(flatten)]
        out: FolderArgs,
        #[command(flatten)]
        print: JsonFlag,
    },
}

#[derive(clap::Args)]
#[command(mut_arg("misere", |misere| misere.hide(true)))]
pub(crate) struct GrundyArgs {
    /// The largest heap, from 1 to 10^9
    #[arg(long, value_name = "N", value_parser = args::small_max)]
    max: u32,
    #[command(flatten)]
    rule: RuleArgs,
}

#[derive(clap::Args)]
pub(crate) struct Listing {
    #[command(flatten)]
    heaps: GrundyArgs,
    #[command(flatten)]
    to: Destination,
}

impl GrundyCommand {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        match self {
            Self::Table(Listing { heaps, to }) => runner.table(&heaps.job()?.heap_rows(), &to),
            Self::States(Listing { heaps, to }) => runner.table(&heaps.job()?.state_rows(), &to),
            Self::Records(Listing { heaps, to }) => {
                let job = heaps.job()?;
                to.require_writable()?;
                let values = Grundy::solve_with(&job.rule, job.max, runner.watch())?;
                runner.table(&record_rows(values.records()), &to)
            }
            Self::Verify { heaps, out, print } => {
                let job = heaps.job()?;
                runner.verify(&job, &out, print.form(), |watch| job.verify(watch))
            }
        }
    }
}

impl GrundyArgs {
    fn job(&self) -> Result<GrundyJob> {
        Ok(GrundyJob::new(self.rule.rule()?, self.max.into()))
    }
}
