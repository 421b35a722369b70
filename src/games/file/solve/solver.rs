//! Filling the table of a box, on one thread or several.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use super::lines::LineMemory;
use super::search::DepthFirst;
use super::table::{CodeCell, FORBIDDEN, SOLVED, StateTable, UNSOLVED};
use super::valuation::{GrundyValues, Outcomes, Scores, Valuation};
use super::value::{Quantity, StateValue};
use super::{layout, rows};
use crate::expr::MOST_POINTS;
use crate::games::file::rules::{MOST_VARIABLES, Region, Ruleset};
use crate::support::{Result, Watch, grouped, memory};

/// Threads would spend longer on taking smaller slabs than on solving them.
const LEAST_SLAB: u128 = 64;
/// A line of play of this many words is never too long to keep.
const SHORT_PLAY: usize = 1 << 18;

/// The limits on the memory and threads that a search may use.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The most states outside the box, if not the default.
    pub outside: Option<u64>,
    pub threads: usize,
    /// How many tables like this one must fit at once.
    pub tables: usize,
}

/// A solver takes states with no negative coordinate, normalised or not. A forbidden state has no
/// value.
pub(crate) trait Solver: Send + Sync {
    fn fill(&mut self, region: &Region) -> Result<()>;

    fn solve(&mut self, state: &[i64]) -> Result<Option<StateValue>>;

    /// Spares [`solve`](Self::solve) a line of play that would outweigh the table, by filling
    /// the box `below` the state instead. An error is left for `solve`, which may not meet it.
    fn approach(&mut self, state: &[i64], below: &Region);

    /// Returns `None` for an unsolved state, and `Some(None)` for a forbidden one.
    fn get(&self, state: &[i64]) -> Option<Option<StateValue>>;

    /// Sets `losing` for a normalised row of up to [`MOST_POINTS`] states of the box, from `first`
    /// on. Returns false unless this solver keeps outcomes alone, and every such state has one.
    fn read_row(&self, first: &[i64], losing: &mut [bool]) -> bool;

    /// Returns how many states outside the box have been solved.
    fn outside(&self) -> u64;
}

/// Returns the far corner of the box from the origin that holds `region`.
fn corner(rules: &Ruleset, region: &Region) -> Vec<i64> {
    let mut corner = Vec::from_iter(region.ranges.iter().map(|range| range[1]));
    rules.normalise(&mut corner);
    corner
}

/// Returns the cells and bytes of the table for `region`, before any move leaves it.
pub(crate) fn table_size(rules: &Ruleset, quantity: Quantity, region: &Region) -> (u128, u128) {
    let cells = layout::enclosing(&corner(rules, region), &rules.sorted).count();
    (cells, cells.saturating_mul(if quantity == Quantity::Outcome { 1 } else { 4 }))
}

/// Creates a solver with room for `region` and nothing solved, or fails if that does not fit.
pub(crate) fn new_solver<'a>(
    rules: &'a Ruleset,
    quantity: Quantity,
    region: &Region,
    budget: Budget,
    watch: &'a dyn Watch,
) -> Result<Box<dyn Solver + 'a>> {
    let (cells, bytes) = table_size(rules, quantity, region);
    let states = grouped(layout::enclosing(&corner(rules, region), &rules.sorted).exact_count());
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
    let corner = corner(rules, region);
    Ok(match quantity {
        Quantity::Outcome => {
            Box::new(BoxSolver::<Outcomes>::new(rules, corner, outside, budget, watch))
        }
        Quantity::Grundy => {
            Box::new(BoxSolver::<GrundyValues>::new(rules, corner, outside, budget, watch))
        }
        Quantity::Score => {
            Box::new(BoxSolver::<Scores>::new(rules, corner, outside, budget, watch))
        }
    })
}

struct BoxSolver<'a, M: Valuation> {
    rules: &'a Ruleset,
    watch: &'a dyn Watch,
    table: StateTable<M::Cell>,
    search: DepthFirst<'a, M>,
    most_outside: u64,
    budget: Budget,
}

impl<'a, M: Valuation> BoxSolver<'a, M> {
    fn new(
        rules: &'a Ruleset,
        corner: Vec<i64>,
        most_outside: u64,
        budget: Budget,
        watch: &'a dyn Watch,
    ) -> Self {
        let (table, search) =
            (StateTable::new(corner, &rules.sorted), DepthFirst::new(rules, most_outside, watch));
        Self { rules, watch, table, search, most_outside, budget }
    }

    fn alone(&mut self, region: &Region, watch: &dyn Watch) -> Result<()> {
        let (mut done, total) = (0u64, region.count() as f64);
        region.try_for_each(|state| {
            done += 1;
            watch.round(done, total)?;
            self.search.solve(&mut self.table, state)
        })
    }

    /// Solves `region` on one thread with the help of its lines, or returns `None` if they would
    /// not help. If only some of the moves follow lines, several threads may do better without.
    fn by_lines(&mut self, region: &Region) -> Option<Result<()>> {
        let Self { rules, watch, budget, .. } = *self;
        let shapes = M::IS_OUTCOME.then(|| rules.shapes())?;
        (shapes.are_all_lines || budget.threads == 1).then_some(())?;
        self.table.lines = Some(LineMemory::new(rules, &shapes.steps, region, budget.tables)?);
        let filled =
            rows::fill(rules, &shapes.rays, region, &mut self.table, &mut self.search, watch);
        self.table.lines = None;
        Some(filled)
    }

    /// Solves the slabs from `first` on, until a thread meets an error or needs the table to grow.
    /// Gives the first slab that may be unfinished.
    fn together(&self, region: &Region, first: i64) -> i64 {
        let (place, [from, to]) = (region.leading(), region.ranges[region.leading()]);
        let (next, stuck) = (AtomicI64::new(first), AtomicI64::new(to + 1));
        let work = || {
            let mut search = DepthFirst::<M>::new(self.rules, self.most_outside, self.watch);
            loop {
                let slab = next.fetch_add(1, Relaxed);
                if slab >= stuck.load(Relaxed) {
                    break;
                }
                self.watch.progress((slab - from) as f64 / region.length(place) as f64);
                let states = region.slab(place, [slab; 2]);
                let solve = |state: &[i64]| search.solve(&mut &self.table, state);
                if self.watch.check().and_then(|()| states.try_for_each(solve)).is_err() {
                    stuck.fetch_min(slab, Relaxed);
                }
            }
        };
        rayon::scope(|scope| (0..self.budget.threads).for_each(|_| scope.spawn(|_| work())));
        stuck.into_inner()
    }
}

impl<M: Valuation> Solver for BoxSolver<'_, M> {
    fn fill(&mut self, region: &Region) -> Result<()> {
        if let Some(filled) = self.by_lines(region) {
            return filled;
        }
        let place = region.leading();
        if self.budget.threads == 1
            || region.count() / u128::from(region.length(place)) < LEAST_SLAB
        {
            return self.alone(region, self.watch);
        }
        // An error is always met again by one thread, so it is the same for any number of them.
        let [mut slab, last] = region.ranges[place];
        while slab <= last {
            self.watch.check()?;
            self.alone(&region.slab(place, [slab; 2]), &())?;
            slab = self.together(region, slab + 1);
        }
        Ok(())
    }

    fn solve(&mut self, state: &[i64]) -> Result<Option<StateValue>> {
        self.search.solve(&mut self.table, state)?;
        Ok(self.get(state).flatten())
    }

    fn approach(&mut self, state: &[i64], below: &Region) {
        let most_words = SHORT_PLAY.max(self.table.cells.len() / size_of::<i64>());
        if self.search.is_deeper_than(most_words, &mut self.table, state) {
            let _ = self.alone(below, self.watch);
        }
    }

    fn get(&self, state: &[i64]) -> Option<Option<StateValue>> {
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

    fn read_row(&self, first: &[i64], losing: &mut [bool]) -> bool {
        if !M::IS_OUTCOME {
            return false;
        }
        // Atomic cells cannot be read a vector at a time, so they are only copied one by one.
        let (cells, stride) = self.table.row(first, losing.len());
        let codes = &mut [0; MOST_POINTS][..losing.len()];
        let copy = |(code, cell): (&mut u8, &M::Cell)| *code = cell.get() as u8;
        match stride {
            1 => codes.iter_mut().zip(cells).for_each(copy),
            _ => codes.iter_mut().zip(cells.iter().step_by(stride)).for_each(copy),
        }
        losing.iter_mut().zip(&*codes).for_each(|(losing, &code)| *losing = code == SOLVED as u8);
        codes.iter().fold(u8::MAX, |least, &code| least.min(code)) >= SOLVED as u8
    }

    fn outside(&self) -> u64 {
        self.table.outside()
    }
}
