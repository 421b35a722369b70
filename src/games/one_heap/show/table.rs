//! The tables of one heap.

use std::ops::Range;

use dashu_int::UBig;

use super::sum::SumWriter;
use crate::claim::Basis;
use crate::games::one_heap::check::{
    Answers, HeapCase, HeapCases, Report, SolvedHeap, SolvedHeaps, base, losing_starts,
};
use crate::games::one_heap::rules::{Game, NO_TAKE, Rule};
use crate::games::one_heap::solve::dense;
use crate::render::Cell::{self, Number, Text};
use crate::render::{BLOCK_ROWS, Blocks, RowSink, Rows, Sequence};
use crate::support::Outcome;

/// Lists the least take of each heap from `from` to `max`, and its greedy sum.
pub(crate) fn heap_rows(rule: &Rule, from: u64, max: u64, basis: Basis) -> Rows<'_> {
    let columns = ["heap", "least_take", "losing_start", "decomposition"];
    let rows = Rows::new(&columns, move |window, watch, sink| {
        let game = Game::new(rule, max, watch)?;
        // The decomposition is most of the work.
        let base = base(&game)?.filter(|_| window.wants(3));
        let make_rows = |heaps: &[SolvedHeap], sink: &mut dyn RowSink| {
            let mut sums = base.as_ref().map(SumWriter::new);
            heaps.iter().try_for_each(|row| {
                let sum = sums.as_mut().map_or("", |sums| sums.of(row.heap - rule.misere_offset()));
                let least_take =
                    Cell::optional(Some(row.least_take).filter(|&take| take != NO_TAKE));
                sink.row(&[Number(row.heap), least_take, Cell::Flag(row.losing_start), Text(sum)])
            })
        };
        let mut blocks = Blocks::new(sink, watch, (max - from + 1) as f64, make_rows);
        SolvedHeaps::starting_at(from, &game, basis, watch)?
            .try_for_each(|row| blocks.push(row, 1))?;
        blocks.finish()
    });
    rows.with_basis(basis)
}

/// Lists each state, or each that has the outcome `only`. The sequence of all states is the
/// triangle of their outcomes, and that of one outcome is heap, limit, heap, limit, ...
pub(crate) fn state_rows(rule: &Rule, max: u64, only: Option<Outcome>) -> Rows<'_> {
    let rows = Rows::new(&["heap", "limit", "outcome"], move |_, watch, sink| {
        let game = Game::new(rule, max, watch)?;
        let heaps = SolvedHeaps::search(&game, watch)?;
        let total = match (only, dense::states(max) as f64) {
            (None, all) => all,
            (Some(Outcome::P), _) => heaps.expected_p_positions()?,
            (Some(Outcome::N), all) => all - heaps.expected_p_positions()?,
        };
        let make_rows = |runs: &[(u64, Range<u64>, Outcome)], sink: &mut dyn RowSink| {
            runs.iter().try_for_each(|(heap, limits, outcome)| {
                sink.run(
                    &mut [Number(*heap), Cell::Empty, Cell::Outcome(*outcome)],
                    1,
                    limits.clone(),
                )
            })
        };
        let mut blocks = Blocks::new(sink, watch, total, make_rows);
        for row in heaps {
            let wins_from = row.lost_up_to() + 1;
            for (outcome, mut limits) in
                [(Outcome::P, 1..wins_from), (Outcome::N, wins_from..row.heap + 1)]
            {
                while only.is_none_or(|only| only == outcome) && !limits.is_empty() {
                    let end = limits.end.min(limits.start + BLOCK_ROWS);
                    blocks.push((row.heap, limits.start..end, outcome), end - limits.start)?;
                    limits.start = end;
                }
            }
        }
        blocks.finish()
    });
    rows.flattened(if only.is_some() { 0..2 } else { 2..3 })
}

pub(crate) fn start_rows<'a>(rule: &'a Rule, max: &'a UBig, basis: Basis) -> Rows<'a> {
    let rows = Rows::new(&["index", "heap"], move |_, watch, sink| {
        let mut starts = (1..).zip(losing_starts(rule, max, basis, watch)?);
        starts.try_for_each(|(index, heap)| sink.row(&[Number(index), Cell::Big(&heap?)]))
    });
    rows.with_basis(basis)
}

pub(super) fn least_take_count_rows(report: &Report) -> Rows<'_> {
    Rows::new(&["least_take", "count", "predicted"], |_, _, sink| {
        report.counts.iter().try_for_each(|count| {
            let predicted = Cell::optional(report.theory.map(|_| count.predicted));
            sink.row(&[Number(count.least_take), Number(count.solved), predicted])
        })
    })
}

/// Lists the outcome and the winning takes of each case.
pub(crate) fn answer_rows<'a>(answers: &'a Answers<'_, impl HeapCases>) -> Rows<'a> {
    let rows = Rows::new(&["heap", "k", "outcome", "winning_takes"], |_, watch, sink| {
        answers.each(watch, |HeapCase { heap, rule, .. }, takes| {
            let k = rule.as_multiplier().map_or(Cell::Empty, |k| Cell::Fraction(k.exact()));
            let more = (!takes.omitted_winning_takes.0.is_zero()).then(|| "...".into());
            let listed =
                Vec::from_iter(takes.winning_takes.iter().map(ToString::to_string).chain(more));
            sink.row(&[Cell::Big(heap), k, Cell::Outcome(takes.outcome()), Text(&listed.join(" "))])
        })
    });
    rows.with_sequence(Sequence::Indexed { index: 0, value: 2 }).with_basis(answers.basis)
}
