//! Each type has a name of its own, and the architecture page names each folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::assert_none;
use crate::tree::{SRC, Tree};
use crate::wall::ROOMS;

fn shared_type_names(tree: &Tree) -> Vec<String> {
    let mut homes = BTreeMap::<&str, Vec<&str>>::new();
    for (file, source) in &tree.files {
        source.types.iter().for_each(|name| homes.entry(name).or_default().push(file));
    }
    let shared = homes.iter().filter(|(_, files)| files.len() > 1);
    shared.map(|(name, files)| format!("{name} is a type in {}", files.join(", "))).collect()
}

/// A family stands for its rooms, and `src/cli` for the folders in it.
fn needs_naming(folder: &str) -> bool {
    match Vec::from_iter(folder.split('/'))[..] {
        ["src", "games", _, room, ..] => !ROOMS.contains(&room),
        ["src", "cli", _, ..] | ["src"] => false,
        _ => true,
    }
}

fn differences_from_page(tree: &Tree, page: &str) -> Vec<String> {
    let paths = Vec::from_iter(tree.files.keys().map(|file| format!("src/{file}")));
    let folders = BTreeSet::from_iter(
        paths.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])),
    );
    let named = page.split('`').filter(|path| path.starts_with("src/") && !path.ends_with(".rs"));
    let named = BTreeSet::from_iter(named.map(|path| path.trim_end_matches('/')));
    let missing = folders.difference(&named).filter(|folder| needs_naming(folder));
    let missing = missing.map(|folder| format!("the page does not name {folder}"));
    let stale = named.difference(&folders).map(|folder| format!("there is no folder {folder}"));
    missing.chain(stale).collect()
}

fn architecture_page() -> String {
    fs::read_to_string("docs/architecture.md").unwrap()
}

#[test]
fn no_two_types_share_a_name() {
    assert_none(shared_type_names(&SRC));
}

#[test]
fn a_planted_namesake_is_caught_unless_it_is_an_associated_type() {
    let is_caught = |code| {
        let faults = shared_type_names(&SRC.with(&[("planted.rs", code)]));
        faults.iter().any(|fault| fault.contains("planted.rs"))
    };
    for code in ["struct Rule;", "enum Rule {}", "trait Rule {}", "fn f() { type Rule = u8; }"] {
        assert!(is_caught(code), "{code}");
    }
    assert!(!is_caught("impl Game for u8 { type Rule = u8; }"));
}

#[test]
fn the_architecture_page_names_the_folders_that_there_are() {
    assert_none(differences_from_page(&SRC, &architecture_page()));
}

#[test]
fn a_planted_folder_and_a_stale_name_are_caught() {
    let files = ["expr/planted/a.rs", "cli/planted/a.rs", "games/heaps/solve/planted/a.rs"];
    let tree = SRC.with(&files.map(|file| (file, "")));
    let mut faults = differences_from_page(&tree, &(architecture_page() + "`src/planted`"));
    faults.retain(|fault| fault.contains("planted"));
    assert_eq!(
        faults,
        ["the page does not name src/expr/planted", "there is no folder src/planted"]
    );
}
