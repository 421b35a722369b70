//! Recognising a finite subtraction game from the form of its rules.

use super::rules::{MoveLoop, Ruleset, SpannedFormula};
use crate::expr::{Expr, Formula, NO_TABLE, Slots};
use crate::support::Result;

/// The most moves of a heap that are looked at.
const MOST_MOVES: i64 = 1_000_000;

impl Ruleset {
    /// Returns the largest s, if it is certain that every heap from `heap` on has the same moves n
    /// - s, with the same scores.
    ///
    /// The heap may appear only in `to`, with a rate of 1, and in conditions that stay true once
    /// they are. So the moves can only grow in number, and `heap` must have them all.
    pub fn largest_subtraction(&self, heap: i64) -> Result<Option<i64>> {
        let is_plain = self.variables.len() == 1 && self.forbidden.is_empty() && !self.keep_winning;
        let rate =
            |expr: &Expr| Formula::new(expr.rate(0).filter(Expr::is_fixed)?).quick(&mut [0; _]);
        let ignores_heap = |spanned: &SpannedFormula| !spanned.formula.expr().mentions(0);
        let mut possible = 0;
        for made in &self.moves {
            let conditions = made.when.iter().flat_map(|when| when.formula.expr().conditions());
            let (rising, others): (Vec<_>, Vec<_>) = conditions.partition(|it| it.mentions(0));
            let rises = |margins: Vec<Expr>| margins.iter().all(|margin| rate(margin) > Some(0));
            if !(is_plain
                && made
                    .loops
                    .iter()
                    .flat_map(|level| &level.ends)
                    .chain(&made.score)
                    .all(ignores_heap)
                && rate(made.to[0].formula.expr()) == Some(1)
                && rising.iter().all(|condition| condition.margins().is_some_and(rises)))
            {
                return Ok(None);
            }
            let tests =
                Vec::from_iter(others.into_iter().map(|it| Formula::new(it.clone().truth())));
            let Some(count) = count(&made.loops, &tests, &mut [0; _]) else { return Ok(None) };
            possible += count;
        }
        let mut takes = Vec::new();
        self.each_move(&[heap], &(), |_, target, _| takes.push(heap - target[0]))?;
        let is_complete = takes.len() as i64 == possible && takes.iter().all(|&take| take > 0);
        Ok(takes.into_iter().max().filter(|_| is_complete))
    }
}

/// Counts the values of `loops` that pass `tests`, unless there are too many or an eval error.
fn count(loops: &[MoveLoop], tests: &[Formula], slots: &mut Slots) -> Option<i64> {
    let Some((level, inner)) = loops.split_first() else {
        let mut truths = tests.iter().map(|test| test.whole(slots, NO_TABLE).ok());
        return truths.find(|&truth| truth != Some(1)).unwrap_or(Some(1));
    };
    let [from, to] = level.ends.each_ref().map(|end| end.formula.whole(slots, NO_TABLE).ok());
    let (from, to) = (from?, to?);
    if to.saturating_sub(from) > MOST_MOVES {
        return None;
    }
    (from..=to).try_fold(0, |all, value| {
        slots[level.slot] = value;
        Some(all + count(inner, tests, slots)?).filter(|&all| all <= MOST_MOVES)
    })
}
