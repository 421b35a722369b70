//! How a long verification takes over earlier work, and hands out its own. No file is known here.

use crate::games::one_heap::solve::sweep::Segment;
use crate::support::Result;

/// How far a verification has got.
pub(crate) enum Reached<'a> {
    /// The rule does not fall up to this take.
    Take(u64),
    Stretch(&'a Segment),
    /// What the direct recurrence has found, from the first heap that has a least take.
    LeastTakes(&'a [u32]),
}

/// The defaults know of no earlier work, and keep none.
pub(crate) trait Checkpoint: Sync {
    /// A take up to which the rule is known not to fall.
    fn never_falls_to(&self) -> u64 {
        1
    }

    /// Solved stretches, end to end from the first heap of the job. It is asked once.
    fn stretches(&self) -> Vec<Segment> {
        Vec::new()
    }

    /// As last handed out in [`Reached::LeastTakes`]. It is asked once.
    fn least_takes(&self) -> Result<Vec<u32>> {
        Ok(Vec::new())
    }

    /// Whether some of the work was done by an earlier process.
    fn has_resumed(&self) -> bool {
        false
    }

    fn is_due(&self) -> bool {
        false
    }

    /// An error stops the run.
    fn save(&self, _: Reached<'_>) -> Result<()> {
        Ok(())
    }

    /// The sweep is complete. This cannot fail, as nothing may now keep the verdict back.
    fn finish(&self, _: &Segment) {}

    fn save_if_due(&self, reached: Reached<'_>) -> Result<()> {
        if self.is_due() { self.save(reached) } else { Ok(()) }
    }
}

impl Checkpoint for () {}
