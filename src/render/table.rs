//! The one table writer. It streams, so no row is kept.

use std::io::{self, Write};

use dashu_int::IBig;

use super::cell_text::with_text;
use super::format::Format;
use super::latex::write_latex;
use super::rows::{Cell, Rows, Visit, Window};
use crate::support::{Error, Result, Watch, abridged, refuse};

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
        Format::Latex | Format::Longtable => {
            return write_latex(out, rows, format == Format::Longtable, watch);
        }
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
        Format::Bfile => each_bfile_line(rows, watch, visit),
        _ => rows.each(&Window::default(), watch, visit),
    }?;
    header.iter().try_for_each(|columns| writer.header(columns))?;
    Ok(writer.finish()?)
}

/// Refuses a sequence that is no b-file: one or more whole numbers, with consecutive indices.
fn each_bfile_line(rows: &Rows<'_>, watch: &dyn Watch, visit: Visit<'_>) -> Result<()> {
    let mut next: Option<IBig> = None;
    rows.each_term(watch, &mut |line| {
        let shown = |cell| with_text(cell, Format::Bfile, |text| abridged(text));
        if let Some(&cell) = line.iter().find(|cell| !cell.is_whole()) {
            refuse!("a b-file holds only whole numbers, and this table has {}", shown(cell));
        }
        let index = line[0].to_whole();
        if let Some(next) = next.as_ref().filter(|&next| Some(next) != index.as_ref()) {
            refuse!(
                "a b-file has consecutive indices, and this table has {} where {} is due",
                shown(line[0]),
                abridged(next)
            );
        }
        next = index.map(|index| index + 1u8);
        visit(line)
    })?;
    next.map(drop)
        .ok_or_else(|| Error::new("a b-file needs at least one term, and this table has none"))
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

            Self::Lines(..) => Ok(()),
        }
    }
}

/// Unlike the `From` of `csv`, this keeps the kind, by which a closed pipe is recognised.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
