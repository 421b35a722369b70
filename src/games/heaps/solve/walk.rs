//! Any number of heaps, one position at a time, with the largest heap as the outer loop.
//!
//! A line is numbered by the rank of its other heaps. A heap above the second largest bound is
//! always the largest, so lines that have one among their others last for one round of the outer
//! loop, and all such rounds share the same numbers.

use super::lines::Lines;
use super::run::PositionRun;
use super::space::{Ranks, Space};
use crate::support::{Result, Watch};

/// Progress is reported once in this many positions.
const STRIDE: u64 = 1 << 16;

fn line_bounds(space: &Space) -> Vec<u32> {
    let mut bounds = space.bounds()[1..].to_vec();
    let last = bounds.len() - 1;
    bounds[last] = bounds[last].min(space.bounds()[last] + 1);
    bounds
}

/// Counts the lines that a walk of `space` keeps in memory.
pub(super) fn lines(space: &Space) -> u64 {
    Ranks::new(&line_bounds(space)).len()
}

pub(super) fn solve(
    space: &Space,
    misere: bool,
    mut lines: impl Lines,
    watch: &dyn Watch,
    mut visit: impl FnMut(PositionRun<'_>),
) -> Result<()> {
    let (bounds, line_bounds) = (space.bounds(), line_bounds(space));
    let ranks = Ranks::new(&line_bounds);
    let (last, shared) = (bounds.len() - 1, line_bounds[bounds.len() - 2]);
    let rank = |place: usize, heap: u32| ranks.below(place, heap.min(shared)) as usize;
    let mut heaps = vec![0; bounds.len()];
    let (mut least_takes, mut crossing) = (Vec::new(), Vec::new());
    let (mut done, mut reported) = (0, 0);
    loop {
        // A run is the line of the smallest heap. Each other size of heap has a line across
        // it, whose number rises by one with the smallest heap.
        let along: usize = (1..=last).map(|place| rank(place - 1, heaps[place])).sum();
        let mut first_line = along;
        crossing.clear();
        for place in 1..=last {
            first_line -= rank(place - 1, heaps[place]);
            if place == 1 || heaps[place] != heaps[place - 1] {
                crossing.push((first_line, heaps[place]));
            }
            first_line += if place < last { rank(place, heaps[place]) } else { 0 };
        }

        least_takes.clear();
        for smallest in 0..=heaps[1].min(bounds[0]) {
            let crossing = &crossing[usize::from(smallest == heaps[1])..];
            let across =
                || crossing.iter().map(|&(first, stones)| (first + smallest as usize, stones));
            let least = across().fold(lines.take(along, smallest), |least, (line, stones)| {
                least.min(lines.take(line, stones))
            });
            // In misère play the mover has won an empty position, under any limit.
            let least = if misere && heaps[last] == 0 { 1 } else { least };
            lines.record(along, smallest, least);
            across().for_each(|(line, stones)| lines.record(line, stones, least));
            least_takes.push(least);
        }
        visit(PositionRun { first: &heaps, fall: 0, least_takes: &least_takes });
        done += least_takes.len() as u64;
        if done - reported >= STRIDE {
            reported = done;
            watch.report(done as f64 / space.len() as f64)?;
        }

        let can_grow = |&place: &usize| {
            heaps[place] < bounds[place] && (place == last || heaps[place] < heaps[place + 1])
        };
        let Some(place) = (1..=last).find(can_grow) else { return Ok(()) };
        heaps[1..place].fill(0);
        heaps[place] += 1;
        if place == last && heaps[last] > shared {
            (rank(last - 1, shared)..ranks.len() as usize).for_each(|line| lines.clear(line));
        }
    }
}
