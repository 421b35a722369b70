//! The one table writer. Blocks of rows become text on all cores, and are written in order.

use std::io::Write;
use std::mem;
use std::ops::Range;

use rayon::prelude::*;

use super::cell::{Cell, with_text};
use super::escape::escaped;
use super::format::Format;
use super::latex::write_latex;
use super::rows::{Role, Rows, Window};
use super::sink::{MakeBlock, RowSink};
use crate::support::{Error, Result, Watch, refuse};

/// Rows that come one by one are written once their text has this many bytes.
const FULL: usize = 1 << 16;
/// The longest line that a run copies as one block of memory.
const SHORT_LINE: usize = 48;

/// Computes a table and writes it.
pub(crate) fn write_table(
    out: &mut dyn Write,
    rows: &Rows<'_>,
    format: Format,
    watch: &dyn Watch,
) -> Result<()> {
    let plain = |first: &str, between: &str, end| {
        let mark = |place| if place == 0 { first } else { between }.to_string();
        TextLayout { format, marks: (0..rows.columns.len()).map(mark).collect(), end }
    };
    let layout = match format {
        Format::Csv => plain("", ",", "\n"),
        Format::Markdown => plain("| ", " | ", " |\n"),
        Format::Json => {
            let mut layout = plain(",\n  {", ", ", "}");
            for (mark, column) in layout.marks.iter_mut().zip(&rows.columns) {
                *mark += &format!("{}: ", serde_json::Value::from(&*column.name));
            }
            layout
        }
        Format::Bfile | Format::Oeis => return write_terms(out, rows, format, None, watch),
        Format::Latex | Format::Longtable => {
            return write_latex(out, rows, format == Format::Longtable, watch);
        }
        Format::Dot => refuse!("only a strategy can be drawn as a graph"),
    };
    // The header waits in the buffer, so that a job that is refused writes nothing.
    let mut writer = TableWriter::new(out, &layout);
    if format == Format::Json {
        writer.opening = Some(("[", 1));
    } else {
        writer.text.row(&Vec::from_iter(rows.columns.iter().map(|column| match column.role {
            Role::Heading => Cell::UserText(&column.name),
            _ => Cell::Text(&column.name),
        })))?;
    }
    if format == Format::Markdown {
        writeln!(writer.text.bytes, "|{}", "---:|".repeat(rows.columns.len()))?;
    }
    rows.each(&Window::default(), watch, &mut writer)?;
    writer.finish(if format == Format::Json { "\n]\n" } else { "" })
}

/// Writes a table's sequence as a b-file whose first index is `offset`, or as a line of terms.
pub(crate) fn write_terms(
    out: &mut dyn Write,
    rows: &Rows<'_>,
    format: Format,
    offset: Option<i64>,
    watch: &dyn Watch,
) -> Result<()> {
    if format == Format::Bfile {
        let layout = TextLayout { format, marks: vec!["".into(), " ".into()], end: "\n" };
        let mut writer = TableWriter::new(out, &layout);
        return rows.each_term(offset, watch, &mut writer).and_then(|()| writer.finish(""));
    }
    let layout = TextLayout { format, marks: vec![", ".into()], end: "" };
    let mut writer = TableWriter { opening: Some(("", 2)), ..TableWriter::new(out, &layout) };
    // A line has no indices, so they may have gaps.
    rows.each_term(Some(0), watch, &mut |term: &[Cell<'_>]| writer.row(&term[1..]))?;
    writer.finish("\n")
}

struct TextLayout {
    format: Format,
    /// The text that goes before each cell of a row.
    marks: Vec<String>,
    end: &'static str,
}

struct TableWriter<'a> {
    out: &'a mut dyn Write,
    /// Where a separator starts each row, this text replaces so many bytes of the first.
    opening: Option<(&'static str, usize)>,
    /// The rows that came one by one. They follow the blocks that are `made`.
    text: TableText<'a>,
    /// The text of blocks that are made and not yet written.
    made: Vec<Vec<u8>>,
    spare: Vec<Vec<u8>>,
}

impl<'a> TableWriter<'a> {
    fn new(out: &'a mut dyn Write, layout: &'a TextLayout) -> Self {
        let text = TableText { layout, bytes: Vec::new() };
        Self { out, opening: None, text, made: Vec::new(), spare: Vec::new() }
    }

    fn write_all(&mut self) -> Result<()> {
        for bytes in self.made.iter_mut().chain([&mut self.text.bytes]) {
            let (opening, replaced) =
                self.opening.take_if(|_| !bytes.is_empty()).unwrap_or(("", 0));
            self.out.write_all(opening.as_bytes())?;
            self.out.write_all(&bytes[replaced..])?;
            bytes.clear();
        }
        self.spare.append(&mut self.made);
        Ok(())
    }

    fn finish(mut self, closing: &str) -> Result<()> {
        self.write_all()?;
        Ok(write!(self.out, "{}{closing}", self.opening.map_or("", |(opening, _)| opening))?)
    }
}

impl RowSink for TableWriter<'_> {
    fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        self.text.row(cells)?;
        if self.text.bytes.len() < FULL { Ok(()) } else { self.write_all() }
    }

    /// The blocks before these are written while these are made.
    fn blocks(&mut self, count: usize, make: MakeBlock<'_>) -> Result<()> {
        let layout = self.text.layout;
        let mut buffers = mem::take(&mut self.spare);
        buffers.resize(count, Vec::new());
        let mut made = Vec::new();
        let make_text = |(index, bytes)| {
            let mut text = TableText { layout, bytes };
            make(index, &mut text).map(|()| text.bytes)
        };
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = buffers.into_par_iter().enumerate().map(make_text).collect());
            // The header is held back until some rows have been made without an error.
            if self.made.is_empty() { Ok(()) } else { self.write_all() }
        })?;
        self.made = made.into_iter().collect::<Result<_>>()?;
        self.made.insert(0, mem::take(&mut self.text.bytes));
        Ok(())
    }
}

/// Rows as text in memory.
struct TableText<'a> {
    layout: &'a TextLayout,
    bytes: Vec<u8>,
}

impl TableText<'_> {
    #[inline(always)]
    fn mark(&mut self, mark: &str) {
        mark.bytes().for_each(|byte| self.bytes.push(byte));
    }

    /// Writes the cells of a row from the column `first` on.
    #[inline(always)]
    fn cells(&mut self, cells: &[Cell<'_>], first: usize) -> Result<()> {
        let TextLayout { format, marks, .. } = self.layout;
        for (&cell, mark) in cells.iter().zip(marks).skip(first) {
            self.mark(mark);
            match (cell, format) {
                (Cell::Number(number), _) => self.number(number),
                (Cell::Empty, Format::Json) => self.mark("null"),
                (
                    Cell::Fraction(_) | Cell::Outcome(_) | Cell::Text(_) | Cell::UserText(_),
                    Format::Json,
                ) => self.json_text(cell)?,
                (Cell::UserText(text), Format::Csv) if !text.is_empty() => {
                    self.quoted(&escaped(text, Format::Csv))?
                }
                _ => with_text(cell, *format, |text| self.bytes.extend_from_slice(text.as_bytes())),
            }
        }
        Ok(())
    }

    fn json_text(&mut self, cell: Cell<'_>) -> Result<()> {
        let mut write =
            |text: &str| serde_json::to_writer(&mut self.bytes, text).map_err(Error::new);
        if let Cell::UserText(text) = cell {
            write(text)
        } else {
            with_text(cell, Format::Json, write)
        }
    }

    #[inline(always)]
    fn number(&mut self, number: u64) {
        match number {
            0..10 => self.bytes.push(b'0' + number as u8),
            _ => self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    /// Only a user's text can need quotes, and the `csv` crate writes it.
    #[cold]
    fn quoted(&mut self, text: &str) -> Result<()> {
        let mut writer = csv::Writer::from_writer(&mut self.bytes);
        writer.write_record([text]).map_err(Error::new)?;
        writer.flush()?;
        drop(writer);
        self.bytes.pop();
        Ok(())
    }
}

impl RowSink for TableText<'_> {
    #[inline]
    fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        let start = self.bytes.len();
        self.cells(cells, 0)?;
        // A reader of CSV skips an empty line, so a lone empty cell is quoted.
        if self.bytes.len() == start {
            self.mark("\"\"");
        }
        self.mark(self.layout.end);
        Ok(())
    }

    /// Ten lines in a row differ only in their last digit, so most are copies of the first.
    fn run(
        &mut self,
        cells: &mut [Cell<'_>],
        column: usize,
        mut numbers: Range<u64>,
    ) -> Result<()> {
        while let Some(mut number) = numbers.next() {
            let start = self.bytes.len();
            cells[column] = Cell::Number(number);
            self.cells(&cells[..=column], 0)?;
            let last = self.bytes.len() - start - 1;
            self.cells(cells, column + 1)?;
            self.mark(self.layout.end);
            let length = self.bytes.len() - start;
            if length > SHORT_LINE || numbers.is_empty() {
                continue;
            }
            self.bytes.extend_from_slice(&[0; SHORT_LINE]);
            let mut line: [u8; SHORT_LINE] =
                *self.bytes[start..].first_chunk().expect("just padded");
            self.bytes.truncate(start + length);
            while !numbers.is_empty() {
                if number % 10 == 9 {
                    // The carry must stop at a digit, or else the line grows and is made afresh.
                    let Some(place) =
                        (1..=number.ilog10() as usize).find(|back| line[last - back] != b'9')
                    else {
                        break;
                    };
                    line[last - place] += 1;
                    line[last - place + 1..last].fill(b'0');
                }
                let digit = numbers.start % 10;
                let copies = (10 - digit).min(numbers.end - numbers.start);
                for digit in digit..digit + copies {
                    let start = self.bytes.len();
                    self.bytes.extend_from_slice(&line);
                    self.bytes[start + last] = b'0' + digit as u8;
                    self.bytes.truncate(start + length);
                }
                numbers.start += copies;
                number = numbers.start - 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::render::sink::RowBatcher;
    use crate::testing::{on_threads, seeded};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn runs_in_blocks_are_what_the_csv_crate_writes_row_by_row(
            runs in prop::collection::vec((0..19u32, 0..300u64, 0..1500u64, "[a-z,\" ]{0,40}"), 0..60),
            threads in 1..4usize,
        ) {
            let numbers = |(power, below, count, _): &(u32, u64, u64, String)| {
                let first = 10u64.pow(*power).saturating_sub(*below);
                first..first + count
            };
            let mut expected = csv::Writer::from_writer(b"a,b,c\n".to_vec());
            for run in &runs {
                numbers(run).try_for_each(|number| expected.serialize((&run.3, number, run.0))).unwrap();
            }
            let found = on_threads(threads, || {
                let rows = Rows::new(&["a", "b", "c"], 0, |_, watch, sink| {
                    let mut blocks = RowBatcher::new(sink, watch, 1.0, |block: &[&(u32, u64, u64, String)], sink| {
                        block.iter().try_for_each(|run| sink.run(&mut [Cell::UserText(&run.3), Cell::Empty, Cell::Number(run.0.into())], 1, numbers(run)))
                    });
                    runs.iter().try_for_each(|run| blocks.push(run, run.2 * 8))?;
                    blocks.finish()
                });
                let mut found = Vec::new();
                write_table(&mut found, &rows, Format::Csv, &()).map(|()| found)
            });
            prop_assert!(found.unwrap() == expected.into_inner().unwrap());
        }
    }
}
