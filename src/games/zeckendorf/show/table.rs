//! The table of the Zeckendorf games.

use crate::games::zeckendorf::check::Solution;
use crate::render::{Cell, Rows};

pub(crate) fn solution_rows(table: &[Solution]) -> Rows<'_> {
    let columns = ["n", "winner", "states", "p_positions", "shortest", "longest"];
    let width = if table.iter().any(|row| row.lengths.is_some()) { 6 } else { 4 };
    Rows::new(&columns[..width], move |_, _, sink| {
        table.iter().try_for_each(|row| {
            let [shortest, longest] =
                row.lengths.map_or([0; 2], |it| [it.shortest, it.longest].map(u64::from));
            let numbers =
                [row.n, row.winner.into(), row.states, row.p_positions, shortest, longest];
            sink.row(&numbers.map(Cell::Number)[..width])
        })
    })
}
