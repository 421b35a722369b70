//! The one table writer. It streams: no row is kept.

use std::io::{self, Write};
use std::path::Path;

use dashu_int::UBig;

use super::escape::escaped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Csv,
    Bfile,
    Markdown,
    Latex,
}

/// A file's ending, in lower case.
pub(crate) fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_lowercase())
}

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Number(u64),
    Signed(i64),
    Big(&'a UBig),
    /// Written as it is, so it must mean nothing special in Markdown or LaTeX.
    Text(&'a str),
    /// Anything, which is escaped to stay plain text.
    Words(&'a str),
}

impl From<bool> for Cell<'_> {
    fn from(value: bool) -> Self {
        Self::Text(if value { "true" } else { "false" })
    }
}

pub(crate) struct TableWriter<'a>(Sink<'a>);

enum Sink<'a> {
    Csv(Box<csv::Writer<&'a mut dyn Write>>),
    Lines(&'a mut dyn Write, &'static Layout),
}

/// The text around the cells of a row, and after the last row.
struct Layout {
    format: Format,
    open: &'static str,
    between: &'static str,
    close: &'static str,
    most_cells: usize,
    footer: &'static str,
}

/// An OEIS b-file has no header, and holds only an index and a value.
const BFILE: Layout = Layout {
    format: Format::Bfile,
    open: "",
    between: " ",
    close: "\n",
    most_cells: 2,
    footer: "",
};
const MARKDOWN: Layout = Layout {
    format: Format::Markdown,
    open: "| ",
    between: " | ",
    close: " |\n",
    most_cells: usize::MAX,
    footer: "",
};
const LATEX: Layout = Layout {
    format: Format::Latex,
    open: "",
    between: " & ",
    close: " \\\\\n",
    most_cells: usize::MAX,
    footer: "\\hline\n\\end{tabular}\n",
};

impl<'a> TableWriter<'a> {
    /// Writes the header.
    pub fn new(out: &'a mut dyn Write, format: Format, columns: &[&str]) -> io::Result<Self> {
        let layout = match format {
            Format::Csv => {
                let mut writer = csv::Writer::from_writer(out);
                writer.write_record(columns).map_err(io_error)?;
                return Ok(Self(Sink::Csv(Box::new(writer))));
            }
            Format::Bfile => &BFILE,
            Format::Markdown => {
                writeln!(out, "| {} |\n|{}", columns.join(" | "), "---:|".repeat(columns.len()))?;
                &MARKDOWN
            }
            Format::Latex => {
                writeln!(out, "\\begin{{tabular}}{{{}}}\n\\hline", "r".repeat(columns.len()))?;
                writeln!(out, "{} \\\\\n\\hline", columns.join(" & ").replace('_', "\\_"))?;
                &LATEX
            }
        };
        Ok(Self(Sink::Lines(out, layout)))
    }

    pub fn row(&mut self, cells: &[Cell<'_>]) -> io::Result<()> {
        match &mut self.0 {
            Sink::Csv(writer) => {
                for cell in cells {
                    cell.with_text(Format::Csv, |text| writer.write_field(text))
                        .map_err(io_error)?;
                }
                writer.write_record(None::<&[u8]>).map_err(io_error)
            }
            Sink::Lines(out, layout) => {
                let mut before = layout.open;
                for cell in cells.iter().take(layout.most_cells) {
                    out.write_all(before.as_bytes())?;
                    cell.with_text(layout.format, |text| out.write_all(text.as_bytes()))?;
                    before = layout.between;
                }
                out.write_all(layout.close.as_bytes())
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Sink::Csv(mut writer) => writer.flush(),
            Sink::Lines(out, layout) => out.write_all(layout.footer.as_bytes()),
        }
    }
}

impl Cell<'_> {
    #[inline]
    fn with_text<T>(self, format: Format, write: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Number(n) => write(itoa::Buffer::new().format(n)),
            Self::Signed(n) => write(itoa::Buffer::new().format(n)),
            Self::Big(n) => match u64::try_from(n) {
                Ok(n) => write(itoa::Buffer::new().format(n)),
                Err(_) => write(&n.to_string()),
            },
            Self::Text(text) => write(text),
            Self::Words(text) => write(&escaped(text, format)),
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
