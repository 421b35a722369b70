//! Reading other people's tables, and comparing them with the solvers' values.
//!
//! Text becomes `rows` of cells, a `sheet` finds the table among them, and `columns` or `grid`
//! picks out its `entries`. The forms of the `oeis` have a reader of their own. Every number in a
//! file is compared, named as skipped, or an error.

mod cell;
pub(crate) mod columns;
mod comparison;
mod entries;
mod grid;
mod names;
mod oeis;
mod rows;
mod sequence;
mod sheet;
mod show;

pub(crate) use comparison::{compare_grundy, compare_least_takes, compare_starts};
pub(crate) use oeis::after_a_number;
pub(crate) use rows::lines;
pub(crate) use sequence::compare_sequence;
