//! When the next save is due.

use std::time::{Duration, Instant};

const USUAL: Duration = Duration::from_secs(2);
/// Left to itself, a run works this many times as long as it saves.
const WORK_PER_SAVE: u32 = 100;

pub(super) struct Pace {
    every: Duration,
    is_thrifty: bool,
    since: Instant,
    /// Of the last two saves. The lesser counts, as a disk may stall once.
    costs: [Duration; 2],
}

impl Pace {
    /// At the interval that was asked for. Otherwise every few seconds, or less often where the
    /// file is large or the disk slow.
    pub fn new(asked: Option<Duration>) -> Self {
        let (every, is_thrifty) = (asked.unwrap_or(USUAL), asked.is_none());
        Self { every, is_thrifty, since: Instant::now(), costs: [Duration::ZERO; 2] }
    }

    /// For one of the jobs whose work goes into the saves of this one.
    pub fn twice_as_often(&self) -> Self {
        Self::new(Some(self.interval() / 2))
    }

    pub fn is_due(&self) -> bool {
        self.since.elapsed() >= self.interval()
    }

    /// Notes a save that could have been spared by waiting for the next.
    pub fn saved(&mut self, cost: Duration) {
        (self.since, self.costs) = (Instant::now(), [self.costs[1], cost]);
    }

    pub fn interval(&self) -> Duration {
        let cost = if self.is_thrifty { self.costs[0].min(self.costs[1]) } else { Duration::ZERO };
        self.every.max(cost * WORK_PER_SAVE)
    }
}
