//! The variants of the Zeckendorf game.

use std::fmt;

use crate::support::{Result, refuse};

const LARGEST_C: u32 = 100;
const LARGEST_K: u32 = 30;

/// One of the Zeckendorf games, for any n.
///
/// ```
/// use fibnim::ZeckendorfGame;
///
/// let solved = ZeckendorfGame::plain().solve(50)?;
/// assert_eq!((solved.winner, solved.states, solved.p_positions), (2, 3697, 1023));
/// # Ok::<(), fibnim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZeckendorfGame(pub(crate) Variant);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variant {
    Plain,
    Reversed,
    Ordered,
    Generalized { c: u32, k: u32 },
}

impl ZeckendorfGame {
    /// Returns the game that combines and splits from n ones to the Zeckendorf decomposition.
    pub fn plain() -> Self {
        Self(Variant::Plain)
    }

    /// Returns the plain game played backwards, starting from the Zeckendorf decomposition.
    pub fn reversed() -> Self {
        Self(Variant::Reversed)
    }

    /// Returns the game in which the parts stand in a row, and a move rewrites two neighbours.
    pub fn ordered() -> Self {
        Self(Variant::Ordered)
    }

    /// The game on S(i+1) = c (S(i) + ... + S(i-k)). With c = k = 1 it is the plain one.
    ///
    /// # Errors
    /// If `c` is not from 1 to 100, or `k` from 1 to 30.
    pub fn generalized(c: u32, k: u32) -> Result<Self> {
        if !(1..=LARGEST_C).contains(&c) || !(1..=LARGEST_K).contains(&k) {
            refuse!(
                "the generalized game takes c from 1 to {LARGEST_C}, and k from 1 to {LARGEST_K}"
            );
        }
        Ok(Self(Variant::Generalized { c, k }))
    }
}

impl fmt::Display for ZeckendorfGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Variant::Plain => write!(f, "Zeckendorf game"),
            Variant::Reversed => write!(f, "Reversed Zeckendorf game"),
            Variant::Ordered => write!(f, "Ordered Zeckendorf game"),
            Variant::Generalized { c, k } => {
                write!(f, "Generalized Zeckendorf game (c = {c}, k = {k})")
            }
        }
    }
}

/// A variant is serialised as the keys `variant`, `c` and `k`.
impl serde::Serialize for Variant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (variant, c, k) = match *self {
            Self::Plain => ("plain", None, None),
            Self::Reversed => ("reversed", None, None),
            Self::Ordered => ("ordered", None, None),
            Self::Generalized { c, k } => ("generalized", Some(c), Some(k)),
        };
        serde_json::json!({"variant": variant, "c": c, "k": k}).serialize(serializer)
    }
}
