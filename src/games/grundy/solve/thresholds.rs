//! Grundy values under a nondecreasing rule, one value at a time for all heaps.
//!
//! Let T(n) be the least limit with G(n, q) >= g, and T'(n) the same for g + 1. Heap m has the
//! value g under the limits T(m)..T'(m). As f never falls, the takes that give those limits are
//! an interval, so m offers g to an interval of later heaps. The nearest such m gives heap n its
//! least take to the value g, and T'(n) is the larger of that and T(n).
//!
//! Only the nearest offer is held. Any other waits in a calendar, under the heap at which it
//! starts or at which a nearer one ends.

use std::ops::Range;

use super::span::Span;
use crate::games::one_heap::rules::{NEVER, Reaches};
use crate::support::{Result, Watch};

/// Once no limit gives heap n a larger value, this bit and G(n, n) replace its threshold.
const FINISHED: u32 = 1 << 31;
/// Progress is reported once in this many heaps.
const STRIDE: u32 = 1 << 20;
/// The logarithm of the first unfinished heap rises this much in a pass of Fibonacci nim.
const USUAL_STEP: f64 = 0.25;

pub(super) fn solve(
    reaches: &Reaches,
    max: u32,
    watch: &dyn Watch,
    mut visit: impl FnMut(Span) -> Result<()>,
) -> Result<Vec<u32>> {
    let (mut thresholds, mut calendar) = (vec![1; max as usize + 1], vec![0; max as usize + 1]);
    thresholds[0] = FINISHED;
    let mut pass = Pass { reaches, max, thresholds: &mut thresholds, calendar: &mut calendar };
    pass.post(0, 1);
    let (mut firsts, mut share) = (vec![1], 0.0);
    for value in 0.. {
        let first = firsts[value as usize];
        let step = (1.0 - share) / (1.0 + passes_left(&firsts, max));
        let mut nearest = (0, 0);
        for from in (first..=max).step_by(STRIDE as usize) {
            let to = (from + STRIDE).min(max + 1);
            nearest = pass.run(value, from..to, nearest, &mut visit)?;
            watch.report(share + step * f64::from(to - first) / f64::from(max + 1 - first))?;
        }
        share += step;
        let unfinished = (first..=max).find(|&heap| pass.thresholds[heap as usize] < FINISHED);
        let Some(next) = unfinished else { break };
        firsts.push(next);
    }
    thresholds.iter_mut().for_each(|finished| *finished -= FINISHED);
    Ok(thresholds)
}

/// Guesses the passes left from how the first unfinished heap grew in the later half so far.
fn passes_left(firsts: &[u32], max: u32) -> f64 {
    let (middle, last) = ((firsts.len() - 1) / 2, firsts.len() - 1);
    let log = |heap: u32| f64::from(heap).ln();
    let step = (log(firsts[last]) - log(firsts[middle])) / (last - middle) as f64;
    (log(max + 1) - log(firsts[last])) / if last < 16 { USUAL_STEP } else { step.max(1e-9) }
}

struct Pass<'a> {
    reaches: &'a Reaches,
    max: u32,
    /// This holds T' for the heaps that this pass has met, and T for the others.
    thresholds: &'a mut [u32],
    /// Entry n is one more than the heap whose offer is due at heap n, or 0 if none is due.
    calendar: &'a mut [u32],
}

impl Pass<'_> {
    /// Returns the last heap to which `heap` offers this pass's value.
    #[inline(always)]
    fn end(&self, heap: u32) -> u32 {
        self.max.min(heap + self.reaches.of(self.thresholds[heap as usize]))
    }

    /// Of two offers that are due at once, the further one waits until the nearer one ends.
    #[inline(always)]
    fn post(&mut self, mut heap: u32, mut due: u32) {
        while due <= self.end(heap) {
            let entry = &mut self.calendar[due as usize];
            let Some(other) = entry.checked_sub(1) else {
                *entry = heap + 1;
                return;
            };
            *entry = heap.max(other) + 1;
            (heap, due) = (heap.min(other), self.end(heap.max(other)) + 1);
        }
    }

    /// Continues the pass from the nearest offer, as (heap, end), and returns the new nearest one.
    fn run(
        &mut self,
        value: u32,
        heaps: Range<u32>,
        (mut nearest, mut nearest_end): (u32, u32),
        visit: &mut impl FnMut(Span) -> Result<()>,
    ) -> Result<(u32, u32)> {
        for heap in heaps {
            if let Some(offer) = self.calendar[heap as usize].checked_sub(1) {
                self.calendar[heap as usize] = 0;
                let end = self.end(offer);
                if offer > nearest || heap > nearest_end {
                    if nearest_end > end {
                        self.post(nearest, end + 1);
                    }
                    (nearest, nearest_end) = (offer, end);
                } else if end > nearest_end {
                    self.post(offer, nearest_end + 1);
                }
            }
            let take = if heap <= nearest_end { heap - nearest } else { NEVER };
            let threshold = self.thresholds[heap as usize];
            if take > threshold {
                self.thresholds[heap as usize] =
                    if take == NEVER { FINISHED | value } else { take };
                self.post(heap, heap + self.reaches.of(threshold) + 1);
                visit(Span { heap, value, limits: threshold..take.min(heap + 1) })?;
            }
        }
        Ok((nearest, nearest_end))
    }
}
