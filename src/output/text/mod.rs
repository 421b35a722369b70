//! Reports in words.

pub(crate) mod advice;
pub(crate) mod comparison;
pub(crate) mod game;
pub(crate) mod grundy;
pub(crate) mod heaps;
pub(crate) mod report;
pub(crate) mod summands;
pub(crate) mod zeckendorf;

use std::fmt::Display;
use std::io::{self, Write};

use crate::claim::{Asymptote, Claim};
use crate::games::one_heap::rules::Rule;
use crate::support::{Needs, abridged, grouped, memory};

pub(crate) use advice::{advice, review, takes};
pub(crate) use comparison::comparison;
pub(crate) use game::{game_advice, game_report, periods, plural, titled};
pub(crate) use grundy::grundy_report;
pub(crate) use heaps::{complements, heaps_advice, heaps_report, setting};
pub(crate) use report::{report, shard};
pub(crate) use summands::{decomposition, decompositions, statistics};
pub(crate) use zeckendorf::{
    length, random_games, sampling, solved, zeckendorf_advice, zeckendorf_report,
};

/// Longer rules are cut short in a heading, so that what follows them still shows.
const LONGEST_RULE: usize = 28;

/// The game's name, for a heading.
pub(crate) fn game(rule: &Rule) -> String {
    named(rule, rule.to_string())
}

/// Like [`game`], for the width of a plot.
pub(crate) fn short_game(rule: &Rule) -> String {
    let limit = rule.to_string();
    let cut = limit.char_indices().nth(LONGEST_RULE).map(|(end, _)| format!("{}…", &limit[..end]));
    named(rule, cut.unwrap_or(limit))
}

fn named(rule: &Rule, limit: String) -> String {
    match (rule.is_fibonacci(), rule.is_misere()) {
        (true, false) => "Fibonacci nim".into(),
        (true, true) => "Misère Fibonacci nim".into(),
        (false, false) => format!("Take-away rule {limit}"),
        (false, true) => format!("Misère rule {limit}"),
    }
}

pub(crate) fn needs(Needs { count, of, bytes }: Needs) -> String {
    let memory = memory::readable(bytes.max(1_000_000));
    let of = if count == 1 { of.trim_end_matches('s') } else { of };
    format!("Solving up to {} {of}, in about {memory} of memory.", grouped(count))
}

fn figures(out: &mut dyn Write, figures: &[Asymptote]) -> io::Result<()> {
    if !figures.is_empty() {
        writeln!(out, "\nFigures beside their limits, which no range can check:")?;
    }
    figures.iter().try_for_each(|figure| writeln!(out, "  {figure}"))
}

fn verdict(claims: &[Claim]) -> &'static str {
    if claims.iter().all(Claim::holds) { "every check holds" } else { "A CHECK FAILED" }
}

fn claims(out: &mut dyn Write, claims: &[Claim]) -> io::Result<()> {
    claims
        .iter()
        .try_for_each(|claim| writeln!(out, "  {}", claim.to_string().replace('\n', "\n  ")))
}

/// A long list keeps only its first ten numbers and its last.
fn listed<T: Display>(numbers: &[T], separator: &str) -> String {
    let joined = |numbers: &[T]| numbers.iter().map(abridged).collect::<Vec<_>>().join(separator);
    match numbers {
        [.., last] if numbers.len() > 12 => {
            [joined(&numbers[..10]), "...".into(), abridged(last)].join(separator)
        }
        _ => joined(numbers),
    }
}
