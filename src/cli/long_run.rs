//! The flags by which `verify` and `scan` save their work, resume it, and run in shards.

use std::path::PathBuf;
use std::time::Duration;

use super::Status;
use crate::check::{MOST_SHARDS, Shard};
use crate::error::Result;
use crate::output::file;
use crate::rule::number;
use crate::saved::{Folder, Policy, Run};

#[derive(clap::Args)]
pub(super) struct LongRunArgs {
    /// Write the results into this folder, and save progress there to resume
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Do only part I of M, for `fibnim merge`
    #[arg(long, value_name = "I/M", requires = "out", display_order = 80)]
    shard: Option<Shard>,

    /// Only list which of M shards are not finished
    #[arg(long, value_name = "M", requires = "out", display_order = 81, value_parser = shards)]
    #[arg(conflicts_with = "shard")]
    pending: Option<u64>,

    /// Replace another run's files in the folder
    #[arg(long, requires = "out", display_order = 82)]
    overwrite: bool,

    /// Ignore this run's saved work
    #[arg(long, requires = "out", display_order = 83)]
    restart: bool,

    /// Seconds between saves [default: 2, or more if saving is slow]
    #[arg(long, value_name = "S", requires = "out", display_order = 84, value_parser = seconds)]
    save_every: Option<Duration>,
}

fn shards(text: &str) -> Result<u64> {
    number::whole_in(text, 1..=MOST_SHARDS)
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = number::fraction(text)?.to_f64().value();
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// What the flags ask for.
pub(super) enum Job {
    /// The whole run, with a folder if one was named.
    Whole(Option<Folder>),
    Shard(Folder, Shard),
    Pending(Folder),
}

impl LongRunArgs {
    /// Refuses now whatever could be refused later. `results` are the files of the whole run.
    pub fn job(&self, run: Run, results: &'static [&'static str]) -> Result<Job> {
        let Some(path) = &self.out else { return Ok(Job::Whole(None)) };
        let part = self.shard.or(self.pending.map(|count| Shard { index: 1, count }));
        if part.is_some() {
            run.require_shardable()?;
        }
        let Self { overwrite, restart, save_every, .. } = *self;
        let policy = Policy { overwrite, restart, save_every };
        let folder = Folder::open(path, run, part.unwrap_or(Shard::WHOLE), results, policy)?;
        Ok(match self.shard {
            Some(shard) => Job::Shard(folder.require_writable().map(|()| folder)?, shard),
            None => {
                file::require_folder(path, results)?;
                if self.pending.is_some() { Job::Pending(folder) } else { Job::Whole(Some(folder)) }
            }
        })
    }
}

/// One shard's number on each line.
pub(super) fn list_pending(folder: &Folder) -> Result<Status> {
    let pending = folder.pending()?;
    folder.evict()?;
    file::write(None, &mut |out| pending.iter().try_for_each(|index| writeln!(out, "{index}")))?;
    Ok(Status::Done)
}
