//! `fibnim zeckendorf`

use std::io::Write;
use std::path::PathBuf;

use super::args::{Destination, Image, one_of};
use super::results::{self, FolderArgs, Printed, report};
use super::{Status, announce, announce_if_large};
use crate::claim::Basis;
use crate::games::zeckendorf::check::{
    LARGEST_EXACT, Measure, Sampling, advise_zeckendorf, random, solve_zeckendorf, strategies,
    table_zeckendorf, verify_zeckendorf,
};
use crate::games::zeckendorf::rules::{Team, Variant, ZeckendorfGame};
use crate::games::zeckendorf::solve::{LARGEST_N, LARGEST_PLAYOUT, Strategy};
use crate::output::progress::solving;
use crate::output::{plot, rows, text};
use crate::saved::SUMMARY;
use crate::support::{Result, number, refuse};

const SOLVE: &str = "\
Examples:
  fibnim zeckendorf solve 100 --lengths
  fibnim zeckendorf solve 50 --variant generalized --c 1 --k 2
  fibnim zeckendorf solve 30 --players 6 --team 1,2,4,5";
const USUAL_SAMPLES: u64 = 10_000;

/// The Zeckendorf games: combine and split Fibonacci numbers, from n ones
#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Solve every state of the game for one n
    #[command(after_help = SOLVE)]
    Solve(Solve),
    /// Solve every n up to N: n,winner,states,p_positions
    #[command(
        after_help = "Example:\n  fibnim zeckendorf table --max 200 --variant reversed --plot share.png"
    )]
    Table(Table),
    /// Check the papers' claims for every n up to N
    #[command(after_help = "Example:\n  fibnim zeckendorf verify --max 100")]
    Verify(Verify),
    /// Say who wins a position, and by which moves
    #[command(after_help = "Example:\n  fibnim zeckendorf advise '1^5 2^2 3' --line")]
    Advise(Advise),
    /// Count the moves of a plain game in which both players follow one strategy
    #[command(
        after_help = "Example:\n  fibnim zeckendorf moves 1e8 --strategy split-smallest --plot moves.png"
    )]
    Moves(Moves),
    /// The length of a random plain game: exact up to n = 80, or simulated
    #[command(
        after_help = "Examples:\n  fibnim zeckendorf random 20 --measure play\n  fibnim zeckendorf random 1000 --samples 1e5 --seed 7 --plot lengths.png"
    )]
    Random(Random),
}

#[derive(clap::Args)]
struct VariantArgs {
    /// Which game
    #[arg(long, default_value = "plain", display_order = 50)]
    variant: Name,
    /// For the generalized game on S(i+1) = c (S(i) + ... + S(i-k)); from 1 to 100 [default: 1]
    #[arg(long, value_name = "C", display_order = 51)]
    c: Option<u32>,
    /// For the generalized game; from 1 to 30 [default: 1]
    #[arg(short, long, value_name = "K", display_order = 52)]
    k: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    Plain,
    Reversed,
    Ordered,
    Generalized,
}

impl VariantArgs {
    fn get(&self) -> Result<Variant> {
        Ok(match self.variant {
            Name::Generalized => {
                ZeckendorfGame::generalized(self.c.unwrap_or(1), self.k.unwrap_or(1))?.0
            }
            _ if self.c.or(self.k).is_some() => refuse!("--c and --k need --variant generalized"),
            Name::Plain => Variant::Plain,
            Name::Reversed => Variant::Reversed,
            Name::Ordered => Variant::Ordered,
        })
    }
}

fn solvable(text: &str) -> Result<u64> {
    number::whole_in(text, 1..=LARGEST_N)
}

fn playable(text: &str) -> Result<u64> {
    number::whole_in(text, 1..=LARGEST_PLAYOUT)
}

#[derive(clap::Args)]
pub(super) struct Solve {
    /// The sum of the parts
    #[arg(value_parser = solvable)]
    n: u64,
    /// Also find the shortest and the longest game
    #[arg(long)]
    lengths: bool,
    /// So many players move in the cycle 1, 2, ..., P; from 2 to 63
    #[arg(long, value_name = "P", requires = "team", value_parser = |text: &str| number::whole_in(text, 2..=Team::MOST_PLAYERS))]
    players: Option<u64>,
    /// Say whether these players can force the last move against all the others, as in 1,2,4
    #[arg(long, value_name = "LIST", requires = "players", value_delimiter = ',')]
    team: Vec<u64>,
    #[command(flatten)]
    variant: VariantArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Table {
    /// The largest n
    #[arg(long, value_name = "N", value_parser = solvable)]
    max: u64,
    /// Add the columns shortest,longest
    #[arg(long)]
    lengths: bool,
    /// Draw player 1's running share of the wins; the name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    to: Destination,
}

#[derive(clap::Args)]
pub(super) struct Verify {
    /// The largest n
    #[arg(long, value_name = "N", value_parser = solvable)]
    max: u64,
    /// The largest n for the memoised solver that checks the fast one [default: about a second's worth]
    #[arg(long, value_name = "N", value_parser = solvable)]
    oracle: Option<u64>,
    #[command(flatten)]
    variant: VariantArgs,
    #[command(flatten)]
    out: FolderArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Advise {
    /// The parts, where 1^5 is five ones; in the ordered game, from left to right
    #[arg(required = true)]
    position: Vec<String>,
    /// Also play one game to its end
    #[arg(long)]
    line: bool,
    #[command(flatten)]
    variant: VariantArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Moves {
    /// The ones at the start, from 1 to 10^12
    #[arg(value_parser = playable)]
    n: u64,
    /// Which moves come first, and from which end
    #[arg(long, value_name = "NAME", value_parser = one_of(strategies::ALL, strategies::NAMES))]
    strategy: Strategy,
    /// Draw moves/n up to N; the name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Random {
    /// The ones at the start, from 1 to 10^12
    #[arg(value_parser = playable)]
    n: u64,
    /// Whether all legal moves are alike in chance, or all whole games
    #[arg(long, default_value = "move", value_parser = one_of([Measure::Move, Measure::Play], ["move", "play"]))]
    measure: Measure,
    /// Simulate so many games [default: none up to n = 80, and then 10,000]
    #[arg(long, value_name = "S", value_parser = playable)]
    samples: Option<u64>,
    /// The same seed gives the same games [default: 0]
    #[arg(long, value_name = "X", value_parser = |text: &str| number::whole_in(text, 0..=u64::MAX))]
    seed: Option<u64>,
    /// Draw the distribution beside a Gaussian; the name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Verify(args) => {
                let variant = args.variant.get()?;
                let mut identity = serde_json::json!(variant);
                identity["max"] = args.max.into();
                let folder = args.out.open(identity, &[SUMMARY])?;
                let found = solving(|progress| {
                    verify_zeckendorf(variant, args.max, args.oracle, &announce, progress)
                })?;
                let words = &mut |out: &mut dyn Write| text::zeckendorf_report(out, &found);
                let printed = Printed::Words(words).unless_json(args.json);
                return results::summarise(folder.as_ref(), &found, printed, &found.claims);
            }
            Self::Solve(args) => {
                let variant = args.variant.get()?;
                let team = args
                    .players
                    .map(|players| Team::new(players as u32, &args.team))
                    .transpose()?;
                let solved = solving(|progress| {
                    solve_zeckendorf(variant, args.n, args.lengths, team, &announce, progress)
                })?;
                report(args.json, &solved, |out| text::solved(out, &solved))
            }
            Self::Advise(args) => {
                let (variant, position) = (args.variant.get()?, args.position.join(" ").parse()?);
                let found = solving(|progress| {
                    advise_zeckendorf(variant, &position, args.line, &announce_if_large, progress)
                })?;
                report(args.json, &found, |out| text::zeckendorf_advice(out, &found))
            }
            Self::Table(args) => args.run(),
            Self::Moves(args) => args.run(),
            Self::Random(args) => args.run(),
        }?;
        Ok(Status::Done)
    }
}

impl Table {
    fn run(&self) -> Result<()> {
        let (variant, image, mut table) =
            (self.variant.get()?, Image::optional(&self.plot)?, Vec::new());
        let printed = self.to.write(Basis::Search, |out, format, _| {
            table = solving(|progress| {
                table_zeckendorf(variant, self.max, self.lengths, &announce, progress)
            })?;
            rows::solutions(out, format, &table)
        });
        image
            .filter(|_| !table.is_empty())
            .map(|image| image.write(&plot::winners(variant, &table)))
            .transpose()?;
        printed
    }
}

impl Moves {
    fn run(&self) -> Result<()> {
        let (n, strategy, image) = (self.n, self.strategy, Image::optional(&self.plot)?);
        let curve = solving(|progress| match image {
            Some(_) => strategies::curve(n, strategy, progress),
            None => vec![(n, strategies::moves(n, strategy, progress))],
        });
        let game = strategies::StrategyGame::new(n, strategy, curve[curve.len() - 1].1);
        let printed = report(self.json, &game, |out| text::length(out, &game));
        image.map(|image| image.write(&plot::moves(strategy, &curve))).transpose()?;
        printed
    }
}

impl Random {
    fn run(&self) -> Result<()> {
        let (n, measure, image) = (self.n, self.measure, Image::optional(&self.plot)?);
        let games = solving(|progress| match self.samples.or(self.seed) {
            None if n <= LARGEST_EXACT => Ok(random::exact(n, measure, progress)),
            _ => {
                let sampling = Sampling {
                    samples: self.samples.unwrap_or(USUAL_SAMPLES),
                    seed: self.seed.unwrap_or(0),
                };
                random::simulate(n, measure, sampling, &announce_if_large, progress)
            }
        })?;
        let printed = report(self.json, &games, |out| text::random_games(out, &games));
        image.map(|image| image.write(&plot::random_lengths(&games))).transpose()?;
        printed
    }
}
