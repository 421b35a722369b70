//! One value of a table.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::escape::escaped;
use super::format::Format;
use crate::support::Outcome;

/// One value of a row.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    /// The row has no value in this column.
    Empty,
    Number(u64),
    Signed(i64),
    Big(&'a UBig),
    Fraction(&'a RBig),
    /// An approximation, which is written with ten decimal places.
    Decimal(f64),
    Flag(bool),
    Outcome(Outcome),
    /// Text that fibnim made, and that has no special meaning in any format.
    Text(&'a str),
    /// Text from a user, which each format escapes so that it stays plain text.
    UserText(&'a str),
}

impl Cell<'_> {
    /// Returns an empty cell for `None`.
    pub fn optional(number: Option<impl Into<u64>>) -> Self {
        number.map_or(Self::Empty, |number| Self::Number(number.into()))
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Number(_) | Self::Signed(_) | Self::Big(_))
            || self.to_whole().is_some()
    }

    /// Returns the cell's value, if it is a whole number.
    pub fn to_whole(self) -> Option<IBig> {
        match self {
            Self::Number(number) => Some(number.into()),
            Self::Signed(number) => Some(number.into()),
            Self::Big(number) => Some(number.clone().into()),
            Self::Fraction(number) => number.is_int().then(|| number.floor()),
            _ => None,
        }
    }

    /// Returns the cell as a term of a sequence: P is 0, N is 1, and no value is -1.
    pub(super) fn as_term(self) -> Self {
        match self {
            Self::Outcome(outcome) => Self::Number((outcome == Outcome::N).into()),
            Self::Empty => Self::Signed(-1),
            number => number,
        }
    }
}

/// Shows `write` the text of a cell in a format.
#[inline]
pub(super) fn with_text<T>(cell: Cell<'_>, format: Format, write: impl FnOnce(&str) -> T) -> T {
    match cell {
        Cell::Empty => write(""),
        Cell::Number(n) => write(itoa::Buffer::new().format(n)),
        Cell::Signed(n) => write(itoa::Buffer::new().format(n)),
        Cell::Big(n) => match u64::try_from(n) {
            Ok(n) => write(itoa::Buffer::new().format(n)),
            Err(_) => write(&n.to_string()),
        },
        Cell::Fraction(fraction) => write(&fraction.to_string()),
        Cell::Decimal(number) => write(&format!("{number:.10}")),
        Cell::Flag(flag) => write(if flag { "true" } else { "false" }),
        Cell::Outcome(outcome) => write(outcome.letter()),
        Cell::Text(text) => write(text),
        Cell::UserText(text) => write(&escaped(text, format)),
    }
}
