//! Every state of a Zeckendorf game, solved in the order of its rank.
//!
//! In the right order, a move takes a whole range of states onto another range that is already
//! solved. [`partitions`] and [`compositions`] find those ranges, and a [`Store`] says what is
//! kept of each state and how it follows from its options.

mod bits;
mod blocks;
mod cells;
mod compositions;
mod oracle;
mod partitions;
mod playout;
mod program;
mod ranked;
mod row_playout;
mod store;

pub(crate) use bits::Bits;
pub(crate) use cells::{Folded, LengthSet, Lengths, Plays, ShortestGames, Sums, Teams};
pub(crate) use oracle::Graph;
pub(crate) use playout::{LARGEST_PLAYOUT, Playout, Strategy};
pub(crate) use ranked::{LARGEST_N, RankedGame, states_by_sum};
pub(crate) use row_playout::{LONGEST_ROW, RowPlayout};
pub(crate) use store::{StoreCounts, Wanted};
