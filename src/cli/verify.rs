//! `fibnim verify`

use std::io::Write;
use std::time::Instant;

use super::Status;
use super::args::{self, RuleArgs, one_of};
use super::long_run::{self, Job, LongRunArgs};
use super::results::{self, Printed, Saved};
use crate::claim::Basis;
use crate::games::one_heap::check::{
    Checkpoint, Engine, Method, Report, Shard, SolvedHeaps, Verify, base, default_max,
};
use crate::games::one_heap::rules::{Game, Rule};
use crate::games::one_heap::solve::sweep::InstructionSet::{
    self, Avx2, Avx512, Neon, Portable, Scalar, Sse2, Sse4,
};
use crate::output::file::Contents;
use crate::output::plot::least_take::LeastTake;
use crate::output::plot::map::Map;
use crate::output::plot::{self, Figure, ImageType};
use crate::output::table::Format;
use crate::output::{self, progress, rows, text};
use crate::saved::{Folder, Run, SUMMARY, Saving};
use crate::support::Result;

pub(super) const FILES: [&str; 7] = [
    SUMMARY,
    "losing_starts.csv",
    "least_take_counts.csv",
    "heaps.csv",
    "map.png",
    "least_take.png",
    "growth.png",
];
/// How many heaps `heaps.csv` and `least_take.png` show.
const LISTED: u64 = 1000;
/// How many heaps `map.png` shows: few enough to tell its states apart.
const MAPPED: u64 = 160;

const EXAMPLES: &str = "\
Examples:
  fibnim verify --out out
  fibnim verify --rule 'if(t % 2 == 1, 3t, t)' --misere --json
  fibnim verify --max 1e13 --shard 3/64 --out run";

/// Solve every state up to N stones, and check every heap against the theory
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The largest heap, up to 10^18 [default: 10^9, or less if that is slow]
    #[arg(long, value_name = "N", value_parser = args::max)]
    max: Option<u64>,

    #[command(flatten)]
    rule: RuleArgs,

    /// sweep, or dense for the quadratic textbook table
    #[arg(long, hide_possible_values = true, default_value = "sweep", value_parser = one_of([Engine::Sweep, Engine::Dense], ["sweep", "dense"]))]
    engine: Engine,

    #[command(flatten)]
    long_run: LongRunArgs,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,

    /// The sweep's instruction set [default: the fastest that the processor has]
    #[arg(long, value_name = "SET", display_order = 90, value_parser = one_of(
        [Avx512, Avx2, Sse4, Sse2, Neon, Portable, Scalar],
        ["avx512", "avx2", "sse4", "sse2", "neon", "portable", "scalar"],
    ))]
    simd: Option<InstructionSet>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let rule = self.rule.rule()?;
        let max = self.max.map_or_else(|| default_max(&rule, self.engine), Ok)?;
        let instructions = self.simd.unwrap_or(InstructionSet::available()[0]);
        let verify = Verify::new(&rule, max).engine(self.engine).instructions(instructions);
        let folder = match self.long_run.job(Run::verify(&rule, max, self.engine), &FILES)? {
            Job::Whole(folder) => folder,
            Job::Shard(folder, part) => return shard(&rule, verify, &folder, part, self.json),
            Job::Pending(folder) => return long_run::list_pending(&folder, self.json),
        };

        let started = Instant::now();
        let saving = folder.as_ref().map(Saving::new).transpose()?;
        let checkpoint = saving.as_ref().map_or(&() as &dyn Checkpoint, |saving| saving);
        let report =
            progress::solving(|progress| verify.checkpoint(checkpoint).progress(progress).run())?;
        let seconds = started.elapsed().as_secs_f64();

        let threads = match (report.method, rayon::current_num_threads()) {
            (Method::Table | Method::Direct, _) | (_, 1) => "1 thread".into(),
            (_, threads) => format!("{threads} threads"),
        };
        let how = match (saving.as_ref().is_some_and(Saving::has_resumed), report.method) {
            (true, _) => format!("Finished in {seconds:.2} s, from saved work."),
            (_, Method::Vector) => format!("Solved in {seconds:.2} s ({threads}, {instructions})."),
            _ => format!("Solved in {seconds:.2} s ({threads})."),
        };
        let kept = saving.map_or(Ok(()), Saving::close);
        // Without its finished file, the folder must keep the progress that led there.
        let status =
            present(&rule, &report, &how, folder.as_ref().filter(|_| kept.is_ok()), self.json);
        kept.and(status)
    }
}

fn shard(
    rule: &Rule,
    verify: Verify<'_>,
    folder: &Folder,
    part: Shard,
    json: bool,
) -> Result<Status> {
    let saving = Saving::new(folder)?;
    let report =
        progress::solving(|progress| verify.checkpoint(&saving).progress(progress).shard(part))?;
    saving.close()?;
    folder.close_shard()?;
    let printed = results::report(json, &report, |out| {
        text::shard(out, rule, &report)?;
        writeln!(out, "It is saved as {}", folder.finished_file().display())
    });
    results::verdict(report.mismatches == 0, printed)
}

/// Writes the results of a whole run, and prints its report. `how` says how it was made.
pub(super) fn present(
    rule: &Rule,
    report: &Report,
    how: &str,
    folder: Option<&Folder>,
    json: bool,
) -> Result<Status> {
    let saved = folder.map_or(Ok(None), |folder| save(folder, rule, report));
    let words = &mut |out: &mut dyn Write| {
        text::report(out, rule, report)?;
        writeln!(out, "\n{how}")
    };
    let printed = Printed::Words(words).unless_json(json);
    results::conclude(saved, report, printed, report.holds())
}

fn save<'a>(folder: &'a Folder, rule: &Rule, report: &Report) -> Saved<'a> {
    let game = Game::new(rule, report.max.min(LISTED), &|_| ())?;
    let heaps: Vec<_> = SolvedHeaps::search(&game, &|_| ())?.collect();
    let (heaps, base) = (|| heaps.iter().copied(), base(&game)?);
    let (name, png) = (text::short_game(rule), ImageType::Png);
    let contents: [Contents<'_>; _] = [
        &mut |out| output::json(out, report),
        &mut |out| {
            rows::starts(out, Format::Csv, report.losing_starts.iter().map(|&heap| Ok(heap.into())))
        },
        &mut |out| rows::least_take_counts(out, report),
        &mut |out| rows::heaps(out, Format::Csv, rule, heaps(), base.as_ref()),
        &mut |out| Map::new(name.clone(), game.max.min(MAPPED), heaps()).write(out, png),
        &mut |out| LeastTake::new(name.clone(), game.max, heaps()).write(out, png),
        &mut |out| {
            plot::growth(&name, report.max, &report.losing_starts, Basis::Search).write(out, png)
        },
    ];
    long_run::save(folder, FILES, contents)
}
