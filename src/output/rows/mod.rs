//! The columns and rows of each table.

pub(crate) mod game;
pub(crate) mod grundy;
pub(crate) mod heaps;
pub(crate) mod one_heap;
pub(crate) mod zeckendorf;

use std::io::{self, Write};

use super::table::Cell::Number;
use super::table::{Format, TableWriter};
pub(crate) use game::*;
pub(crate) use grundy::*;
pub(crate) use heaps::*;
pub(crate) use one_heap::*;
pub(crate) use zeckendorf::*;

/// Rows of small numbers alone.
fn numbers<const N: usize>(
    out: &mut dyn Write,
    format: Format,
    columns: [&str; N],
    rows: impl Iterator<Item = [impl Into<u64>; N]>,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &columns)?;
    for row in rows {
        table.row(&row.map(|number| Number(number.into())))?;
    }
    table.finish()
}

/// A b-file of one sequence, numbered from 1.
fn sequence(out: &mut dyn Write, values: impl Iterator<Item = u32>) -> io::Result<()> {
    numbers(
        out,
        Format::Bfile,
        ["", ""],
        (1u64..).zip(values).map(|(index, value)| [index, value.into()]),
    )
}
