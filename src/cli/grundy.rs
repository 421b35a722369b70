//! `fibnim grundy`

use std::io::Write;

use serde_json::json;

use super::Status;
use super::args::{self, Destination, RuleArgs};
use super::results::{self, FolderArgs, Printed};
use crate::claim::{Basis, Claim};
use crate::games::grundy::check::{Grundy, States, verify_grundy};
use crate::games::grundy::rules::grundy_game;
use crate::games::one_heap::rules::{Game, Rule};
use crate::games::one_heap::solve::dense;
use crate::output::file::Contents;
use crate::output::plot::{self, Figure, ImageType};
use crate::output::table::Format;
use crate::output::{self, progress, rows, text};
use crate::saved::SUMMARY;
use crate::support::Result;

const FILES: [&str; 3] = [SUMMARY, "records.csv", "growth.png"];

/// Grundy values: tables, and checks of the published results
#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Each heap's value on a first move and with no limit: heap,start,unlimited
    #[command(after_help = "Example:\n  fibnim grundy table --max 1000 -k 3")]
    Table(Listing),
    /// The value of each state: heap,limit,grundy
    #[command(after_help = "Example:\n  fibnim grundy states --max 20")]
    States(Listing),
    /// The least heap with each unlimited value: grundy,heap
    #[command(after_help = "Example:\n  fibnim grundy records --max 1e7 --format bfile")]
    Records(Listing),
    /// Check what is known of the values on every state, and fit their growth
    #[command(after_help = "Example:\n  fibnim grundy verify --max 1e7 --out grundy")]
    Verify {
        #[command(flatten)]
        heaps: Heaps,
        #[command(flatten)]
        out: FolderArgs,
        /// Print the report as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
#[command(mut_arg("misere", |misere| misere.hide(true)))]
pub(super) struct Heaps {
    /// The largest heap, from 1 to 10^9
    #[arg(long, value_name = "N", value_parser = args::small_max)]
    max: u32,
    #[command(flatten)]
    rule: RuleArgs,
}

#[derive(clap::Args)]
pub(super) struct Listing {
    #[command(flatten)]
    heaps: Heaps,
    #[command(flatten)]
    to: Destination,
}

pub(super) fn game(rule: &Rule, max: u64) -> Result<Game<'_>> {
    progress::solving(|progress| grundy_game(rule, max, progress))
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (heaps, to) = match &self {
            Self::Verify { heaps, out, json } => return verify(heaps, out, *json),
            Self::Table(listing) | Self::States(listing) | Self::Records(listing) => {
                (&listing.heaps, &listing.to)
            }
        };
        let rule = heaps.rule.rule()?;
        to.write(Basis::Search, |out, format, progress| {
            let game = game(&rule, heaps.max.into())?;
            if let Self::States(_) = self {
                let states = progress::solving(|progress| States::solve(&game, progress))?;
                let all = dense::states(game.max) as f64;
                return rows::grundy_states(out, format, progress.over(states.iter(), all));
            }
            let values = progress::solving(|progress| Grundy::of(&game, progress, |_| ()))?;
            match self {
                Self::Records(_) => rows::records(out, format, &values.records()),
                _ => rows::grundy(out, format, progress.over(values.rows(), game.max as f64)),
            }
        })?;
        Ok(Status::Done)
    }
}

fn verify(heaps: &Heaps, folder: &FolderArgs, json: bool) -> Result<Status> {
    let rule = heaps.rule.rule()?;
    // The reports of other commands on the same rule all have `misere`.
    let identity = json!({"max": heaps.max, "rule": rule.to_string(), "misere": null});
    let folder = folder.open(identity, &FILES)?;
    let game = game(&rule, heaps.max.into())?;
    let found = progress::solving(|progress| verify_grundy(&game, progress))?;
    let contents: [Contents<'_>; _] = [
        &mut |out| output::json(out, &found),
        &mut |out| rows::records(out, Format::Csv, &found.records),
        &mut |out| plot::grundy_growth(&rule, &found).write(out, ImageType::Png),
    ];
    let saved = results::save(folder.as_ref(), FILES, contents);
    let words = &mut |out: &mut dyn Write| text::grundy_report(out, &rule, &found);
    let holds = found.claims.iter().all(Claim::holds);
    results::conclude(saved, &found, Printed::Words(words).unless_json(json), holds)
}
