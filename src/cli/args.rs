//! Flags and value parsers that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dashu_int::UBig;

use crate::claim::Basis;
use crate::games::one_heap::check::{
    LARGEST_MAX, MOST_THREADS, advice_basis, choose_basis, usual_basis,
};
use crate::games::one_heap::rules::{LARGEST_SMALL_HEAP, Multiplier, Position, Rule};
use crate::support::{Outcome, Result, Watch, number, refuse};

#[derive(clap::Args)]
pub(crate) struct RuleArgs {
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
pub(crate) struct BasisArgs {
    /// Where the answer comes from [default: search up to 10^7 stones, and beyond that the theorem if it applies]
    #[arg(long = "basis", value_name = "BASIS", value_parser = basis(), display_order = 60)]
    pub wanted: Option<Basis>,
}

impl BasisArgs {
    pub fn for_heap(&self, rule: &Rule, heap: &UBig, watch: &dyn Watch) -> Result<Basis> {
        choose_basis(self.wanted, rule, heap, watch)
    }
}

/// What a game starts from, apart from its heap.
#[derive(clap::Args)]
pub(crate) struct StartArgs {
    /// The most that may be taken now [default: as on a first move]
    #[arg(long, value_name = "Q", value_parser = number::whole)]
    pub limit: Option<UBig>,

    #[command(flatten)]
    pub rule: RuleArgs,

    #[command(flatten)]
    pub basis: BasisArgs,
}

impl StartArgs {
    pub fn with_heap(&self, heap: &UBig, watch: &dyn Watch) -> Result<(Rule, Position, Basis)> {
        let rule = self.rule.rule()?;
        let position = Position::new(&rule, heap.clone(), self.limit.clone());
        let basis = advice_basis(usual_basis(heap), self.basis.wanted, &rule, heap, watch)?;
        Ok((rule, position, basis))
    }
}

#[derive(clap::Args)]
pub(crate) struct OnlyArgs {
    /// Only the states that the mover loses (P) or wins (N)
    #[arg(long, value_name = "OUTCOME", ignore_case = true, value_parser = one_of([Outcome::P, Outcome::N], ["P", "N"]))]
    pub only: Option<Outcome>,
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
