//! Picking out of somebody's table the numbers that are to be compared.

use dashu_int::UBig;

use super::cell::{is_numeric, truth, whole};
use super::entries::{Entry, FileEntries, Skipped, Whole};
use super::grid;
use super::names::{FLAG, GRUNDY, HEAP, INDEX, LEAST_TAKE, LIMIT, START, UNLIMITED, name};
use super::oeis::OeisEntry;
use super::rows::TextRow;
use super::sheet::Sheet;
use crate::support::{Error, Result, Watch, option, refuse};

/// A list of losing starts has at most this many terms below 2, as in 0, 1, 1, 2.
const MOST_BITS: usize = 3;

/// Reads heaps, each with whether it is said to be a losing start. Only a table that marks every
/// heap with a flag has some that are not.
pub(crate) fn starts(text: &str, column: Option<&str>, watch: &dyn Watch) -> Result<FileEntries> {
    let listed = |heap: Result<Whole>| Ok(Entry::start(heap?, true));
    let found = if let Some(entry) = oeis(text, column)? {
        FileEntries::collect(entry.most_terms(), entry.terms().map(listed), entry.skipped.clone())?
    } else {
        let sheet = Sheet::read(text, column, watch)?;
        if column.is_some() || sheet.header.is_some() || has_indices(&sheet) {
            table_of_starts(&sheet, column)?
        } else {
            FileEntries::collect(sheet.cells, list(&sheet)?.map(listed), sheet.skipped.clone())?
        }
    };
    if found.entries.len() + found.skipped.zeros > MOST_BITS
        && found.entries.iter().all(|entry| entry.heap == Whole::Word(1))
        && !found.entries.is_empty()
    {
        refuse!("the values are all 0 or 1; if they are flags, put each beside its heap");
    }
    Ok(found)
}

fn table_of_starts(sheet: &Sheet, column: Option<&str>) -> Result<FileEntries> {
    require_even(sheet, column)?;
    let named_flag = find(sheet, FLAG).filter(|&flag| column.is_none() && has_flags(sheet, flag));
    let values = named_flag.map_or_else(|| pick(sheet, column, START, None), Ok)?;
    require_single(sheet, column, values)?;
    let heaps = find_beside(sheet, HEAP, values).unwrap_or(usize::from(values == 0));
    if heaps == values || !has_flags(sheet, values) {
        let is_mark =
            |other: &usize| *other != values && heaps == values && has_flags(sheet, *other);
        if let Some(marks) = (values..sheet.width()).find(is_mark).filter(|_| column.is_none()) {
            refuse!(
                "column {} may mark which heaps are losing starts; choose it, or the heaps, with {}",
                marks + 1,
                option("column")
            );
        }
        let found =
            read_columns(sheet, &[values], |row| Ok(Entry::start(row.whole(values)?, true)))?;
        let is_numbered = values > 0 && has_indices(sheet);
        return Ok(FileEntries {
            disorder: is_numbered.then(|| disorder(sheet, values)).flatten(),
            ..found
        });
    }
    read_columns(sheet, &[heaps, values], |row| match truth(row.cell(values)) {
        Some(is_losing) => Ok(Entry::start(row.whole(heaps)?, is_losing)),
        None => refuse!("line {}: {:?} is not true or false, 1 or 0", row.line, row.cell(values)),
    })
}

/// Finds a line of a numbered table whose start does not rise with its index. Only 1 may repeat.
fn disorder(sheet: &Sheet, values: usize) -> Option<usize> {
    let terms = sheet
        .rows()
        .filter_map(|row| Some((row.whole(0).ok()?, row.whole(values).ok()?, row.line)));
    let mut terms = Vec::from_iter(terms.filter(|term| term.1 > Whole::Word(1)));
    terms.sort_unstable();
    let is_wrong =
        |pair: &&[(Whole, Whole, usize)]| pair[0].0 < pair[1].0 && pair[0].1 >= pair[1].1;
    terms.windows(2).find(is_wrong).map(|pair| pair[1].2)
}

pub(crate) fn least_takes(
    text: &str,
    column: Option<&str>,
    watch: &dyn Watch,
) -> Result<FileEntries> {
    if let Some(entry) = oeis(text, column)? {
        return by_index(&entry);
    }
    let sheet = Sheet::read(text, column, watch)?;
    let (mut found, _) = by_heap(&sheet, column, LEAST_TAKE, &[])?;
    // Least takes make no grid, so lines of commas or blanks are those of a long list.
    found.may_be_grid &= !b", ".contains(&sheet.separator);
    Ok(found)
}

/// Also says whether the column that was read is named as that of unlimited values.
pub(crate) fn grundy(
    text: &str,
    column: Option<&str>,
    watch: &dyn Watch,
    unlimited: bool,
) -> Result<(FileEntries, bool)> {
    if let Some(entry) = oeis(text, column)? {
        return Ok((by_index(&entry)?, false));
    }
    let sheet = Sheet::read(text, column, watch)?;
    if column.is_none()
        && let Some(found) = grid::read(&sheet)?
    {
        return Ok((found, false));
    }
    let names = if unlimited { &[UNLIMITED, &GRUNDY[1..]].concat() } else { GRUNDY };
    let (found, values) = by_heap(&sheet, column, names, LIMIT)?;
    Ok((found, find_beside(&sheet, UNLIMITED, values) == Some(values)))
}

fn oeis<'a>(text: &'a str, column: Option<&str>) -> Result<Option<OeisEntry<'a>>> {
    match (OeisEntry::read(text)?, column) {
        (Some(_), Some(asked)) => refuse!("there is no column {asked}; an OEIS entry is one list"),
        (entry, _) => Ok(entry),
    }
}

fn by_index(entry: &OeisEntry) -> Result<FileEntries> {
    let entries = numbered(entry.first_index()?, entry.terms());
    FileEntries::collect(entry.most_terms(), entries, entry.skipped.clone())
}

/// Pairs `values` with the heaps from `first` on.
fn numbered(
    first: u64,
    values: impl Iterator<Item = Result<Whole>>,
) -> impl Iterator<Item = Result<Entry>> {
    let entry = |heap, value| Entry { heap: Whole::Word(heap), limit: None, value: Some(value) };
    (first..).zip(values).map(move |(heap, value)| Ok(entry(heap, value?)))
}

/// Reads the rows of a table, or a list that starts at heap 1. Also returns the column of values.
fn by_heap(
    sheet: &Sheet,
    column: Option<&str>,
    names: &[&str],
    limit_names: &[&str],
) -> Result<(FileEntries, usize)> {
    let named_heap = find(sheet, HEAP);
    // A table whose column of values is empty is not a list of its heaps.
    let is_named = named_heap.is_some() && find(sheet, names).is_some();
    if !is_table(sheet) && column.is_none() || sheet.width() == 1 && !is_named {
        require_no_gap(sheet)?;
        let entries = numbered(1, list(sheet)?);
        let mut found = FileEntries::collect(sheet.cells, entries, sheet.skipped.clone())?;
        let goes_on = |row: TextRow| row.text.trim_end().ends_with(',') && !row.text.contains(",,");
        found.may_be_grid =
            sheet.height > 1 && sheet.width() > 1 && !sheet.rows().take(1).all(goes_on);
        return Ok((found, 0));
    }
    require_even(sheet, column)?;
    let values = pick(sheet, column, names, named_heap).map_err(|error| {
        let may_be_grid = !limit_names.is_empty() && column.is_none() && sheet.header.is_none();
        if may_be_grid { error.followed_by(&format!("; {}", grid::ADVICE)) } else { error }
    })?;
    require_single(sheet, column, values)?;
    let heaps = find_beside(sheet, HEAP, values).unwrap_or(usize::from(values == 0));
    if heaps == values {
        refuse!("column {} holds the heaps, so it cannot also be their values", heaps + 1);
    }
    let limits = find_beside(sheet, limit_names, values);
    let used = Vec::from_iter([heaps, values].into_iter().chain(limits));
    let found = read_columns(sheet, &used, |row| {
        let value = (!row.cell(values).is_empty()).then(|| row.whole(values)).transpose()?;
        let limit = limits.map(|limits| row.whole(limits)).transpose()?;
        Ok(Entry { heap: row.whole(heaps)?, limit, value })
    })?;
    Ok((found, values))
}

/// Makes an entry of each row, and names as skipped the columns that are not `used`.
fn read_columns(
    sheet: &Sheet,
    used: &[usize],
    entry: impl Fn(&TextRow) -> Result<Entry>,
) -> Result<FileEntries> {
    let skipped = Skipped { columns: sheet.other_columns(used), ..sheet.skipped.clone() };
    FileEntries::collect(sheet.height, sheet.rows().map(|row| entry(&row)), skipped)
}

/// Refuses a number that lies beyond the header, or beyond the columns of the other rows.
pub(super) fn require_even(sheet: &Sheet, asked: Option<&str>) -> Result<()> {
    let narrowest = || sheet.rows().map(|row| row.width()).min().unwrap_or(0);
    let width = match &sheet.header {
        Some(header) if asked.is_none() => header.width(),
        Some(header) => header.width().max(sheet.usual_width.unwrap_or(0)),
        None if asked.is_none() => narrowest().max(2),
        None => sheet.usual_width.unwrap_or_else(narrowest).max(2),
    };
    sheet.require_width(width.max(asked.and_then(|place| place.parse().ok()).unwrap_or(0)))
}

/// Refuses tables that stand side by side, unless the user chose a column by its number.
fn require_single(sheet: &Sheet, asked: Option<&str>, values: usize) -> Result<()> {
    let is_numbered = asked.is_some_and(is_numeric);
    if let Some(header) = sheet.header.as_ref().filter(|_| !is_numbered)
        && let wanted = name(header.cell(values))
        && !wanted.is_empty()
        && header.cells().filter(|cell| name(cell) == wanted).count() > 1
    {
        refuse!(
            "several columns are named {wanted}; compare each in turn, by its number with {}",
            option("column")
        );
    }
    Ok(())
}

/// Whether the first of several columns numbers the rows, in any order and with a few gaps.
fn has_indices(sheet: &Sheet) -> bool {
    if sheet.width() == 1 || sheet.height == 1 {
        return false;
    }
    let firsts = || sheet.rows().filter_map(|row| row.whole(0).ok());
    let span = firsts().max().zip(firsts().min()).map(|(last, first)| last.big() - first.big());
    span.is_some_and(|span| span < (sheet.height * 5 / 4).into())
}

/// Whether a column is meant to hold flags, though some of its cells may be wrong.
fn has_flags(sheet: &Sheet, column: usize) -> bool {
    let mut flags = 0;
    for row in sheet.rows().filter(|row| truth(row.cell(column)).is_some()) {
        if !is_numeric(row.cell(column)) {
            return sheet.width() > 1;
        }
        flags += 1;
    }
    sheet.width() > 1 && (flags == sheet.height || flags > MOST_BITS.max(sheet.height / 2))
}

/// Whether the rows pair heaps with values. Without a header, they may be the lines of one list.
pub(super) fn is_table(sheet: &Sheet) -> bool {
    let first = |row: &TextRow| row.whole(0).ok();
    let rises_by = |is_step: fn(UBig) -> bool| {
        let firsts = || sheet.rows().map(|row| first(&row).as_ref().map(Whole::big));
        let mut pairs = firsts().zip(firsts().skip(1));
        pairs.all(|(a, b)| a.zip(b).is_some_and(|(a, b)| a < b && is_step(b - a)))
    };
    // A list starts with 0 or 1 and goes on with more.
    let is_pair = |row: TextRow| first(&row) > Some(Whole::Word(1)) || row.cell(0) == row.cell(1);
    match sheet.height {
        _ if sheet.header.is_some() => true,
        1 => sheet.width() == 2 && sheet.rows().all(is_pair),
        _ if sheet.width() <= 2 => sheet.width() == 2,
        // Some lines of a table of two columns may have been joined.
        _ if sheet.usual_width == Some(2) => rises_by(|_| true),
        _ => rises_by(|step| step.is_one()),
    }
}

/// Reads every cell as a whole number, row by row.
fn list(sheet: &Sheet) -> Result<impl Iterator<Item = Result<Whole>>> {
    Ok(list_cells(sheet)?.map(|found| {
        let (line, text) = found?;
        whole(&text).map(Whole::from).map_err(|error| error.at(format_args!("line {line}")))
    }))
}

/// Yields every cell that is not empty, after the number of its line.
pub(super) fn list_cells(sheet: &Sheet) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
    if let Some(line) = sheet.mixed_line.filter(|_| sheet.width() > 1) {
        refuse!("line {line} mixes words with the list; remove them, or start it with #");
    }
    let cells = sheet.rows().flat_map(|row| {
        let width = row.width();
        let fault = require_flat(&row).err().map(Err);
        let cell = move |column| {
            (!row.cell(column).is_empty()).then(|| Ok((row.line, row.cell(column).into())))
        };
        fault.into_iter().chain((0..width).filter_map(cell))
    });
    Ok(cells)
}

/// Refuses a list on one line that leaves out an item, as that would move all the later ones.
pub(super) fn require_no_gap(sheet: &Sheet) -> Result<()> {
    match sheet.rows().next().filter(|row| sheet.height == 1 && row.cells().any(str::is_empty)) {
        Some(row) => refuse!("line {}: the list leaves out an item; give every value", row.line),
        None => Ok(()),
    }
}

/// Refuses a line of a list whose commas do not all do the same job.
fn require_flat(row: &TextRow) -> Result<()> {
    let later = || row.text.split(',').skip(1).filter(|item| !item.trim().is_empty());
    let groups = || later().filter(|item| !item.starts_with(char::is_whitespace));
    let is_thousands = |item: &str| item.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if row.width() > 2 && later().any(|item| item.trim_start().starts_with(['(', '[', '{'])) {
        refuse!("line {} groups its numbers in brackets; give each group a line", row.line);
    } else if row.width() > later().count()
        && (1..later().count()).contains(&groups().count())
        && groups().all(is_thousands)
    {
        refuse!("line {}: in a list a comma only separates; write 1,597 as 1597", row.line);
    }
    Ok(())
}

/// The first column that has the likeliest of `names`.
pub(super) fn find(sheet: &Sheet, names: &[&str]) -> Option<usize> {
    let header = sheet.header.as_ref()?;
    names.iter().find_map(|wanted| header.cells().position(|cell| name(cell) == *wanted))
}

/// Like [`find`], but among tables that stand side by side it stays in that of `values`.
fn find_beside(sheet: &Sheet, names: &[&str], values: usize) -> Option<usize> {
    let (header, first) = (sheet.header.as_ref()?, find(sheet, names)?);
    let namesakes = |column: usize| {
        let wanted = name(header.cell(column));
        (0..header.width()).filter(move |&other| name(header.cell(other)) == wanted)
    };
    let table = namesakes(values).position(|column| column == values).unwrap_or(0);
    namesakes(first).nth(table).or(Some(first))
}

/// The column that the user asked for, or else one of `names`, or else the obvious one.
fn pick(sheet: &Sheet, asked: Option<&str>, names: &[&str], heaps: Option<usize>) -> Result<usize> {
    let columns = match &sheet.header {
        Some(header) => {
            format!("the columns are {}", Vec::from_iter(header.cells().map(name)).join(", "))
        }
        None => format!("there are {} columns and no header", sheet.width()),
    };
    if let Some(asked) = asked {
        let numbered = asked.parse().ok().filter(|place| (1..=sheet.width()).contains(place));
        let found = find(sheet, &[&name(asked)]).or(numbered.map(|place: usize| place - 1));
        return found.ok_or_else(|| Error::new(format!("there is no column {asked}; {columns}")));
    }
    let third_is_words = || sheet.rows().take(1).all(|row| !is_numeric(row.cell(2)));
    let obvious = match (&sheet.header, sheet.width()) {
        (_, 1) => Some(0),
        (None, 2) => Some(1),
        (None, _) => Some(1).filter(|_| names == LEAST_TAKE && third_is_words()),
        (Some(_), 2) => Some(1).filter(|_| heaps != Some(1)),
        _ => None,
    };
    let key = find(sheet, LIMIT).or(find(sheet, INDEX));
    find(sheet, names).or(obvious.filter(|_| obvious != key)).ok_or_else(|| {
        Error::new(format!(
            "it is unclear which column to compare: {columns}; give its name or number with {}",
            option("column")
        ))
    })
}
