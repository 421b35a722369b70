//! The folder of one run: whose it is, and the files of one shard in it.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Run;
use super::name::{Name, Part, entries};
use super::pace::Pace;
use super::record::{Found, Record, Work};
use crate::check::Shard;
use crate::error::{Error, Result, refuse};
use crate::output::{self, file};

/// The report among a run's results. It says whose they are.
pub(crate) const SUMMARY: &str = "summary.json";

/// What the user has asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Policy {
    /// Another run's files may be replaced.
    pub overwrite: bool,
    /// This run's own earlier work is not to be used.
    pub restart: bool,
    pub save_every: Option<Duration>,
}

pub(crate) struct Folder {
    path: PathBuf,
    run: Run,
    id: u32,
    shard: Shard,
    /// The names of the run's results.
    results: &'static [&'static str],
    policy: Policy,
}

impl Folder {
    /// Refuses a folder that holds another run. It changes nothing.
    pub fn open(
        path: &Path,
        run: Run,
        shard: Shard,
        results: &'static [&'static str],
        policy: Policy,
    ) -> Result<Self> {
        let folder = Self { path: path.into(), id: run.id(), run, shard, results, policy };
        if !policy.overwrite {
            let (own, others) = folder.saved_files()?;
            if let Some((path, _)) = others.first() {
                return Err(folder.taken_by(&describe(path)));
            }
            // Beside this run's saved work, a summary that cannot be read is its own, damaged.
            if !folder.has_own_summary_or_none().unwrap_or(!own.is_empty()) {
                return Err(folder.taken_by(&format!("the results of another run ({SUMMARY})")));
            }
        }
        Ok(folder)
    }

    /// Fails now if the run could not write here later.
    pub fn require_writable(&self) -> Result<()> {
        if self.shard.count > 1 {
            // For good, as another shard may be testing the same folder at this moment.
            file::create_folder(&self.path)?;
        }
        file::require_folder(&self.path, &[&self.name(Part::Finished(self.shard)).to_string()])
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the finished work of this shard goes.
    pub fn finished_file(&self) -> PathBuf {
        self.file(Part::Finished(self.shard))
    }

    /// The shards of this run that have no whole, finished file here.
    pub fn pending(&self) -> Result<Vec<u64>> {
        let mut pending = Vec::new();
        for shard in Shard::all(self.shard.count) {
            pending.extend(self.load(Part::Finished(shard))?.is_none().then_some(shard.index));
        }
        Ok(pending)
    }

    /// Once this shard's work is safely written, deletes the files that it has outdated. Not
    /// until then does another run lose its files.
    pub fn tidy(&self) -> Result<()> {
        let is_spent = |(_, name): &SavedFile| {
            name.part.shard() == self.shard && !matches!(name.part, Part::Finished(_))
        };
        file::remove_abandoned_drafts(&self.path);
        self.saved_files()?
            .0
            .into_iter()
            .filter(is_spent)
            .try_for_each(|(path, _)| delete(&path))?;
        self.evict()
    }

    /// Deletes another run's files, if that was asked for.
    pub fn evict(&self) -> Result<()> {
        if !self.policy.overwrite {
            return Ok(());
        }
        if self.has_own_summary_or_none() != Some(true) {
            self.results.iter().try_for_each(|name| delete(&self.path.join(name)))?;
        }
        self.saved_files()?.1.iter().try_for_each(|(path, _)| delete(path))
    }

    pub(super) fn pace(&self) -> Pace {
        Pace::new(self.policy.save_every)
    }

    /// The furthest work of this shard, and whether it is finished. The user is told of it.
    pub(super) fn resume(&self) -> Result<Option<(Work<'static>, bool)>> {
        if let Some(work) = self.load(Part::Finished(self.shard))? {
            let file = self.finished_file();
            output::note(format_args!(
                "Using the finished work in {}; --restart does it again.",
                file.display()
            ));
            return Ok(Some((work, true)));
        }
        let begun = self.load(Part::Begun(self.shard))?;
        if begun.is_some() {
            let file = self.file(Part::Begun(self.shard));
            output::note(format_args!("Resuming from {}.", file.display()));
        }
        Ok(begun.map(|work| (work, false)))
    }

    pub(super) fn save_begun(&self, work: Work<'_>) -> Result<()> {
        self.save(Part::Begun(self.shard), work)
    }

    pub(super) fn save_finished(&self, work: Work<'_>) -> Result<()> {
        self.save(Part::Finished(self.shard), work)
    }

    /// A damaged file is named, and counts as none.
    pub(super) fn load(&self, part: Part) -> Result<Option<Work<'static>>> {
        let path = self.file(part);
        let why = match if self.policy.restart { Found::Nothing } else { Record::read(&path)? } {
            Found::Nothing => return Ok(None),
            Found::Damaged(why) => why,
            Found::Whole(record) if record.run != self.run => match self.policy.overwrite {
                true => return Ok(None),
                false => return Err(self.taken_by(&describe(&path))),
            },
            Found::Whole(record) if holds(&record, part) => return Ok(Some(record.work)),
            Found::Whole(_) => "it is not the part that its name says",
        };
        output::note(format_args!(
            "warning: {} is damaged: {why}. Its work is done again.",
            path.display()
        ));
        Ok(None)
    }

    pub(super) fn save(&self, part: Part, work: Work<'_>) -> Result<()> {
        file::create_folder(&self.path)
            .and_then(|()| Record::new(&self.run, self.shard, work).write(&self.file(part)))
            .map_err(|why| {
                Error::new(format!("{why}; the same command goes on from the last save"))
            })
    }

    fn name(&self, part: Part) -> Name {
        Name { part, run: self.id }
    }

    fn file(&self, part: Part) -> PathBuf {
        self.path.join(self.name(part).to_string())
    }

    /// Those of this run, cut up as it is now, and all others.
    fn saved_files(&self) -> Result<(Vec<SavedFile>, Vec<SavedFile>)> {
        let is_own =
            |name: &Name| name.run == self.id && name.part.shard().count == self.shard.count;
        Ok(saved_files(&self.path)?.partition(|(_, name)| is_own(name)))
    }

    /// `None` if there is one that cannot be read.
    fn has_own_summary_or_none(&self) -> Option<bool> {
        let path = self.path.join(SUMMARY);
        if !path.is_file() {
            return Some(true);
        }
        self.run.is_reported_in(BufReader::new(File::open(path).ok()?))
    }

    fn taken_by(&self, other: &str) -> Error {
        Error::new(format!(
            "{} holds {other}; choose another folder, or add --overwrite to replace that",
            self.path.display()
        ))
    }
}

type SavedFile = (PathBuf, Name);

fn saved_files(folder: &Path) -> Result<impl Iterator<Item = SavedFile>> {
    Ok(entries(folder)?.into_iter().filter_map(|(path, name)| Some((path, name?))))
}

/// Another process may have been first.
fn delete(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(why) if why.kind() != ErrorKind::NotFound => {
            Err(Error::io(format_args!("cannot delete {}", path.display()), why))
        }
        _ => Ok(()),
    }
}

fn holds(record: &Record<'_>, part: Part) -> bool {
    record.part == part.shard()
        && match (part, &record.work) {
            (Part::LeastTakes(named), Work::LeastTakes { after, .. }) => named == *after,
            (Part::LeastTakes(_), _) | (_, Work::LeastTakes { .. }) => false,
            (Part::Finished(_), _) => record.is_finished(),
            (Part::Begun(_), _) => true,
        }
}

fn describe(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().display();
    match Record::read(path) {
        Ok(Found::Whole(record)) => {
            format!("the work of another run, {} ({name})", record.origin())
        }
        _ => format!("the work of another run ({name})"),
    }
}

/// For the commands that save no work, and would write their summary over such a run's.
pub(crate) fn require_no_saved_work(folder: &Path) -> Result<()> {
    if let Some((path, _)) = saved_files(folder)?.next() {
        refuse!("{} holds {}; choose another folder", folder.display(), describe(&path));
    }
    Ok(())
}
