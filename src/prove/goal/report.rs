//! The verdict of a proof. Saved as the summary, it is also the statement that a recheck reads.

use serde::Serialize;
use serde_json::Value;

use super::statement::Goal;
use crate::claim::{Claim, ProofStatus};
use crate::prove::checker::NumberSystem;
use crate::support::JsonInt;

/// The format of a saved proof. A proof that one release saves can be rechecked by every later one.
pub(crate) const PROOF_FORMAT: u64 = 1;

#[derive(Serialize)]
pub(crate) struct ProofReport {
    format: u64,
    #[serde(skip)]
    pub title: String,
    #[serde(flatten)]
    request: Value,
    pub status: ProofStatus,
    /// Why the status is `unknown`.
    pub reason: Option<String>,
    pub system: Option<String>,
    /// The first weights and the recurrence of the system `starts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<String>,
    pub automata: Vec<ProvedAutomaton>,
    /// How many transitions each automaton has, by which a file that is cut short is known.
    pub transitions: Vec<usize>,
    /// With two heaps fixed, and once that is proved, the third heap that is P with no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complement: Option<Option<JsonInt>>,
    pub claims: Vec<Claim>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    /// The names and texts of the other files of a results folder.
    #[serde(skip)]
    pub files: Vec<(String, String)>,
}

#[derive(Serialize)]
pub(crate) struct ProvedAutomaton {
    pub name: String,
    pub variables: Vec<String>,
    pub states: usize,
}

impl ProofReport {
    /// Starts a report in which nothing is proved.
    pub fn new(goal: &Goal, system: Option<&NumberSystem>) -> Self {
        let name = system.map(NumberSystem::name);
        let weights = name.as_ref().and_then(|name| name.strip_prefix("weights:")).map(Into::into);
        Self {
            format: PROOF_FORMAT,
            title: goal.title.clone(),
            request: goal.request.clone(),
            status: ProofStatus::Unknown,
            reason: None,
            system: if weights.is_some() { Some("starts".into()) } else { name },
            weights,
            automata: Vec::new(),
            transitions: Vec::new(),
            complement: None,
            claims: Vec::new(),
            file: goal.file.clone(),
            files: Vec::new(),
        }
    }

    /// Ends the report before its claims could be decided.
    pub fn give_up(&mut self, goal: &Goal, why: String) {
        let open =
            |claim: &Claim| claim.open(ProofStatus::Unknown, "the proof is not complete".into());
        self.claims = goal.claims.iter().map(|claim| open(&claim.heading)).collect();
        (self.status, self.reason) = (ProofStatus::Unknown, Some(why));
    }
}
