//! Grids of Grundy values, with heaps along one side and limits along the other.

use super::cell::{self, has_digit, is_placeholder};
use super::entries::{Entry, FileEntries, Whole};
use super::names::{HEAP, LIMIT, name};
use super::rows::TextRow;
use super::sheet::Sheet;
use crate::support::{Result, refuse};

/// How to make a grid readable, for the messages that refuse one.
pub(super) const ADVICE: &str = "a grid of Grundy values needs headings along both sides, and \
     `heap \\ limit` or `limit \\ heap` in its corner";

/// Reads the sheet as a grid, or returns `None` if no corner says what its sides are.
pub(super) fn read(sheet: &Sheet) -> Result<Option<FileEntries>> {
    let Some(top) = &sheet.above else {
        return Ok(None);
    };
    // Blanks may have split the corner into several cells.
    let corner = top.cells().take_while(|cell| !has_digit(cell)).count();
    let Some(heaps_run_down) = heaps_run_down(top, corner) else {
        return Ok(None);
    };
    let heading = |cell: &str| {
        let number = cell::whole(cell.split_once('=').map_or(cell, |(_, number)| number));
        number.map(Whole::from).map_err(|error| error.at(format_args!("line {}", top.line)))
    };
    let headings: Vec<Whole> = top.cells().skip(corner).map(heading).collect::<Result<_>>()?;
    let width = headings.len() + 1;
    if let Some(row) = sheet.rows().find(|row| row.cells().skip(width).any(has_digit)) {
        refuse!("line {} has a value beyond the last heading of the grid", row.line);
    }
    // A row of one heap may stop early, but a row of one limit would start late.
    if sheet.separator == b' '
        && !heaps_run_down
        && let Some(row) = sheet.rows().find(|row| row.width() < width)
    {
        refuse!("line {} does not show which of its cells are empty; fill them with -", row.line);
    }

    let entry = |row: &TextRow, column: usize| {
        let (down, across) = (row.whole(0)?, headings[column - 1].clone());
        let (heap, limit) = if heaps_run_down { (down, across) } else { (across, down) };
        Ok(Entry { heap, limit: Some(limit), value: Some(row.whole(column)?) })
    };
    let entries = sheet.rows().flat_map(|row| {
        let filled =
            (1..width.min(row.width())).filter(|&column| !is_placeholder(row.cell(column)));
        Vec::from_iter(filled).into_iter().map(move |column| entry(&row, column))
    });
    let mut skipped = sheet.skipped.clone();
    skipped.titles.retain(|&line| line != top.line);
    FileEntries::collect(sheet.cells - sheet.height, entries, skipped).map(Some)
}

/// Reads a corner such as `n \ q`, or `n` before headings such as `q=1`. The first name is that
/// of the side that runs down.
fn heaps_run_down(top: &TextRow, corner: usize) -> Option<bool> {
    let first_heading = Some(top.cell(corner)).filter(|cell| !cell.is_empty())?;
    let across = first_heading.split_once('=').map_or("", |(across, _)| across);
    let sides: String = top.cells().take(corner).chain([across]).map(name).collect();
    let sides = sides.replace("textbackslash", "").replace("backslash", "").replace("setminus", "");
    let are = |down: &[&str], across: &[&str]| {
        down.iter().filter_map(|name| sides.strip_prefix(name)).any(|rest| across.contains(&rest))
    };
    are(HEAP, LIMIT).then_some(true).or(are(LIMIT, HEAP).then_some(false))
}
