//! The command line. Each command has a file that parses, calls and renders.

mod advise;
mod args;
mod compare;
mod cutoffs;
mod decompose;
mod game;
mod grundy;
mod heaps;
mod input;
mod long_run;
mod merge;
mod play;
mod plot;
mod results;
mod review;
mod scan;
mod table;
mod verify;
mod zeckendorf;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::output::{self, file, text};
use crate::support::{Error, Needs, Result};

const EXAMPLES: &str = "\
Examples:
  fibnim verify --out out
  fibnim advise 100

Numbers may be written 1000000, 1_000_000, 1,000,000, 1e6, 10^6 or 2**20.
Exit codes: 0 done, 1 a check failed, 2 could not do the job.";

const LICENSES: &str = concat!(
    include_str!("../../LICENSE"),
    "\nThis program embeds the font DejaVu Sans, under the following terms.\n\n",
    include_str!("../../LICENSE-DEJAVU")
);

/// An exhaustive verifier for Fibonacci nim and its relatives
#[derive(Parser)]
#[command(name = "fibnim", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use; results never depend on it [default: all cores]
    #[arg(long, global = true, value_name = "T", value_parser = args::threads, display_order = 100)]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    Verify(verify::Args),
    #[command(subcommand)]
    Table(table::Args),
    Plot(plot::Args),
    Scan(scan::Args),
    Merge(merge::Args),
    Cutoffs(cutoffs::Args),
    Compare(compare::Args),
    Advise(advise::Args),
    Review(review::Args),
    Play(play::Args),
    #[command(subcommand)]
    Grundy(grundy::Args),
    #[command(subcommand)]
    Heaps(heaps::Args),
    #[command(subcommand)]
    Zeckendorf(zeckendorf::Args),
    Decompose(decompose::Args),
    #[command(subcommand)]
    Game(game::Args),
    /// Print a shell completion script
    #[command(after_help = "Example:\n  source <(fibnim completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the licences of fibnim and of its font
    License,
}

/// How a job that could be done came out.
#[derive(Debug, PartialEq)]
enum Status {
    Done,
    CheckFailed,
}

/// Runs the `fibnim` command line on this process's arguments.
pub fn run() -> ExitCode {
    let command = harmonised(Cli::command());
    let cli = <Cli as clap::FromArgMatches>::from_arg_matches(&command.get_matches());
    ExitCode::from(exit_code(execute(cli.unwrap_or_else(|error| error.exit()))))
}

/// What all commands do alike.
fn harmonised(command: clap::Command) -> clap::Command {
    command
        .mut_args(|arg| {
            // So that `--max -5` is refused as a negative number, and not as an unknown flag.
            let takes_values = arg.get_action().takes_values();
            let arg = arg.allow_negative_numbers(takes_values);
            match ["out", "format", "json"].iter().position(|&name| arg.get_id() == name) {
                Some(place) => arg.display_order(70 + place),
                None => arg,
            }
        })
        .mut_subcommands(harmonised)
}

fn exit_code(result: Result<Status>) -> u8 {
    match result {
        Ok(Status::Done) => 0,
        Ok(Status::CheckFailed) => 1,
        Err(error) if error.is_broken_pipe() => 0,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            2
        }
    }
}

fn announce(needs: Needs) {
    output::note(text::needs(needs));
}

/// For a question that is mostly answered in a moment.
fn announce_if_large(needs: Needs) {
    if needs.count > 10_000_000 || needs.bytes > 100_000_000 {
        announce(needs);
    }
}

fn execute(cli: Cli) -> Result<Status> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.unwrap_or(0)).build();
    let pool = pool.map_err(|cause| Error::new(format!("cannot start the threads: {cause}")))?;
    pool.install(|| match cli.command {
        Command::Verify(args) => args.run(),
        Command::Table(args) => args.run(),
        Command::Plot(args) => args.run(),
        Command::Scan(args) => args.run(),
        Command::Merge(args) => args.run(),
        Command::Cutoffs(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Advise(args) => args.run(),
        Command::Review(args) => args.run(),
        Command::Play(args) => args.run(),
        Command::Grundy(args) => args.run(),
        Command::Heaps(args) => args.run(),
        Command::Zeckendorf(args) => args.run(),
        Command::Decompose(args) => args.run(),
        Command::Game(args) => args.run(),
        Command::License => {
            file::write(None, &mut |out| out.write_all(LICENSES.as_bytes())).map(|()| Status::Done)
        }
        Command::Completions { shell } => {
            // clap_complete panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fibnim", &mut script);
            file::write(None, &mut |out| out.write_all(&script)).map(|()| Status::Done)
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::cli::results::verdict;
    use std::io;

    use super::*;

    #[test]
    fn a_failed_check_exits_with_1_even_into_a_closed_pipe() {
        let closed = || Err(Error::io("cannot write", io::ErrorKind::BrokenPipe.into()));
        assert_eq!(exit_code(verdict(false, Ok(()))), 1);
        assert_eq!(exit_code(verdict(false, closed())), 1);
        assert_eq!(exit_code(verdict(true, closed())), 0);
    }
}
