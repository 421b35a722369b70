//! How a job ends: its folder, its report, and its exit code.

use std::io::{self, Write};
use std::path::Path;

use super::Status;
use crate::error::Result;
use crate::output::{self, file};
use crate::saved;

/// Fails now if [`save`] could not write the folder later, or would spoil a long run's.
pub(super) fn require_folder(folder: Option<&Path>, names: &[&str]) -> Result<()> {
    let Some(folder) = folder else { return Ok(()) };
    saved::require_no_saved_work(folder)?;
    file::require_folder(folder, names)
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

pub(super) fn save<'a, const N: usize>(
    folder: Option<&'a Path>,
    names: [&str; N],
    contents: [file::Contents<'_>; N],
) -> Saved<'a> {
    folder.map(|path| file::write_folder(path, names, contents).map(|()| path)).transpose()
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
