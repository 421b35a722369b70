//! `fibnim compare`

use std::path::PathBuf;

use super::args::BasisArgs;
use super::input;
use super::output::JsonFlag;
use super::rules::RuleArgs;
use super::runner::{Runner, Status};
use crate::claim::Basis;
use crate::compare::{
    after_a_number, columns, compare_grundy, compare_least_takes, compare_starts,
};
use crate::support::{Result, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim compare starts b003411.txt -k 3
  fibnim compare starts '1, 2, 3, 5, 8, ...'
  fibnim compare heaps theirs.csv --column move
  fibnim compare grundy values.txt --unlimited";

/// Check somebody else's table against the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CompareArgs {
    /// starts: the losing starts, as a set; heaps: each heap's least take; grundy: the value of each heap on a first move, or of each state
    #[arg(hide_possible_values = true)]
    kind: Compared,

    /// A CSV, a b-file, an OEIS entry or a list; or - for standard input; or a pasted list itself
    file: PathBuf,

    /// The column to compare, by its name or its number from 1 [default: found by its name]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    /// The Grundy values are those of heaps that may be taken whole
    #[arg(long)]
    unlimited: bool,

    #[command(flatten)]
    rule: RuleArgs,

    #[command(flatten)]
    basis: BasisArgs,

    #[command(flatten)]
    print: JsonFlag,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Compared {
    Starts,
    Heaps,
    Grundy,
}

impl CompareArgs {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let (rule, wanted, column) = (self.rule.rule()?, self.basis.wanted, self.column.as_deref());
        if self.kind == Compared::Grundy && wanted == Some(Basis::Theorem) {
            refuse!("no theorem gives all Grundy values; they are always searched");
        } else if self.kind != Compared::Grundy && self.unlimited {
            refuse!("--unlimited is for `compare grundy`");
        }
        let (name, text) = match self.pasted() {
            Some(list) => ("the list".into(), list.into()),
            None => (input::name(&self.file), input::text(&self.file, runner)?),
        };
        let watch = runner.watch();
        let compare = || match self.kind {
            Compared::Starts => {
                compare_starts(&rule, columns::starts(&text, column, watch)?, wanted, watch)
            }
            Compared::Heaps => compare_least_takes(
                &rule,
                columns::least_takes(&text, column, watch)?,
                wanted,
                watch,
            ),
            Compared::Grundy => {
                let (theirs, unlimited) = columns::grundy(&text, column, watch, self.unlimited)?;
                compare_grundy(&rule, theirs, unlimited || self.unlimited, watch)
            }
        };
        let found = compare().map_err(|error| error.at(name))?;
        runner.report(&found, self.print.form())
    }

    /// The argument, if it is several numbers and not the name of a file.
    fn pasted(&self) -> Option<&str> {
        let text = self.file.to_str().filter(|_| !self.file.exists())?;
        let is_list = text.contains([',', ' ']) && !text.contains(char::is_alphabetic);
        let numbers =
            text.split(", ").filter(|item| item.starts_with(|c: char| c.is_ascii_digit()));
        (is_list || numbers.count() > 1 || text.contains(',') && after_a_number(text).is_some())
            .then_some(text)
    }
}
