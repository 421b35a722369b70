//! `fibnim compare`

use std::path::PathBuf;

use super::args::{BasisArgs, RuleArgs};
use super::results::{report, verdict};
use super::{Status, input};
use crate::claim::Basis;
use crate::compare::{
    after_a_number, columns, compare_grundy, compare_least_takes, compare_starts,
};
use crate::output::{progress, text};
use crate::support::{Error, Result, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim compare starts b003411.txt -k 3
  fibnim compare starts '1, 2, 3, 5, 8, ...'
  fibnim compare heaps theirs.csv --column move
  fibnim compare grundy values.txt --unlimited";

/// Check somebody else's table against the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// starts: the losing starts, as a set; heaps: each heap's least take; grundy: the value of each heap on a first move, or of each state
    #[arg(hide_possible_values = true)]
    kind: Kind,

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

    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Starts,
    Heaps,
    Grundy,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (rule, wanted, column) = (self.rule.rule()?, self.basis.wanted, self.column.as_deref());
        if self.kind == Kind::Grundy && wanted == Some(Basis::Theorem) {
            refuse!("no theorem gives all Grundy values; they are always searched");
        } else if self.kind != Kind::Grundy && self.unlimited {
            refuse!("--unlimited is for `compare grundy`");
        }
        let (name, text) = match self.pasted() {
            Some(list) => ("the list".into(), list.into()),
            None => (input::name(&self.file), input::text(&self.file)?),
        };
        let found = progress::solving(|progress| match self.kind {
            Kind::Starts => {
                compare_starts(&rule, columns::starts(&text, column)?, wanted, progress)
            }
            Kind::Grundy => {
                let (theirs, unlimited) = columns::grundy(&text, column, self.unlimited)?;
                compare_grundy(&rule, theirs, unlimited || self.unlimited, progress)
            }
            Kind::Heaps => {
                compare_least_takes(&rule, columns::least_takes(&text, column)?, wanted, progress)
            }
        });
        let found = found.map_err(|error: Error| error.at(name))?;
        let printed = report(self.json, &found, |out| text::comparison(out, &rule, &found));
        verdict(found.mismatches == 0, printed)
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
