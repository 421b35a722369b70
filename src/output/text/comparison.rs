//! The verdict on somebody else's table.

use std::io::{self, Write};

use super::{game, listed};
use crate::compare::{Comparison, Difference, Subject};
use crate::games::one_heap::rules::Rule;
use crate::support::{abridged, grouped};

pub(crate) fn comparison(out: &mut dyn Write, rule: &Rule, found: &Comparison) -> io::Result<()> {
    let what = match found.subject {
        Subject::LosingStart => "losing start",
        Subject::LeastTake => "least take",
        Subject::Start => "starting Grundy value",
        Subject::Unlimited => "unlimited Grundy value",
        Subject::Grundy => "Grundy value",
    };
    let verdict = if found.mismatches == 0 { "agree" } else { "DIFFER" };
    let (from, to) = (abridged(&found.from), abridged(&found.to));
    writeln!(out, "{}, heaps {from} to {to}: the {what}s {verdict}.", game(rule))?;
    writeln!(out, "  compared    {}", grouped(found.compared))?;
    writeln!(out, "  mismatches  {}", grouped(found.mismatches))?;
    if let Some(Difference { heap, limit, file, solver }) = &found.first_mismatch {
        write!(out, "First difference: heap {} ", abridged(heap))?;
        limit.iter().try_for_each(|limit| write!(out, "with limit {} ", abridged(limit)))?;
        let [theirs, ours] =
            [file, solver].map(|value| value.as_ref().map_or("none".into(), abridged));
        match (found.subject != Subject::LosingStart, file) {
            (true, _) => writeln!(out, "has {what} {ours}, and the table says {theirs}.")?,
            (false, None) => writeln!(out, "is a losing start, and is not listed.")?,
            (false, Some(_)) => writeln!(out, "is listed, and is not a losing start.")?,
        }
    }
    if let Some(shift) = found.shift {
        let sign = if shift > 0 { '+' } else { '-' };
        writeln!(
            out,
            "The table is right but shifted by one: its value for heap n is that of heap n {sign} 1."
        )?;
    }
    let skipped = &found.skipped;
    for (what, which) in [
        ("Lines passed over as titles or footers", listed(&skipped.titles, ", ")),
        ("Lines with digits in a comment, label or markup", listed(&skipped.comments, ", ")),
        ("Not compared", listed(&skipped.columns, ", ")),
    ] {
        if !which.is_empty() {
            writeln!(out, "{what}: {which}.")?;
        }
    }
    if skipped.zeros > 0 {
        writeln!(
            out,
            "Entries skipped for heap 0, which has no move: {}.",
            grouped(skipped.zeros)
        )?;
    }
    writeln!(out, "Basis: {}.", found.basis)
}
