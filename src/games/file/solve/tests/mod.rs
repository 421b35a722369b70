//! The search against the definitions, and the lines against the search.

mod chance;
mod lines;
mod listed;
mod search;
mod splits;
