//! The proof that an automaton accepts exactly the P-states, or the states of one Grundy value.
//!
//! Call a state eligible if its value is not below g. If play ends, the states of value g are the
//! only set C of eligible states from which no move leads into C, while from every other eligible
//! state one does. For P-states every state is eligible, except those with a side move into a
//! P-state and, in misère play, those with no move.

use std::sync::Arc;

use dashu_int::UBig;

use super::automaton::{Automaton, Column};
use super::decide::Checker;
use super::explore::{Attempt, Unproved};
use super::predicate::{GameFormulas, LinearSum, Predicate};
use super::{inclusion, ranking};
use crate::support::{Error, abridged};

/// A game in which play is proved to end, and the values that are proved so far.
pub(crate) struct GameProof<'a> {
    checker: &'a Checker<'a>,
    /// Its `growing` is set only if that is proved.
    game: GameFormulas,
    domain: Arc<Automaton>,
    /// The moves from states of the domain.
    moves: Vec<Arc<Automaton>>,
    ranking: Vec<LinearSum>,
    eligible: Arc<Automaton>,
    proved: Vec<Arc<Automaton>>,
}

/// The evidence against a guess.
pub(crate) enum Flaws {
    /// It accepts states of the guess that are not eligible, or moves that stay within the guess.
    Clashes(Automaton),
    /// These eligible states are outside the guess, and have no move into it.
    Stranded(Vec<Vec<Column>>),
}

impl<'a> GameProof<'a> {
    /// Proves that no move leaves the domain, and that play ends.
    pub fn new(checker: &'a Checker<'a>, game: &GameFormulas) -> Attempt<Self> {
        let n = game.arity;
        let domain = Arc::new(checker.automaton(&game.domain, n)?);
        let inside = |first| Predicate::known("domain", &domain, first..first + n);
        let mut moves = Vec::new();
        for relation in &game.moves {
            let relation = Predicate::And(vec![inside(0), relation.clone()]);
            let relation = Arc::new(checker.automaton(&relation, 2 * n)?);
            let leaves = vec![Predicate::known("move", &relation, 0..2 * n), inside(n).negated()];
            if let Some(ends) = checker.least(&Predicate::And(leaves), 2 * n)? {
                let ends = Vec::from_iter(ends.iter().map(abridged));
                let (from, to) = (ends[..n].join(", "), ends[n..].join(", "));
                let reason = format!("the move from ({from}) to ({to}) leaves the game's states");
                return Err(Unproved::Unknown(reason));
            }
            moves.push(relation);
        }
        let ranking = ranking::prove(checker, &moves, n)?;
        let eligible = Arc::new(checker.automaton(&game.eligible_for_p(), n)?);
        let (game, proved) = (game.clone(), Vec::new());
        let mut proof = Self { checker, game, domain, moves, ranking, eligible, proved };
        if let Some(variable) = proof.game.growing {
            match proof.options_grow_with(variable) {
                Ok(true) => {}
                Ok(false) | Err(Unproved::Unknown(_)) => proof.game.growing = None,
                Err(failed) => return Err(failed),
            }
        }
        Ok(proof)
    }

    /// Whether every move stays possible when `variable` rises by 1 within the domain.
    fn options_grow_with(&self, variable: usize) -> Attempt<bool> {
        let n = self.game.arity;
        let raised = |count| (0..count).map(|it| if it == variable { 2 * n } else { it });
        for moves in &self.moves {
            let lost = Predicate::And(vec![
                Predicate::known("move", moves, 0..2 * n),
                Predicate::Zero(LinearSum::new(&[(variable, 1), (2 * n, -1)], 1)),
                Predicate::known("domain", &self.domain, raised(n)),
                Predicate::known("move", moves, raised(2 * n)).negated(),
            ]);
            if !self.checker.automaton(&lost, 2 * n + 1)?.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Checks the automaton of the next value: first the P-states, which have the Grundy value 0,
    /// then the value 1, and so on. If the recurrence holds everywhere, the automaton joins
    /// [`automata`](Self::automata). Otherwise this returns a state at which it fails.
    pub fn check(&mut self, guess: Automaton) -> Attempt<Option<Vec<UBig>>> {
        let n = self.game.arity;
        Ok(match self.examine(&Arc::new(guess), 0)? {
            None => None,
            Some(Flaws::Stranded(words)) => Some(self.checker.system().numbers(&words[0], n)),
            Some(Flaws::Clashes(clashes)) => {
                let least = self.checker.least_accepted(&clashes)?;
                Some(least.expect("there is a clash")[..n].to_vec())
            }
        })
    }

    /// Does a [`check`](Self::check), and returns more of the evidence. Once it finds a stranded
    /// state, it looks for others for `patience` times as long as that took.
    pub fn examine(&mut self, guess: &Arc<Automaton>, patience: usize) -> Attempt<Option<Flaws>> {
        let (n, shop) = (self.game.arity, &self.checker.shop);
        assert_eq!((guess.tracks, guess.bits), (n, shop.bits));
        if !self.proved.is_empty() && (self.game.misere || !self.game.side_moves.is_empty()) {
            return Err(Error::new("only the P-states of this game can be proved").into());
        }
        let ineligible = shop.without(guess, &self.eligible)?;
        if !ineligible.is_empty() {
            return Ok(Some(Flaws::Clashes(ineligible)));
        }
        let tracks = Vec::from_iter(0..2 * n);
        let sources = Vec::from_iter((0..2 * n).map(|track| (track < n).then_some(track)));
        let mut entries = Vec::new();
        for moves in &self.moves {
            let entering = shop.both((moves, &tracks), (guess, &tracks[n..]), 2 * n)?;
            let entering = shop.minimal(&entering)?;
            let clashes = shop.both((&entering, &tracks), (guess, &tracks[..n]), 2 * n)?;
            if !clashes.is_empty() {
                return Ok(Some(Flaws::Clashes(clashes)));
            }
            entries.push(entering.rearranged(&sources, n));
        }
        let others = Arc::new(shop.without(&self.eligible, guess)?);
        let stranded = inclusion::uncovered(shop, &self.run_starts(&others)?, &entries, patience)?;
        if !stranded.is_empty() {
            return Ok(Some(Flaws::Stranded(stranded)));
        }
        self.eligible = others;
        self.proved.push(guess.clone());
        Ok(None)
    }

    /// Where options only grow, a state has the moves of the one below it. So of each run of
    /// `states` along that variable, only the first needs to be checked for a move.
    fn run_starts(&self, states: &Arc<Automaton>) -> Attempt<Automaton> {
        let n = self.game.arity;
        let Some(variable) = self.game.growing else { return Ok(Automaton::clone(states)) };
        let below = Predicate::And(vec![
            Predicate::Zero(LinearSum::new(&[(n, 1), (variable, -1)], 1)),
            Predicate::known("run", states, (0..n).map(|it| if it == variable { n } else { it })),
        ]);
        let continued = self.checker.automaton(&Predicate::exists([n], below), n)?;
        self.checker.shop.without(states, &continued)
    }

    /// Returns the proved automata, in the order of their values.
    pub fn automata(&self) -> &[Arc<Automaton>] {
        &self.proved
    }

    /// Returns sums that every move lowers in lexicographic order.
    pub fn ranking(&self) -> &[LinearSum] {
        &self.ranking
    }

    pub fn checker(&self) -> &'a Checker<'a> {
        self.checker
    }

    pub fn formulas(&self) -> &GameFormulas {
        &self.game
    }

    pub fn domain(&self) -> &Automaton {
        &self.domain
    }

    pub fn moves(&self) -> &[Arc<Automaton>] {
        &self.moves
    }

    /// Returns the states that may have the next value.
    pub fn eligible(&self) -> &Arc<Automaton> {
        &self.eligible
    }
}

impl GameFormulas {
    /// Describes the states that are P unless one of `moves` leads to a P-state.
    pub fn eligible_for_p(&self) -> Predicate {
        let n = self.arity;
        let mut conditions = vec![self.domain.clone()];
        let some_move = |moves: &Predicate| Predicate::exists(n..2 * n, moves.clone());
        let mut can_move = Vec::from_iter(self.moves.iter().map(some_move));
        for side in &self.side_moves {
            let target = n..n + side.losing.tracks;
            let losing = Predicate::known(&side.name, &side.losing, target.clone());
            let wins = Predicate::And(vec![side.relation.clone(), losing]);
            conditions.push(Predicate::exists(target.clone(), wins).negated());
            can_move.push(Predicate::exists(target, side.relation.clone()));
        }
        conditions.extend(self.misere.then_some(Predicate::Or(can_move)));
        Predicate::And(conditions)
    }
}
