//! `fibnim advise`

use std::collections::BTreeMap;
use std::path::Path;

use dashu_int::UBig;

use super::Status;
use super::args::{self, Destination, StartArgs};
use super::input::{self, STREAM};
use super::results::report;
use crate::claim::Basis;
use crate::compare::sheet;
use crate::games::one_heap::check::{Adviser, prefer_basis};
use crate::games::one_heap::rules::{Position, Rule};
use crate::output::progress::{self, Progress};
use crate::output::{rows, text};
use crate::support::{Result, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim advise 100
  fibnim advise 31 --limit 18
  fibnim advise 10^1000 -k 3 --json
  printf '100\\n15 3\\n' | fibnim advise -";

/// Say who wins a position, by which takes, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The stones in the heap; or - to read lines of HEAP or HEAP K, and write a table
    #[arg(value_parser = heap_or_stream)]
    heap: Heaps,

    #[command(flatten)]
    start: StartArgs,

    /// Print the report as JSON
    #[arg(long, conflicts_with_all = ["out", "format"])]
    json: bool,

    #[command(flatten)]
    to: Destination,
}

#[derive(Clone)]
enum Heaps {
    One(UBig),
    Stream,
}

fn heap_or_stream(text: &str) -> Result<Heaps> {
    if text == STREAM { Ok(Heaps::Stream) } else { args::heap(text).map(Heaps::One) }
}

/// The lines of the input that share a rule, each with its number.
type Group = (Rule, Vec<(usize, UBig)>);

impl Args {
    pub fn run(self) -> Result<Status> {
        match &self.heap {
            Heaps::One(_) if self.to.out.is_some() || self.to.format.is_some() => {
                refuse!(
                    "--out and --format are for the table of `advise -`; for one heap there is --json"
                )
            }
            Heaps::Stream if self.json => {
                refuse!("`advise -` writes a table; --json is for one heap")
            }
            Heaps::One(heap) => self.one(heap)?,
            Heaps::Stream => self.many()?,
        }
        Ok(Status::Done)
    }

    fn one(&self, heap: &UBig) -> Result<()> {
        let (rule, position, basis) = self.start.with_heap(heap)?;
        let advice = progress::solving(|progress| Adviser::new(&rule, heap, basis, progress))?
            .advise(&position)?;
        report(self.json, &advice, |out| text::advice(out, &rule, &advice))
    }

    /// Every line is answered before any is written, so that a bad one leaves no half table.
    fn many(&self) -> Result<()> {
        let groups = self.read()?;
        let (mut answers, mut weakest) = (Vec::new(), Basis::Search);
        let (progress, lines) =
            (Progress::new("solving"), groups.iter().map(|group| group.1.len()).sum::<usize>());
        for (rule, heaps) in &groups {
            let Some((line, max)) = heaps.iter().max_by_key(|(_, heap)| heap) else { continue };
            // A search tries every take of every line, which the theorem need not.
            let basis = prefer_basis(Basis::Theorem, self.start.basis.wanted, rule, max);
            let adviser = basis.and_then(|basis| {
                progress::solving(|progress| Adviser::new(rule, max, basis, progress))
            });
            let adviser = adviser.map_err(|error| error.at(format_args!("line {line}")))?;
            weakest = weakest.max(adviser.basis());
            for (line, heap) in heaps {
                let position = Position::new(rule, heap.clone(), self.start.limit.clone());
                answers.push((line, (heap, rule, adviser.winning_takes(&position)?)));
                progress.set(answers.len() as f64 / lines as f64);
            }
        }
        drop(progress);
        answers.sort_unstable_by_key(|&(line, _)| line);
        self.to.write(weakest, |out, format, _| {
            rows::advice(out, format, answers.iter().map(|(_, answer)| answer))
        })
    }

    fn read(&self) -> Result<Vec<Group>> {
        let (usual, text) = (self.start.rule.rule()?, input::text(Path::new(STREAM))?);
        let mut groups = BTreeMap::<String, Group>::new();
        for (number, line) in (1..).zip(sheet::lines(&text)) {
            let parse = || match line.split_whitespace().collect::<Vec<_>>()[..] {
                [] => Ok(None),
                [heap] => Ok(Some((args::heap(heap)?, usual.clone()))),
                [_, _] if self.start.rule.is_expression() => {
                    refuse!("a line cannot give its own K beside --rule")
                }
                [heap, k] => {
                    Ok(Some((args::heap(heap)?, self.start.rule.in_play(Rule::multiplier(k)?))))
                }
                ref words => refuse!("expected HEAP or HEAP K, and found {} words", words.len()),
            };
            if let Some((heap, rule)) =
                parse().map_err(|error| error.at(format_args!("line {number}")))?
            {
                groups.entry(rule.to_string()).or_insert((rule, Vec::new())).1.push((number, heap));
            }
        }
        Ok(groups.into_values().collect())
    }
}
