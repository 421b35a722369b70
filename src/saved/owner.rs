//! A folder belongs to one run, known by the names of its saved files and by its summary.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::file;
use super::name::{SavedName, entries};
use super::record::{Found, Record};
use crate::render::{Findings, write_json};
use crate::support::{Error, ErrorKind, Result, option};

/// The report among a run's results. It says whose they are.
pub(crate) const SUMMARY: &str = "summary.json";

/// What any command writes into a folder.
pub(crate) const RESULTS: [&str; 15] = [
    "claims.csv",
    "gaps.csv",
    "gaps.png",
    "growth.png",
    "heaps.csv",
    "lag.png",
    "least_take.png",
    "least_take_counts.csv",
    "losing_starts.csv",
    "map.png",
    "records.csv",
    "scan.csv",
    "summands.csv",
    "summands.png",
    SUMMARY,
];

/// Returns the names of all the files that a report writes. The summary is last.
pub(crate) fn result_names<F: Findings>() -> Vec<&'static str> {
    F::FILES.iter().map(|(name, _)| *name).chain([SUMMARY]).collect()
}

pub(super) type SavedFile = (PathBuf, SavedName);

/// What to do about a folder that holds another run.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Overwrite {
    Yes,
    #[default]
    No,
    /// The command has no flag for it.
    Never,
}

pub(crate) struct Owner {
    path: PathBuf,
    /// The request, as the keys that its summary must repeat. One that is absent counts as `null`.
    identity: Value,
    /// For a run that saves work: its id, and into how many shards it is cut.
    work: Option<(u32, u64)>,
    overwrite: Overwrite,
    found_other_results: bool,
}

impl Owner {
    /// Refuses a folder that holds another run. It changes nothing.
    pub fn new(
        path: &Path,
        request: &impl Serialize,
        work: Option<(u32, u64)>,
        overwrite: Overwrite,
    ) -> Result<Self> {
        let identity = serde_json::to_value(request).expect("a request is plain data");
        let mut owner =
            Self { path: path.into(), identity, work, overwrite, found_other_results: false };
        owner.found_other_results = owner.may_replace() && owner.has_other_summary() != Some(false);
        owner.require_no_other().map(|()| owner)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the summary and the files of `found`. Deletes the previous run's files only after
    /// the new ones are on disk.
    pub fn save<F: Findings>(&self, found: &F) -> Result<&Path> {
        let names = result_names::<F>();
        assert!(names.iter().all(|name| RESULTS.contains(name)));
        self.require_no_other()?;
        file::write_folder(&self.path, &names, |index, out| match F::FILES.get(index) {
            Some((_, make)) => make(found)?.write(out),
            None => Ok(write_json(out, found)?),
        })?;
        self.evict(&names).map(|()| self.path())
    }

    /// It is asked again before each write, as another run may have started in the meantime.
    pub fn require_no_other(&self) -> Result<()> {
        if self.may_replace() {
            return Ok(());
        }
        let (own, others) = self.saved_files()?;
        if let Some((path, name)) = others.first() {
            let count = name.part.shard().count;
            return Err(self.taken_by(
                path,
                match self.work {
                    Some((id, _)) if id == name.run && count > 1 => {
                        format!("keep to {count} shards")
                    }
                    Some((id, _)) if id == name.run => "go on without shards".into(),
                    _ if !own.is_empty() => "move that run's files away".into(),
                    _ => "choose another folder".into(),
                },
            ));
        }
        // Beside this run's saved work, a summary that cannot be read is its own, damaged.
        match self.has_other_summary().unwrap_or(own.is_empty()) {
            true => Err(self.taken_by(&self.path.join(SUMMARY), "choose another folder".into())),
            false => Ok(()),
        }
    }

    /// Deletes the other run's files, if that was asked for. `written` have just replaced theirs.
    pub fn evict(&self, written: &[&str]) -> Result<()> {
        if !self.may_replace() {
            return Ok(());
        }
        // With nothing written, the summary may by now be that of this run's merge.
        if self.found_other_results
            && (!written.is_empty() || self.has_other_summary() != Some(false))
        {
            let mut stale = RESULTS.iter().filter(|name| !written.contains(name));
            stale.try_for_each(|name| file::delete(&self.path.join(name)))?;
        }
        self.saved_files()?.1.iter().try_for_each(|(path, _)| file::delete(path))
    }

    pub(super) fn may_replace(&self) -> bool {
        self.overwrite == Overwrite::Yes
    }

    /// Those of this run, cut up as it is now, and all others.
    pub(super) fn saved_files(&self) -> Result<(Vec<SavedFile>, Vec<SavedFile>)> {
        let named = entries(&self.path)?.into_iter().filter_map(|(path, name)| Some((path, name?)));
        Ok(named.partition(|(_, name)| self.work == Some((name.run, name.part.shard().count))))
    }

    pub(super) fn taken_by(&self, file: &Path, remedy: String) -> Error {
        let (folder, name) = (self.path.display(), file.file_name().unwrap_or_default().display());
        let other = match Record::read(file) {
            Ok(Found::Whole(record)) => format!(", {}", record.origin()),
            _ => String::new(),
        };
        let or = match self.overwrite {
            Overwrite::Never => String::new(),
            _ => format!(", or add {} to replace it", option("overwrite")),
        };
        Error::of(
            ErrorKind::Conflict,
            format!("{folder} holds another run{other} ({name}); {remedy}{or}"),
        )
    }

    /// `None` if there is one that cannot be read.
    fn has_other_summary(&self) -> Option<bool> {
        let path = self.path.join(SUMMARY);
        if !path.is_file() {
            return Some(false);
        }
        let bytes = fs::read(path).ok()?;
        let summary: BTreeMap<String, &RawValue> = serde_json::from_slice(&bytes).ok()?;
        let found = |key| summary.get(key).and_then(|raw| serde_json::from_str(raw.get()).ok());
        let mut keys = self.identity.as_object().into_iter().flatten();
        Some(keys.any(|(key, value)| found(key).unwrap_or(Value::Null) != *value))
    }
}
