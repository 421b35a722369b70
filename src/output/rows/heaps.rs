//! The tables of several heaps.

use std::io::{self, Write};

use super::{numbers, sequence};
use crate::games::heaps::check::Complements;
use crate::output::table::Cell::{Number, Text};
use crate::output::table::{Format, TableWriter};

/// One row for each position that `list` shows it. A b-file holds their heaps, flattened.
pub(crate) fn positions(
    out: &mut dyn Write,
    format: Format,
    count: usize,
    list: impl FnOnce(&mut dyn FnMut(&[u32]) -> io::Result<()>) -> io::Result<()>,
) -> io::Result<()> {
    let columns = Vec::from_iter((1..=count).map(|place| format!("heap{place}")));
    let columns = Vec::from_iter(columns.iter().map(String::as_str));
    // The header waits for the first row, so that a refusal leaves no half table.
    let (mut out, mut table, mut cells, mut index) = (Some(out), None, Vec::new(), 0);
    let mut open = |table: &mut Option<_>| {
        out.take().map_or(Ok(()), |out| {
            TableWriter::new(out, format, &columns).map(|new| *table = Some(new))
        })
    };
    list(&mut |heaps| {
        open(&mut table)?;
        cells.clear();
        cells.extend(heaps.iter().map(|&heap| Number(heap.into())));
        table.iter_mut().try_for_each(|table| match format {
            Format::Bfile => cells.iter().try_for_each(|&heap| {
                index += 1;
                table.row(&[Number(index), heap])
            }),
            _ => table.row(&cells),
        })
    })?;
    open(&mut table)?;
    table.map_or(Ok(()), TableWriter::finish)
}

/// A b-file holds the triangle of values by b and then a, with -1 for none.
pub(crate) fn complements(
    out: &mut dyn Write,
    format: Format,
    found: &Complements,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["a", "b", "c"])?;
    let value = |c: Option<u32>, none| c.map_or(Text(none), |c| Number(c.into()));
    if format == Format::Bfile {
        (0..)
            .zip(found.triangle())
            .try_for_each(|(index, c)| table.row(&[Number(index), value(c, "-1")]))?;
    } else {
        found.iter().try_for_each(|([a, b], c)| {
            table.row(&[Number(a.into()), Number(b.into()), value(c, "")])
        })?;
    }
    table.finish()
}

/// A b-file holds the pairs, flattened.
pub(crate) fn missing_complements(
    out: &mut dyn Write,
    format: Format,
    found: &Complements,
) -> io::Result<()> {
    match format {
        Format::Bfile => sequence(out, found.missing().flatten()),
        _ => numbers(
            out,
            format,
            ["a", "b", "searched"],
            found.missing().map(|[a, b]| [a, b, found.searched]),
        ),
    }
}
