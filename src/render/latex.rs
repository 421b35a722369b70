//! Tables in LaTeX that fit the width of a page, and need no package but `longtable`.
//!
//! The first rows are measured. A table that is too wide is set in smaller type, and if that is
//! not enough, its widest columns wrap.

use std::io::{self, Write};

use super::cell::{Cell, with_text};
use super::escape::escaped;
use super::format::Format;
use super::rows::{Rows, Window};
use crate::support::{Result, Watch, grouped};

/// A line of the standard `article` class has this many points, after a paragraph's indent.
const PAGE: f64 = 330.0;
/// About this many rows fill a page.
const PAGE_ROWS: usize = 45;
const MEASURED_ROWS: usize = 20_000;
/// Each size of type, with the points that a digit takes and those on each side of a column.
const SIZES: [(&str, f64, f64); 3] =
    [("", 5.0, 6.0), ("\\footnotesize", 4.25, 3.0), ("\\scriptsize", 4.0, 2.0)];

/// A cell as the user sees it, and whether it must be escaped.
type PlainCell = (String, bool);

pub(super) fn write_latex(
    out: &mut dyn Write,
    rows: &Rows<'_>,
    is_long: bool,
    watch: &dyn Watch,
) -> Result<()> {
    let header = Vec::from_iter(rows.columns.iter().map(|column| (column.name.clone(), true)));
    let (mut waiting, mut layout, mut count) = (vec![header], None::<LatexLayout>, 0);
    rows.each(&Window::default(), watch, &mut |cells: &[Cell<'_>]| {
        count += 1;
        let row = Vec::from_iter(cells.iter().map(|&cell| match cell {
            Cell::UserText(text) => (text.into(), true),
            _ => (with_text(cell, Format::Latex, str::to_string), false),
        }));
        if let Some(layout) = &layout {
            return Ok(layout.write_row(out, &row)?);
        }
        waiting.push(row);
        if waiting.len() > MEASURED_ROWS {
            layout = Some(LatexLayout::begin(out, &waiting, is_long)?);
        }
        Ok(())
    })?;
    let layout = layout.map_or_else(|| LatexLayout::begin(out, &waiting, is_long), Ok)?;
    let environment = if is_long { "longtable" } else { "tabular" };
    writeln!(out, "\\hline\n\\end{{{environment}}}{}", if layout.is_small { "}" } else { "" })?;
    if layout.is_too_wide {
        watch.note("The table has too many columns for a page; --columns chooses fewer.");
    }
    let lines = waiting.iter().map(|row| layout.lines(row)).sum::<usize>();
    if lines > PAGE_ROWS + 1 && !is_long {
        watch.note(&format!(
            "{} rows do not fit on one page; --format longtable breaks across pages.",
            grouped(count)
        ));
    }
    Ok(())
}

struct LatexLayout {
    is_small: bool,
    is_too_wide: bool,
    /// The width of each column that wraps, in digits.
    wraps: Vec<Option<f64>>,
}

impl LatexLayout {
    /// Chooses the layout for `rows`, of which the first is the header, and writes them.
    fn begin(out: &mut dyn Write, rows: &[Vec<PlainCell>], is_long: bool) -> io::Result<Self> {
        let widest =
            |column: usize| rows.iter().map(|row| width(&row[column].0)).fold(0.0, f64::max);
        let widths = Vec::from_iter((0..rows[0].len()).map(widest));
        let room =
            |&(_, digit, gap): &(&str, f64, f64)| (PAGE - 2.0 * gap * widths.len() as f64) / digit;
        let size =
            SIZES.iter().find(|size| widths.iter().sum::<f64>() <= room(size)).unwrap_or(&SIZES[2]);
        let used = |cap: u32| widths.iter().map(|width| width.min(cap.into())).sum::<f64>();
        let cap = f64::from((2..100).rfind(|&cap| used(cap) <= room(size)).unwrap_or(2));
        let wraps = Vec::from_iter(widths.iter().map(|&width| (width > cap).then_some(cap)));

        let &(type_size, digit, gap) = size;
        let layout =
            Self { is_small: !type_size.is_empty(), is_too_wide: used(2) > room(size), wraps };
        if layout.is_small {
            writeln!(out, "{{{type_size}\\setlength{{\\tabcolsep}}{{{gap}pt}}%")?;
        }
        let column =
            |wrap: &Option<f64>| wrap.map_or("r".into(), |cap| format!("p{{{}pt}}", cap * digit));
        let environment = if is_long { "longtable" } else { "tabular" };
        writeln!(
            out,
            "\\begin{{{environment}}}{{{}}}\n\\hline",
            String::from_iter(layout.wraps.iter().map(column))
        )?;
        layout.write_row(out, &rows[0])?;
        writeln!(out, "\\hline{}", if is_long { "\n\\endhead" } else { "" })?;
        rows[1..].iter().try_for_each(|row| layout.write_row(out, row))?;
        Ok(layout)
    }

    /// Estimates how many lines a row takes.
    fn lines(&self, row: &[PlainCell]) -> usize {
        let wrapped =
            row.iter().zip(&self.wraps).filter_map(|(cell, cap)| Some(width(&cell.0) / (*cap)?));
        wrapped.fold(1.0, f64::max).ceil() as usize
    }

    fn write_row(&self, out: &mut dyn Write, row: &[PlainCell]) -> io::Result<()> {
        let cells = row.iter().zip(&self.wraps).map(|((text, is_users), wrap)| {
            let set =
                |text: &str| if *is_users { escaped(text, Format::Latex) } else { text.into() };
            let Some(cap) = wrap.filter(|&cap| width(text) > cap) else { return set(text) };
            let words = text.split(' ').map(|word| {
                Vec::from_iter(pieces(word, cap, !is_users).map(set)).join("\\allowbreak{}")
            });
            format!("{{\\raggedright {}\\par}}", Vec::from_iter(words).join(" "))
        });
        writeln!(out, "{} \\\\", Vec::from_iter(cells).join(" & "))
    }
}

/// Cuts a word where a line may break: wherever it would pass `cap`, and after each plus sign of a sum.
fn pieces(word: &str, cap: f64, is_sum: bool) -> impl Iterator<Item = &str> {
    let mut used = 0.0;
    word.split_inclusive(move |character: char| {
        used += character_width(character);
        let is_break =
            is_sum && character == '+' || used + character_width(character).max(1.0) > cap;
        used = if is_break { 0.0 } else { used };
        is_break
    })
}

fn width(text: &str) -> f64 {
    text.chars().map(character_width).sum()
}

/// Returns a little more than the width of a character of Computer Modern, in digits.
fn character_width(character: char) -> f64 {
    match character {
        '0'..='9' | '/' | 'a' | 'c' | 'e' | 'g' | 'o' | 'z' => 1.0,
        ' ' | ',' | '.' | '-' | 'f' | 'i' | 'j' | 'l' => 0.7,
        '(' | ')' | '_' | 'r' | 's' | 't' => 0.82,
        'm' | 'w' | 'M' | 'W' => 2.1,
        'a'..='z' => 1.15,
        '\0'..='\u{2fff}' => 1.6,
        // It is written as its code point.
        _ => 10.0,
    }
}
