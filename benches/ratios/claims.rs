//! A typed claim on every heap.

use crate::baselines::stack;
use crate::measure::{fibnim, heading, peak_memory, race};

const HEAPS: u64 = 100_000_000;

pub fn run() {
    let claim = ["table", "heaps", "--max", "1e8", "--claim", "least_take == zeck(heap)"];
    let on = |threads| drop(fibnim(&[&claim[..], &["--threads", threads]].concat()));
    let baseline = || assert!(stack::<2, 1>(HEAPS) > HEAPS);
    let [(plain, ()), (one, ()), (two, ())] = race([&baseline, &|| on("1"), &|| on("2")]);
    heading(
        "`least_take == zeck(heap)` on 10^8 heaps, with each time over the baseline's:",
        &["baseline", "one thread", "two threads", "peak memory"],
    );
    let memory = peak_memory(&claim);
    println!(
        "| {plain:.3} s | {one:.2} s, {:.1} | {two:.2} s, {:.1} | {memory} |",
        one / plain,
        two / plain
    );
}
