//! The flags by which `verify` and `scan` save their work, resume it, and run in shards.

use std::time::Duration;

use super::Status;
use super::results::{self, FolderArgs, Saved};
use crate::games::one_heap::check::{MOST_SHARDS, Shard};
use crate::output::file;
use crate::saved::{Folder, Overwrite, Policy, Run};
use crate::support::{Result, number};

#[derive(clap::Args)]
#[command(mut_arg("out", |out| out.help("Write the results into this folder, and save progress there to resume")))]
pub(super) struct LongRunArgs {
    #[command(flatten)]
    folder: FolderArgs,

    /// Do only part I of M, for `fibnim merge`
    #[arg(long, value_name = "I/M", requires = "out", display_order = 80)]
    shard: Option<Shard>,

    /// Only list which of M shards are not finished
    #[arg(long, value_name = "M", requires = "out", display_order = 81, value_parser = shards)]
    #[arg(conflicts_with_all = ["shard", "overwrite", "restart"])]
    pending: Option<u64>,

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
    pub fn job(&self, run: Run, results: &[&str]) -> Result<Job> {
        let Some(path) = &self.folder.path else { return Ok(Job::Whole(None)) };
        let part = self.shard.or(self.pending.map(|count| Shard { index: 1, count }));
        if part.is_some() {
            run.require_shardable()?;
        }
        let Self { restart, save_every, .. } = *self;
        let overwrite = self.pending.map_or(self.folder.overwrite(), |_| Overwrite::Never);
        let policy = Policy { overwrite, restart, save_every };
        let folder = Folder::open(path, run, part.unwrap_or(Shard::WHOLE), policy)?;
        Ok(match self.shard {
            Some(shard) => Job::Shard(folder.require_writable().map(|()| folder)?, shard),
            None => {
                file::require_folder(path, results)?;
                if self.pending.is_some() { Job::Pending(folder) } else { Job::Whole(Some(folder)) }
            }
        })
    }
}

/// Writes the results of a whole run, and only then deletes its progress.
pub(super) fn save<'a, const N: usize>(
    folder: &'a Folder,
    names: [&str; N],
    contents: [file::Contents<'_>; N],
) -> Saved<'a> {
    let saved = results::save(Some(folder.owner()), names, contents)?;
    folder.tidy().map(|()| saved)
}

/// In words, one shard's number on each line.
pub(super) fn list_pending(folder: &Folder, json: bool) -> Result<Status> {
    let pending = folder.pending()?;
    results::report(json, &serde_json::json!({"pending": pending}), |out| {
        pending.iter().try_for_each(|index| writeln!(out, "{index}"))
    })?;
    Ok(Status::Done)
}
