//! `fibnim advise`

use std::path::Path;

use dashu_int::UBig;

use crate::cli::args::{self, StartArgs};
use crate::cli::input::{self, STREAM};
use crate::cli::output::{Destination, JsonFlag};
use crate::cli::runner::{Runner, Status};
use crate::compare::sheet;
use crate::games::one_heap::check::{Adviser, HeapCases};
use crate::games::one_heap::rules::Rule;
use crate::games::one_heap::show::answer_rows;
use crate::support::{Result, refuse};

const EXAMPLES: &str = "\
Examples:
  fibnim advise 100
  fibnim advise 31 --limit 18
  fibnim advise 10^1000 -k 3 --json
  printf '100\\n15 3\\n' | fibnim advise -";

/// Say who wins a position, by which takes, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("json", |json| json.conflicts_with_all(["out", "format"])))]
pub(crate) struct AdviseArgs {
    /// The stones in the heap; or - to read lines of HEAP or HEAP K, and write a table
    #[arg(value_parser = heap_or_stream)]
    heap: HeapOrStream,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    print: JsonFlag,

    #[command(flatten)]
    to: Destination,
}

#[derive(Clone)]
enum HeapOrStream {
    One(UBig),
    Stream,
}

fn heap_or_stream(text: &str) -> Result<HeapOrStream> {
    if text == STREAM { Ok(HeapOrStream::Stream) } else { args::heap(text).map(HeapOrStream::One) }
}

impl AdviseArgs {
    pub fn run(self, runner: &Runner) -> Result<Status> {
        let watch = runner.watch();
        match &self.heap {
            HeapOrStream::One(_) if self.to.out.is_some() || self.to.format.is_some() => {
                refuse!(
                    "--out and --format are for the table of `advise -`; for one heap there is --json"
                )
            }
            HeapOrStream::Stream if self.print.json => {
                refuse!("`advise -` writes a table; --json is for one heap")
            }
            HeapOrStream::One(heap) => {
                let (rule, position, basis) = self.start.with_heap(heap, watch)?;
                let advice = Adviser::new(&rule, heap, basis, watch)?.advise(&position)?;
                runner.report(&advice, self.print.form())
            }
            HeapOrStream::Stream => {
                let cases = self.read()?;
                let answers =
                    cases.answer(self.start.limit.as_ref(), self.start.basis.wanted, watch)?;
                runner.table(&answer_rows(answers), &self.to)
            }
        }
    }

    fn read(&self) -> Result<HeapCases> {
        let (usual, text) = (self.start.rule.rule()?, input::text(Path::new(STREAM))?);
        let mut cases = HeapCases::default();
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
                cases.add(number, heap, rule);
            }
        }
        Ok(cases)
    }
}
