//! Reading other people's tables, and comparing them with the solvers' values.

pub(crate) mod columns;
mod comparison;
mod sheet;
mod show;

pub(crate) use comparison::{compare_grundy, compare_least_takes, compare_starts};
