//! Games from a file, against the same search written by hand for each game.

use std::hint::black_box;

use serde_json::Value;

use crate::measure::{fibnim, heading, peak_memory, race};

const WYTHOFF: &str = include_str!("../../games/wythoff.toml");

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_string()
    };
    let values = file("values.toml", WYTHOFF.replace("\"losing ==", "\"(grundy == 0) =="));
    // The solver cannot see that these moves lie on a line.
    let bent = file("bent.toml", WYTHOFF.replace("- i\"", "- abs(i)\""));

    let columns = ["game", "baseline", "one thread", "ratio of times", "two threads"];
    heading("`game verify`, from the start of the process and with its claims:", &columns);
    type ByHand = fn(usize) -> usize;
    let rows: [(&str, &str, usize, ByHand); 4] = [
        ("Wythoff, outcomes", "wythoff", 1000, wythoff_outcomes),
        ("Wythoff, Grundy values", &values, 1000, wythoff_values),
        ("Triangular Nim, Grundy values", "triangular", 80, triangular_values),
        ("Wythoff, outcomes, move by move", &bent, 1000, wythoff_outcomes),
    ];
    for (title, game, max, by_hand) in rows {
        let on = |threads| p_positions(&[game, "--max", &max.to_string(), "--threads", threads]);
        let [(plain, count), (one, found), (two, again)] =
            race([&|| by_hand(black_box(max)), &|| on("1"), &|| on("2")]);
        assert_eq!([found, again], [count; 2]);
        let (ratio, gain) = (one / plain, one / two);
        println!(
            "| {title}, to {max} | {plain:.3} s | {one:.3} s | {ratio:.2} | {two:.3} s, {gain:.2}x |"
        );
    }

    heading("Peak memory:", &["command", "states", "memory"]);
    for (game, max, states) in [("subtract-divide", "1e8", "10^8"), ("subtraction", "1e8", "10^8")]
    {
        let memory = peak_memory(&["game", "verify", game, "--max", max]);
        println!("| `game verify {game} --max {max}` | {states} | {memory} |");
    }
}

fn p_positions(arguments: &[&str]) -> usize {
    let output = fibnim(&[&["game", "verify", "--json"], arguments].concat());
    serde_json::from_slice::<Value>(&output.stdout).unwrap()["p_positions"].as_u64().unwrap()
        as usize
}

/// It stops at the first winning move.
fn wythoff_outcomes(max: usize) -> usize {
    let side = max + 1;
    let mut losing = vec![false; side * side];
    for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
        losing[x * side + y] = !((1..=x).any(|i| losing[(x - i) * side + y])
            || (1..=y).any(|i| losing[x * side + y - i])
            || (1..=x.min(y)).any(|i| losing[(x - i) * side + y - i]));
    }
    losing.iter().filter(|&&losing| losing).count()
}

fn wythoff_values(max: usize) -> usize {
    let side = max + 1;
    let (mut values, mut seen) = (vec![0u32; side * side], vec![usize::MAX; 3 * side]);
    for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
        let here = x * side + y;
        for (count, step) in [(x, side), (y, 1), (x.min(y), side + 1)] {
            (1..count + 1).for_each(|i| seen[values[here - i * step] as usize] = here);
        }
        values[here] = seen.iter().take_while(|&&by| by == here).count() as u32;
    }
    values.iter().filter(|&&value| value == 0).count()
}

/// Every move lowers the total, so the states are taken by their totals. The box reaches every
/// state of a total below its largest.
fn triangular_values(max: usize) -> usize {
    let side = 2 * max + 1;
    let (mut values, mut seen) = (vec![0u32; side * side], vec![usize::MAX; 2 * side]);
    for (x, y) in (0..side).flat_map(|total| (0..=total).map(move |x| (x, total - x))) {
        if x + y == 2 * max && x != y {
            continue;
        }
        let here = x * side + y;
        for i in 2..x + 1 {
            (1..i).for_each(|j| seen[values[(x - i) * side + y + j] as usize] = here);
        }
        for i in 2..y + 1 {
            (1..i).for_each(|j| seen[values[(x + j) * side + y - i] as usize] = here);
        }
        values[here] = seen.iter().take_while(|&&by| by == here).count() as u32;
    }
    (0..=max).map(|x| values[x * side..][..=max].iter().filter(|&&value| value == 0).count()).sum()
}
