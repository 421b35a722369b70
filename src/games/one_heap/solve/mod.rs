//! Exhaustive search, from the rules of the game alone.

pub(crate) mod dense;
mod direct;
mod live_heaps;
mod live_list;
mod short_takes;
pub(crate) mod sweep;

pub(crate) use dense::{Dense, states};
pub(crate) use direct::LeastTakes;
pub(crate) use live_heaps::LiveHeaps;
pub(crate) use live_list::{LiveFrontier, LiveList};
