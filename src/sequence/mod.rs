//! Patterns in sequences of numbers, apart from any game: recurrences, periods and growth.

mod distribution;
mod growth;
mod linear;
mod period;
mod recurrence;

pub(crate) use distribution::{Distribution, quotient};
pub(crate) use growth::Logarithm;
pub(crate) use period::{Repetition, repetitions};
pub(crate) use recurrence::{FittedRecurrence, Pattern};
