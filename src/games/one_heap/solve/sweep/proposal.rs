//! How values are proposed to the sweep. Nothing proposed is believed until it is confirmed.

use std::ops::Range;

/// A guess at the least take of every heap, spelt as slices of one table of values.
pub(crate) trait Proposal: Sync {
    /// The values that slices refer to. None is 0.
    fn table(&self) -> &[u64];

    /// The slices that, end to end, give the heaps `after + 1..=last`.
    fn slices(&self, after: u64, last: u64) -> Vec<Slice>;

    /// The (heap, least take) of each heap up to `heap` that may be on the frontier there.
    fn frontier(&self, heap: u64) -> Vec<(u64, u64)>;
}

/// Consecutive entries of a proposal's table, for as many consecutive heaps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub start: u32,
    pub len: u32,
}

impl Slice {
    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// Deals out a list of slices, any number of heaps at a time.
pub(super) struct SliceCursor<'a> {
    slices: &'a [Slice],
    /// How much of the first slice is gone.
    used: u32,
    hand: Vec<Slice>,
}

impl<'a> SliceCursor<'a> {
    pub fn new(slices: &'a [Slice]) -> Self {
        Self { slices, used: 0, hand: Vec::new() }
    }

    /// The slices of the next `heaps` heaps.
    pub fn deal(&mut self, heaps: usize) -> &[Slice] {
        self.hand.clear();
        let mut wanted = heaps as u32;
        while wanted > 0 {
            let first = self.slices[0];
            let len = wanted.min(first.len - self.used);
            self.hand.push(Slice { start: first.start + self.used, len });
            wanted -= len;
            self.used += len;
            if self.used == first.len {
                (self.slices, self.used) = (&self.slices[1..], 0);
            }
        }
        &self.hand
    }
}
