//! `fibnim game`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Destination, Image, OnlyArgs, one_of};
use super::results::{self, FolderArgs, Printed, report};
use super::{Status, announce_if_large, input};
use crate::claim::{Basis, Claim};
use crate::games::file::check::GameJob;
use crate::games::file::rules::{GameFile, LARGEST_VALUE, Setting, Settings};
use crate::games::file::solve::Quantity;
use crate::output::file::{self, Contents};
use crate::output::table::Format;
use crate::output::{self, plot, progress, rows, text};
use crate::saved::SUMMARY;
use crate::support::{Result, number, refuse, unknown};

const FILES: [&str; 2] = [SUMMARY, "claims.csv"];

const VERIFY: &str = "\
Examples:
  fibnim game verify wythoff --max 1000
  fibnim game verify joint-removal --set a=1,1,2     (finds a counterexample)
  fibnim game verify modular-nim --set m=1..9
  fibnim game verify mine.toml --format latex";

const PLOT: &str = "\
Examples:
  fibnim game plot gdwn --max 500 --out beams.png
  fibnim game plot nim-with-pass --fix c=3 --fix pass=1 --value grundy --out slice.svg";

const PERIOD: &str = "\
Examples:
  fibnim game period subtraction --set S=2,4,7
  fibnim game period transfer --axis x --set a=1..3 --set b=1..3";

/// Heap games that a short file describes, with their claims
#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// The built-in games, or those given: game,name,state,parameters,source
    #[command(after_help = "Example:\n  fibnim game list --format markdown")]
    List {
        /// Built-in names or files [default: every built-in game]
        #[arg(value_name = "GAME")]
        games: Vec<PathBuf>,
        /// The table's form
        #[arg(long, default_value = "csv", value_parser = with_words())]
        format: Format,
    },
    /// Print a game's file, to copy and edit
    #[command(after_help = "Example:\n  fibnim game show yama > mine.toml")]
    Show {
        /// A built-in name
        #[arg(value_name = "NAME")]
        game: PathBuf,
    },
    /// Solve every state in a box, and check the file's claims
    #[command(after_help = VERIFY)]
    Verify(Verify),
    /// Every state in a box: its variables, outcome, and grundy or score
    #[command(after_help = "Example:\n  fibnim game table wythoff --max 100 --only P")]
    Table {
        #[command(flatten)]
        slice: SliceArgs,
        #[command(flatten)]
        only: OnlyArgs,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw the P-positions or, with --value, the Grundy values or scores
    #[command(after_help = PLOT, mut_arg("value", default_of_a_plot))]
    Plot {
        #[command(flatten)]
        slice: SliceArgs,
        /// The image; its name ends in .png or .svg
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Say who wins a state, and by which moves
    #[command(
        after_help = "Examples:\n  fibnim game advise wythoff 10 15\n  fibnim game advise nim-with-cash n=14 d=9 e=9"
    )]
    Advise {
        #[command(flatten)]
        game: GameArgs,
        /// The value of each variable: in the file's order, or as NAME=VALUE
        #[arg(value_name = "VALUE", required = true)]
        state: Vec<String>,
        #[command(flatten)]
        value: ValueArgs,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
    /// Find the preperiod and period of the values along one variable
    #[command(after_help = PERIOD)]
    Period {
        #[command(flatten)]
        slice: SliceArgs,
        /// The variable to go along [default: the first that is not fixed]
        #[arg(long, value_name = "NAME")]
        axis: Option<String>,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// A built-in name, or the path of a game file
    #[arg(value_name = "GAME")]
    game: PathBuf,
    /// Change a parameter: m=5, S=1,3,4; for verify and period also m=1..9, to try each
    #[arg(long, value_name = "NAME=VALUE", display_order = 50)]
    set: Vec<Setting>,
    /// The last move loses, whatever the file says
    #[arg(long, display_order = 52)]
    misere: bool,
    /// The most states outside the box that play may need [default: 5 million and 8 times the box]
    #[arg(long, value_name = "S", value_parser = size, display_order = 60)]
    outside: Option<u64>,
}

#[derive(clap::Args)]
pub(super) struct BoxArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The largest value of each variable [default: the file's max, or less for more variables]
    #[arg(long, value_name = "N", value_parser = size)]
    max: Option<u64>,
}

#[derive(clap::Args)]
pub(super) struct ValueArgs {
    /// What to find; outcomes alone are the fastest [default: grundy, or score if the game has one]
    #[arg(long, value_parser = one_of([Quantity::Outcome, Quantity::Grundy, Quantity::Score], ["outcome", "grundy", "score"]))]
    value: Option<Quantity>,
}

#[derive(clap::Args)]
pub(super) struct SliceArgs {
    #[command(flatten)]
    whole: BoxArgs,
    /// Hold a variable at one value, as in z=3
    #[arg(long, value_name = "NAME=VALUE")]
    fix: Vec<Setting>,
    #[command(flatten)]
    value: ValueArgs,
}

#[derive(clap::Args)]
pub(super) struct Verify {
    #[command(flatten)]
    whole: BoxArgs,
    #[command(flatten)]
    out: FolderArgs,
    /// Print the claims as a table
    #[arg(long, value_parser = with_words(), conflicts_with = "json")]
    format: Option<Format>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<u64> {
    number::whole_in(text, 0..=LARGEST_VALUE)
}

/// A b-file holds only numbers.
fn with_words() -> impl clap::builder::TypedValueParser<Value = Format> {
    one_of([Format::Csv, Format::Markdown, Format::Latex], ["csv", "markdown", "latex"])
}

fn default_of_a_plot(value: clap::Arg) -> clap::Arg {
    value
        .help("What to draw [default: outcome; score if the game has one; grundy for one variable]")
}

/// A built-in name wins over a file of that name, which `./` then picks.
fn open(game: &Path) -> Result<GameFile> {
    let name = input::name(game);
    if let Some(file) = GameFile::built_in().find(|file| *file.origin == name) {
        return Ok(file);
    }
    if game != input::STREAM && !game.exists() && !name.contains(['.', '/', '\\']) {
        let all = Vec::from_iter(GameFile::built_in());
        let question = unknown("game", &name, all.iter().map(|file| &*file.origin));
        refuse!("{question} No file has that name, and `fibnim game list` shows those built in");
    }
    Ok(GameFile::new(&name, &input::text(game)?))
}

impl GameArgs {
    fn study(&self) -> Result<GameJob> {
        GameJob::new(open(&self.game)?, &self.set, self.misere, self.outside)
    }
}

impl SliceArgs {
    fn study(&self) -> Result<GameJob> {
        let study = self.whole.game.study()?.within(self.whole.max, &self.fix);
        study.region().map(|_| study)
    }
}

/// Says what a large job needs, and gives the quantity that it finds.
fn plan(study: &GameJob, wanted: Option<Quantity>) -> Result<Quantity> {
    let quantity = study.quantity(wanted)?;
    announce_if_large(study.needs(quantity)?);
    Ok(quantity)
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Verify(args) => return args.run(),
            Self::List { games, format } => {
                let built_in = GameFile::built_in().filter(|_| games.is_empty()).map(Ok);
                let all = built_in.chain(games.iter().map(|game| open(game))).map(|file| {
                    file.and_then(|file| {
                        file.ruleset(&Settings::default()).map(|rules| (file, rules))
                    })
                });
                let all = all.collect::<Result<Vec<_>>>()?;
                file::write(None, &mut |out| rows::games(out, format, &all))?;
            }
            Self::Show { game } => {
                let text = open(&game)?.text;
                file::write(None, &mut |out| out.write_all(text.as_bytes()))?;
            }
            Self::Table { slice, only, to } => {
                let study = slice.study()?;
                to.write(Basis::Search, |out, format, writing| {
                    let quantity = plan(&study, slice.value.value)?;
                    let solved = progress::solving(|progress| study.solve(quantity, progress))?;
                    rows::game_states(out, format, &solved, only.only, writing)
                })?;
            }
            Self::Plot { slice, out } => {
                let (study, image) = (slice.study()?, Image::new(&out)?);
                let region = study.region()?;
                let is_scatter = region.free.len() > 1 && !study.rules.scored;
                let quantity = study
                    .quantity(slice.value.value.or(is_scatter.then_some(Quantity::Outcome)))?;
                plot::require_flat(&study.rules, &region, quantity)?;
                plan(&study, Some(quantity))?;
                let solved = progress::solving(|progress| study.solve(quantity, progress))?;
                image.write(&plot::game(&study.title(), &solved))?;
            }
            Self::Advise { game, state, value, json } => {
                let study = game.study()?.at(&state)?;
                let quantity = plan(&study, value.value)?;
                let advice = progress::solving(|progress| study.advise(quantity, progress))?;
                report(json, &advice, |out| text::game_advice(out, &advice))?;
            }
            Self::Period { slice, axis, json } => {
                let study = slice.study()?;
                let quantity = plan(&study, slice.value.value)?;
                let found = progress::solving(|progress| {
                    study.period(axis.as_deref(), quantity, progress)
                })?;
                report(json, &found, |out| text::periods(out, &found))?;
            }
        }
        Ok(Status::Done)
    }
}

impl Verify {
    fn run(self) -> Result<Status> {
        let study = self.whole.game.study()?.within(self.whole.max, &[]);
        let mut identity = json!(study.title());
        identity["max"] = study.max.into();
        let folder = self.out.open(identity, &FILES)?;
        plan(&study, Some(study.claimed_quantity()))?;
        let found = &progress::solving(|progress| study.verify(progress))?;
        let contents: [Contents<'_>; _] = [&mut |out| output::json(out, found), &mut |out| {
            rows::game_claims(out, Format::Csv, found)
        }];
        let saved = results::save(folder.as_ref(), FILES, contents);
        let printed = match self.format {
            Some(format) => Printed::Table(&mut move |out| rows::game_claims(out, format, found)),
            None => Printed::Words(&mut |out| text::game_report(out, found)),
        };
        let holds = !found.all.claims.iter().any(Claim::fails);
        results::conclude(saved, found, printed.unless_json(self.json), holds)
    }
}
