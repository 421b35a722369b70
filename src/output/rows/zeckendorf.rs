//! The tables of the Zeckendorf games and of decompositions.

use std::io::{self, Write};

use super::numbers;
use crate::games::zeckendorf::check::Solution;
use crate::numeration::ValueCount;
use crate::output::table::Format;

pub(crate) fn solutions(out: &mut dyn Write, format: Format, table: &[Solution]) -> io::Result<()> {
    let rows = table
        .iter()
        .map(|row| (row.n, u64::from(row.winner), row.states, row.p_positions, row.lengths));
    if table.iter().all(|row| row.lengths.is_none()) {
        let rows = rows.map(|(n, winner, states, lost, _)| [n, winner, states, lost]);
        return numbers(out, format, ["n", "winner", "states", "p_positions"], rows);
    }
    let rows = rows.filter_map(|(n, winner, states, lost, lengths)| {
        Some([n, winner, states, lost, lengths?.shortest.into(), lengths?.longest.into()])
    });
    numbers(out, format, ["n", "winner", "states", "p_positions", "shortest", "longest"], rows)
}

pub(crate) fn counts(out: &mut dyn Write, of: &str, counts: &[ValueCount]) -> io::Result<()> {
    numbers(out, Format::Csv, [of, "count"], counts.iter().map(|row| [row.value, row.count]))
}
