//! The solvers and the theory agree independently only while neither can see the other.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const TERMINAL: [&str; 6] = ["print!", "println!", "dbg!", "stdout", "stderr", "indicatif"];

/// Each folder of `src`, and the modules that it must not name.
const LAYERS: [(&str, &[&str]); 7] = [
    ("sequence", &["solve", "theory", "check", "output", "saved", "cli"]),
    ("rule", &["solve", "theory", "check", "output", "saved", "cli"]),
    ("solve", &["theory", "check", "output", "saved", "cli"]),
    ("theory", &["solve", "check", "output", "saved", "cli"]),
    ("check", &["output", "saved", "cli"]),
    ("output", &["saved", "cli"]),
    ("saved", &["theory", "cli"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product = entries.filter(|path| path.file_stem().unwrap() != "tests");
    product.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The lines of code that name one of `modules`, or that touch the terminal if they must not.
fn offences<'a>(source: &'a str, modules: &[&str], silent: bool) -> Vec<&'a str> {
    let names = |line: &str, module: &str| {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_path = line.contains("crate::") || line.contains("super::super");
        is_path && words.into_iter().any(|word| word == module)
    };
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.filter(|line| {
        modules.iter().any(|module| names(line, module))
            || silent && TERMINAL.iter().any(|word| line.contains(word))
    })
    .collect()
}

#[test]
fn imports_run_one_way_and_only_the_top_layers_print() {
    for (layer, forbidden) in LAYERS {
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        assert!(!files.is_empty());
        for file in files {
            let source = fs::read_to_string(&file).unwrap();
            assert_eq!(offences(&source, forbidden, layer != "output"), [""; 0], "{file:?}");
        }
    }
}

#[test]
fn a_planted_offence_is_found() {
    for line in [
        "use crate::theory::Base;",
        "use crate::{rule::Rule, theory};",
        "let base = super::super::theory::Base::new();",
        "eprintln!(\"heap\");",
    ] {
        assert_eq!(offences(line, &["theory"], true), [line]);
    }
}

#[test]
fn the_architecture_page_names_the_folders_that_there_are() {
    let files = sources(Path::new("src"));
    let folders = BTreeSet::from_iter(files.iter().map(|file| file.parent().unwrap()));
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let named = page.split('`').filter(|path| path.starts_with("src/") && !path.ends_with(".rs"));
    assert_eq!(BTreeSet::from_iter(named.chain(["src"]).map(Path::new)), folders);
}
