//! The tables of one heap.

use dashu_int::UBig;

use crate::claim::Basis;
use crate::games::one_heap::check::{
    Answers, HeapCase, HeapCases, Report, SolvedHeap, SolvedHeaps, base, losing_starts,
};
use crate::games::one_heap::rules::{Game, NO_TAKE, Rule};
use crate::games::one_heap::solve::dense;
use crate::games::one_heap::theory::Base;
use crate::render::Cell::{self, Number, Text};
use crate::render::{Rows, Sequence};
use crate::support::Outcome;

/// More copies of one term than this are written as a product.
const MOST_COPIES: u64 = 100;

/// Lists the least take of each heap from `from` to `max`, and its greedy sum.
pub(crate) fn heap_rows(rule: &Rule, from: u64, max: u64, basis: Basis) -> Rows<'_> {
    let columns = ["heap", "least_take", "losing_start", "decomposition"];
    let rows = Rows::new(&columns, move |window, watch, visit| {
        let game = Game::new(rule, max, watch)?;
        // The decomposition is most of the work.
        let base = base(&game)?.filter(|_| window.wants(3));
        let mut sum = String::new();
        for row in SolvedHeaps::starting_at(from, &game, basis, watch)? {
            watch.round(row.heap - from, (max - from + 1) as f64)?;
            sum.clear();
            base.iter().for_each(|base| write_sum(&mut sum, base, row.heap - rule.misere_offset()));
            let least_take = Cell::optional(Some(row.least_take).filter(|&take| take != NO_TAKE));
            visit(&[Number(row.heap), least_take, Cell::Flag(row.losing_start), Text(&sum)])?;
        }
        Ok(())
    });
    rows.with_basis(basis)
}

fn write_sum(sum: &mut String, base: &Base, heap: u64) {
    for (term, mut copies) in base.decomposition(heap) {
        if copies > MOST_COPIES {
            sum.extend([itoa::Buffer::new().format(copies), "*"]);
            copies = 1;
        }
        (0..copies).for_each(|_| sum.extend([itoa::Buffer::new().format(term), "+"]));
    }
    sum.pop();
}

/// Lists each state, or each that has the outcome `only`. The sequence of all states is the
/// triangle of their outcomes, and that of one outcome is heap, limit, heap, limit, ...
pub(crate) fn state_rows(rule: &Rule, max: u64, only: Option<Outcome>) -> Rows<'_> {
    let rows = Rows::new(&["heap", "limit", "outcome"], move |_, watch, visit| {
        let game = Game::new(rule, max, watch)?;
        let heaps = SolvedHeaps::search(&game, watch)?;
        let total = match (only, dense::states(max) as f64) {
            (None, all) => all,
            (Some(Outcome::P), _) => heaps.expected_p_positions()?,
            (Some(Outcome::N), all) => all - heaps.expected_p_positions()?,
        };
        let mut done = 0;
        for solved @ SolvedHeap { heap, least_take, .. } in heaps {
            watch.poll(heap)?;
            let limits = match only {
                Some(Outcome::P) => 1..solved.lost_up_to() + 1,
                Some(Outcome::N) => least_take..heap + 1,
                None => 1..heap + 1,
            };
            for limit in limits {
                visit(&[
                    Number(heap),
                    Number(limit),
                    Cell::Outcome(Outcome::of(least_take, limit)),
                ])?;
                done += 1;
                watch.round(done, total)?;
            }
        }
        Ok(())
    });
    rows.flattened(if only.is_some() { 0..2 } else { 2..3 })
}

pub(crate) fn start_rows<'a>(rule: &'a Rule, max: &'a UBig, basis: Basis) -> Rows<'a> {
    let rows = Rows::new(&["index", "heap"], move |_, watch, visit| {
        let mut starts = (1..).zip(losing_starts(rule, max, basis, watch)?);
        starts.try_for_each(|(index, heap)| visit(&[Number(index), Cell::Big(&heap?)]))
    });
    rows.with_basis(basis)
}

pub(super) fn least_take_count_rows(report: &Report) -> Rows<'_> {
    Rows::new(&["least_take", "count", "predicted"], |_, _, visit| {
        report.counts.iter().try_for_each(|count| {
            let predicted = Cell::optional(report.theory.map(|_| count.predicted));
            visit(&[Number(count.least_take), Number(count.solved), predicted])
        })
    })
}

/// Lists the outcome and the winning takes of each case.
pub(crate) fn answer_rows<'a>(answers: &'a Answers<'_, impl HeapCases>) -> Rows<'a> {
    let rows = Rows::new(&["heap", "k", "outcome", "winning_takes"], |_, watch, visit| {
        answers.each(watch, |HeapCase { heap, rule, .. }, takes| {
            let k = rule.as_multiplier().map_or(Cell::Empty, |k| Cell::Fraction(k.exact()));
            let more = (!takes.omitted_winning_takes.0.is_zero()).then(|| "...".into());
            let listed =
                Vec::from_iter(takes.winning_takes.iter().map(ToString::to_string).chain(more));
            visit(&[Cell::Big(heap), k, Cell::Outcome(takes.outcome()), Text(&listed.join(" "))])
        })
    });
    rows.with_sequence(Sequence::Indexed { index: 0, value: 2 }).with_basis(answers.basis)
}
