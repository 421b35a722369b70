//! `fibnim scan`

use std::io::Write;

use dashu_ratio::RBig;
use serde::Serialize;

use super::long_run::{self, Job, LongRunArgs};
use super::results::{self, Printed, Saved};
use super::{Status, args};
use crate::games::one_heap::check::{Scan, Scanned, Shard, Verify, scan_step};
use crate::games::one_heap::rules::Multiplier;
use crate::output::file::Contents;
use crate::output::plot::{self, Figure, ImageType};
use crate::output::table::Format;
use crate::output::{self, progress, rows};
use crate::saved::{Folder, Run, SUMMARY, saving_scan};
use crate::support::{Result, refuse};

pub(super) const FILES: [&str; 4] = [SUMMARY, "scan.csv", "lag.png", "growth.png"];

const EXAMPLES: &str = "\
Examples:
  fibnim scan -k 1..10 --max 1e6
  fibnim scan -k 2..5 --step 1/10 --max 1e7 --out scan

The lag is the d of H(i) = H(i-1) + H(i-d) for the losing starts H. It is fitted, so a conjecture.";

/// Verify a range of multipliers, and find the recurrence of each one's losing starts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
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
    form: Form,
}

#[derive(clap::Args)]
pub(super) struct Form {
    /// The form of a scan's table [default: csv]
    #[arg(long)]
    pub format: Option<Format>,

    /// Print the report as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

fn range(text: &str) -> Result<[Multiplier; 2]> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    if last.starts_with('.') {
        refuse!("a range has two dots, as in 1..10");
    }
    Ok([first.parse()?, last.parse()?])
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let run = Scan::new(self.max, &self.k[0], &self.k[1], &self.step)?;
        let (folder, shard) = match self.long_run.job(Run::Scan(run.clone()), &FILES)? {
            Job::Whole(folder) => (folder, None),
            Job::Shard(folder, shard) => (Some(folder), Some(shard)),
            Job::Pending(folder) => return long_run::list_pending(&folder, self.form.json),
        };
        let multipliers = run.multipliers(shard.unwrap_or(Shard::WHOLE))?;
        let Some(folder) = folder else {
            let solve = |place, verify: Verify<'_>| Scanned::solve(&multipliers[place], &verify);
            let rows = progress::solving(|progress| run.run(&multipliers, progress, solve))?;
            return present(&run, &rows, None, &self.form);
        };
        let (rows, kept) = saving_scan(&run, &multipliers, &folder)?;
        let Some(shard) = shard else {
            let folder = Some(&folder).filter(|_| kept.is_ok());
            return kept.and(present(&run, &rows, folder, &self.form));
        };
        kept.and_then(|()| folder.close_shard())?;
        output::note(format_args!(
            "This is {shard}, saved as {}",
            folder.finished_file().display()
        ));
        print(Ok(None), &run.report(Some(shard), &rows), &rows, &self.form)
    }
}

/// Writes the results of a whole scan, and prints them.
pub(super) fn present(
    run: &Scan,
    rows: &[Scanned],
    folder: Option<&Folder>,
    form: &Form,
) -> Result<Status> {
    let report = run.report(None, rows);
    let contents: [Contents<'_>; _] = [
        &mut |out| output::json(out, &report),
        &mut |out| rows::scan(out, Format::Csv, rows),
        &mut |out| plot::lags(rows, run.max).write(out, ImageType::Png),
        &mut |out| plot::growths(rows, run.max).write(out, ImageType::Png),
    ];
    let saved = folder.map_or(Ok(None), |folder| long_run::save(folder, FILES, contents));
    print(saved, &report, rows, form)
}

fn print(
    saved: Saved<'_>,
    report: &impl Serialize,
    rows: &[Scanned],
    form: &Form,
) -> Result<Status> {
    let failures = rows.iter().filter_map(|row| Some((&row.k, row.failure.as_ref()?)));
    let failed = failures.inspect(|(k, why)| output::note(format_args!("k = {k}: {why}"))).count();
    let table =
        &mut |out: &mut dyn Write| rows::scan(out, form.format.unwrap_or(Format::Csv), rows);
    results::conclude(saved, report, Printed::Table(table).unless_json(form.json), failed == 0)
}
