use crate::stdout;

const COMMANDS: &str = ",verify,table heaps,table states,table starts,plot,scan,merge,cutoffs,compare,\
    advise,strategy,review,play,grundy table,grundy states,grundy records,grundy verify,heaps advise,\
    heaps verify,heaps table,heaps plot,heaps complements,zeckendorf solve,zeckendorf table,\
    zeckendorf verify,zeckendorf advise,zeckendorf moves,zeckendorf random,decompose,decompose stats,\
    sequence,game list,game show,game verify,game table,game plot,game advise,game period,\
    prove,recheck,grundy prove,heaps prove,game prove";

#[test]
fn help_fits_a_screen_and_has_examples() {
    for command in COMMANDS.split(',') {
        let help = stdout(&format!("{command} --help"));
        assert!(help.contains(&format!("  fibnim {command}")), "{help}");
        let most = if help.contains("\nTable:\n") {
            40
        } else if command.is_empty() {
            38
        } else {
            35
        };
        assert!(help.lines().count() <= most, "{help}");
        assert!(help.lines().all(|line| line.chars().count() <= 100), "{help}");
    }
}

#[test]
fn shells_have_completions() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout(&format!("completions {shell}")).contains("verify"));
    }
}

#[test]
fn the_binary_carries_the_fonts_notice_and_the_citation_its_version() {
    assert!(stdout("license").contains("Copyright (c) 2003 by Bitstream"));
    let version = concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n");
    assert!(include_str!("../../CITATION.cff").contains(version));
}
