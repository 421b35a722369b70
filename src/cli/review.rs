//! `fibnim review`

use dashu_int::UBig;

use super::Status;
use super::args::{self, StartArgs};
use super::results::report;
use crate::games::one_heap::check::review_game;
use crate::output::{progress, text};
use crate::support::{Result, number};

const EXAMPLES: &str = "\
Examples:
  fibnim review 20 2 4 1 2 3
  fibnim review 100 3 6 2 --rule '2t+1' --json

A move wins if it keeps a won game, is a blunder if it throws one away, and is lost if nothing won.";

/// Mark each move of a played game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The stones at the start
    #[arg(value_parser = args::heap)]
    heap: UBig,

    /// The takes in order, from player 1
    #[arg(value_name = "TAKE", required = true, value_parser = number::whole)]
    takes: Vec<UBig>,

    #[command(flatten)]
    start: StartArgs,

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (rule, start, basis) = self.start.with_heap(&self.heap)?;
        let review =
            progress::solving(|progress| review_game(&rule, start, &self.takes, basis, progress))?;
        report(self.json, &review, |out| text::review(out, &rule, &review))?;
        Ok(Status::Done)
    }
}
