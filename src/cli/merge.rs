//! `fibnim merge`

use std::path::PathBuf;

use super::scan::{self, Form};
use super::{Status, verify};
use crate::games::one_heap::check::Shard;
use crate::output::file;
use crate::saved::{Folder, Merged, Overwrite, Policy, Run, Shards};
use crate::support::{Result, refuse};

const EXAMPLES: &str = "\
Example:
  fibnim verify --max 1e10 --shard 1/2 --out run
  fibnim verify --max 1e10 --shard 2/2 --out run
  fibnim merge run";

/// Join the shards of a verify or a scan, and check their seams
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of the shards, which also gets the results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Replace another run's results in the folder
    #[arg(long, display_order = 82)]
    overwrite: bool,

    #[command(flatten)]
    form: Form,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let shards = Shards::read(&self.folder)?;
        let results: &[&str] = match (&shards.run, self.form.format) {
            (Run::Scan(_), _) => &scan::FILES,
            (Run::Verify(_), None) => &verify::FILES,
            (Run::Verify(_), Some(_)) => {
                refuse!("--format is for the table of a scan, and these are shards of verify")
            }
        };
        let count = shards.count();
        let overwrite = if self.overwrite { Overwrite::Yes } else { Overwrite::No };
        let policy = Policy { overwrite, ..Policy::default() };
        let part = Shard { index: 1, count };
        let folder = Folder::open(&self.folder, shards.run.clone(), part, policy)?;
        file::require_folder(&self.folder, results)?;

        match shards.merge()? {
            Merged::Scan(run, rows) => scan::present(&run, &rows, Some(&folder), &self.form),
            Merged::Verify(rule, report) => {
                let how = match count {
                    1 => "Read from 1 shard.".into(),
                    _ => format!("Merged from {count} shards, with every seam checked."),
                };
                verify::present(&rule, &report, &how, Some(&folder), self.form.json)
            }
        }
    }
}
