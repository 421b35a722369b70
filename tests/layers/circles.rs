//! No files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::assert_none;
use crate::tree::{SRC, Tree};

/// Each file, and the files that define the items that it names.
type Imports<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

fn shortest_circle<'a>(imports: &Imports<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(route) = routes.pop_front() {
        for &next in &imports[route[route.len() - 1]] {
            if next == start {
                return Some(route);
            }
            if seen.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

/// The shortest circle through each file, written from its first file by name.
fn circles(tree: &Tree) -> Vec<String> {
    let imports = Imports::from_iter(tree.files.keys().map(|file| {
        let items = tree.named_by(file).into_iter().filter(|target| target.item.is_some());
        (file.as_str(), items.map(|target| target.file).collect())
    }));
    let found = imports.keys().filter_map(|file| shortest_circle(&imports, file));
    let written = found.map(|mut circle| {
        let first = (0..circle.len()).min_by_key(|&index| circle[index]).unwrap();
        circle.rotate_left(first);
        format!("{} -> {}", circle.join(" -> "), circle[0])
    });
    Vec::from_iter(BTreeSet::from_iter(written))
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(circles(&SRC));
}

#[test]
fn a_planted_circle_is_reported_without_the_file_that_re_exports() {
    let mut found = circles(&SRC.with(&[
        ("ring/mod.rs", "pub use a::A; pub use b::*; pub use c::C as Third;"),
        ("ring/a.rs", "pub struct A(super::B);"),
        ("ring/b.rs", "use crate::ring::Third; pub struct B(Third);"),
        ("ring/c.rs", "pub struct C; fn f() { vec![super::A::new()]; }"),
    ]));
    found.retain(|circle| circle.starts_with("ring/"));
    assert_eq!(found, ["ring/a.rs -> ring/b.rs -> ring/c.rs -> ring/a.rs"]);
}
