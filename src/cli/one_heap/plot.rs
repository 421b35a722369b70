//! `fibnim plot`

use std::path::PathBuf;

use crate::claim::Basis;
use crate::cli::args::{self, BasisArgs};
use crate::cli::output::Image;
use crate::cli::rules::RuleArgs;
use crate::cli::runner::{Runner, Status};
use crate::games::grundy::check::GrundyJob;
use crate::games::one_heap::show::plot::{least_take_chart, map_chart, solve_growth_chart};
use crate::support::{Result, refuse};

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
pub(crate) struct PlotArgs {
    /// map: who wins each state; least-take: of each heap; growth: of the losing starts; grundy: the value of each state
    #[arg(hide_possible_values = true)]
    kind: PlotKind,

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
enum PlotKind {
    Map,
    LeastTake,
    Growth,
    Grundy,
}

impl PlotArgs {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let (rule, max) = (self.rule.rule()?, self.max);
        runner.draw(Image::named(Some(&self.out))?, |watch| match self.kind {
            PlotKind::Growth => solve_growth_chart(
                &rule,
                max,
                self.basis.for_heap(&rule, &max.into(), watch)?,
                watch,
            ),
            _ if self.basis.wanted == Some(Basis::Theorem) => {
                refuse!(
                    "only the growth plot can come from the theorem; this one is always searched"
                )
            }
            PlotKind::Map => map_chart(&rule, max, watch),
            PlotKind::LeastTake => least_take_chart(&rule, max, watch),
            PlotKind::Grundy => GrundyJob::new(rule, max).map_chart(watch),
        })
    }
}
