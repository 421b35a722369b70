//! What an engine found, and adding that up heap by heap.

use std::collections::BTreeMap;

use super::engine::Method;
use crate::games::one_heap::solve::sweep::{Differences, Mismatch};

/// The solver and the theory each give these totals for a range of heaps.
pub(super) struct Totals {
    pub losing_starts: Vec<u64>,
    /// Each entry is (least take, heaps that have it), in ascending order.
    pub counts: Vec<(u64, u64)>,
}

pub(super) struct EngineResult {
    pub totals: Totals,
    pub method: Method,
    pub differences: Differences,
    pub bad_seams: u64,
}

/// Adds up [`Totals`] heap by heap.
#[derive(Default)]
struct TotalsBuilder {
    losing_starts: Vec<u64>,
    counts: BTreeMap<u64, u64>,
}

impl TotalsBuilder {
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
    tallies: [TotalsBuilder; 2],
    differences: Differences,
}

impl<'a> HeapByHeap<'a> {
    /// Starts a comparison with `predictions`, which are empty if there is no theory.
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

    /// Returns the engine's result, and the totals of the predictions.
    pub fn finish(self, method: Method) -> (EngineResult, Totals) {
        let [totals, predicted] = self.tallies.map(TotalsBuilder::finish);
        (EngineResult { totals, method, differences: self.differences, bad_seams: 0 }, predicted)
    }
}

/// This counts the heaps that have one least take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TakeCount {
    pub least_take: u64,
    pub solved: u64,
    pub predicted: u64,
}
