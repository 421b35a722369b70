//! How a job ends: its folder, its report, and its exit code.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Status;
use crate::claim::Claim;
use crate::output::{self, file};
use crate::saved::{Overwrite, Owner, RESULTS, SUMMARY};
use crate::support::Result;

#[derive(clap::Args)]
pub(super) struct FolderArgs {
    /// Write the results into this folder
    #[arg(id = "out", long, value_name = "DIR")]
    pub path: Option<PathBuf>,

    /// Replace another run's files in the folder
    #[arg(long, requires = "out", display_order = 73)]
    overwrite: bool,
}

impl FolderArgs {
    pub fn overwrite(&self) -> Overwrite {
        if self.overwrite { Overwrite::Yes } else { Overwrite::No }
    }

    /// For a run that saves no work, and whose summary has the keys of `identity`. Fails now if
    /// [`save`] could not write `names` later.
    pub fn open(&self, identity: Value, names: &[&str]) -> Result<Option<Owner>> {
        let Some(path) = &self.path else { return Ok(None) };
        file::require_folder(path, names)?;
        Owner::new(path, identity, None, self.overwrite()).map(Some)
    }
}

/// What is printed on standard output.
pub(super) enum Printed<'a> {
    Json,
    Words(file::Contents<'a>),
    Table(file::Contents<'a>),
}

impl<'a> Printed<'a> {
    pub fn unless_json(self, json: bool) -> Self {
        if json { Self::Json } else { self }
    }
}

/// A folder that has been written, if one was asked for.
pub(super) type Saved<'a> = Result<Option<&'a Path>>;

/// Not until they are written does another run lose its files.
pub(super) fn save<'a, const N: usize>(
    owner: Option<&'a Owner>,
    names: [&str; N],
    contents: [file::Contents<'_>; N],
) -> Saved<'a> {
    debug_assert!(names.iter().all(|name| RESULTS.contains(name)));
    let Some(owner) = owner else { return Ok(None) };
    owner.require_no_other()?;
    file::write_folder(owner.path(), names, contents)?;
    owner.evict(&names).map(|()| Some(owner.path()))
}

/// Ends a check whose folder gets only its summary.
pub(super) fn summarise(
    owner: Option<&Owner>,
    report: &impl serde::Serialize,
    printed: Printed<'_>,
    claims: &[Claim],
) -> Result<Status> {
    let saved = save(owner, [SUMMARY], [&mut |out| output::json(out, report)]);
    conclude(saved, report, printed, claims.iter().all(Claim::holds))
}

/// Prints `report`, and says where its folder is. The verdict of a long run must not be lost to
/// a full disk, nor its files to a closed pipe, so the folder comes first and its error last.
pub(super) fn conclude(
    saved: Saved<'_>,
    report: &impl serde::Serialize,
    mut printed: Printed<'_>,
    holds: bool,
) -> Result<Status> {
    let folder = saved.as_ref().ok().copied().flatten();
    let place = folder.map(|folder| format!("The results are in {}", folder.display()));
    let written = file::write(None, &mut |out| match &mut printed {
        Printed::Json => output::json(out, report),
        Printed::Table(table) => table(out),
        Printed::Words(words) => {
            words(out)?;
            place.iter().try_for_each(|place| writeln!(out, "{place}"))
        }
    });
    if let (Printed::Table(_), Some(place)) = (printed, place) {
        output::note(place);
    }
    saved?;
    verdict(holds, written)
}

/// Prints a report as JSON or in `words`.
pub(super) fn report(
    json: bool,
    report: &impl serde::Serialize,
    mut words: impl FnMut(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    file::write(None, &mut |out| if json { output::json(out, report) } else { words(out) })
}

/// The status of a job with checks, given how printing its report went. A failed check
/// stays a failure even if nobody read to the end.
pub(super) fn verdict(holds: bool, printed: Result<()>) -> Result<Status> {
    match printed {
        Err(error) if !error.is_broken_pipe() => Err(error),
        _ => Ok(if holds { Status::Done } else { Status::CheckFailed }),
    }
}
