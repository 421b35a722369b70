//! Exhaustive search, from the rules of the game alone.

pub(crate) mod dense;
mod direct;
pub(crate) mod sweep;

pub(crate) use dense::{Dense, states};
pub(crate) use direct::LeastTakes;
