//! The one table writer. It streams, so no row is kept.

use std::io::{self, Write};

use super::escape::escaped;
use super::format::Format;
use super::rows::{Cell, Rows, Window};
use crate::support::{Result, Watch};

/// Computes a table and writes it.
pub(crate) fn write_table(
    out: &mut dyn Write,
    rows: &Rows<'_>,
    format: Format,
    watch: &dyn Watch,
) -> Result<()> {
    let mut writer = match format {
        Format::Csv => TableWriter::Csv(Box::new(csv::Writer::from_writer(out))),
        Format::Bfile => TableWriter::Lines(out, format, ["", " ", "\n"]),
        Format::Markdown => TableWriter::Lines(out, format, ["| ", " | ", " |\n"]),
        Format::Latex => TableWriter::Lines(out, format, ["", " & ", " \\\\\n"]),
    };
    // The header waits for the first row, so that a job that is refused writes nothing.
    let mut header = Some(&rows.columns);
    let visit = &mut |cells: &[Cell<'_>]| {
        if let Some(columns) = header.take() {
            writer.header(columns)?;
        }
        Ok(writer.row(cells)?)
    };
    match format {
        Format::Bfile => rows.each_term(watch, visit),
        _ => rows.each(&Window::default(), watch, visit),
    }?;
    header.iter().try_for_each(|columns| writer.header(columns))?;
    Ok(writer.finish()?)
}

enum TableWriter<'a> {
    Csv(Box<csv::Writer<&'a mut dyn Write>>),
    /// The three strings go before, between and after the cells of a row.
    Lines(&'a mut dyn Write, Format, [&'static str; 3]),
}

impl TableWriter<'_> {
    fn header(&mut self, columns: &[String]) -> io::Result<()> {
        match self {
            Self::Csv(writer) => writer.write_record(columns).map_err(io_error),
            Self::Lines(out, Format::Markdown, _) => {
                writeln!(out, "| {} |\n|{}", columns.join(" | "), "---:|".repeat(columns.len()))
            }
            Self::Lines(out, Format::Latex, _) => {
                writeln!(out, "\\begin{{tabular}}{{{}}}\n\\hline", "r".repeat(columns.len()))?;
                writeln!(out, "{} \\\\\n\\hline", columns.join(" & ").replace('_', "\\_"))
            }
            Self::Lines(..) => Ok(()),
        }
    }

    fn row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        match self {
            Self::Csv(writer) => {
                for &cell in cells {
                    with_text(cell, Format::Csv, |text| writer.write_field(text))
                        .map_err(io_error)?;
                }
                writer.write_record(None::<&[u8]>).map_err(io_error)
            }
            Self::Lines(out, format, [open, between, close]) => {
                let mut before = *open;
                for &cell in cells {
                    out.write_all(before.as_bytes())?;
                    with_text(cell, *format, |text| out.write_all(text.as_bytes()))?;
                    before = between;
                }
                out.write_all(close.as_bytes())
            }
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Csv(mut writer) => writer.flush(),
            Self::Lines(out, Format::Latex, _) => out.write_all(b"\\hline\n\\end{tabular}\n"),
            Self::Lines(..) => Ok(()),
        }
    }
}

#[inline]
fn with_text<T>(cell: Cell<'_>, format: Format, write: impl FnOnce(&str) -> T) -> T {
    match cell {
        Cell::Empty => write(""),
        Cell::Number(n) => write(itoa::Buffer::new().format(n)),
        Cell::Signed(n) => write(itoa::Buffer::new().format(n)),
        Cell::Big(n) => match u64::try_from(n) {
            Ok(n) => write(itoa::Buffer::new().format(n)),
            Err(_) => write(&n.to_string()),
        },
        Cell::Fraction(fraction) => write(&fraction.to_string()),
        Cell::Decimal(number) => write(&format!("{number:.10}")),
        Cell::Flag(flag) => write(if flag { "true" } else { "false" }),
        Cell::Outcome(outcome) => write(outcome.letter()),
        Cell::Text(text) => write(text),
        Cell::UserText(text) => write(&escaped(text, format)),
    }
}

/// Unlike the `From` of `csv`, this keeps the kind, by which a closed pipe is recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
