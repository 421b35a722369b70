use std::fs;

use crate::{assert_refused, contents, fibnim_in};

/// Where a size is given it would take days, so only a refusal before the work passes.
#[test]
fn bad_input_is_refused_at_once_with_its_cause_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "kept").unwrap();
    let cases: &[(&str, &[&str])] = &[
        ("verify --max 0 --out new", &["too small", "1 to 10^18"]),
        ("verify --max -5", &["negative", "1 to 10^18"]),
        ("verify --max 1e30", &["too large", "1 to 10^18"]),
        ("verify -k 0.5", &["below 1", "1 to 10^6"]),
        ("verify -k 1/0", &["divides by zero", "1 to 10^6"]),
        ("verify -k 1000001", &["too large", "1 to 10^6"]),
        ("verify --threads 0", &["too small", "1 to 1,024"]),
        ("verify --engine dense --max 1e9 --out new", &["memory", "enough for 1 to"]),
        ("verify --max 1e18 --out file", &["file", "writes a folder"]),
        ("verify --max 1e18 --out file/under", &["cannot create the folder file/under"]),
        ("table heaps --max 1e18 --out missing/t.csv", &["there is no folder missing"]),
        ("table heaps --max 1e18 --out .", &["it is a folder"]),
        ("table heaps --from 11 --max 10", &["past --max", "1 to 10"]),
        ("plot map --max 1e18 --out map.jpg", &["map.jpg", ".png or .svg"]),
        ("plot map --max 1e18 --out missing/map.png", &["there is no folder missing"]),
        ("advise 1,5", &["comma"]),
        ("advise 1.5", &["not a whole number"]),
        ("advise 0", &["too small"]),
        ("advise 1e100001", &["100,000 digits"]),
        ("table starts --max 9 --out t.xlsx", &[".xlsx", "csv"]),
        ("verify --rule 2t~+~*~3 --out new", &["column 6", "^"]),
        ("verify --rule 2t -k 3", &["cannot be used with"]),
        ("verify --rule 10/(5-t) --out new/deep", &["divides by zero", "take of 5"]),
        ("table heaps --max 99 --rule if(t==50,0,2t)", &["below 1", "take of 50"]),
        ("table states --max 99 --rule 1+abs(t/(n-50))", &["divides by zero", "t = 1, n = 50"]),
        ("verify --max 1e12 --rule 3+n%2", &["depends on n", "4,000,000,000"]),
        ("verify --max 1e18 --rule t^2", &["losing starts", "fewer heaps"]),
        (
            "advise 1e30 --rule min(3t-2t*(t==7),99)",
            &["falls from t = 6 to t = 7", "too large to search"],
        ),
        ("advise 99 --rule 2t+n%2 --basis theorem", &["does not cover", "depends on n"]),
        ("advise 1e30 --basis search", &["only the theorem"]),
        ("review 100 3 7", &["move 2", "1 to 6"]),
        ("review 3 1 2 1", &["move 3", "the game is over"]),
        ("review 10 9 --misere", &["move 1", "1 to 8"]),
        ("scan -k 3..2 --out new", &["empty"]),
        ("scan -k 1..2 --step 0", &["above 0"]),
        ("scan -k 1..2 --step 1e-9", &["at most 100,000"]),
        ("scan -k 1..2 --max 1e18 --out file", &["writes a folder"]),
        ("cutoffs --max 0.5", &["1 to 10,000"]),
        ("cutoffs --max 9999 --plot missing/c.png", &["there is no folder missing"]),
        ("compare starts missing.csv", &["cannot read missing.csv"]),
        ("compare starts file", &["file", "nothing to compare"]),
    ];
    for (line, words) in cases {
        assert_refused(&mut fibnim_in(folder.path(), line), words);
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(contents(folder.path())["file"], b"kept");
}
