//! The one claim type: a statement, how many cases it was tried on, and the first that failed.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::rule::number::grouped;
use crate::rule::{Kind, Outcome};

/// A statement that was checked case by case.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Claim {
    name: String,
    kind: Kind,
    source: Option<String>,
    checked: u128,
    holds: bool,
    counterexample: Option<Counterexample>,
}

/// Named values that show a claim to be false. They sort in the order given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Counterexample(Vec<(Cow<'static, str>, Value)>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
enum Value {
    /// `None` is a value that does not exist.
    Number(Option<u64>),
    Signed(i64),
    List(Vec<u32>),
    Word(&'static str),
}

impl Counterexample {
    pub fn of<const N: usize>(values: [(&'static str, Option<u64>); N]) -> Self {
        Self(values.map(|(name, value)| (name.into(), Value::Number(value))).into())
    }

    /// With names that a user chose.
    pub fn named<'a>(values: impl Iterator<Item = (&'a str, i64)>) -> Self {
        Self(values.map(|(name, value)| (name.to_string().into(), Value::Signed(value))).collect())
    }

    pub fn with_outcome(mut self, outcome: Outcome) -> Self {
        self.0.push(("outcome".into(), Value::Word(outcome.letter())));
        self
    }

    pub fn with_list(mut self, name: &'static str, list: &[u32]) -> Self {
        self.0.push((name.into(), Value::List(list.into())));
        self
    }

    /// The same values, said of a position.
    pub fn at_heaps(mut self, heaps: &[u32]) -> Self {
        self.0.insert(0, ("heaps".into(), Value::List(heaps.into())));
        self
    }
}

/// The cases of one claim, met in any order.
#[derive(Clone, Default)]
pub(crate) struct Cases {
    checked: u128,
    first: Option<Counterexample>,
}

impl Cases {
    #[inline]
    pub fn check(&mut self, holds: bool, counterexample: impl FnOnce() -> Counterexample) {
        self.add(1, (!holds).then(counterexample));
    }

    #[inline]
    pub fn add(&mut self, cases: u128, counterexample: Option<Counterexample>) {
        self.checked += cases;
        if let Some(found) = counterexample {
            self.first = self.first.take().into_iter().chain([found]).min();
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.add(other.checked, other.first);
    }

    pub fn has_failed(&self) -> bool {
        self.first.is_some()
    }

    /// `None` if there was no case.
    pub fn claim(self, name: &str, kind: Kind, source: Option<&str>) -> Option<Claim> {
        (self.checked > 0).then(|| self.stated(name, kind, source))
    }

    /// Even if there was no case.
    pub fn stated(self, name: &str, kind: Kind, source: Option<&str>) -> Claim {
        Claim::new(name, kind, source, self.checked, self.first)
    }
}

impl Claim {
    pub(crate) fn new(
        name: &str,
        kind: Kind,
        source: Option<&str>,
        checked: u128,
        counterexample: Option<Counterexample>,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            source: source.map(Into::into),
            checked,
            holds: checked > 0 && counterexample.is_none(),
            counterexample,
        }
    }

    /// What is claimed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many cases it was tried on.
    pub fn checked(&self) -> u128 {
        self.checked
    }

    /// Whether it met at least one case, and held in all.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// A claim that met no case neither holds nor fails.
    pub(crate) fn fails(&self) -> bool {
        self.counterexample.is_some()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    /// Who states it, such as "Whinihan 1963".
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The first case that fails, in words such as "heap 4, solver 1, theory 4".
    pub fn counterexample(&self) -> Option<String> {
        let show = |(name, value): &(Cow<'_, str>, Value)| match value {
            Value::Signed(number) => format!("{name} {number}"),
            Value::Word(word) => format!("{name} {word}"),
            Value::Number(number) => {
                format!("{} {}", name.replace('_', " "), number.map_or("none".into(), grouped))
            }
            Value::List(list) => format!("{} {list:?}", name.replace('_', " ")),
        };
        Some(Vec::from_iter(self.counterexample.as_ref()?.0.iter().map(show)).join(", "))
    }
}

/// One line, and a second with the counterexample if there is one.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match (self.holds, self.fails()) {
            (true, _) => "ok",
            (_, true) => "FAIL",
            _ => "--",
        };
        let cases = if self.checked == 1 { "case" } else { "cases" };
        write!(
            f,
            "{verdict:<4}  {} ({}; {} {cases})",
            self.name,
            self.kind.name(),
            grouped(self.checked)
        )?;
        self.counterexample().map_or(Ok(()), |values| write!(f, "\n      first at {values}"))
    }
}

impl Serialize for Counterexample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().cloned())
    }
}

/// A measured value beside the limit that it should tend to. A limit cannot be checked case by
/// case, so this neither holds nor fails.
#[derive(Serialize)]
pub(crate) struct Figure {
    pub name: String,
    pub value: f64,
    pub limit: f64,
    /// Of the statement that it has this limit.
    pub kind: Kind,
    pub source: Option<&'static str>,
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standing = if self.kind == Kind::Theorem { "proved" } else { "conjectured" };
        write!(f, "{:>9.6}  {} ({standing} limit {:.6})", self.value, self.name, self.limit)
    }
}
