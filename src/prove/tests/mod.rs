//! Tests of the prover on games that are written out by hand.

mod formulas;
mod games;
mod samples;
