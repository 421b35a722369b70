//! Who wins one state, and by which moves.

use std::collections::BTreeMap;

use serde::Serialize;

use super::job::{GameJob, GameTitle};
use crate::claim::Basis;
use crate::games::file::rules::{LARGEST_VALUE, Setting};
use crate::games::file::solve::{Quantity, new_solver};
use crate::support::{JsonInt, Outcome, Result, Watch, refuse};

#[derive(Serialize)]
pub(crate) struct GameAdvice {
    #[serde(flatten)]
    pub title: GameTitle,
    pub variables: Vec<String>,
    /// The state, with its sorted variables in ascending order.
    pub state: Vec<JsonInt>,
    pub outcome: Outcome,
    pub grundy: Option<i64>,
    pub score: Option<i64>,
    /// The moves to P, by their targets in ascending order.
    pub winning_moves: Vec<Choice>,
    /// How many more winning moves there are, if a proof gives too many to list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted_winning_moves: Option<JsonInt>,
    /// The moves that achieve the state's score.
    pub best_moves: Option<Vec<Choice>>,
    pub basis: Basis,
}

#[derive(Serialize)]
pub(crate) struct Choice {
    pub to: Vec<JsonInt>,
    /// The name of the first move in the file that leads to this target.
    pub name: Option<String>,
}

impl GameJob {
    /// Fixes the state from `given`: a value for each variable, in order or as `NAME=VALUE`.
    pub fn at(self, given: &[String]) -> Result<Self> {
        let fixed = self.named_values(given)?;
        Ok(self.within(None, &fixed))
    }

    pub(super) fn named_values(&self, given: &[String]) -> Result<Vec<Setting>> {
        let names = self.rules.names();
        if given.len() != names.len() {
            let (count, names) = (given.len(), names.join(" "));
            refuse!(
                "give a value for each of {names}, with spaces between them, and not {count} in all"
            );
        }
        let named = given.iter().zip(names).map(|(value, name)| match value.contains('=') {
            true => value.parse(),
            false => Ok(Setting { name: name.into(), value: value.clone() }),
        });
        named.collect()
    }

    /// Advises on the state set by [`at`](Self::at). Short play solves only the states it needs.
    pub fn advise(&self, quantity: Quantity, watch: &dyn Watch) -> Result<GameAdvice> {
        watch.needs(self.needs(quantity)?);
        self.require_one_setting()?;
        let (rules, region) = (&self.rules, self.region()?);
        let mut state = Vec::from_iter(region.ranges.iter().map(|range| range[0]));
        rules.normalise(&mut state);
        let mut solver = new_solver(rules, quantity, &region, self.budget(), watch)?;
        let mut below = rules.region(LARGEST_VALUE, &[])?;
        below.ranges.iter_mut().zip(&state).for_each(|(range, &last)| range[1] = last);
        solver.approach(&state, &below);
        let Some(value) = solver.solve(&state)? else {
            refuse!("the state {} is forbidden in this game", rules.describe(&state));
        };

        let mut moves = Vec::new();
        rules.each_move(&state, watch, |kind, to, score| moves.push((kind, to.to_vec(), score)))?;
        let (mut winning, mut best) = (BTreeMap::new(), BTreeMap::new());
        for (kind, to, score) in moves {
            watch.check()?;
            let Some(after) = solver.solve(&to)? else { continue };
            let is_open =
                after.outcome == Outcome::P || value.outcome == Outcome::P || !rules.keep_winning;
            if is_open && score.checked_sub(after.number) == Some(value.number) {
                best.entry(to.clone()).or_insert(kind);
            }
            if after.outcome == Outcome::P {
                winning.entry(to).or_insert(kind);
            }
        }
        let exact = |state: Vec<i64>| state.iter().map(|&it| JsonInt((it as u64).into())).collect();
        let choices = |moves: BTreeMap<_, _>| {
            let choice =
                |(to, kind)| Choice { to: exact(to), name: rules.move_name(kind).map(Into::into) };
            moves.into_iter().map(choice).collect()
        };
        Ok(GameAdvice {
            title: self.title(),
            variables: rules.names().into_iter().map(Into::into).collect(),
            state: exact(state),
            outcome: value.outcome,
            grundy: (quantity == Quantity::Grundy).then_some(value.number),
            score: (quantity == Quantity::Score).then_some(value.number),
            winning_moves: choices(winning),
            omitted_winning_moves: None,
            best_moves: (quantity == Quantity::Score).then(|| choices(best)),
            basis: Basis::Search,
        })
    }
}
