//! The command line. Each command has a file that turns its flags into a job, and hands
//! what the job found to the one [`Runner`].

mod args;
mod compare;
mod decompose;
mod figure;
mod game;
mod grundy;
mod heaps;
mod input;
mod one_heap;
mod output;
mod prove;
mod rules;
mod runner;
mod sequence;
mod signals;
mod table;
mod terminal;
mod verify;
mod zeckendorf;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::support::{Result, memory, on_threads};
use compare::CompareArgs;
use decompose::DecomposeArgs;
use game::GameCommand;
use grundy::GrundyCommand;
use heaps::HeapsCommand;
use one_heap::advise::AdviseArgs;
use one_heap::cutoffs::CutoffsArgs;
use one_heap::merge::MergeArgs;
use one_heap::play::PlayArgs;
use one_heap::plot::PlotArgs;
use one_heap::review::ReviewArgs;
use one_heap::scan::ScanArgs;
use one_heap::strategy::StrategyArgs;
use one_heap::table::TableCommand;
use one_heap::verify::VerifyArgs;
use prove::{ProveArgs, RecheckArgs};
use runner::{Runner, Status};
use sequence::SequenceArgs;
use zeckendorf::ZeckendorfCommand;

const EXAMPLES: &str = "\
Example:
  fibnim verify --out out

Numbers may be written 1000000, 1_000_000, 1,000,000, 1e6, 2**20 or 10^9+200.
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
    Verify(VerifyArgs),
    Prove(ProveArgs),
    Recheck(RecheckArgs),
    #[command(subcommand)]
    Table(TableCommand),
    Plot(PlotArgs),
    Scan(ScanArgs),
    Merge(MergeArgs),
    Cutoffs(CutoffsArgs),
    Compare(CompareArgs),
    Advise(AdviseArgs),
    Strategy(StrategyArgs),
    Review(ReviewArgs),
    Play(PlayArgs),
    #[command(subcommand)]
    Grundy(GrundyCommand),
    #[command(subcommand)]
    Heaps(HeapsCommand),
    #[command(subcommand)]
    Zeckendorf(ZeckendorfCommand),
    Decompose(DecomposeArgs),
    Sequence(SequenceArgs),
    #[command(subcommand)]
    Game(GameCommand),
    /// Print a shell completion script
    #[command(after_help = "Example:\n  source <(fibnim completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the licences of fibnim and of its font
    License,
}

/// Runs the `fibnim` command line on this process's arguments.
pub fn run() -> ExitCode {
    let command = harmonised(Cli::command());
    let cli = <Cli as clap::FromArgMatches>::from_arg_matches(&command.get_matches());
    let cli = cli.unwrap_or_else(|error| error.exit());
    let runner = Runner::new();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if let Err(error) = memory::require_stacks(cli.threads.unwrap_or_else(cores)) {
        return runner.exit_code(Err(error)).into();
    }
    let interrupt = signals::Interrupt::listen();
    let code = runner.exit_code(execute(cli, &runner));
    interrupt.obey();
    ExitCode::from(code)
}

/// Allows negative values, and orders the shared flags, in every subcommand.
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

fn execute(cli: Cli, runner: &Runner) -> Result<Status> {
    let mut pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.unwrap_or(0));
    // Under a tight cap on addresses, only the first thread can allocate quickly.
    if memory::is_capped() && rayon::current_thread_index().is_none() {
        pool = pool.use_current_thread();
    }
    on_threads(pool, || match cli.command {
        Command::Verify(args) => args.run(runner),
        Command::Prove(args) => args.run(runner),
        Command::Recheck(args) => args.run(runner),
        Command::Table(args) => args.run(runner),
        Command::Plot(args) => args.run(runner),
        Command::Scan(args) => args.run(runner),
        Command::Merge(args) => args.run(runner),
        Command::Cutoffs(args) => args.run(runner),
        Command::Compare(args) => args.run(runner),
        Command::Advise(args) => args.run(runner),
        Command::Strategy(args) => args.run(runner),
        Command::Review(args) => args.run(runner),
        Command::Play(args) => args.run(runner),
        Command::Grundy(args) => args.run(runner),
        Command::Heaps(args) => args.run(runner),
        Command::Zeckendorf(args) => args.run(runner),
        Command::Decompose(args) => args.run(runner),
        Command::Sequence(args) => args.run(runner),
        Command::Game(args) => args.run(runner),
        Command::License => runner.print_bytes(LICENSES.as_bytes()),
        Command::Completions { shell } => {
            // clap_complete panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "fibnim", &mut script);
            runner.print_bytes(&script)
        }
    })
}
