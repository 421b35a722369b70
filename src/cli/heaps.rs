//! `fibnim heaps`

use std::io::Write;
use std::path::PathBuf;

use dashu_int::UBig;

use super::args::{self, Destination, Image, RuleArgs, one_of};
use super::results::{self, FolderArgs, Printed, report};
use super::{Status, announce, announce_if_large};
use crate::claim::Basis;
use crate::games::heaps::check::{AllPositions, Complements, HeapsAdviceJob, verify_heaps};
use crate::games::heaps::rules::Dynamic;
use crate::games::heaps::solve::MOST_HEAPS;
use crate::games::one_heap::rules::{LARGEST_SMALL_HEAP, Rule};
use crate::output::plot::heaps::Positions;
use crate::output::{self, plot, progress, rows, text};
use crate::saved::SUMMARY;
use crate::support::{OnProgress, Result, grouped, number, refuse};

const ADVICE: &str = "\
Examples:
  fibnim heaps advise 5 6 36
  fibnim heaps advise 10^100 2^300 --limit 1e50
  fibnim heaps advise 10 11 12 --dynamic local --limit 2,4,12";

/// Several heaps, with one limit for all or a limit for each
#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Say who wins a position, and by which moves
    #[command(after_help = ADVICE)]
    Advise(Advise),
    /// Solve every position, and check what is known of them
    #[command(after_help = "Example:\n  fibnim heaps verify --count 3 --max 500")]
    Verify {
        #[command(flatten)]
        cube: CubeArgs,
        #[command(flatten)]
        out: FolderArgs,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
    /// The P-positions, each in ascending order: heap1,heap2,...
    #[command(after_help = "Example:\n  fibnim heaps table --count 3 --max 60")]
    Table {
        #[command(flatten)]
        lost: LostArgs,
        #[command(flatten)]
        to: Destination,
    },
    /// Draw the P-positions
    #[command(
        after_help = "Example:\n  fibnim heaps plot --count 2 --max 100 --limit 4 --out two.png"
    )]
    Plot {
        #[command(flatten)]
        lost: LostArgs,
        /// The image; its name ends in .png or .svg
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// The third heap c that makes (a, b, c) P, with one limit for all and none at first: a,b,c
    #[command(
        after_help = "Example:\n  fibnim heaps complements --max 200 --search 4000 --plot c.png"
    )]
    Complements(ComplementArgs),
}

#[derive(clap::Args)]
#[command(mut_arg("misere", last_stone_loses))]
pub(super) struct GameArgs {
    /// Whether a take sets the limit for all heaps (global) or for its own (local)
    #[arg(long, default_value = "global", value_parser = one_of([Dynamic::Global, Dynamic::Local], ["global", "local"]))]
    dynamic: Dynamic,
    #[command(flatten)]
    rule: RuleArgs,
}

#[derive(clap::Args)]
pub(super) struct Advise {
    /// The stones in each heap
    #[arg(value_name = "HEAP", required = true, num_args = 1..=MOST_HEAPS, value_parser = number::whole)]
    heaps: Vec<UBig>,
    /// The most that may be taken now; with --dynamic local also a list, as in 2,4,12 [default: no limit]
    #[arg(long, value_name = "Q")]
    limit: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Where the answer comes from [default: search, or the theorem for two large heaps of Fibonacci nim]
    #[arg(long, value_parser = args::basis(), display_order = 60)]
    basis: Option<Basis>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct CubeArgs {
    /// How many heaps
    #[arg(long, value_name = "C", value_parser = |text: &str| number::whole_in(text, 1..=MOST_HEAPS as u64))]
    count: u64,
    /// The most stones in a heap
    #[arg(long, value_name = "N", value_parser = args::small_max)]
    max: u32,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
pub(super) struct LostArgs {
    #[command(flatten)]
    cube: CubeArgs,
    /// The most that may be taken now, from any heap [default: no limit]
    #[arg(long, value_name = "Q", value_parser = args::small_max)]
    limit: Option<u32>,
}

#[derive(clap::Args)]
#[command(mut_arg("misere", last_stone_loses))]
pub(super) struct ComplementArgs {
    /// The largest a and b
    #[arg(long, value_name = "N", value_parser = args::small_max)]
    max: u32,
    /// The largest c to try [default: 100 N]
    #[arg(long, value_name = "C", value_parser = args::small_max)]
    search: Option<u32>,
    /// Give only the pairs that have none, and how far c was tried: a,b,searched
    #[arg(long)]
    missing: bool,
    /// Draw the values; the name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rule: RuleArgs,
    #[command(flatten)]
    to: Destination,
}

/// With several heaps the first move is like any other.
fn last_stone_loses(misere: clap::Arg) -> clap::Arg {
    misere.help("The last stone loses")
}

impl Args {
    pub fn run(self) -> Result<Status> {
        match self {
            Self::Advise(args) => args.run()?,
            Self::Complements(args) => args.run()?,
            Self::Verify { cube, out, json } => {
                let rule = cube.game.rule.rule()?;
                let identity = serde_json::json!({
                    "count": cube.count, "max": cube.max, "dynamic": cube.game.dynamic,
                    "rule": rule.to_string(), "misere": rule.is_misere(),
                });
                let folder = out.open(identity, &[SUMMARY])?;
                let cube = cube.prepare(&rule)?;
                announce(cube.needs());
                let found = progress::solving(|progress| verify_heaps(&cube, progress))?;
                let words = &mut |out: &mut dyn Write| text::heaps_report(out, &rule, &found);
                let printed = Printed::Words(words).unless_json(json);
                return results::summarise(folder.as_ref(), &found, printed, &found.claims);
            }
            Self::Table { lost: LostArgs { cube, limit }, to } => {
                let rule = cube.game.rule.rule()?;
                to.write(Basis::Search, |out, format, progress| {
                    let cube = cube.prepare(&rule)?;
                    announce(progress::solving(|progress| cube.needs_to_list(limit, progress))?);
                    rows::positions(out, format, cube.count, |row| {
                        cube.lost(limit, &|share| progress.set(share), row)
                    })
                })?;
            }
            Self::Plot { lost: LostArgs { cube, limit }, out } => {
                let (rule, dynamic, image) =
                    (cube.game.rule.rule()?, cube.game.dynamic, Image::new(&out)?);
                let cube = cube.prepare(&rule)?;
                announce(cube.needs());
                let mut drawn = Positions::new(cube.count, cube.max);
                progress::solving(|progress| {
                    cube.lost_unordered(limit, progress, |heaps| drawn.add(heaps))
                })?;
                let limit =
                    limit.map_or("No limit".into(), |limit| format!("Limit {}", grouped(limit)));
                let setting = format!("{limit} now; {}", text::setting(cube.count, dynamic));
                image.write(&drawn.chart(&text::short_game(&rule), &setting))?;
            }
        }
        Ok(Status::Done)
    }
}

impl CubeArgs {
    fn prepare<'a>(&self, rule: &'a Rule) -> Result<AllPositions<'a>> {
        let (count, dynamic) = (self.count as usize, self.game.dynamic);
        progress::solving(|progress| AllPositions::new(rule, dynamic, count, self.max, progress))
    }
}

impl Advise {
    fn run(&self) -> Result<()> {
        let (rule, dynamic) = (self.game.rule.rule()?, self.game.dynamic);
        let limits = self.limits().map_err(|error| error.at("--limit"))?;
        let question =
            HeapsAdviceJob { rule: &rule, dynamic, heaps: &self.heaps, limits, wanted: self.basis };
        let advice = progress::solving(|progress| question.answer(&announce_if_large, progress))?;
        report(self.json, &advice, |out| text::heaps_advice(out, &rule, &advice))
    }

    fn limits(&self) -> Result<Vec<UBig>> {
        let given = match (&self.limit, self.game.dynamic) {
            (None, _) => return Ok(self.heaps.clone()),
            (Some(list), Dynamic::Local) => {
                number::require_ungrouped(list.split(','))?;
                list.split(',').map(number::whole).collect::<Result<_>>()?
            }
            (Some(text), Dynamic::Global) => match number::whole(text) {
                Err(_) if text.contains(',') => {
                    refuse!("all heaps share one limit; for a list, add --dynamic local")
                }
                limit => vec![limit?],
            },
        };
        if given.len() != 1 && given.len() != self.heaps.len() {
            refuse!(
                "there are {} limits for {} heaps; give one, or one for each",
                given.len(),
                self.heaps.len()
            );
        }
        Ok(self
            .heaps
            .iter()
            .zip(given.iter().cycle())
            .map(|(heap, limit)| heap.min(limit).clone())
            .collect())
    }
}

impl ComplementArgs {
    fn run(&self) -> Result<()> {
        let (rule, image) = (self.rule.rule()?, Image::optional(&self.plot)?);
        let searched = self.search.unwrap_or(self.max.saturating_mul(100).min(LARGEST_SMALL_HEAP));
        let mut found = None;
        let printed = self.to.write(Basis::Search, |out, format, _| {
            let search = |progress: OnProgress<'_>| {
                Complements::search(&rule, self.max, searched, &announce, progress)
            };
            let found = found.insert(progress::solving(search)?);
            match self.missing {
                true => rows::missing_complements(out, format, found),
                false => rows::complements(out, format, found),
            }
        });
        // A long search is worth its plot, even if nobody read the table to its end.
        if let Some(found) = &found {
            output::note(text::complements(found));
            image
                .map(|image| image.write(&plot::complements(&text::short_game(&rule), found)))
                .transpose()?;
        }
        printed
    }
}
