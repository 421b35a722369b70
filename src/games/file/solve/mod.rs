//! The solver of every game that a file describes.
//!
//! It takes the states of a box in lexicographic order. In most games their options are then
//! solved already, and those that are not, inside the box or out, are [searched](search) first.
//!
//! Threads take neighbouring slabs of the box and share the table. One that needs a state from
//! another's slab solves it too, and so falls just far enough behind not to need it again.
//!
//! Where only outcomes are wanted and the moves follow [lines], one thread takes the box in
//! [rows] instead.

mod layout;
mod lines;
mod rows;
mod search;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod valuation;
mod value;

pub(crate) use solver::{Budget, Solver, new_solver, table_size};
pub(crate) use value::{Quantity, StateValue};
