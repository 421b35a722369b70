//! Games that are described in a TOML file.

mod builtin;
mod document;
mod moves;
mod parameters;
mod read;
mod region;
mod subtraction;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::Kind;
use super::expression::{Fault, Formula, NO_TABLE, Reader, Slots};
use super::mistake::Mistake;
use crate::error::{Error, Result};
pub(crate) use moves::Run;
pub(crate) use parameters::{Parameter, Setting, Settings};
pub(crate) use region::Region;

pub(crate) const MOST_VARIABLES: usize = 16;
pub(crate) const MOST_BYTES: usize = 100_000;
/// The largest value that can be asked of a variable.
pub(crate) const LARGEST_VALUE: u64 = 1_000_000_000_000_000_000;

/// A game's text, which may not yet have been found valid.
#[derive(Clone)]
pub(crate) struct GameFile {
    /// Its path, or its built-in name.
    pub origin: Arc<str>,
    pub text: Arc<str>,
}

/// A game under one setting of its parameters, compiled.
///
/// A state is the values of its variables, which are also the first [`Slots`].
pub(crate) struct Ruleset {
    pub name: String,
    pub source: Option<String>,
    pub variables: Vec<Variable>,
    /// The variables whose values are kept in ascending order.
    pub sorted: Vec<usize>,
    pub parameters: Settings,
    pub misere: bool,
    pub scored: bool,
    /// Whether the score counts only winning moves, where there are any.
    pub keep_winning: bool,
    pub default_max: u64,
    pub claims: Vec<Statement>,
    forbidden: Vec<Written>,
    moves: Vec<moves::Move>,
}

pub(crate) struct Variable {
    pub name: String,
    /// The ends of its range, before `--max` narrows it.
    range: [i64; 2],
}

/// A claim, as the file makes it.
pub(crate) struct Statement {
    pub name: String,
    pub kind: Kind,
    pub source: Option<String>,
    pub applies: Option<Written>,
    pub holds: Written,
    pub reads_grundy: bool,
}

/// An expression that knows its place in the file.
pub(crate) struct Written {
    formula: Formula,
    file: GameFile,
    span: Range<usize>,
}

impl GameFile {
    pub fn new(origin: &str, text: &str) -> Self {
        Self { origin: origin.into(), text: text.replace("\r\n", "\n").replace('\r', "\n").into() }
    }

    fn error(&self, mistake: Mistake) -> Error {
        mistake.in_file(&self.origin, &self.text)
    }
}

impl Written {
    pub fn is_true(&self, slots: &mut Slots, table: Reader<'_>) -> Result<bool, Fault> {
        self.formula.whole(slots, table).map(|value| value != 0)
    }

    /// `what` reads like "divides by zero", and `values` like "x = 3, i = 1".
    #[cold]
    pub fn fault(&self, what: impl Display, values: &str) -> Error {
        let at = if values.is_empty() { String::new() } else { format!("at {values}, ") };
        self.file.error(Mistake { span: self.span.clone(), message: format!("{at}this {what}") })
    }
}

impl Ruleset {
    pub fn names(&self) -> Vec<&str> {
        self.variables.iter().map(|variable| variable.name.as_str()).collect()
    }

    /// As in "x = 3, y = 5".
    pub fn describe(&self, state: &[i64]) -> String {
        let names = self.variables.iter().map(|variable| &variable.name);
        Settings::of(names.zip(state.iter().copied())).to_string()
    }

    /// Puts the sorted variables in order.
    #[inline]
    pub fn normalise(&self, state: &mut [i64]) {
        for end in 1..self.sorted.len() {
            for pair in self.sorted[..=end].windows(2).rev() {
                let (a, b) = (state[pair[0]], state[pair[1]]);
                (state[pair[0]], state[pair[1]]) = (a.min(b), a.max(b));
            }
        }
    }

    pub fn has_forbidden(&self) -> bool {
        !self.forbidden.is_empty()
    }

    /// Of the state in `slots`.
    #[inline]
    pub fn is_forbidden(&self, slots: &mut Slots) -> Result<bool> {
        for test in &self.forbidden {
            match test.is_true(slots, NO_TABLE) {
                Ok(false) => (),
                found => return found.map_err(|fault| test.fault(fault, &self.describe(slots))),
            }
        }
        Ok(false)
    }
}

/// As in "(3, 5)", or "3" for one variable.
pub(crate) fn tuple(state: &[i64]) -> String {
    match state {
        [only] => only.to_string(),
        _ => format!("({})", Vec::from_iter(state.iter().map(i64::to_string)).join(", ")),
    }
}
