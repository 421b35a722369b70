//! The period of a game's values along one variable.

use serde::Serialize;

use super::job::{GameJob, GameRequest, SolvedBox};
use crate::games::file::rules::{LARGEST_VALUE, MOST_VARIABLES, Settings};
use crate::games::file::solve::Quantity;
use crate::sequence::{Repetition, repetitions};
use crate::support::{Result, Watch, memory, refuse};

/// Longer periods are not written out.
const LONGEST_CYCLE: usize = 1000;

#[derive(Serialize)]
pub(crate) struct Periods {
    #[serde(flatten)]
    pub request: GameRequest,
    pub axis: String,
    pub value: Quantity,
    pub fixed: Settings,
    #[serde(flatten)]
    pub only: Option<Period>,
    /// The period under each setting, used only if some parameters run over a range.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<SettingPeriod>,
}

#[derive(Serialize)]
pub(crate) struct SettingPeriod {
    pub parameters: Settings,
    #[serde(flatten)]
    pub found: Period,
}

#[derive(Default, Serialize)]
pub(crate) struct Period {
    pub status: PeriodStatus,
    pub preperiod: Option<usize>,
    pub period: Option<usize>,
    /// The value of the axis at which the first period starts.
    pub from: Option<i64>,
    /// The values of one period, if no other variable is free. A forbidden state has `None`.
    pub cycle: Option<Vec<Option<i64>>>,
    /// A take of a subtraction game that is too large to be made in range.
    #[serde(skip)]
    pub unmade_take: Option<i64>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PeriodStatus {
    /// The period holds for every value of the axis, however large.
    Proved,
    Observed,
    #[default]
    None,
}

impl GameJob {
    /// Looks for a period along `axis`, which defaults to the first free variable.
    pub fn period(
        &self,
        axis: Option<&str>,
        value: Quantity,
        watch: &dyn Watch,
    ) -> Result<Periods> {
        let free = self.region()?.free;
        let axis = axis.map(|name| self.rules.place(name)).transpose()?.or(free.first().copied());
        let Some(place) = axis.filter(|place| free.contains(place)) else {
            refuse!("the axis of a period must be a variable that is not fixed");
        };
        // The search for a period keeps a word for each one that it tries.
        let bytes =
            self.needs(value)?.bytes.saturating_add(8 * u128::from(self.region()?.length(place)));
        memory::require(bytes, "a period is sought among all the values")?;
        let mut found = self.each(value, watch, |solved, watch| {
            let run = SettingPeriod {
                parameters: self.varying(solved.rules),
                found: along(&solved, place, watch)?,
            };
            Ok((run, solved.fixed()))
        })?;
        let fixed = found[0].1.clone();
        let only = found.pop_if(|(run, _)| run.parameters.0.is_empty()).map(|(run, _)| run.found);
        let (axis, runs) =
            (self.rules.variables[place].name.clone(), found.into_iter().map(|it| it.0));
        Ok(Periods { request: self.request(), axis, value, fixed, only, runs: runs.collect() })
    }
}

/// Returns the least period that all lines along the axis share.
fn along(solved: &SolvedBox<'_>, place: usize, watch: &dyn Watch) -> Result<Period> {
    let (first, length) = (solved.region.ranges[place][0], solved.region.length(place) as usize);
    let across = solved.region.fixing(place, first);
    let number = |line: &[i64], index: usize| {
        let mut state = [0; MOST_VARIABLES];
        state.iter_mut().zip(line).for_each(|(own, value)| *own = *value);
        state[place] = first + index as i64;
        solved.value(&state[..line.len()]).map(|value| value.number)
    };
    let line =
        (across.count() == 1).then(|| Vec::from_iter(across.ranges.iter().map(|range| range[0])));
    let same = |a, b| match &line {
        // Once the job is cancelled, the search only needs to end.
        _ if watch.is_cancelled() => false,
        Some(line) => number(line, a) == number(line, b),
        None => across
            .try_for_each(|line| (number(line, a) == number(line, b)).then_some(()).ok_or(()))
            .is_ok(),
    };
    let found = |status, Repetition { preperiod, period, .. }| Period {
        status,
        unmade_take: None,
        preperiod: Some(preperiod),
        period: Some(period),
        from: Some(first + preperiod as i64),
        cycle: (line.as_ref().filter(|_| period <= LONGEST_CYCLE))
            .map(|line| (preperiod..preperiod + period).map(|index| number(line, index)).collect()),
    };

    // If each value follows in the same way from the last s, and s values in a row equal those a
    // period later, then so does the next one, and so on for ever.
    let subtraction =
        |period: usize| solved.rules.largest_subtraction(first + (length - period) as i64);
    let (mut window, mut observed) = (subtraction(0)?, None);
    for repetition in repetitions(length, same) {
        watch.check()?;
        if window.is_some_and(|window| repetition.matched as i64 >= window) {
            if subtraction(repetition.period)?.is_some() {
                return Ok(found(PeriodStatus::Proved, repetition));
            }
            // Some move starts too late for this period, and so for any longer one.
            window = None;
        }
        observed = observed.or(Some(repetition).filter(|it| it.is_convincing()));
        if window.is_none() && (observed.is_some() || !repetition.leaves_room()) {
            break;
        }
    }
    watch.check()?;
    let Some(repetition) = observed else { return Ok(Period::default()) };
    let largest_take = solved.rules.largest_subtraction(LARGEST_VALUE as i64).ok().flatten();
    let unmade_take = largest_take.filter(|&take| take >= first + length as i64);
    Ok(Period { unmade_take, ..found(PeriodStatus::Observed, repetition) })
}
