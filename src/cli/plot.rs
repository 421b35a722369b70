//! `fibnim plot`

use std::path::PathBuf;

use super::args::{self, BasisArgs, Image, RuleArgs};
use super::{Status, grundy};
use crate::claim::Basis;
use crate::games::grundy::check::Grundy;
use crate::games::one_heap::check::{SolvedHeaps, losing_starts};
use crate::games::one_heap::rules::{Game, Rule};
use crate::output::plot::grundy::GrundyMap;
use crate::output::plot::least_take::LeastTake;
use crate::output::plot::map::Map;
use crate::output::progress::{self, Progress};
use crate::output::{plot, text};
use crate::support::{Error, Result, refuse};

const MOST_STARTS: usize = 50_000_000;

const EXAMPLES: &str = "\
Examples:
  fibnim plot map --max 100 --out map.png
  fibnim plot least-take --max 1e6 --rule 't^2' --out takes.svg
  fibnim plot growth --max 1e18 -k 5/2 --out growth.png
  fibnim plot grundy --max 200 --out grundy.png

Only growth can come from the theorem. The others are always searched, so their time grows with N.";

/// Draw the win/loss map, the least takes, the losing starts or the Grundy values
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// map: who wins each state; least-take: of each heap; growth: of the losing starts; grundy: the value of each state
    #[arg(hide_possible_values = true)]
    kind: Kind,

    /// The largest heap
    #[arg(long, value_name = "N", value_parser = args::max)]
    max: u64,

    /// The image; its name ends in .png or .svg
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    rule: RuleArgs,

    #[command(flatten)]
    basis: BasisArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Map,
    LeastTake,
    Growth,
    Grundy,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (rule, max, image) = (self.rule.rule()?, self.max, Image::new(&self.out)?);
        if self.kind != Kind::Growth && self.basis.wanted == Some(Basis::Theorem) {
            refuse!("only the growth plot can come from the theorem; this one is always searched");
        }
        let name = text::short_game(&rule);
        match self.kind {
            Kind::Growth => {
                let basis = self.basis.for_heap(&rule, &max.into())?;
                image.write(&plot::growth(&name, max, &starts_to_draw(&rule, max, basis)?, basis))
            }
            Kind::Grundy => {
                let (game, mut map) = (grundy::game(&rule, max)?, GrundyMap::new(max));
                let values = progress::solving(|progress| {
                    Grundy::of(&game, progress, |span| map.add(&span))
                })?;
                image.write(&map.beside_growth(&rule, max, &values.records()))
            }
            Kind::Map | Kind::LeastTake => {
                let game = progress::solving(|progress| Game::new(&rule, max, progress))?;
                let rows = progress::solving(|progress| SolvedHeaps::search(&game, progress))?;
                let progress = Progress::new("solving");
                let rows = rows.inspect(move |row| progress.round(row.heap, max as f64));
                match self.kind {
                    Kind::Map => image.write(&Map::new(name, max, rows)),
                    _ => image.write(&LeastTake::new(name, max, rows)),
                }
            }
        }?;
        Ok(Status::Done)
    }
}

fn starts_to_draw(rule: &Rule, max: u64, basis: Basis) -> Result<Vec<u64>> {
    let starts = progress::solving(|progress| losing_starts(rule, &max.into(), basis, progress))?;
    let starts = starts.take(MOST_STARTS + 1).map(|heap| u64::try_from(heap?).map_err(Error::new));
    let starts: Vec<u64> = starts.collect::<Result<_>>()?;
    if starts.len() > MOST_STARTS {
        refuse!("there are too many losing starts to draw; ask for fewer heaps");
    }
    Ok(starts)
}
