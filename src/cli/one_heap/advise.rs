//! `fibnim advise`

use std::path::Path;

use dashu_int::UBig;

use super::cases::CaseArgs;
use crate::cli::args::{self, STREAM, StartArgs};
use crate::cli::input;
use crate::cli::output::{Destination, JsonFlag};
use crate::cli::runner::{Runner, Status};
use crate::games::one_heap::check::{Adviser, Answers};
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
    cases: CaseArgs,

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
        match &self.heap {
            HeapOrStream::One(_) if self.to.out.is_some() || self.to.format.is_some() => {
                refuse!(
                    "--out and --format are for the table of `advise -`; for one heap there is --json"
                )
            }
            HeapOrStream::Stream if self.print.json => {
                refuse!("`advise -` writes a table; --json is for one heap")
            }
            HeapOrStream::One(_) if self.cases.counted || !self.cases.fields.is_empty() => {
                refuse!("--counted and --fields are for the input of `advise -`")
            }
            HeapOrStream::One(heap) => {
                let watch = runner.watch();
                let (rule, position, basis) = self.start.with_heap(heap, watch)?;
                let advice = Adviser::new(&rule, heap, basis, watch)?.advise(&position)?;
                runner.report(&advice, self.print.form())
            }
            HeapOrStream::Stream => {
                self.cases.require_valid(&self.start)?;
                let text = input::text(Path::new(STREAM), runner)?;
                let lines = self.cases.lines(&text, &self.start, runner)?;
                let answers = Answers::new(&lines, self.start.basis.wanted, runner.watch())?;
                runner.table(&answer_rows(&answers), &self.to)
            }
        }
    }
}
