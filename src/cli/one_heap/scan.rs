//! `fibnim scan`

use dashu_ratio::RBig;

use super::long_run::{LongRun, LongRunArgs};
use crate::cli::args;
use crate::cli::output::{Form, JsonFlag, any_format};
use crate::cli::runner::{Runner, Status};
use crate::games::one_heap::check::{Scan, ScanReport, Scanned, Shard, Verify, scan_step};
use crate::games::one_heap::rules::Multiplier;
use crate::render::Format;
use crate::saved::Run;
use crate::support::{Result, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim scan -k 1..10 --max 1e6
  fibnim scan -k 2..5 --step 1/10 --max 1e7 --out scan

The lag is the d of H(i) = H(i-1) + H(i-d) for the losing starts H. It is fitted, so a conjecture.";

/// Verify a range of multipliers, and find the recurrence of each one's losing starts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ScanArgs {
    /// The multipliers, both ends included
    #[arg(short, value_name = "A..B", value_parser = range)]
    k: [Multiplier; 2],

    /// From one multiplier to the next: 1, 1/2, 0.1
    #[arg(long, value_name = "S", default_value = "1", value_parser = scan_step)]
    step: RBig,

    /// The largest heap for each multiplier
    #[arg(long, value_name = "N", default_value = "1e8", value_parser = args::max)]
    max: u64,

    #[command(flatten)]
    long_run: LongRunArgs,

    #[command(flatten)]
    form: ScanForm,
}

#[derive(clap::Args)]
pub(crate) struct ScanForm {
    /// The form of a scan's table [default: csv]
    #[arg(long, value_parser = any_format(), conflicts_with = "json")]
    pub format: Option<Format>,

    #[command(flatten)]
    pub print: JsonFlag,
}

impl ScanForm {
    pub fn get(&self) -> Form {
        self.print.or_table(self.format.or(Some(Format::Csv)))
    }
}

fn range(text: &str) -> Result<[Multiplier; 2]> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    if last.starts_with('.') {
        refuse!("a range has two dots, as in 1..10");
    }
    Ok([first.parse()?, last.parse()?])
}

impl ScanArgs {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let (watch, form) = (runner.watch(), self.form.get());
        let scan = Scan::new(self.max, &self.k[0], &self.k[1], &self.step)?;
        if self.form.format == Some(Format::Bfile)
            && scan.first != scan.last
            && !(self.step.is_one() && scan.first.exact().is_int())
        {
            refuse!(
                "a b-file has consecutive whole numbers as its indices, so the scan must go through whole multipliers in steps of 1"
            );
        }
        match self.long_run.open::<ScanReport>(Run::Scan(scan.clone()), runner)? {
            LongRun::Pending(folder) => runner.report(&folder.pending()?, self.form.print.form()),
            LongRun::Whole(None) => {
                let multipliers = scan.multipliers(Shard::WHOLE)?;
                let solve =
                    |place, verify: Verify<'_>| Scanned::solve(&multipliers[place], &verify);
                runner
                    .report(&scan.report(None, scan.run(&multipliers, watch, solve)?, watch), form)
            }
            LongRun::Whole(Some(folder)) => {
                let (rows, kept) = folder.scan(&scan)?;
                let found = scan.report(None, rows, watch);
                runner.conclude(
                    &found,
                    kept.and_then(|()| folder.save_results(&found)).map(Some),
                    form,
                )
            }
            LongRun::Shard(folder) => {
                let (rows, kept) = folder.scan(&scan)?;
                kept.and_then(|()| folder.close_shard())?;
                let file = folder.finished_file();
                watch.note(&format!("This is {}, saved as {}", folder.shard, file.display()));
                runner.report(&scan.report(Some(folder.shard), rows, watch), form)
            }
        }
    }
}
