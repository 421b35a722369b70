//! Several heaps in words.

use std::io::{self, Write};

use super::{claims, game, listed, verdict};
use crate::claim::Basis;
use crate::games::heaps::check::{Complements, HeapsAdvice, HeapsReport};
use crate::games::heaps::rules::Dynamic;
use crate::games::one_heap::rules::Rule;
use crate::support::{Outcome, abridged, grouped};

/// Such as "3 heaps, one limit for all".
pub(crate) fn setting(count: usize, dynamic: Dynamic) -> String {
    match (count, dynamic) {
        (1, _) => "1 heap".into(),
        (_, Dynamic::Global) => format!("{count} heaps, one limit for all"),
        (_, Dynamic::Local) => format!("{count} heaps, a limit for each"),
    }
}

pub(crate) fn heaps_report(
    out: &mut dyn Write,
    rule: &Rule,
    report: &HeapsReport,
) -> io::Result<()> {
    let (setting, verdict) = (setting(report.count, report.dynamic), verdict(&report.claims));
    writeln!(out, "{}, {setting}, 0 to {} stones: {verdict}.", game(rule), grouped(report.max))?;
    match report.dynamic {
        Dynamic::Global => writeln!(out, "\nComputed exhaustively:")?,
        Dynamic::Local => writeln!(out, "\nFrom Grundy values that were computed exhaustively:")?,
    }
    writeln!(out, "  positions          {}", grouped(report.positions))?;
    writeln!(out, "  P without a limit  {}\n", grouped(report.p_unlimited))?;
    claims(out, &report.claims)
}

pub(crate) fn heaps_advice(
    out: &mut dyn Write,
    rule: &Rule,
    advice: &HeapsAdvice,
) -> io::Result<()> {
    let limit = match (advice.dynamic, advice.limits.iter().map(|limit| &limit.0).max()) {
        _ if advice.limits == advice.heaps => "no limit".into(),
        (Dynamic::Global, Some(limit)) => format!("limit {}", abridged(limit)),
        _ => format!("limits {}", listed(&advice.limits, ", ")),
    };
    let (heaps, outcome) = (listed(&advice.heaps, ", "), advice.outcome);
    let result = if outcome == Outcome::P { "loses" } else { "wins" };
    writeln!(out, "{}, {}.", game(rule), setting(advice.heaps.len(), advice.dynamic))?;
    writeln!(out, "From ({heaps}) with {limit}, the player to move {result} ({outcome}).")?;
    for moves in advice.winning_moves.chunk_by(|a, b| a.index == b.index) {
        let (index, takes) = (moves[0].index, Vec::from_iter(moves.iter().map(|made| &made.take)));
        let heap = abridged(&advice.heaps[index]);
        writeln!(
            out,
            "Winning takes from the heap of {heap} (index {index}): {}",
            listed(&takes, ", ")
        )?;
    }
    if let Some(values) = &advice.grundy {
        let sum = values.iter().fold(0, |all, value| all ^ value);
        writeln!(
            out,
            "Why: the Grundy values {} xor to {sum}, and a take wins if it makes that 0.",
            listed(values, ", ")
        )?;
    }
    match advice.basis {
        Basis::Search => writeln!(out, "Basis: {}.", advice.basis),
        Basis::Theorem => writeln!(
            out,
            "Basis: derived from the two-heap theorem of Larsson and Rubinstein-Salzedo."
        ),
    }
}

pub(crate) fn complements(found: &Complements) -> String {
    let missing = Vec::from_iter(found.missing().map(|[a, b]| format!("({a}, {b})")));
    let open = match &missing[..] {
        [] => "none".into(),
        all => format!("{} ({} in all)", listed(all, ", "), grouped(all.len())),
    };
    let largest = found
        .largest()
        .map(|([a, b], c)| format!("The largest c is {}, for ({a}, {b}).\n", grouped(c)));
    format!(
        "{}Pairs with no c up to {}: {open}.",
        largest.unwrap_or_default(),
        grouped(found.searched)
    )
}
