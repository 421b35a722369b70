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
mod play;
mod plot;
mod review;
mod scan;
mod table;
mod verify;
mod zeckendorf;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::check::Needs;
use crate::error::{Error, Result};
use crate::output::{self, file, text};

const EXAMPLES: &str = "\
Examples:
  fibnim verify --out out                 check every state up to 10^9 stones
  fibnim verify --rule 't + isqrt(t)'     try a rule of your own
  fibnim table starts -k 3 --max 1e6      the losing starts of another multiplier
  fibnim plot map --max 100 --out map.png
  fibnim advise 100

Numbers may be written 1000000, 1_000_000, 1,000,000, 1e6, 10^6 or 2**20.
Exit codes: 0 done, 1 a check failed, 2 could not do the job.";

/// An exhaustive verifier for Fibonacci nim and its relatives.
///
/// Two players take stones from a heap. The first may not take all, and after that nobody
/// may take more than k times the last take. Whoever takes the last stone wins.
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
}

/// How a job that could be done came out.
#[derive(Debug, PartialEq)]
enum Status {
    Done,
    CheckFailed,
}

/// Runs the `fibnim` command line on this process's arguments.
pub fn run() -> ExitCode {
    let command = negative_numbers_are_values(Cli::command());
    let cli = <Cli as clap::FromArgMatches>::from_arg_matches(&command.get_matches());
    ExitCode::from(exit_code(execute(cli.unwrap_or_else(|error| error.exit()))))
}

/// So that `--max -5` is refused as a negative number, and not as an unknown flag.
fn negative_numbers_are_values(command: clap::Command) -> clap::Command {
    command
        .mut_args(|arg| {
            let takes_values = arg.get_action().takes_values();
            arg.allow_negative_numbers(takes_values)
        })
        .mut_subcommands(negative_numbers_are_values)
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

/// Writes a folder, if one was asked for.
fn save<const N: usize>(
    folder: Option<&Path>,
    names: [&str; N],
    contents: [file::Contents<'_>; N],
) -> Result<()> {
    let Some(folder) = folder else { return Ok(()) };
    file::write_folder(folder, names, contents)?;
    output::note(format_args!("Wrote {} in {}", names.join(", "), folder.display()));
    Ok(())
}

/// Prints a report as JSON or in `words`.
fn report(
    json: bool,
    report: &impl serde::Serialize,
    mut words: impl FnMut(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    file::write(None, &mut |out| if json { output::json(out, report) } else { words(out) })
}

/// The status of a job with checks, given how printing its report went. A failed check
/// stays a failure even if nobody read to the end.
fn verdict(holds: bool, printed: Result<()>) -> Result<Status> {
    match printed {
        Err(error) if !error.is_broken_pipe() => Err(error),
        _ => Ok(if holds { Status::Done } else { Status::CheckFailed }),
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
    use super::*;

    #[test]
    fn a_failed_check_exits_with_1_even_into_a_closed_pipe() {
        let closed = || Err(Error::io("cannot write", io::ErrorKind::BrokenPipe.into()));
        assert_eq!(exit_code(verdict(false, Ok(()))), 1);
        assert_eq!(exit_code(verdict(false, closed())), 1);
        assert_eq!(exit_code(verdict(true, closed())), 0);
    }
}
