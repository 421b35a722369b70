//! The families of games. Start with [`one_heap`], which is Fibonacci nim.
//!
//! Each family has the same rooms: `rules`, `solve`, `theory`, `check` and `show`. The first two
//! never reach any `theory`, so it means something when `check` finds that they agree.

pub(crate) mod file;
pub(crate) mod grundy;
pub(crate) mod heaps;
pub(crate) mod one_heap;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod zeckendorf;
