//! Decompositions in words.

use std::io::{self, Write};

use super::{claims, figures, verdict};
use crate::numeration::{Decomposition, Recurrence, Statistics};
use crate::support::{grouped, short};

/// For a heading.
pub(crate) fn decompositions(recurrence: &Recurrence) -> String {
    match recurrence.is_fibonacci() {
        true => "Zeckendorf decompositions".into(),
        false => format!("Greedy decompositions for {recurrence}"),
    }
}

pub(crate) fn decomposition(out: &mut dyn Write, found: &Decomposition) -> io::Result<()> {
    write!(out, "{} = ", found.n)?;
    for (index, term) in found.terms.iter().enumerate() {
        write!(out, "{}{term}", if index > 0 { " + " } else { "" })?;
    }
    let (count, recurrence) = (found.terms.len(), &found.recurrence);
    let kind = match found.legal {
        _ if recurrence.is_fibonacci() => "Zeckendorf decomposition".into(),
        Some(_) => format!("greedy and legal decomposition for the recurrence {recurrence}"),
        None => format!("greedy decomposition for the recurrence {recurrence}"),
    };
    let (empty, terms) =
        (if count == 0 { "0" } else { "" }, if count == 1 { "term" } else { "terms" });
    writeln!(out, "{empty}\nThat is the {kind}, with {} {terms}.", grouped(count))
}

pub(crate) fn statistics(out: &mut dyn Write, found: &Statistics) -> io::Result<()> {
    let verdict =
        if found.claims.is_empty() { "no law is checked" } else { verdict(&found.claims) };
    writeln!(
        out,
        "{}, 1 to {}: {verdict}.\n\nComputed exhaustively:",
        decompositions(&found.recurrence),
        short(found.max)
    )?;
    let (mean, variance) = (found.distribution.mean, found.distribution.variance);
    writeln!(
        out,
        "  summands  mean {mean:.6}, variance {variance:.6}, at most {}",
        found.summands.last().map_or(0, |row| row.value)
    )?;
    writeln!(
        out,
        "  gaps      {}",
        grouped(found.gaps.iter().map(|gap| u128::from(gap.count)).sum::<u128>())
    )?;
    if !found.claims.is_empty() {
        writeln!(out)?;
    }
    claims(out, &found.claims)?;
    figures(out, &found.figures)
}
