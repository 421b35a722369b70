//! Checks the shape of `src` on its parsed source.
//!
//! The solvers and the theory agree independently only while neither can see the other. `wall`
//! holds the table of what each part may reach. `source` and `tree` read the code for every check.

mod circles;
mod names;
mod silence;
mod source;
mod tree;
mod wall;

/// Fails the test with one line for each fault.
#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
