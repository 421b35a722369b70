use crate::stdout;

const COMMANDS: &str = ",verify,table heaps,table states,table starts,plot,scan,cutoffs,compare,\
    advise,review,play,grundy table,grundy states,grundy records,grundy verify,heaps advise,\
    heaps verify,heaps table,heaps plot,heaps complements,zeckendorf solve,zeckendorf table,\
    zeckendorf verify,zeckendorf advise,zeckendorf moves,zeckendorf random,decompose,decompose stats,\
    game list,game show,game verify,game table,game plot,game advise,game period";

#[test]
fn the_examples_in_the_docs_are_what_the_tool_prints() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for command in COMMANDS.split(',') {
        let help = stdout(&format!("{command} --help"));
        assert!(help.contains(&format!("  fibnim {command}")), "{help}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(stdout(&format!("completions {shell}")).contains("verify"));
    }
}
