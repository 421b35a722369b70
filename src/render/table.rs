//! The one table writer. Blocks of rows become text on all cores, and are written in order.

use std::io::Write;
use std::mem;
use std::ops::Range;

use dashu_int::IBig;
use rayon::prelude::*;

use super::cell::{Cell, with_text};
use super::escape::escaped;
use super::format::Format;
use super::latex::write_latex;
use super::rows::{Rows, Window};
use super::sink::{MakeBlock, RowSink};
use crate::support::{Error, Result, Watch, abridged, refuse};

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
    let layout = match format {
        Format::Csv => ["", ",", "\n"],
        Format::Bfile => ["", " ", "\n"],
        Format::Markdown => ["| ", " | ", " |\n"],
        Format::Latex | Format::Longtable => {
            return write_latex(out, rows, format == Format::Longtable, watch);
        }
    };
    // The header waits in the buffer, so that a job that is refused writes nothing.
    let mut text = TableText { format, layout, bytes: Vec::new() };
    if format != Format::Bfile {
        text.row(&Vec::from_iter(rows.columns.iter().map(|name| Cell::Text(name))))?;
    }
    if format == Format::Markdown {
        writeln!(text.bytes, "|{}", "---:|".repeat(rows.columns.len()))?;
    }
    let mut writer = TableWriter { out, text, made: Vec::new(), spare: Vec::new() };
    match format {
        Format::Bfile => each_bfile_line(rows, watch, &mut writer),
        _ => rows.each(&Window::default(), watch, &mut writer),
    }?;
    writer.write_all()
}

/// Refuses a sequence that is no b-file: one or more whole numbers, with consecutive indices.
fn each_bfile_line(rows: &Rows<'_>, watch: &dyn Watch, sink: &mut dyn RowSink) -> Result<()> {
    let mut next: Option<IBig> = None;
    rows.each_term(watch, &mut |line: &[Cell<'_>]| {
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
        sink.row(line)
    })?;
    next.map(drop)
        .ok_or_else(|| Error::new("a b-file needs at least one term, and this table has none"))
}

struct TableWriter<'a> {
    out: &'a mut dyn Write,
    /// The rows that came one by one. They follow the blocks that are `made`.
    text: TableText,
    /// The text of blocks that are made and not yet written.
    made: Vec<Vec<u8>>,
    spare: Vec<Vec<u8>>,
}

impl TableWriter<'_> {
    fn write_all(&mut self) -> Result<()> {
        for bytes in self.made.iter_mut().chain([&mut self.text.bytes]) {
            self.out.write_all(bytes)?;
            bytes.clear();
        }
        self.spare.append(&mut self.made);
        Ok(())
    }
}

impl RowSink for TableWriter<'_> {
    fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        self.text.row(cells)?;
        if self.text.bytes.len() < FULL { Ok(()) } else { self.write_all() }
    }

    /// The blocks before these are written while these are made.
    fn blocks(&mut self, count: usize, make: MakeBlock<'_>) -> Result<()> {
        let TableText { format, layout, .. } = self.text;
        let mut buffers = mem::take(&mut self.spare);
        buffers.resize(count, Vec::new());
        let mut made = Ok(Vec::new());
        let make_text = |(index, bytes)| {
            let mut text = TableText { format, layout, bytes };
            make(index, &mut text).map(|()| text.bytes)
        };
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = buffers.into_par_iter().enumerate().map(make_text).collect());
            self.write_all()
        })?;
        self.made = made?;
        Ok(())
    }
}

/// Rows as text in memory.
struct TableText {
    format: Format,
    /// These go before, between and after the cells of a row.
    layout: [&'static str; 3],
    bytes: Vec<u8>,
}

impl TableText {
    #[inline(always)]
    fn mark(&mut self, mark: &str) {
        mark.bytes().for_each(|byte| self.bytes.push(byte));
    }

    #[inline(always)]
    fn cells(&mut self, cells: &[Cell<'_>], before: &str) -> Result<()> {
        let mut before = before;
        for &cell in cells {
            self.mark(mem::replace(&mut before, self.layout[1]));
            match cell {
                Cell::Number(number) => self.number(number),
                Cell::UserText(text) if self.format == Format::Csv && !text.is_empty() => {
                    self.quoted(&escaped(text, Format::Csv))?
                }
                _ => with_text(cell, self.format, |text| {
                    self.bytes.extend_from_slice(text.as_bytes())
                }),
            }
        }
        Ok(())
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

impl RowSink for TableText {
    #[inline]
    fn row(&mut self, cells: &[Cell<'_>]) -> Result<()> {
        let start = self.bytes.len();
        self.cells(cells, self.layout[0])?;
        // A reader of CSV skips an empty line, so a lone empty cell is quoted.
        if self.bytes.len() == start {
            self.mark("\"\"");
        }
        self.mark(self.layout[2]);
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
            self.cells(&cells[..=column], self.layout[0])?;
            let last = self.bytes.len() - start - 1;
            self.cells(&cells[column + 1..], self.layout[1])?;
            self.mark(self.layout[2]);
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
    use crate::render::sink::Blocks;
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
                let rows = Rows::new(&["a", "b", "c"], |_, watch, sink| {
                    let mut blocks = Blocks::new(sink, watch, 1.0, |block: &[&(u32, u64, u64, String)], sink| {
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
