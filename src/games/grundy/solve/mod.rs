//! The Grundy value of every state: G(n, q) = mex { G(n - t, f(t)) : t <= q }.
//!
//! A larger limit only adds options, so G(n, q) never falls as q rises, and a heap's row is a
//! short list of [`Span`]s.

mod low_values;
pub(crate) mod mex;
pub(crate) mod passes;
mod solver;
mod span;
mod thresholds;

pub(crate) use low_values::LowValues;
pub(crate) use solver::{grundy_bytes, require_grundy_memory, solve_spans};
pub(crate) use span::Span;
