//! The tables of one heap.

use std::io::{self, Write};

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::games::one_heap::check::{Report, Scanned, SolvedHeap, Takes};
use crate::games::one_heap::rules::{NO_TAKE, Rule};
use crate::games::one_heap::theory::Base;
use crate::output::progress::Progress;
use crate::output::table::Cell::{self, Number, Text};
use crate::output::table::{Format, TableWriter};
use crate::support::{Outcome, Result};

/// More copies of one term than this are written as a product.
const MOST_COPIES: u64 = 100;

/// One row for each heap, with all but the rule's spare stones decomposed in `base`.
pub(crate) fn heaps(
    out: &mut dyn Write,
    format: Format,
    rule: &Rule,
    rows: impl Iterator<Item = SolvedHeap>,
    base: Option<&Base>,
) -> io::Result<()> {
    let mut table =
        TableWriter::new(out, format, &["heap", "least_take", "losing_start", "decomposition"])?;
    // A b-file has no place for the decomposition, which is most of the work.
    let base = base.filter(|_| format != Format::Bfile);
    let mut sum = String::new();
    for SolvedHeap { heap, least_take, losing_start } in rows {
        sum.clear();
        for (term, mut copies) in
            base.into_iter().flat_map(|base| base.decomposition(heap - rule.misere_offset()))
        {
            if copies > MOST_COPIES {
                sum.extend([itoa::Buffer::new().format(copies), "*"]);
                copies = 1;
            }
            (0..copies).for_each(|_| sum.extend([itoa::Buffer::new().format(term), "+"]));
        }
        sum.pop();
        match least_take {
            NO_TAKE if format == Format::Bfile => (),
            NO_TAKE => table.row(&[Number(heap), Text(""), losing_start.into(), Text("")])?,
            _ => table.row(&[Number(heap), Number(least_take), losing_start.into(), Text(&sum)])?,
        }
    }
    table.finish()
}

/// One row for each state, or for each with the outcome `only`. `rows` is about how many.
///
/// A b-file holds one sequence. For all states it is the triangle read by rows, with 0 for P
/// and 1 for N. For one outcome it is the pairs, flattened: heap, limit, heap, limit, ...
pub(crate) fn states(
    out: &mut dyn Write,
    format: Format,
    heaps: impl Iterator<Item = SolvedHeap>,
    only: Option<Outcome>,
    rows: f64,
    progress: &Progress,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["heap", "limit", "outcome"])?;
    let mut row = 0;
    for solved @ SolvedHeap { heap, least_take, .. } in heaps {
        let limits = match only {
            Some(Outcome::P) => 1..solved.lost_up_to() + 1,
            Some(Outcome::N) => least_take..heap + 1,
            None => 1..heap + 1,
        };
        for limit in limits {
            let outcome = Outcome::of(least_take, limit);
            row += 1;
            match (format, only) {
                (Format::Bfile, None) => {
                    table.row(&[Number(row), Number((outcome == Outcome::N).into())])?
                }
                (Format::Bfile, Some(_)) => {
                    table.row(&[Number(2 * row - 1), Number(heap)])?;
                    table.row(&[Number(2 * row), Number(limit)])?;
                }
                _ => table.row(&[Number(heap), Number(limit), Text(outcome.letter())])?,
            }
            progress.round(row, rows);
        }
    }
    table.finish()
}

pub(crate) fn starts(
    out: &mut dyn Write,
    format: Format,
    starts: impl Iterator<Item = Result<UBig>>,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["index", "heap"])?;
    for (index, heap) in (1..).zip(starts) {
        table.row(&[Number(index), Cell::Big(&heap?)])?;
    }
    table.finish()
}

pub(crate) fn least_take_counts(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let mut table = TableWriter::new(out, Format::Csv, &["least_take", "count", "predicted"])?;
    for count in &report.counts {
        let predicted = report.theory.map_or(Text(""), |_| Number(count.predicted));
        table.row(&[Number(count.least_take), Number(count.solved), predicted])?;
    }
    table.finish()
}

/// One row for each heap, its rule and its winning takes.
pub(crate) fn advice<'a>(
    out: &mut dyn Write,
    format: Format,
    answers: impl Iterator<Item = &'a (&'a UBig, &'a Rule, Takes)>,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["heap", "k", "outcome", "winning_takes"])?;
    for (heap, rule, takes) in answers {
        let (k, outcome) = (rule.as_multiplier().map(ToString::to_string), takes.outcome());
        if format == Format::Bfile {
            table.row(&[Cell::Big(heap), Number((outcome == Outcome::N).into())])?;
            continue;
        }
        let more = (!takes.omitted_winning_takes.0.is_zero()).then(|| "...".into());
        let listed: Vec<String> =
            takes.winning_takes.iter().map(ToString::to_string).chain(more).collect();
        table.row(&[
            Cell::Big(heap),
            Text(&k.unwrap_or_default()),
            Text(outcome.letter()),
            Text(&listed.join(" ")),
        ])?;
    }
    table.finish()
}

pub(crate) fn scan(out: &mut dyn Write, format: Format, scan: &[Scanned]) -> io::Result<()> {
    let columns = [
        "k",
        "losing_starts",
        "lag",
        "lag_from",
        "growth",
        "mismatches",
        "recurrence",
        "confirmed_by",
    ];
    let mut table = TableWriter::new(out, format, &columns)?;
    for row in scan {
        let (k, fit) = (row.k.to_string(), row.recurrence.as_ref());
        let number = |n: Option<usize>| n.map_or(Text(""), |n| Number(n as u64));
        let lag = number(fit.and_then(|fit| fit.lag));
        if format == Format::Bfile {
            fit.map_or(Ok(()), |_| table.row(&[Text(&k), lag]))?;
            continue;
        }
        table.row(&[
            Text(&k),
            Number(row.losing_starts as u64),
            lag,
            number(fit.map(|fit| fit.holds_from)),
            Text(&fit.map_or(String::new(), |fit| format!("{:.10}", fit.growth))),
            Number(row.mismatches),
            Text(if fit.is_some() { "conjecture" } else { "not enough terms" }),
            number(fit.map(|fit| fit.confirmed_by)),
        ])?;
    }
    table.finish()
}

pub(crate) fn cutoffs(
    out: &mut dyn Write,
    format: Format,
    cutoffs: impl Iterator<Item = RBig>,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["index", "cutoff"])?;
    for (index, cutoff) in (1..).zip(cutoffs) {
        table.row(&[Number(index), Text(&cutoff.to_string())])?;
    }
    table.finish()
}

/// How many of `cutoffs` there are up to each whole number up to `max`.
pub(crate) fn cutoff_counts(
    out: &mut dyn Write,
    format: Format,
    cutoffs: impl Iterator<Item = RBig>,
    max: &RBig,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, format, &["k", "cutoffs"])?;
    let (mut cutoffs, mut count) = (cutoffs.peekable(), 0);
    for k in (1..).take_while(|&k| RBig::from(k) <= *max) {
        count +=
            std::iter::from_fn(|| cutoffs.next_if(|cutoff| *cutoff <= k.into())).count() as u64;
        table.row(&[Number(k), Number(count)])?;
    }
    // Those past the last whole number are still plotted.
    cutoffs.for_each(drop);
    table.finish()
}
