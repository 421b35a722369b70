//! The text of one cell.

use super::escape::escaped;
use super::format::Format;
use super::rows::Cell;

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
