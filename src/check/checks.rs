//! The checks of a verification, each as a claim.
//!
//! Heaps here are those of normal play, without the rule's spare stones, until a report or a
//! counterexample names them.

use std::collections::BTreeMap;

use super::claim::{Claim, Counterexample};
use super::report::{Count, Method, Report};
use super::rows::{Row, in_play};
use super::verify::Engine;
use crate::rule::{Class, Game, Kind, NO_TAKE};
use crate::sequence::recurrence::Pattern;
use crate::solve::dense::{self, Dense};
use crate::solve::sweep::{Differences, Mismatch};
use crate::theory::{Base, fibonacci};

/// What one side says of a range of heaps.
pub(super) struct Totals {
    pub losing_starts: Vec<u64>,
    /// (least take, heaps that have it), ascending.
    pub counts: Vec<(u64, u64)>,
}

/// What an engine found.
pub(super) struct Solved {
    pub totals: Totals,
    pub method: Method,
    pub differences: Differences,
    pub bad_seams: u64,
}

/// Adds up [`Totals`] heap by heap.
#[derive(Default)]
struct Tally {
    losing_starts: Vec<u64>,
    counts: BTreeMap<u64, u64>,
}

impl Tally {
    fn add(&mut self, heap: u64, least_take: u64) {
        *self.counts.entry(least_take).or_default() += 1;
        self.losing_starts.extend((least_take == heap).then_some(heap));
    }

    fn finish(self) -> Totals {
        Totals { losing_starts: self.losing_starts, counts: self.counts.into_iter().collect() }
    }
}

/// Compares an engine's values with predicted ones, one heap at a time from heap 1.
pub(super) struct HeapByHeap<'a> {
    predictions: Box<dyn Iterator<Item = u64> + 'a>,
    heap: u64,
    tallies: [Tally; 2],
    differences: Differences,
}

impl<'a> HeapByHeap<'a> {
    /// With no theory, there are no `predictions`.
    pub fn new(predictions: impl Iterator<Item = u64> + 'a) -> Self {
        let (tallies, differences) = Default::default();
        Self { predictions: Box::new(predictions), heap: 0, tallies, differences }
    }

    pub fn add(&mut self, solved: u64) {
        self.heap += 1;
        self.tallies[0].add(self.heap, solved);
        if let Some(proposed) = self.predictions.next() {
            self.tallies[1].add(self.heap, proposed);
            if proposed != solved {
                self.differences.record(Mismatch { heap: self.heap, solved, proposed });
            }
        }
    }

    /// What was solved, and the totals of the predictions.
    pub fn finish(self, method: Method) -> (Solved, Totals) {
        let [totals, predicted] = self.tallies.map(Tally::finish);
        (Solved { totals, method, differences: self.differences, bad_seams: 0 }, predicted)
    }
}

/// A theorem, and the totals that it predicts.
pub(super) struct Theory {
    source: &'static str,
    /// What it says of the least takes, and of the losing starts.
    statements: [&'static str; 2],
    totals: Totals,
    /// Whether it says that the losing starts end.
    ends: bool,
}

impl Theory {
    pub fn of_base(game: &Game<'_>, base: &Base) -> Self {
        let counts = base.terms().iter().copied().zip(base.least_take_counts()).collect();
        let (source, statements, losing_starts) =
            match (game.rule.is_fibonacci(), game.rule.is_misere()) {
                (true, false) => (
                    "Whinihan 1963",
                    [
                        "the least take is the smallest Zeckendorf term",
                        "the losing starts are the Fibonacci numbers",
                    ],
                    fibonacci::numbers().take_while(|&number| number <= game.max).collect(),
                ),
                (_, false) => (
                    "Schwenk 1970",
                    [
                        "the least take is the smallest term of the greedy sum",
                        "the losing starts follow Schwenk's recurrence",
                    ],
                    base.terms().to_vec(),
                ),
                (_, true) => (
                    "Schwenk 1970",
                    [
                        "the least take is the smallest term of the greedy sum for one stone fewer",
                        "the losing starts are one more than those of Schwenk's recurrence",
                    ],
                    base.terms().to_vec(),
                ),
            };
        Self {
            source,
            statements,
            totals: Totals { losing_starts, counts },
            ends: base.period().is_some(),
        }
    }

    pub fn of_construction(totals: Totals, ends: bool) -> Self {
        let statements = [
            "the least take follows the Holshouser-Reiter construction",
            "the losing starts are those of the construction",
        ];
        Self { source: "Holshouser and Reiter 2003", statements, totals, ends }
    }

    fn claims(&self, game: &Game<'_>, solved: &Solved, counts: &[Count]) -> [Claim; 3] {
        let claim = |name, checked: u64, first: Option<[(&'static str, Option<u64>); 3]>| {
            let first = first.map(Counterexample::of);
            Claim::new(name, Kind::Theorem, Some(self.source), checked.into(), first)
        };
        let at =
            |place, at, solver, theory| [(place, Some(at)), ("solver", solver), ("theory", theory)];
        let spare = game.rule.spare();
        let wrong_heap = solved
            .differences
            .first
            .map(|first| at("heap", first.heap + spare, Some(first.solved), Some(first.proposed)));

        let lists = [&solved.totals, &self.totals]
            .map(|totals| totals.losing_starts.get(spare as usize..).unwrap_or(&[]));
        let starts = lists[0].len().max(lists[1].len());
        let wrong_start = (0..starts).find(|&i| lists[0].get(i) != lists[1].get(i)).map(|i| {
            let [solver, theory] = lists.map(|list| list.get(i).map(|heap| heap + spare));
            at("index", i as u64 + 1, solver, theory)
        });

        let wrong_count = counts.iter().find(|count| count.solved != count.predicted);
        let wrong_count = wrong_count.map(|count| {
            at("least_take", count.least_take, Some(count.solved), Some(count.predicted))
        });
        [
            claim(self.statements[0], game.heaps(), wrong_heap),
            claim(self.statements[1], starts as u64, wrong_start),
            claim("each least take occurs as often as predicted", counts.len() as u64, wrong_count),
        ]
    }
}

/// Compares the dense table with the sweep's rows, which start from heap 1.
pub(super) fn engines(table: &Dense, sweep: impl Iterator<Item = Row>) -> Claim {
    let (mut heaps, mut first) = (0, None);
    for Row { heap, least_take, .. } in sweep {
        heaps += 1;
        let [dense, swept] = [table.least_take(heap), least_take]
            .map(|take| Some(take).filter(|&take| take != NO_TAKE));
        if dense != swept && first.is_none() {
            first = Some(Counterexample::of([
                ("heap", Some(heap)),
                ("dense", dense),
                ("sweep", swept),
            ]));
        }
    }
    Claim::new("the dense table and the scalar sweep agree", Kind::Observed, None, heaps, first)
}

pub(super) fn report(
    game: &Game<'_>,
    engine: Engine,
    solved: Solved,
    theory: Option<Theory>,
    engines: Claim,
) -> Report {
    let (rule, max, spare) = (game.rule, game.max, game.rule.spare());
    let counts =
        join(&solved.totals.counts, theory.as_ref().map_or(&[], |theory| &theory.totals.counts));
    // The smallest misère games give some claims no case at all.
    let claims = theory.iter().flat_map(|theory| theory.claims(game, &solved, &counts));
    let claims = claims.filter(|claim| claim.checked() > 0).chain([engines]).collect();

    let losing_starts = in_play(rule, solved.totals.losing_starts);
    let recurrence = match &theory {
        Some(Theory { ends: true, .. }) => Pattern::Finite,
        _ if game.class() == Class::Linear => Pattern::of_lag(&losing_starts, max, spare),
        _ => Pattern::of(&losing_starts, max, spare),
    };
    let sum_least_take =
        counts.iter().map(|count| u128::from(count.least_take) * u128::from(count.solved)).sum();
    Report {
        max,
        rule: rule.to_string(),
        misere: rule.is_misere(),
        rule_class: game.class(),
        engine,
        method: solved.method,
        theory: theory.as_ref().map(|theory| theory.source),
        states: dense::states(max),
        // Heap n is lost under the w(n) - 1 limits below its least take, and a spare stone under 1.
        p_positions: sum_least_take - u128::from(game.heaps()) + u128::from(spare),
        losing_starts,
        sum_least_take,
        mismatches: theory.map(|_| solved.differences.count),
        recurrence,
        claims,
        bad_seams: solved.bad_seams,
        counts,
    }
}

/// One row for each least take that either side knows.
fn join(solved: &[(u64, u64)], predicted: &[(u64, u64)]) -> Vec<Count> {
    let mut rows = Vec::with_capacity(solved.len());
    let mut sides = [solved, predicted].map(|side| side.iter().peekable());
    while let Some(least_take) = sides.iter_mut().filter_map(|side| Some(side.peek()?.0)).min() {
        let [solved, predicted] = sides
            .each_mut()
            .map(|side| side.next_if(|row| row.0 == least_take).map_or(0, |row| row.1));
        rows.push(Count { least_take, solved, predicted });
    }
    rows
}
