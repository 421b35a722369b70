//! Flags and value parsers that several commands share.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dashu_int::UBig;

use super::input::STREAM;
use crate::claim::Basis;
use crate::games::one_heap::check::{LARGEST_MAX, MOST_THREADS, choose_basis};
use crate::games::one_heap::rules::{LARGEST_SMALL_HEAP, Multiplier, Position, Rule};
use crate::output::plot::{Figure, ImageType};
use crate::output::progress::Progress;
use crate::output::table::{Format, ending};
use crate::output::{self, file};
use crate::support::{Outcome, Result, number, refuse};

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// The next limit is K times the last take: 3, 5/2, 2.5
    #[arg(short, value_name = "K", default_value = "2", display_order = 50)]
    k: Multiplier,

    /// The next limit, from the last take t and the stones left n: '2t + n % 2'
    #[arg(
        long,
        value_name = "EXPR",
        conflicts_with = "k",
        allow_hyphen_values = true,
        display_order = 51
    )]
    rule: Option<String>,

    /// The last stone loses, and the first move must leave at least two
    #[arg(long, display_order = 52)]
    misere: bool,
}

impl RuleArgs {
    pub fn rule(&self) -> Result<Rule> {
        match &self.rule {
            Some(text) => {
                Ok(self.in_play(Rule::expression(text).map_err(|error| error.at("--rule"))?))
            }
            None => Ok(self.in_play(Rule::linear(self.k.clone()))),
        }
    }

    pub fn is_expression(&self) -> bool {
        self.rule.is_some()
    }

    pub fn in_play(&self, rule: Rule) -> Rule {
        if self.misere { rule.misere() } else { rule }
    }
}

#[derive(clap::Args)]
pub(super) struct BasisArgs {
    /// Where the answer comes from [default: search up to 10^7 stones, and beyond that the theorem if it applies]
    #[arg(long = "basis", value_name = "BASIS", value_parser = basis(), display_order = 60)]
    pub wanted: Option<Basis>,
}

impl BasisArgs {
    pub fn for_heap(&self, rule: &Rule, heap: &UBig) -> Result<Basis> {
        choose_basis(self.wanted, rule, heap)
    }
}

/// What a game starts from, apart from its heap.
#[derive(clap::Args)]
pub(super) struct StartArgs {
    /// The most that may be taken now [default: as on a first move]
    #[arg(long, value_name = "Q", value_parser = number::whole)]
    pub limit: Option<UBig>,

    #[command(flatten)]
    pub rule: RuleArgs,

    #[command(flatten)]
    pub basis: BasisArgs,
}

impl StartArgs {
    pub fn with_heap(&self, heap: &UBig) -> Result<(Rule, Position, Basis)> {
        let rule = self.rule.rule()?;
        let (position, basis) = (
            Position::new(&rule, heap.clone(), self.limit.clone()),
            self.basis.for_heap(&rule, heap)?,
        );
        Ok((rule, position, basis))
    }
}

#[derive(clap::Args)]
pub(super) struct OnlyArgs {
    /// Only the states that the mover loses (P) or wins (N)
    #[arg(long, value_name = "OUTCOME", ignore_case = true, value_parser = one_of([Outcome::P, Outcome::N], ["P", "N"]))]
    pub only: Option<Outcome>,
}

/// Where a table goes, and in what form.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// Write the table to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// The table's form [default: csv, or what a file ending in .md or .tex implies]
    #[arg(long)]
    pub format: Option<Format>,
}

impl Destination {
    fn path(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != STREAM)
    }

    /// Opens the destination, then lets `rows` do the work, and says how the rows are known.
    pub fn write(
        &self,
        basis: Basis,
        mut rows: impl FnMut(&mut dyn Write, Format, &Progress) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.path();
        let format = match (self.format, path.and_then(ending).as_deref()) {
            (Some(format), _) => format,
            (_, Some("md")) => Format::Markdown,
            (_, Some("tex")) => Format::Latex,
            (
                _,
                Some(
                    other @ ("json" | "xlsx" | "xls" | "ods" | "tsv" | "png" | "svg" | "jpg"
                    | "pdf"),
                ),
            ) => {
                refuse!(
                    "a table cannot be written as .{other}; it is csv, bfile, markdown or latex"
                )
            }
            _ => Format::Csv,
        };
        // A bar would tear rows that are scrolling past on the same screen.
        let on_screen = path.is_none() && io::stdout().is_terminal();
        file::write(path, &mut |out| {
            rows(
                out,
                format,
                &if on_screen { Progress::hidden() } else { Progress::new("writing") },
            )
        })?;
        match path {
            Some(path) => output::note(format_args!("Wrote {}, {basis}.", path.display())),
            None if basis == Basis::Theorem => {
                output::note(format_args!("This table is {basis}, not searched."))
            }
            None => (),
        }
        Ok(())
    }
}

/// An image file that is known to be writable.
pub(super) struct Image<'a>(&'a Path, ImageType);

impl<'a> Image<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        let image = Self(path, ImageType::of(path)?);
        file::require_writable(path).map(|()| image)
    }

    pub fn optional(path: &'a Option<PathBuf>) -> Result<Option<Self>> {
        path.as_deref().map(Self::new).transpose()
    }

    pub fn write(&self, figure: &impl Figure) -> Result<()> {
        file::write(Some(self.0), &mut |out| figure.write(out, self.1))?;
        output::note(format_args!("Wrote {}", self.0.display()));
        Ok(())
    }
}

pub(super) fn basis() -> impl TypedValueParser<Value = Basis> {
    one_of([Basis::Search, Basis::Theorem], ["search", "theorem"])
}

/// A heap that a solver in 32 bits can be asked to reach.
pub(super) fn small_max(text: &str) -> Result<u32> {
    number::whole_in(text, 1..=LARGEST_SMALL_HEAP.into()).map(|max| max as u32)
}

/// A heap that a solver can be asked to reach.
pub(super) fn max(text: &str) -> Result<u64> {
    number::whole_in(text, 1..=LARGEST_MAX)
}

/// A heap of any size.
pub(super) fn heap(text: &str) -> Result<UBig> {
    match number::whole(text)? {
        heap if heap.is_zero() => {
            refuse!("{} is too small; a heap has 1 stone or more", text.trim())
        }
        heap => Ok(heap),
    }
}

pub(super) fn threads(text: &str) -> Result<usize> {
    number::whole_in(text, 1..=MOST_THREADS as u64).map(|threads| threads as usize)
}

/// Parses one of `names` into the value in the same place, so that the library's types need
/// not know of clap.
pub(super) fn one_of<T, const N: usize>(
    values: [T; N],
    names: [&'static str; N],
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).map(move |given| {
        let place = names.iter().position(|name| name.eq_ignore_ascii_case(&given));
        values[place.expect("clap admits only the names")]
    })
}
