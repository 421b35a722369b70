//! The solver of every game that a file describes.
//!
//! It takes the states of a box in lexicographic order. In most games their options are then
//! solved already, and those that are not, inside the box or out, are [searched](search) first.
//!
//! Threads take neighbouring slabs of the box and share the table. One that needs a state from
//! another's slab solves it too, and so falls just far enough behind not to need it again.

mod layout;
mod measure;
mod search;
mod table;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use crate::error::Result;
use crate::rule::Outcome;
use crate::rule::file::{MOST_VARIABLES, Region, Ruleset};
use crate::rule::number::grouped;
use crate::{OnProgress, memory};
use measure::{Grundy, Measure, Outcomes, Scores};
use search::Search;
use table::{FORBIDDEN, Table, UNSOLVED};

/// Threads would spend longer on taking smaller slabs than on solving them.
const LEAST_SLAB: u128 = 64;
/// States between reports of progress.
const STRIDE: u64 = 1 << 10;
/// A line of play of this many words is never too long to keep.
const SHORT_PLAY: usize = 1 << 18;

/// What is found for each state. The outcome comes with either of the others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quantity {
    Outcome,
    Grundy,
    Score,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value {
    pub outcome: Outcome,
    /// The quantity, where P is 0 and N is 1.
    pub number: i64,
}

/// What a search may use.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The most states outside the box, if not the default.
    pub outside: Option<u64>,
    pub threads: usize,
    /// How many tables like this one must fit at once.
    pub tables: usize,
}

/// No coordinate of a state may be negative, and none need be normalised. A forbidden state has
/// no value.
pub(crate) trait Solver: Send + Sync {
    fn fill(&mut self, region: &Region, progress: OnProgress<'_>) -> Result<()>;

    fn solve(&mut self, state: &[i64]) -> Result<Option<Value>>;

    /// Spares [`solve`](Self::solve) a line of play that would outweigh the table, by filling
    /// the box `below` the state instead. An error is left for `solve`, which may not meet it.
    fn approach(&mut self, state: &[i64], below: &Region, progress: OnProgress<'_>);

    /// `None` if it is not yet solved.
    fn get(&self, state: &[i64]) -> Option<Option<Value>>;

    /// How many states outside the box have been solved.
    fn outside(&self) -> u64;
}

impl Quantity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Outcome => "outcome",
            Self::Grundy => "grundy",
            Self::Score => "score",
        }
    }
}

/// The far corner of the box from the origin that holds `region`.
fn corner(rules: &Ruleset, region: &Region) -> Vec<i64> {
    let mut corner = Vec::from_iter(region.ranges.iter().map(|range| range[1]));
    rules.normalise(&mut corner);
    corner
}

/// The cells and bytes of the table for `region`, before any move leaves it.
pub(crate) fn size(rules: &Ruleset, quantity: Quantity, region: &Region) -> (u128, u128) {
    let cells = layout::enclosing(&corner(rules, region), &rules.sorted).count();
    (cells, cells.saturating_mul(if quantity == Quantity::Outcome { 1 } else { 4 }))
}

/// A solver with room for `region`, and nothing solved. Refuses a region that does not fit.
pub(crate) fn solver<'a>(
    rules: &'a Ruleset,
    quantity: Quantity,
    region: &Region,
    budget: Budget,
) -> Result<Box<dyn Solver + 'a>> {
    let (cells, bytes) = size(rules, quantity, region);
    let states = if cells < 10u128.pow(30) { grouped(cells) } else { "over 10^30".into() };
    let times = if budget.tables > 1 {
        format!(" on each of {} threads", budget.tables)
    } else {
        "".into()
    };
    memory::require(
        bytes.saturating_mul(budget.tables as u128),
        &format!("the box has {states} states{times}"),
    )?;
    let outside = budget.outside.unwrap_or((5_000_000 + 8 * cells).min(100_000_000) as u64);
    let (corner, threads) = (corner(rules, region), budget.threads);
    Ok(match quantity {
        Quantity::Outcome => Box::new(Engine::<Outcomes>::new(rules, corner, outside, threads)),
        Quantity::Grundy => Box::new(Engine::<Grundy>::new(rules, corner, outside, threads)),
        Quantity::Score => Box::new(Engine::<Scores>::new(rules, corner, outside, threads)),
    })
}

struct Engine<'a, M: Measure> {
    rules: &'a Ruleset,
    table: Table<M::Cell>,
    search: Search<'a, M>,
    most_outside: u64,
    threads: usize,
}

impl<'a, M: Measure> Engine<'a, M> {
    fn new(rules: &'a Ruleset, corner: Vec<i64>, most_outside: u64, threads: usize) -> Self {
        let (table, search) = (Table::new(corner, &rules.sorted), Search::new(rules, most_outside));
        Self { rules, table, search, most_outside, threads }
    }

    fn alone(&mut self, region: &Region, progress: OnProgress<'_>) -> Result<()> {
        let (mut done, total) = (0u64, region.count() as f64);
        region.try_for_each(|state| {
            done += 1;
            if done.is_multiple_of(STRIDE) {
                progress(done as f64 / total);
            }
            self.search.solve(&mut self.table, state)
        })
    }

    /// Solves the slabs from `first` on, until a thread meets an error or needs the table to grow.
    /// Gives the first slab that may be unfinished.
    fn together(&self, region: &Region, first: i64, progress: OnProgress<'_>) -> i64 {
        let (place, [from, to]) = (region.leading(), region.ranges[region.leading()]);
        let (next, stuck) = (AtomicI64::new(first), AtomicI64::new(to + 1));
        let work = || {
            let mut search = Search::<M>::new(self.rules, self.most_outside);
            loop {
                let slab = next.fetch_add(1, Relaxed);
                if slab >= stuck.load(Relaxed) {
                    break;
                }
                progress((slab - from) as f64 / region.length(place) as f64);
                let states = region.slab(place, [slab; 2]);
                if states.try_for_each(|state| search.solve(&mut &self.table, state)).is_err() {
                    stuck.fetch_min(slab, Relaxed);
                }
            }
        };
        rayon::scope(|scope| (0..self.threads).for_each(|_| scope.spawn(|_| work())));
        stuck.into_inner()
    }
}

impl<M: Measure> Solver for Engine<'_, M> {
    fn fill(&mut self, region: &Region, progress: OnProgress<'_>) -> Result<()> {
        let place = region.leading();
        if self.threads == 1 || region.count() / u128::from(region.length(place)) < LEAST_SLAB {
            return self.alone(region, progress);
        }
        // An error is always met again by one thread, so it is the same for any number of them.
        let [mut slab, last] = region.ranges[place];
        while slab <= last {
            self.alone(&region.slab(place, [slab; 2]), &|_| ())?;
            slab = self.together(region, slab + 1, progress);
        }
        Ok(())
    }

    fn solve(&mut self, state: &[i64]) -> Result<Option<Value>> {
        self.search.solve(&mut self.table, state)?;
        Ok(self.get(state).flatten())
    }

    fn approach(&mut self, state: &[i64], below: &Region, progress: OnProgress<'_>) {
        let most_words = SHORT_PLAY.max(self.table.cells.len() / size_of::<i64>());
        if self.search.is_deeper_than(most_words, &mut self.table, state) {
            let _ = self.alone(below, progress);
        }
    }

    fn get(&self, state: &[i64]) -> Option<Option<Value>> {
        let code = if self.rules.sorted.is_empty() {
            self.table.get(state)
        } else {
            let ordered = &mut [0; MOST_VARIABLES][..state.len()];
            ordered.copy_from_slice(state);
            self.rules.normalise(ordered);
            self.table.get(ordered)
        };
        (code != UNSOLVED).then(|| (code != FORBIDDEN).then(|| M::value(code)))
    }

    fn outside(&self) -> u64 {
        self.table.outside()
    }
}
