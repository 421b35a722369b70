//! What the two vector kernels share.
//!
//! A kernel lays the proposed values out in a tile that fits the cache, one place for each
//! heap, and tests the recurrence there for every heap and every take up to its *depth*.
//! Longer takes can only lead to the few heaps that reach further than the depth. Those go
//! on a long-take stack, which is the scalar frontier with everything else left out.

use super::frontier::Stack;
use super::proposal::Slice;

/// Tiles and histories are whole multiples of this many heaps: the widest vector, in bits.
pub(super) const GRAIN: usize = 512;

/// A kernel tests the recurrence for one rule and one table. Threads share it.
pub(super) trait Kernel: Sync {
    fn shape(&self) -> TileShape;

    /// Allocates the working memory for one chunk.
    fn tile(&self) -> Box<dyn Tile + '_>;
}

#[derive(Clone, Copy)]
pub(super) struct TileShape {
    /// Takes up to this length are tested in lanes.
    pub depth: usize,
    /// This many true values must precede the first tile.
    pub history: usize,
    /// A tile holds at most this many heaps.
    pub capacity: usize,
    /// A least take above this is a long take, and is solved on the long-take stack.
    pub long_above: u64,
}

pub(super) trait Tile {
    /// Sets the history: values that are known to be true.
    fn remember(&mut self, slices: &[Slice]);

    /// Says whether `slices` are the true values of the next `heaps` heaps. If so, they become
    /// history. If not, `long_stack` is left in no useful state.
    fn confirm(&mut self, slices: &[Slice], heaps: usize, long_stack: &mut LongTakeStack) -> bool;
}

/// A long take is an entry of the table that is too large to confirm in lanes.
#[derive(Clone, Copy)]
pub(super) struct LongTake {
    /// This is the entry's place in the table.
    pub index: u64,
    value: u64,
    /// The reach is stored as 0 if the lanes already see every move to the heap.
    pub reach: u64,
}

/// This lists the long takes of a table, in order.
pub(super) struct LongTakes {
    entries: Vec<LongTake>,
    /// Entry i counts the long takes before place i of the table.
    before: Vec<u32>,
}

impl LongTakes {
    /// Returns `None` if an entry other than a long take reaches past the depth, as it may where a
    /// limit is below its take. Neither the lanes nor the stack would see every move to it.
    pub fn new(table: &[u64], reaches: &[u64], shape: TileShape) -> Option<Self> {
        let mut entries = Vec::new();
        let mut before = Vec::with_capacity(table.len() + 1);
        before.push(0);
        for (index, (&value, &reach)) in (0..).zip(table.iter().zip(reaches)) {
            if value > shape.long_above {
                let reach = if reach > shape.depth as u64 { reach } else { 0 };
                entries.push(LongTake { index, value, reach });
            } else if reach > shape.depth as u64 {
                return None;
            }
            before.push(entries.len() as u32);
        }
        Some(Self { entries, before })
    }

    #[inline(always)]
    pub fn within(&self, slice: Slice) -> &[LongTake] {
        let range = slice.range();
        &self.entries[self.before[range.start] as usize..self.before[range.end] as usize]
    }
}

/// This stack solves the heaps with a long take, and collects the losing starts among them.
pub(super) struct LongTakeStack {
    pub stack: Stack,
    /// The next tile starts after this heap.
    pub heap: u64,
    pub losing_starts: Vec<u64>,
}

impl LongTakeStack {
    /// Solves a heap that has no short winning take, and says whether `long_take` is its value.
    #[inline(always)]
    pub fn solve(&mut self, heap: u64, long_take: &LongTake) -> bool {
        let take = heap - self.stack.nearest(heap).heap;
        if take == heap {
            self.losing_starts.push(heap);
        }
        self.stack.push(heap, long_take.reach);
        take == long_take.value
    }
}
