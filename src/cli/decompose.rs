//! `fibnim decompose`

use std::io::Write;

use dashu_int::UBig;
use serde_json::json;

use super::results::{self, FolderArgs, Printed, report};
use super::{Status, args};
use crate::claim::Claim;
use crate::numeration::{Recurrence, decomposition, decomposition_statistics};
use crate::output::file::Contents;
use crate::output::plot::{self, Figure, ImageType};
use crate::output::{self, progress, rows, text};
use crate::saved::SUMMARY;
use crate::support::{Result, number};

const FILES: [&str; 5] = [SUMMARY, "summands.csv", "gaps.csv", "summands.png", "gaps.png"];

const EXAMPLES: &str = "\
Examples:
  fibnim decompose 100
  fibnim decompose 10^50 --recurrence 1,1,1
  fibnim decompose stats --max 1e7 --out stats";

/// Write a number as a greedy sum of Fibonacci numbers, or of another recurrence's terms
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_negates_reqs = true, override_usage = "fibnim decompose [OPTIONS] <N>\n       fibnim decompose stats [OPTIONS] --max <N>")]
pub(super) struct Args {
    /// The number, of any size
    #[arg(required = true, value_parser = number::whole)]
    n: Option<UBig>,

    /// The terms follow H(n+1) = C1 H(n) + C2 H(n-1) + ...
    #[arg(long, value_name = "C1,C2,...", default_value = "1,1", global = true)]
    recurrence: Recurrence,

    /// Print the report as JSON
    #[arg(long, global = true)]
    json: bool,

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

impl Args {
    pub fn run(self) -> Result<Status> {
        let Some(Stats::Stats { max, out: folder }) = &self.stats else {
            let found = decomposition::decompose(&self.n.unwrap_or_default(), &self.recurrence)?;
            return report(self.json, &found, |out| text::decomposition(out, &found))
                .map(|()| Status::Done);
        };
        let folder = folder.open(json!({"max": max, "recurrence": self.recurrence}), &FILES)?;
        let found = progress::solving(|progress| {
            decomposition_statistics(*max, &self.recurrence, progress)
        })?;
        let contents: [Contents<'_>; _] = [
            &mut |out| output::json(out, &found),
            &mut |out| rows::counts(out, "summands", &found.summands),
            &mut |out| rows::counts(out, "gap", &found.gaps),
            &mut |out| plot::summands(&found).write(out, ImageType::Png),
            &mut |out| plot::gaps(&found).write(out, ImageType::Png),
        ];
        let saved = results::save(folder.as_ref(), FILES, contents);
        let words = &mut |out: &mut dyn Write| text::statistics(out, &found);
        let holds = found.claims.iter().all(Claim::holds);
        results::conclude(saved, &found, Printed::Words(words).unless_json(self.json), holds)
    }
}
