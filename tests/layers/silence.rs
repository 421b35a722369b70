//! The library knows nothing of the terminal or the command line, and only plots draw.

use std::collections::BTreeSet;

use crate::assert_none;
use crate::tree::{SRC, Tree, module_of};

const PRINTING_MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];
const STREAMS: [&str; 3] = ["stdin", "stdout", "stderr"];
const TERMINAL_CRATES: [&str; 5] = ["clap", "clap_complete", "indicatif", "ctrlc", "signal_hook"];
const PLOT_CRATES: [&str; 8] = [
    "plotters",
    "plotters_backend",
    "png",
    "dejavu",
    "ttf_parser",
    "ab_glyph_rasterizer",
    "pdf_writer",
    "subsetter",
];

/// Whether the text holds a `--word`. A rule of dashes, or a range such as `a--b`, is no flag.
fn names_a_flag(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words
        .filter_map(|word| word.strip_prefix("--"))
        .any(|name| name.starts_with(char::is_alphabetic))
}

fn offences(tree: &Tree) -> Vec<String> {
    let mut faults = BTreeSet::new();
    for (file, source) in &tree.files {
        let module = Vec::from_iter(module_of(file).split('/'));
        if matches!(module[0], "cli" | "main") {
            continue;
        }
        let is_plot = module.iter().any(|name| matches!(*name, "plot" | "plots"));
        let is_report_text =
            file.ends_with("/show.rs") || module.windows(2).any(|pair| pair == ["show", "text"]);
        let is_barred = |path: &&Vec<String>| {
            let first = path[0].as_str();
            let last = path[path.len() - 1].as_str();
            TERMINAL_CRATES.contains(&first)
                || PLOT_CRATES.contains(&first) && !is_plot
                || STREAMS.contains(&last)
                || last == "exit"
        };
        // A path of one word is a variable, or was imported by a longer path.
        let paths = source.paths.iter().filter(|path| path.len() > 1);
        for path in paths.chain(source.imports.iter().map(|import| &import.path)).filter(is_barred)
        {
            faults.insert(format!("{file} uses {}", path.join("::")));
        }
        for name in source.macros.iter().filter(|name| PRINTING_MACROS.contains(&name.as_str())) {
            faults.insert(format!("{file} uses {name}!"));
        }
        for text in source.strings.iter().filter(|text| !is_report_text && names_a_flag(text)) {
            faults.insert(format!("{file} names a flag in {text:?}"));
        }
    }
    Vec::from_iter(faults)
}

/// How many offences one more file commits, with this name and code.
fn planted(file: &str, code: &str) -> usize {
    offences(&SRC.with(&[(file, code)])).iter().filter(|fault| fault.starts_with(file)).count()
}

#[test]
fn nothing_below_the_command_line_prints_exits_or_names_a_flag() {
    assert_none(offences(&SRC));
}

#[test]
fn a_planted_offence_is_caught_except_in_the_command_line() {
    for code in [
        r#"fn f() { eprintln!("heap"); }"#,
        "fn f() { assert!(dbg!(true)); }",
        "fn f() { writeln!(std::io::stdout()); }",
        "use std::io::stdin as input;",
        "use std::process; fn f() { process::exit(2) }",
        "#[derive(clap::ValueEnum)] enum Planted {}",
        "use plotters::prelude::*;",
        r#"fn f() { refuse!("lower `--max`"); }"#,
        r#"enum Planted { #[error("try --overwrite")] Taken }"#,
        r#"fn f() { g("--max").note("done"); }"#,
    ] {
        assert_eq!(planted("saved/planted.rs", code), 1, "{code}");
        assert_eq!(planted("cli/planted.rs", code), 0, "{code}");
    }
}

#[test]
fn plots_may_draw_and_reports_notes_and_comments_may_name_flags() {
    for (file, code) in [
        ("render/plot/planted.rs", "use plotters::prelude::*;"),
        ("games/heaps/show/text/planted.rs", r#"const HINT: &str = "try --max";"#),
        ("saved/planted.rs", r#"fn f() { watch.note(&format!("try --max")); }"#),
        ("saved/planted.rs", "/// Serves --max.\nconst RULE: &str = \"|---| a--b\";"),
    ] {
        assert_eq!(planted(file, code), 0, "{code}");
    }
}
