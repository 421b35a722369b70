//! The moves from a state.
//!
//! In most heap games the targets of a move's innermost loop lie on a straight line, as
//! (x - i, y + 1) does, and its guard only cuts the ends off that line. Such a loop is handed out
//! as one [`Run`], which a solver can follow through its table with no expression to evaluate.
//! Any other loop gives a run for each move. The moves and their order are the same either way.

use super::{MOST_VARIABLES, Ruleset, Written};
use crate::error::Result;
use crate::rule::expression::{Expr, Fault, Formula, MOST_ROUNDS, NO_TABLE, Slots};

pub(super) const MOST_LOOPS: usize = 16;

pub(super) struct Move {
    pub name: Option<String>,
    pub loops: Vec<Level>,
    pub when: Option<Written>,
    pub to: Vec<Written>,
    pub score: Option<Written>,
    pub straight: Option<Straight>,
    /// What its loops name, for a message.
    pub named: Vec<(String, Expr)>,
}

pub(super) struct Level {
    pub slot: usize,
    pub ends: [Written; 2],
    /// How many names the loops around it have given.
    pub named: usize,
}

/// A move whose parts are all linear in the variable of its innermost loop.
pub(super) struct Straight {
    /// The guard, as values that must be at least 0.
    margins: Vec<Line>,
    to: Vec<Line>,
    score: Option<Line>,
}

struct Line {
    value: Formula,
    rate: Formula,
}

/// The moves to `first + k * step` for k below `count`. No coordinate is negative, but a target
/// may be forbidden, and is not yet normalised.
#[derive(Default)]
pub(crate) struct Run {
    pub first: [i64; MOST_VARIABLES],
    pub step: [i64; MOST_VARIABLES],
    pub count: i64,
    /// Its first value and its step.
    pub score: [i64; 2],
    /// Which move of the file it comes from.
    pub kind: usize,
}

/// A place among the moves of a state: the kind of move, and the values of its loops.
type Cursor<'a> = &'a [i64];

impl Run {
    #[inline]
    pub fn target(&self, k: i64, state: &mut [i64]) {
        for (place, value) in state.iter_mut().enumerate() {
            *value = self.first[place].wrapping_add(k.wrapping_mul(self.step[place]));
        }
    }

    #[inline]
    pub fn score(&self, k: i64) -> i64 {
        self.score[0].wrapping_add(k.wrapping_mul(self.score[1]))
    }
}

impl Ruleset {
    pub fn move_name(&self, kind: usize) -> Option<&str> {
        self.moves[kind].name.as_deref()
    }

    pub fn cursor_length(&self) -> usize {
        1 + self.moves.iter().map(|it| it.loops.len()).max().unwrap_or(0)
    }

    /// Shows `visit` the moves of the state in `slots`, from the one at `resume` if that is not
    /// empty. `visit` stops the walk by naming a move of the run, and then the result is true.
    #[inline]
    pub fn walk(
        &self,
        slots: &mut Slots,
        run: &mut Run,
        resume: Cursor<'_>,
        visit: &mut impl FnMut(&Run) -> Option<i64>,
    ) -> Result<bool> {
        let (first, mut values) =
            resume.split_first().map_or((0, resume), |(kind, rest)| (*kind, rest));
        for (kind, made) in self.moves.iter().enumerate().skip(first as usize) {
            run.kind = kind;
            let mut walk = Walk { rules: self, made, slots, run, visit };
            if if made.loops.is_empty() { walk.single()? } else { walk.level(0, values)? } {
                return Ok(true);
            }
            values = &[];
        }
        Ok(false)
    }

    /// Writes where a walk has just stopped.
    pub fn stopped_at(&self, slots: &Slots, run: &Run, cursor: &mut [i64]) {
        cursor[0] = run.kind as i64;
        for (value, level) in cursor[1..].iter_mut().zip(&self.moves[run.kind].loops) {
            *value = slots[level.slot];
        }
    }

    /// Shows `visit` each move of `state`: its kind, its target in order, and its score.
    pub fn each_move(
        &self,
        state: &[i64],
        mut visit: impl FnMut(usize, &[i64], i64),
    ) -> Result<()> {
        let (mut slots, mut target): (Slots, _) = ([0; _], state.to_vec());
        slots[..state.len()].copy_from_slice(state);
        let mut each = |run: &Run| {
            for k in 0..run.count {
                run.target(k, &mut target);
                self.normalise(&mut target);
                visit(run.kind, &target, run.score(k));
            }
            None
        };
        self.walk(&mut slots, &mut Run::default(), &[], &mut each).map(drop)
    }
}

struct Walk<'a, V> {
    rules: &'a Ruleset,
    made: &'a Move,
    slots: &'a mut Slots,
    run: &'a mut Run,
    visit: &'a mut V,
}

impl<V: FnMut(&Run) -> Option<i64>> Walk<'_, V> {
    #[inline(always)]
    fn value(&mut self, written: &Written, named: usize) -> Result<i64> {
        written
            .formula
            .whole(self.slots, NO_TABLE)
            .map_err(|fault| self.fault(written, fault, named))
    }

    #[cold]
    fn fault(&mut self, written: &Written, fault: Fault, named: usize) -> crate::Error {
        let mut values = self.rules.describe(self.slots);
        for (name, expr) in self.made.named.iter().take(named) {
            if let Ok(value) = Formula::new(expr.clone()).whole(self.slots, NO_TABLE) {
                values += &format!(", {name} = {value}");
            }
        }
        written.fault(fault, &values)
    }

    fn level(&mut self, depth: usize, resume: &[i64]) -> Result<bool> {
        let (made, level) = (self.made, &self.made.loops[depth]);
        let (from, mut resume) = match resume.split_first() {
            Some((&from, inner)) => (from, inner),
            None => (self.value(&level.ends[0], level.named)?, resume),
        };
        let (to, is_innermost) =
            (self.value(&level.ends[1], level.named)?, depth + 1 == made.loops.len());
        if from > to {
            return Ok(false);
        }
        if let Some(straight) = made.straight.as_ref().filter(|_| is_innermost) {
            self.slots[level.slot] = from;
            if let Some(skipped) = straight.aim(self.slots, to.checked_sub(from), self.run) {
                let stop = if self.run.count > 0 { (self.visit)(self.run) } else { None };
                self.slots[level.slot] = stop.map_or(from, |k| from + skipped + k);
                return Ok(stop.is_some());
            }
        }
        if to.saturating_sub(from) >= MOST_ROUNDS {
            return Err(self.fault(&level.ends[1], Fault::TooManyRounds, level.named));
        }
        for offset in 0..to - from + 1 {
            self.slots[level.slot] = from + offset;
            if if is_innermost { self.single()? } else { self.level(depth + 1, resume)? } {
                return Ok(true);
            }
            resume = &[];
        }
        Ok(false)
    }

    #[inline(always)]
    fn single(&mut self) -> Result<bool> {
        let made = self.made;
        if let Some(when) = &made.when
            && self.value(when, usize::MAX)? == 0
        {
            return Ok(false);
        }
        for (place, to) in made.to.iter().enumerate() {
            self.run.first[place] = match self.value(to, usize::MAX)? {
                ..0 => return Ok(false),
                value => value,
            };
        }
        self.run.score[0] = match &made.score {
            Some(score) => self.value(score, usize::MAX)?,
            None => 0,
        };
        self.run.count = 1;
        Ok((self.visit)(self.run).is_some())
    }
}

impl Straight {
    pub fn of<'a>(
        slot: usize,
        when: Option<&Expr>,
        to: impl Iterator<Item = &'a Expr>,
        score: Option<&Expr>,
    ) -> Option<Self> {
        let line = |expr: &Expr| {
            Some(Line { rate: Formula::new(expr.rate(slot)?), value: Formula::new(expr.clone()) })
        };
        let mut margins = Vec::new();
        for condition in when.map_or(Vec::new(), Expr::conditions) {
            match condition.mentions(slot) {
                true => margins.extend(condition.margins()?),
                false => margins.push(condition.margin()),
            }
        }
        Some(Self {
            margins: margins.iter().map(line).collect::<Option<_>>()?,
            to: to.map(line).collect::<Option<_>>()?,
            score: score.map_or(Some(None), |score| line(score).map(Some))?,
        })
    }

    /// Sets `run` to the moves among the loop's value in `slots` and the `further` after it, and
    /// gives how many values come before them. `None` if that is not found in integers.
    #[inline(always)]
    fn aim(&self, slots: &mut Slots, further: Option<i64>, run: &mut Run) -> Option<i64> {
        let mut kept = [0, further?];
        run.count = 0;
        for line in &self.margins {
            if !keep_from_zero(&mut kept, line.at(slots)?)? {
                return Some(0);
            }
        }
        for (place, line) in self.to.iter().enumerate() {
            let [value, rate] = line.at(slots)?;
            if !keep_from_zero(&mut kept, [value, rate])? {
                return Some(0);
            }
            (run.first[place], run.step[place]) = (value, rate);
        }
        // A line that fits at both ends fits between them.
        let start = |[value, rate]: [i64; 2]| {
            value.checked_add(rate.checked_mul(kept[1])?).map(|_| value + rate * kept[0])
        };
        for place in 0..self.to.len() {
            run.first[place] = start([run.first[place], run.step[place]])?;
        }
        let score = match &self.score {
            Some(line) => line.at(slots)?,
            None => [0, 0],
        };
        (run.score, run.count) = ([start(score)?, score[1]], (kept[1] - kept[0]).checked_add(1)?);
        Some(kept[0])
    }
}

impl Line {
    #[inline(always)]
    fn at(&self, slots: &mut Slots) -> Option<[i64; 2]> {
        Some([self.value.quick(slots)?, self.rate.quick(slots)?])
    }
}

/// Narrows `kept` to the k at which `value + k * rate` is at least 0, and says if any is left.
#[inline(always)]
fn keep_from_zero(kept: &mut [i64; 2], [value, rate]: [i64; 2]) -> Option<bool> {
    match (value, rate) {
        (..0, ..=0) => return Some(false),
        (0.., 0..) => (),
        (_, -1) => kept[1] = kept[1].min(value),
        (_, ..0) => kept[1] = kept[1].min(value / rate.checked_neg()?),
        _ => kept[0] = kept[0].max(value.div_euclid(rate).checked_neg()?),
    }
    Some(kept[0] <= kept[1])
}
