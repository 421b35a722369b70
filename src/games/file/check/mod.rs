//! Questions about a game from a file.

mod advice;
mod job;
mod period;
mod proof;
mod verify;

pub(crate) use advice::{Choice, GameAdvice};
pub(crate) use job::{GameJob, GameRequest, GameTitle, SolvedBox};
pub(crate) use period::{Period, PeriodStatus, Periods};
pub(crate) use verify::GameReport;
