//! The table of the Zeckendorf games.

use std::cell::OnceCell;

use crate::games::zeckendorf::check::{Solution, table_zeckendorf};
use crate::games::zeckendorf::rules::{Variant, ZeckendorfGame};
use crate::render::{Cell, Rows, once};

/// Lists the solution of each n up to `max`. Once they are found, `kept` holds them.
pub(crate) fn solution_rows(
    variant: Variant,
    max: u64,
    lengths: bool,
    kept: &OnceCell<Vec<Solution>>,
) -> Rows<'_> {
    let columns = ["n", "winner", "states", "p_positions", "shortest", "longest"];
    let width = if lengths { 6 } else { 4 };
    let rows = Rows::new(&columns[..width], 1, move |_, watch, sink| {
        once(kept, || table_zeckendorf(variant, max, lengths, watch))?.iter().try_for_each(|row| {
            let [shortest, longest] =
                row.lengths.map_or([0; 2], |it| [it.shortest, it.longest].map(u64::from));
            let numbers =
                [row.n, row.winner.into(), row.states, row.p_positions, shortest, longest];
            sink.row(&numbers.map(Cell::Number)[..width])
        })
    });
    rows.about(ZeckendorfGame(variant), Some(max))
}
