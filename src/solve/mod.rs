//! Exhaustive search, from the rules of the game alone.

pub(crate) mod dense;
pub(crate) mod direct;
pub(crate) mod game;
pub(crate) mod grundy;
pub(crate) mod heaps;
pub(crate) mod sweep;
pub(crate) mod zeckendorf;
