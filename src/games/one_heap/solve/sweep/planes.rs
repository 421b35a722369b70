//! The kernel for small multipliers, where a few dozen least takes cover 99% of the heaps.
//!
//! A *plane* has one bit for each heap, set where the proposed w(n) is at least some value.
//! For each proposed value h, with h' the next larger one, two things are tested at every heap:
//!
//! 1. w(n) = h exactly where taking h wins, that is where w(n - h) > f(h).
//! 2. No two heaps with w >= h are less than h' - h apart.
//!
//! Together they confirm the recurrence for all the takes h..h'. Suppose that a take t
//! strictly between h and h' wins from n. Then w(n - t) > f(t) >= f(h), so by (1) heap
//! n - t + h has w = h. It is less than h' - h below n, so by (2) w(n) < h: a smaller take
//! had won already. So the cost is one shift and one subtraction for each *value*, not for
//! each take, and a vector tests up to 512 heaps at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::kernel::{GRAIN, Kernel, LongTakeStack, LongTakes, Tile, TileShape};
use super::proposal::Slice;
use super::simd::Aligned;
use crate::games::one_heap::rules::Nondecreasing;

/// The widest vector has this many words.
const WIDE: usize = GRAIN / 64;
/// Test (2) looks at a word and the one before it, so gaps must be shorter than a word.
const LONGEST_GAP: u64 = 63;
/// With more values than this, the other kernel is faster.
const MOST_STEPS: usize = 40;
/// A tile has this many heaps, so that the three planes of a step fit the first-level cache.
const CAPACITY: usize = 1 << 16;

/// This describes both tests for one value h. Planes are numbered like the values, from 0.
struct PlaneTest {
    take: usize,
    /// The gap is h' - h.
    gap: u32,
    /// This is the index of the plane of w > f(h).
    targets: usize,
}

pub(super) struct Planes {
    level: Level,
    shape: TileShape,
    steps: Vec<PlaneTest>,
    /// These are the planes of the table, each with a blank vector before it and two after.
    table: Vec<Vec<u64>>,
    long_takes: LongTakes,
}

impl Planes {
    /// Returns `None` if the table's values do not suit this kernel.
    pub fn new(
        level: Level,
        rule: &dyn Nondecreasing,
        table: &[u64],
        reaches: &[u64],
    ) -> Option<Self> {
        // Under a larger first limit, the values 1, 2, 3, ... alone use up the steps.
        if rule.limit(1) >= MOST_STEPS as u64 {
            return None;
        }
        let values = distinct(table);
        let steps: Vec<PlaneTest> = (values.iter().zip(values.get(1..)?))
            .take_while(|&(take, next)| next - take <= LONGEST_GAP)
            .map(|(&take, &next)| PlaneTest {
                take: take as usize,
                gap: (next - take) as u32,
                targets: values.partition_point(|&value| value <= rule.limit(take)),
            })
            .collect();
        if steps.first()?.take != 1 || steps.len() > MOST_STEPS {
            return None;
        }
        let depth = values[steps.len()] as usize - 1;
        let history = (depth + 64).next_multiple_of(GRAIN) + GRAIN;
        let shape = TileShape { depth, history, capacity: CAPACITY, long_above: depth as u64 };

        let count = 1 + steps.last()?.targets.max(steps.len());
        let mut planes = vec![vec![0; table.len().div_ceil(64) + 3 * WIDE]; count];
        // Every shard pays for this, so each entry marks only the highest plane that it is in.
        let highest = |value: u64| values.partition_point(|&least| least <= value).min(count) - 1;
        let highest_of_small = Vec::from_iter((1..=depth as u64).map(highest));
        let mut marks = vec![0; count];
        for (word, entries) in (WIDE..).zip(table.chunks(64)) {
            for (bit, &value) in entries.iter().enumerate() {
                let known = usize::try_from(value - 1).ok().and_then(|at| highest_of_small.get(at));
                marks[known.copied().unwrap_or_else(|| highest(value))] |= 1 << bit;
            }
            planes.iter_mut().zip(&mut marks).rev().fold(0, |above, (plane, marks)| {
                plane[word] = above | std::mem::take(marks);
                plane[word]
            });
        }
        let long_takes = LongTakes::new(table, reaches, shape)?;
        Some(Self { level, shape, steps, table: planes, long_takes })
    }

    /// Counts the words from one plane to the next. An extra vector takes the overrun of a copy.
    fn stride(&self) -> usize {
        (self.shape.history + self.shape.capacity) / 64 + WIDE
    }
}

fn distinct(table: &[u64]) -> Vec<u64> {
    // The last value met with each remainder. Most are among them, and need no search.
    let (mut values, mut recent) = (Vec::new(), [0; 256]);
    for &value in table {
        if std::mem::replace(&mut recent[value as usize % 256], value) != value
            && let Err(place) = values.binary_search(&value)
        {
            values.insert(place, value);
        }
    }
    values
}

impl Kernel for Planes {
    fn shape(&self) -> TileShape {
        self.shape
    }

    fn tile(&self) -> Box<dyn Tile + '_> {
        let mut words = Aligned::new(self.stride() * self.table.len());
        // Every value is at least 1, so the first plane never changes.
        words.get()[..self.stride()].fill(u64::MAX);
        Box::new(PlaneTile { kernel: self, words })
    }
}

struct PlaneTile<'a> {
    kernel: &'a Planes,
    /// The planes lie end to end, each with its history before its tile.
    words: Aligned<u64>,
}

impl Tile for PlaneTile<'_> {
    fn remember(&mut self, slices: &[Slice]) {
        dispatch!(self.kernel.level, simd => self.lay_out(simd, slices, 0));
    }

    fn confirm(&mut self, slices: &[Slice], heaps: usize, long_stack: &mut LongTakeStack) -> bool {
        let kernel = self.kernel;
        let history = kernel.shape.history;
        let short_takes_agree = dispatch!(kernel.level, simd => {
            self.lay_out(simd, slices, history);
            self.test(simd, heaps)
        });
        for plane in self.words.get().chunks_exact_mut(kernel.stride()) {
            plane.copy_within(heaps / 64..(heaps + history) / 64, 0);
        }
        short_takes_agree && solve_long_takes(&kernel.long_takes, slices, long_stack)
    }
}

fn solve_long_takes(entries: &LongTakes, slices: &[Slice], long_stack: &mut LongTakeStack) -> bool {
    for &slice in slices {
        let offset = (long_stack.heap + 1).wrapping_sub(slice.start.into());
        if !entries
            .within(slice)
            .iter()
            .all(|long_take| long_stack.solve(offset.wrapping_add(long_take.index), long_take))
        {
            return false;
        }
        long_stack.heap += u64::from(slice.len);
    }
    true
}

impl PlaneTile<'_> {
    /// Copies the slices into every plane, from bit `at`. Each copy writes whole aligned
    /// vectors: it keeps what lies before it in the first, and the next copy mends the last.
    #[inline(always)]
    fn lay_out<S: Simd>(&mut self, simd: S, slices: &[Slice], mut at: usize) {
        let lanes = S::u64s::LEN;
        for slice in slices {
            let (first, kept) = (at / (64 * lanes) * lanes, at % (64 * lanes));
            let words = (kept + slice.len as usize).div_ceil(64 * lanes) * lanes;
            let from = GRAIN + slice.start as usize - kept;
            let shift = (from % 64) as u32;
            let keep = S::u64s::from_fn(simd, |lane| {
                !u64::MAX.unbounded_shl(kept.saturating_sub(64 * lane) as u32)
            });
            let planes = self.words.get().chunks_exact_mut(self.kernel.stride());
            for (plane, source) in planes.zip(&self.kernel.table).skip(1) {
                let plane = &mut plane[first..][..words];
                let source = &source[from / 64..][..=words];
                let before = S::u64s::from_slice(simd, &plane[..lanes]);
                let pairs = source.chunks_exact(lanes).zip(source[1..].chunks_exact(lanes));
                for (out, (low, high)) in plane.chunks_exact_mut(lanes).zip(pairs) {
                    let (low, high) =
                        (S::u64s::from_slice(simd, low), S::u64s::from_slice(simd, high));
                    (low >> shift | (high + high) << (63 - shift)).store_slice(out);
                }
                let copied = S::u64s::from_slice(simd, &plane[..lanes]);
                (before & keep | copied & !keep).store_slice(&mut plane[..lanes]);
            }
            at += slice.len as usize;
        }
    }

    /// Runs both tests for every step. They start one vector back in the history, because
    /// the argument above uses test (1) up to a word below the heap that it is about.
    #[inline(always)]
    fn test<S: Simd>(&mut self, simd: S, heaps: usize) -> bool {
        let lanes = S::u64s::LEN;
        let (stride, words) = (self.kernel.stride(), &*self.words.get());
        let first = self.kernel.shape.history / 64 - lanes;
        let vectors = |plane: usize, back: usize| {
            words[plane * stride + first - back..][..heaps / 64 + lanes].chunks_exact(lanes)
        };
        let zero = S::u64s::splat(simd, 0);
        let mut wrong = zero;
        for (index, step) in self.kernel.steps.iter().enumerate() {
            let (back, shift, gap) = (step.take / 64, (step.take % 64) as u32, step.gap);
            let own = vectors(index, 1).zip(vectors(index, 0)).zip(vectors(index + 1, 0));
            let targets = vectors(step.targets, back + 1).zip(vectors(step.targets, back));
            for (((before, here), larger), (low, high)) in own.zip(targets) {
                let before = S::u64s::from_slice(simd, before);
                let here = S::u64s::from_slice(simd, here);
                let larger = S::u64s::from_slice(simd, larger);
                let (low, high) = (S::u64s::from_slice(simd, low), S::u64s::from_slice(simd, high));

                let take_wins = high << shift | (low >> 1) >> (63 - shift);
                // Multiplying by 2^gap - 1 turns each bit into a run of `gap` ones. The
                // first bit that lies in an earlier run is cleared by the carry.
                let crowded = here & !((here << gap) - here);
                // A run from the word before must end by this word's lowest bit.
                let overrun = before >> (64 - gap) & (here ^ (zero - here));
                wrong |= (here ^ larger ^ take_wins) | crowded | overrun;
            }
        }
        wrong.simd_eq(zero).all_true()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::one_heap::solve::sweep::frontier::Frontier;
    use crate::games::one_heap::solve::sweep::scalar::Scalar;
    use crate::testing::multiplier;

    /// Says whether the planes, without the long-take stack, accept `table` for Fibonacci nim.
    fn accepts(table: Vec<u64>) -> bool {
        let rule = multiplier("2");
        let reaches: Vec<u64> = table.iter().map(|&value| rule.reach(value)).collect();
        let kernel = Planes::new(Level::fallback(), &rule, &table, &reaches).unwrap();
        let mut tile = PlaneTile {
            kernel: &kernel,
            words: Aligned::new(kernel.stride() * kernel.table.len()),
        };
        tile.words.get()[..kernel.stride()].fill(u64::MAX);
        let heaps = table.len() - kernel.shape.history;
        dispatch!(kernel.level, simd => {
            tile.lay_out(simd, &[Slice { start: 0, len: table.len() as u32 }], 0);
            tile.test(simd, heaps)
        })
    }

    #[test]
    fn values_that_overlook_a_take_altogether_are_rejected() {
        let true_values =
            Scalar::new(&multiplier("2"), &Frontier::start(), 4096).map(|row| row.1).collect();
        assert!(accepts(true_values));
        // These pass test (1), as the takes 1 and 2 obey the recurrence. But 3 wins before 9.
        assert!(!accepts([1, 2, 9].into_iter().cycle().take(4096).collect()));
    }
}
