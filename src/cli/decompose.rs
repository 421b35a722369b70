//! `fibnim decompose`

use dashu_int::UBig;

use super::args;
use super::output::{FolderArgs, JsonFlag};
use super::runner::{Runner, Status};
use crate::numeration::{Recurrence, StatisticsJob, decompose, decomposition_statistics};
use crate::support::Result;

const EXAMPLES: &str = "\
Examples:
  fibnim decompose 100
  fibnim decompose 10^50 --recurrence 1,1,1
  fibnim decompose stats --max 1e7 --out stats";

/// Write a number as a greedy sum of Fibonacci numbers, or of another recurrence's terms
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_negates_reqs = true, override_usage = "fibnim decompose [OPTIONS] <N>\n       fibnim decompose stats [OPTIONS] --max <N>")]
#[command(mut_arg("json", |json| json.global(true)))]
pub(crate) struct DecomposeArgs {
    /// The of any size
    #[arg(required = true, value_parser = args::whole)]
    n: Option<UBig>,

    /// The terms follow H(n+1) = C1 H(n) + C2 H(n-1) + ...
    #[arg(long, value_name = "C1,C2,...", default_value = "1,1", global = true)]
    recurrence: Recurrence,

    #[command(flatten)]
    print: JsonFlag,

    #[command(subcommand)]
    stats: Option<Stats>,
}

#[derive(clap::Subcommand)]
enum Stats {
    /// Count the summands and gaps of every number up to N, and check the known laws
    #[command(after_help = "Example:\n  fibnim decompose stats --max 1e7 --out stats")]
    Stats {
        /// The largest number
        #[arg(long, value_name = "N", value_parser = args::max)]
        max: u64,
        #[command(flatten)]
        out: FolderArgs,
    },
}

impl DecomposeArgs {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let Some(Stats::Stats { max, out }) = self.stats else {
            let found = decompose(&self.n.unwrap_or_default(), &self.recurrence, runner.watch())?;
            return runner.report(&found, self.print.form());
        };
        let job = StatisticsJob { max, recurrence: self.recurrence };
        runner.verify(&job, &out, self.print.form(), |watch| decomposition_statistics(&job, watch))
    }
}
