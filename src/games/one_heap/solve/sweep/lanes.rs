//! The kernel for large multipliers, where the least takes are too many for a plane each.
//!
//! Each heap gets a 16-bit lane, and the recurrence is evaluated as it stands. The long-take
//! stack gives every heap its least long take: the distance to the top target, which is a
//! ramp 1, 2, 3, ... between one change of the top and the next. Then each short take t,
//! from the depth down to 1, replaces that wherever w(n - t) > f(t). What is left must equal
//! the proposal. Values too large for a lane saturate, and are compared in full on the stack.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::kernel::{GRAIN, Kernel, LongTakeStack, LongTakes, Tile, TileShape};
use super::proposal::Slice;
use super::simd::Aligned;
use crate::games::one_heap::rules::Nondecreasing;

/// Lanes are signed because x86 before AVX-512 has no unsigned comparison.
const SATURATED: u64 = i16::MAX as u64;
/// The widest vector has this many lanes.
const WIDE: usize = GRAIN / 16;
/// Each further take costs a comparison for every heap, and saves ever fewer stack moves.
const DEPTH: usize = 8;
/// A tile has this many heaps, so that its two arrays fit the first-level cache.
const CAPACITY: usize = 1 << 13;

pub(super) struct Lanes {
    level: Level,
    shape: TileShape,
    /// These are f(1), f(2), ..., f(depth).
    limits: [i16; DEPTH],
    /// This is the proposal's table in lanes, padded with one extra vector.
    table: Vec<i16>,
    long_takes: LongTakes,
}

fn saturate(value: u64) -> i16 {
    value.min(SATURATED) as i16
}

impl Lanes {
    /// Returns `None` if the limits after short takes do not fit a lane.
    pub fn new(
        level: Level,
        rule: &dyn Nondecreasing,
        table: &[u64],
        reaches: &[u64],
    ) -> Option<Self> {
        let long_above = rule.limit(DEPTH as u64 + 1).max(DEPTH as u64);
        if long_above >= SATURATED {
            return None;
        }
        let shape = TileShape { depth: DEPTH, history: GRAIN, capacity: CAPACITY, long_above };
        Some(Self {
            level,
            shape,
            limits: std::array::from_fn(|index| saturate(rule.limit(index as u64 + 1))),
            table: table.iter().map(|&value| saturate(value)).chain([0; WIDE]).collect(),
            long_takes: LongTakes::new(table, reaches, shape)?,
        })
    }
}

impl Kernel for Lanes {
    fn shape(&self) -> TileShape {
        self.shape
    }

    fn tile(&self) -> Box<dyn Tile + '_> {
        Box::new(LaneTile {
            kernel: self,
            proposed: Aligned::new(self.shape.history + self.shape.capacity + WIDE),
            long_takes: Aligned::new(self.shape.capacity + 2 * WIDE),
        })
    }
}

struct LaneTile<'a> {
    kernel: &'a Lanes,
    /// This holds the values of the history, followed by those proposed for the tile.
    proposed: Aligned<i16>,
    /// Each heap of the tile has here its least take among those that the long-take stack sees.
    long_takes: Aligned<i16>,
}

impl Tile for LaneTile<'_> {
    fn remember(&mut self, slices: &[Slice]) {
        self.lay_out(slices, 0);
    }

    fn confirm(&mut self, slices: &[Slice], heaps: usize, long_stack: &mut LongTakeStack) -> bool {
        let history = self.kernel.shape.history;
        self.lay_out(slices, history);
        let agree = dispatch!(self.kernel.level, simd => {
            self.solve_long_takes(simd, slices, long_stack) && self.test(simd, heaps)
        });
        let recent = history - DEPTH;
        self.proposed.get().copy_within(recent + heaps..history + heaps, recent);
        agree
    }
}

impl LaneTile<'_> {
    fn lay_out(&mut self, slices: &[Slice], mut at: usize) {
        for slice in slices {
            let source = &self.kernel.table[slice.range()];
            match source {
                &[value] => self.proposed.get()[at] = value,
                _ => self.proposed.get()[at..][..source.len()].copy_from_slice(source),
            }
            at += source.len();
        }
    }

    /// Runs the long-take stack over the tile, and says whether it confirms every long take.
    #[inline(always)]
    fn solve_long_takes<S: Simd>(
        &mut self,
        simd: S,
        slices: &[Slice],
        long_stack: &mut LongTakeStack,
    ) -> bool {
        let mut ramps = Ramps {
            simd,
            out: self.long_takes.get(),
            first: long_stack.heap + 1,
            next: long_stack.heap + 1,
        };
        for &slice in slices {
            let offset = (long_stack.heap + 1).wrapping_sub(slice.start.into());
            for long_take in self.kernel.long_takes.within(slice) {
                let heap = offset.wrapping_add(long_take.index);
                ramps.draw_to(heap, long_stack);
                if !long_stack.solve(heap, long_take) {
                    return false;
                }
            }
            long_stack.heap += u64::from(slice.len);
        }
        ramps.draw_to(long_stack.heap, long_stack);
        true
    }

    #[inline(always)]
    fn test<S: Simd>(&mut self, simd: S, heaps: usize) -> bool {
        let lanes = S::i16s::LEN;
        let proposed = &self.proposed.get()[self.kernel.shape.history - DEPTH..];
        let long_takes = self.long_takes.get()[..heaps].chunks_exact(lanes);
        let zero = S::i16s::splat(simd, 0);
        let limits = self.kernel.limits.map(|limit| S::i16s::splat(simd, limit));
        let mut wrong = zero;
        for (window, long_take) in proposed.windows(DEPTH + lanes).step_by(lanes).zip(long_takes) {
            let mut least = S::i16s::from_slice(simd, long_take);
            for take in (1..=DEPTH).rev() {
                let left = S::i16s::from_slice(simd, &window[DEPTH - take..][..lanes]);
                let wins = left.simd_gt(limits[take - 1]);
                least = wins.select(S::i16s::splat(simd, take as i16), least);
            }
            wrong |= least ^ S::i16s::from_slice(simd, &window[DEPTH..]);
        }
        wrong.simd_eq(zero).all_true()
    }
}

/// Writes each heap's distance to the top of the long-take stack.
struct Ramps<'a, S> {
    simd: S,
    out: &'a mut [i16],
    /// `out[0]` belongs to this heap.
    first: u64,
    /// Writing goes on at this heap.
    next: u64,
}

impl<S: Simd> Ramps<'_, S> {
    /// Writes the heaps up to `heap`. A ramp is written in whole vectors, and the next one
    /// covers what it wrote too much.
    #[inline(always)]
    fn draw_to(&mut self, heap: u64, long_stack: &mut LongTakeStack) {
        let lanes = S::i16s::LEN;
        while self.next <= heap {
            let target = long_stack.stack.nearest(self.next);
            let (distance, last) = (self.next - target.heap, target.last.min(heap));
            let mut ramp =
                S::i16s::from_fn(self.simd, |lane| lane as i16).saturating_add(saturate(distance));
            let (mut at, end) = ((self.next - self.first) as usize, (last - self.first) as usize);
            while at <= end {
                ramp.store_slice(&mut self.out[at..at + lanes]);
                ramp = ramp.saturating_add(lanes as i16);
                at += lanes;
            }
            self.next = last + 1;
        }
    }
}
