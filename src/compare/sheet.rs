//! Rows of cells from text as people save it: CSV with any usual separator, a b-file, a table
//! in Markdown or LaTeX, or a pasted list.

use dashu_int::UBig;

use crate::support::{Error, Result, number, refuse};

/// In order of preference. A space stands for any run of blanks.
const SEPARATORS: [u8; 6] = *b"\t;|&, ";
/// Lines from which the separator is chosen.
const SAMPLE: usize = 200;
/// What a spreadsheet writes for a formula that failed. Such a row is no comment.
const FAILED_FORMULAS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
/// What a program writes for a number that it lacks. Such a row is no footer.
const MISSING: [&str; 6] = ["na", "nan", "inf", "none", "null", "nil"];

pub(super) struct SheetRow {
    pub line: usize,
    /// Trimmed, and ending with one that is not empty.
    pub cells: Vec<String>,
}

/// The rows of data, without titles, comments and footers.
pub(super) struct Sheet {
    /// The names of the columns, as [`name`] writes them.
    pub header: Option<Vec<String>>,
    pub rows: Vec<SheetRow>,
    /// The titles and footers that hold a number.
    pub skipped: Vec<SheetRow>,
}

/// The lines of `text` with their comments removed, and none dropped.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(|line| match line.trim_start() {
        trimmed if FAILED_FORMULAS.iter().any(|error| trimmed.starts_with(error)) => line,
        trimmed if ["#", "//", "%", "```"].iter().any(|mark| trimmed.starts_with(mark)) => "",
        trimmed if trimmed.starts_with('\\') && !trimmed.contains('&') => "",
        trimmed if trimmed.chars().all(|c| "-=|:+ ".contains(c)) => "",
        _ => {
            let comment = line.match_indices('#').map(|(at, _)| at);
            let end = comment.into_iter().find(|&at| line[..at].ends_with([' ', '\t']));
            line[..end.unwrap_or(line.len())].trim_end().trim_end_matches("\\\\")
        }
    })
}

/// The list in a line such as `starts = [1, 2, 3,`, or else the whole line.
fn without_label(line: &str) -> &str {
    let list = line.rsplit([':', '=', '[']).next().unwrap_or(line);
    let is_list = list.contains(", ")
        && list.split(',').map(bare).all(|cell| cell.is_empty() || is_numeric(cell));
    if is_list { list } else { line }
}

/// A column's name without its case, spaces and punctuation.
pub(super) fn name(cell: &str) -> String {
    cell.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Reads a cell as a whole number, perhaps with its thousands set apart.
pub(super) fn whole(cell: &str) -> Result<UBig> {
    if let Ok(plain) = cell.parse::<u64>() {
        return Ok(plain.into());
    }
    let in_thousands = |marks: &[char]| {
        let groups: Vec<&str> = cell.split(marks).collect();
        let digits = groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()));
        let sized =
            (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
        (digits && sized && groups.len() > 1).then(|| groups.concat())
    };
    if let Some(digits) = in_thousands(&['.']) {
        refuse!(
            "the point in {cell} may mark thousands or decimals; save it without, as in {digits}"
        );
    }
    number::whole(in_thousands(&[' ', '\u{a0}', '\u{202f}', '\'', '’']).as_deref().unwrap_or(cell))
}

/// Whether a cell is meant as a number, though it may not be a whole one.
pub(super) fn is_numeric(cell: &str) -> bool {
    whole(cell).is_ok() || cell.parse::<f64>().is_ok_and(f64::is_finite)
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_numeric(cell)).count()
    }

    fn starts_with_number(&self) -> bool {
        self.filled().next().is_some_and(|cell| is_numeric(cell))
    }

    fn could_be_footer(&self) -> bool {
        let is_word = |cell: &String| {
            cell.starts_with(char::is_alphabetic) && !MISSING.contains(&&*name(cell))
        };
        self.filled().next().is_some_and(is_word)
    }

    /// Whether it could name the columns of `data`.
    fn could_head(&self, data: &SheetRow) -> bool {
        self.numbers() == 0 && self.cells.len() >= data.cells.len()
    }
}

impl Sheet {
    /// `is_known` says whether a column's name is one that the caller looks for.
    pub fn read(text: &str, is_known: impl Fn(&str) -> bool) -> Result<Self> {
        let lines: Vec<&str> = lines(text).map(without_label).collect();
        let sample: Vec<&str> =
            lines.iter().copied().filter(|line| !line.is_empty()).take(SAMPLE).collect();
        let numbers = |&separator: &u8| {
            split(&sample, separator)
                .map_or(0, |rows| rows.iter().map(SheetRow::numbers).sum::<usize>())
        };
        let separator = SEPARATORS.into_iter().rev().max_by_key(numbers).unwrap_or(b',');
        let mut rows = upright(split(&lines, separator)?, &is_known);

        let is_data = |index: usize| {
            let row = &rows[index];
            let above = rows[..index].last().filter(|above| above.could_head(row));
            row.starts_with_number() && 2 * row.numbers() >= row.filled().count()
                || row.numbers() > 0
                    && above.is_some_and(|above| above.filled().any(|cell| is_known(&name(cell))))
        };
        let Some(start) = (0..rows.len()).find(|&index| is_data(index)) else {
            refuse!("there is nothing to compare: no row of numbers was found");
        };
        // Two words above two columns that blanks divide are as likely to be a title.
        let mut skipped: Vec<SheetRow> = rows.drain(..start).collect();
        let header = skipped.pop_if(|above| {
            above.could_head(&rows[0]) && (separator != b' ' || above.cells.len() > 2)
        });

        rows.retain(|row| header.as_ref().is_none_or(|header| header.cells != row.cells));
        if rows[0].starts_with_number() {
            let end = rows.iter().rposition(|row| !row.could_be_footer()).unwrap_or(0) + 1;
            skipped.extend(rows.drain(end..));
        }
        skipped.retain(|row| row.filled().any(|cell| cell.contains(|c: char| c.is_ascii_digit())));
        let mut header =
            header.map(|header| header.cells.iter().map(|cell| name(cell)).collect::<Vec<_>>());
        let margin =
            rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min();
        for cells in rows.iter_mut().map(|row| &mut row.cells).chain(&mut header) {
            cells.drain(..margin.unwrap_or(0));
        }
        Ok(Self { header, rows, skipped })
    }
}

/// Turns a table that has a row for each of its columns, under a known name.
fn upright(rows: Vec<SheetRow>, is_known: impl Fn(&str) -> bool) -> Vec<SheetRow> {
    let is_named = |row: &SheetRow| {
        row.numbers() > 2 && row.numbers() + 1 == row.filled().count() && !row.starts_with_number()
    };
    if !rows.iter().all(is_named)
        || !rows.iter().any(|row| row.filled().any(|cell| is_known(&name(cell))))
    {
        return rows;
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let turned = (0..width).map(|column| SheetRow {
        line: rows[0].line,
        cells: rows.iter().map(|row| row.cell(column).into()).collect(),
    });
    turned.filter(|row| row.filled().next().is_some()).collect()
}

/// The rows that are not blank.
fn split(lines: &[&str], separator: u8) -> Result<Vec<SheetRow>> {
    let row = |line: usize, cells: &mut dyn Iterator<Item = &str>| {
        let mut cells: Vec<String> = cells.map(|cell| bare(cell).into()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(SheetRow { line, cells })
    };
    if separator == b' ' {
        let rows = (1..)
            .zip(lines)
            .filter_map(|(line, text)| row(line, &mut text.split_ascii_whitespace()));
        return Ok(rows.collect());
    }
    // The reader does not count empty lines, so each gets a blank.
    let text: String =
        lines.iter().flat_map(|&line| [if line.is_empty() { " " } else { line }, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record.map_err(Error::new)?;
        rows.extend(row(record.position().map_or(0, |at| at.line() as usize), &mut record.iter()));
    }
    Ok(rows)
}

/// A cell without the quotes, brackets and dots of a list, or the commands of LaTeX.
fn bare(mut cell: &str) -> &str {
    let wrapping = |c: char| c.is_whitespace() || "\"'“”[]{}()$…\u{feff}\u{200b}\u{1a}".contains(c);
    while let Some(command) = cell.trim_start_matches(wrapping).strip_prefix('\\') {
        cell = command.trim_start_matches(char::is_alphabetic);
    }
    cell.trim_start_matches(wrapping).trim_end_matches(|c| wrapping(c) || c == '.')
}
