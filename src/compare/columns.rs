//! Picking out of somebody's table the numbers that are to be compared.

use dashu_int::UBig;

use super::sheet::{self, Sheet, SheetRow, is_numeric, name};
use crate::support::{Error, Result, option, refuse};

/// Names of columns, as [`name`] writes them, the likeliest first.
const HEAP: &[&str] = &["heap", "heapsize", "stones", "pile", "pilesize", "size", "n"];
const LEAST_TAKE: &[&str] =
    &["leasttake", "leastwinningtake", "w", "wn", "take", "move", "an", "value"];
const GRUNDY: &[&str] = &["start", "grundy", "grundyvalue", "g", "gn", "nimber", "an", "value"];
const UNLIMITED: &[&str] = &["unlimited"];
const LIMIT: &[&str] = &["limit", "q"];
const FLAG: &[&str] = &["losingstart", "losing", "lost", "islosing"];
const START: &[&str] =
    &["heap", "losingstart", "losingstarts", "start", "starts", "h", "hi", "an", "value"];

/// What was found in a file.
pub(crate) struct FileEntries<T> {
    pub entries: Vec<T>,
    /// The lines that hold a digit, and were passed over as titles or footers.
    pub skipped_lines: Vec<usize>,
}

/// Heaps, each with whether it is said to be a losing start. Only a table that marks every
/// heap with a flag has some that are not.
pub(crate) fn starts(text: &str, column: Option<&str>) -> Result<FileEntries<(UBig, bool)>> {
    let sheet = read(text, column)?;
    let listed = |heap| (heap, true);
    if column.is_none() && sheet.header.is_none() && !has_indices(&sheet) {
        return Ok(found(&sheet, list(&sheet)?.into_iter().map(listed).collect()));
    }
    let is_flag = |&flag: &usize| {
        width(&sheet) > 1 && sheet.rows.iter().all(|row| truth(row.cell(flag)).is_some())
    };
    let named_flag = find(&sheet, FLAG).filter(is_flag).filter(|_| column.is_none());
    let values = named_flag.map_or_else(|| pick(&sheet, column, START, None), Ok)?;
    let heaps = find(&sheet, HEAP).unwrap_or(usize::from(values == 0));
    let flagged = heaps != values && is_flag(&values);
    let entry = |row: &SheetRow| match flagged {
        true => Ok((whole(row, heaps)?, truth(row.cell(values)) == Some(true))),
        false => whole(row, values).map(listed),
    };
    Ok(found(&sheet, sheet.rows.iter().map(entry).collect::<Result<_>>()?))
}

/// One value of a table by heap.
pub(crate) struct Entry {
    pub heap: UBig,
    /// Where the table is one of states.
    pub limit: Option<UBig>,
    /// `None` for an empty cell.
    pub value: Option<UBig>,
}

pub(crate) fn least_takes(text: &str, column: Option<&str>) -> Result<FileEntries<Entry>> {
    Ok(by_heap(&read(text, column)?, column, LEAST_TAKE, None)?.0)
}

/// Also says whether the column that was read is named as that of unlimited values.
pub(crate) fn grundy(
    text: &str,
    column: Option<&str>,
    unlimited: bool,
) -> Result<(FileEntries<Entry>, bool)> {
    let sheet = read(text, column)?;
    let names = if unlimited { &[UNLIMITED, &GRUNDY[1..]].concat() } else { GRUNDY };
    let (entries, values) = by_heap(&sheet, column, names, find(&sheet, LIMIT))?;
    Ok((entries, find(&sheet, UNLIMITED) == Some(values)))
}

/// The rows of a table, or a list that starts at heap 1, and the column of their values.
fn by_heap(
    sheet: &Sheet,
    column: Option<&str>,
    names: &[&str],
    limits: Option<usize>,
) -> Result<(FileEntries<Entry>, usize)> {
    if !is_table(sheet) && column.is_none() || width(sheet) == 1 {
        let entry =
            |(heap, value): (u64, _)| Entry { heap: heap.into(), limit: None, value: Some(value) };
        return Ok((found(sheet, (1..).zip(list(sheet)?).map(entry).collect()), 0));
    }
    let named_heap = find(sheet, HEAP);
    let values = pick(sheet, column, names, named_heap)?;
    let heaps = named_heap.unwrap_or(usize::from(values == 0));
    let entry = |row: &SheetRow| {
        let value = (!row.cell(values).is_empty()).then(|| whole(row, values)).transpose()?;
        let limit = limits.map(|limits| whole(row, limits)).transpose()?;
        Ok(Entry { heap: whole(row, heaps)?, limit, value })
    };
    Ok((found(sheet, sheet.rows.iter().map(entry).collect::<Result<_>>()?), values))
}

fn found<T>(sheet: &Sheet, entries: Vec<T>) -> FileEntries<T> {
    FileEntries { entries, skipped_lines: sheet.skipped.iter().map(|row| row.line).collect() }
}

fn read(text: &str, column: Option<&str>) -> Result<Sheet> {
    let column = column.map(name);
    Sheet::read(text, |found| {
        [HEAP, LEAST_TAKE, START, GRUNDY].concat().contains(&found)
            || column.as_deref() == Some(found)
    })
}

fn width(sheet: &Sheet) -> usize {
    sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

/// Whether the first of several columns numbers the rows, in any order and with a few gaps.
fn has_indices(sheet: &Sheet) -> bool {
    let mut firsts: Vec<UBig> = sheet.rows.iter().filter_map(|row| whole(row, 0).ok()).collect();
    firsts.sort_unstable();
    let close = |(first, last): (&UBig, &UBig)| last - first < (sheet.rows.len() * 5 / 4).into();
    width(sheet) > 1 && sheet.rows.len() > 1 && firsts.first().zip(firsts.last()).is_some_and(close)
}

/// For values by heap. Without a header, rows may be the lines of one long list.
fn is_table(sheet: &Sheet) -> bool {
    let first = |row: &SheetRow| whole(row, 0).ok();
    let counts_up =
        |pair: &[SheetRow]| first(&pair[0]).is_some_and(|a| first(&pair[1]) == Some(a + 1u8));
    match &sheet.rows[..] {
        _ if sheet.header.is_some() => true,
        // A list starts with 0 or 1 and goes on with more.
        [only] => {
            only.cells.len() == 2 && (first(only) > Some(UBig::ONE) || only.cell(0) == only.cell(1))
        }
        rows => width(sheet) == 2 || width(sheet) > 2 && rows.windows(2).all(counts_up),
    }
}

fn list(sheet: &Sheet) -> Result<Vec<UBig>> {
    let could_be_part =
        |row: &&SheetRow| row.cells.len() > 1 && 2 * row.numbers() >= row.cells.len();
    if let Some(row) = sheet.skipped.iter().find(could_be_part).filter(|_| width(sheet) > 1) {
        refuse!("line {} mixes words with the list; remove them, or start it with #", row.line);
    }
    let cells =
        sheet.rows.iter().flat_map(|row| (0..row.cells.len()).map(move |column| (row, column)));
    cells
        .filter(|(row, column)| !row.cell(*column).is_empty())
        .map(|(row, column)| whole(row, column))
        .collect()
}

fn find(sheet: &Sheet, names: &[&str]) -> Option<usize> {
    let header = sheet.header.as_ref()?;
    names.iter().find_map(|wanted| header.iter().position(|name| name == wanted))
}

/// The column that the user asked for, or else one of `names`, or else the obvious one.
fn pick(sheet: &Sheet, asked: Option<&str>, names: &[&str], heaps: Option<usize>) -> Result<usize> {
    let columns = match &sheet.header {
        Some(header) => format!("the columns are {}", header.join(", ")),
        None => format!("there are {} columns and no header", width(sheet)),
    };
    if let Some(asked) = asked {
        let numbered = asked.parse().ok().filter(|place| (1..=width(sheet)).contains(place));
        let found = find(sheet, &[&name(asked)]).or(numbered.map(|place: usize| place - 1));
        return found.ok_or_else(|| Error::new(format!("there is no column {asked}; {columns}")));
    }
    let obvious = match (&sheet.header, width(sheet)) {
        (_, 1) => Some(0),
        (None, 2) => Some(1),
        (None, _) => Some(1).filter(|_| names == LEAST_TAKE && !is_numeric(sheet.rows[0].cell(2))),
        (Some(_), 2) => Some(1).filter(|_| heaps != Some(1)),
        _ => None,
    };
    find(sheet, names).or(obvious).ok_or_else(|| {
        Error::new(format!(
            "it is unclear which column to compare: {columns}; give its name or number with {}",
            option("column")
        ))
    })
}

fn whole(row: &SheetRow, column: usize) -> Result<UBig> {
    let read = match row.cell(column) {
        "" => Err(Error::new(format!("column {} is empty", column + 1))),
        cell => sheet::whole(cell),
    };
    read.map_err(|error| error.at(format_args!("line {}", row.line)))
}

fn truth(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "true" | "yes" | "y" | "1" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    }
}
