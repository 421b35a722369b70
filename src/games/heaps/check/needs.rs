//! The time and memory that a job on several heaps needs.

use crate::games::grundy::solve::grundy_bytes;
use crate::games::heaps::solve::HeapsSearch;
use crate::games::one_heap::rules::Game;
use crate::support::{Needs, Result, grouped, memory};

pub(super) fn search_needs(search: &HeapsSearch<'_>) -> Needs {
    Needs { count: search.space.len(), of: "positions", bytes: search.bytes() }
}

/// Estimates a search that keeps `rows` positions to sort, or refuses it if it would not fit.
pub(super) fn listing_needs(search: &HeapsSearch<'_>, rows: u64) -> Result<Needs> {
    let row = 80 + 4 * search.space.bounds().len() as u128;
    let needs = Needs { bytes: search.bytes() + row * u128::from(rows), ..search_needs(search) };
    memory::require(
        needs.bytes,
        &format!("up to {} P-positions are kept to be sorted", grouped(rows)),
    )?;
    Ok(needs)
}

pub(super) fn grundy_needs(game: &Game<'_>, extra: u128) -> Needs {
    Needs { count: game.max, of: "heaps", bytes: grundy_bytes(game) + extra }
}
