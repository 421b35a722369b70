//! What saving progress and running in shards cost.
//!
//! The costs are far below the drift of a shared machine. So the two sides of each comparison run
//! at the same time on one thread each, where a slow spell falls on both alike.

use std::time::Instant;

use serde_json::Value;

use crate::measure::{fibnim, heading, processor_seconds};

const MAX: &str = "1e11";
const SHARDS: u32 = 64;
const ROUNDS: usize = 7;

/// The seconds on the clock and on the processor, and the sum of the least takes.
type Measured = (f64, f64, Value);

/// Runs `commands` one after another, each with `DIR` standing for the same new folder.
fn measure(commands: &[String]) -> Measured {
    let folder = tempfile::tempdir().unwrap();
    let (started, mut processor, mut report) = (Instant::now(), 0.0, Value::Null);
    for command in commands {
        let words = command.split(' ').chain(["--json", "--threads", "1"]);
        let words =
            words.map(|word| if word == "DIR" { folder.path().to_str().unwrap() } else { word });
        let output = fibnim(&Vec::from_iter(words));
        processor += processor_seconds(&output);
        report = serde_json::from_slice(&output.stdout).unwrap();
    }
    assert_eq!(report["mismatches"], 0);
    (started.elapsed().as_secs_f64(), processor, report["sum_least_take"].take())
}

fn compare(title: &str, sides: [&[String]; 2], seconds: fn(&Measured) -> f64) {
    let mut rounds = Vec::from_iter((0..ROUNDS).map(|_| {
        let [plain, ours] = std::thread::scope(|scope| {
            sides.map(|side| scope.spawn(|| measure(side))).map(|job| job.join().unwrap())
        });
        assert_eq!(plain.2, ours.2);
        (100.0 * (seconds(&ours) / seconds(&plain) - 1.0), seconds(&plain))
    }));
    rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(least, _), (median, plain), (most, _)] = [0, ROUNDS / 2, ROUNDS - 1].map(|i| rounds[i]);
    println!("| {title} | {plain:.1} s | {median:+.1}% | {least:+.1}% to {most:+.1}% |");
}

pub fn run() {
    let title = format!("k = 2 to {MAX}, the median of {ROUNDS} rounds:");
    heading(&title, &["comparison", "plain", "extra", "range"]);
    let plain = [format!("verify --max {MAX}")];
    let saving = [format!("{} --out DIR", plain[0])];
    let never_saving = [format!("{} --save-every 1e6", saving[0])];
    let shards = (1..=SHARDS).map(|index| format!("{} --shard {index}/{SHARDS}", saving[0]));
    let shards = Vec::from_iter(shards.chain(["merge DIR".into()]));

    compare("saves every 2 s against none, on the clock", [&never_saving, &saving], |it| it.0);
    compare("`--out`, with its plots, against no `--out`, on the clock", [&plain, &saving], |it| {
        it.0
    });
    let title = format!("{SHARDS} shards and their merge against no `--out`, on the processor");
    compare(&title, [&plain, &shards], |it| it.1);
}
