use dashu_int::UBig;

use crate::{assert_refused, column, contents, fibnim, fibnim_in, json, spaced, stdout};

#[test]
fn a_number_is_the_greedy_sum_of_its_recurrence() {
    for (line, terms) in [
        ("100", "89 8 3"),
        ("0", ""),
        ("100 --recurrence 1,1,1", "81 13 4 2"),
        ("203 --recurrence 10", "100 100 1 1 1"),
        ("20 --recurrence 1,0,1", "19 1"),
        ("11 --recurrence 1,3", "11"),
    ] {
        assert_eq!(spaced(&json(&format!("decompose {line}"))["terms"]), terms, "{line}");
    }
    assert!(stdout("decompose 9 --recurrence 2,1").contains("legal"));
    assert!(!stdout("decompose 9 --recurrence 1,3").contains("legal"));
    let terms = spaced(&json("decompose 10^2000")["terms"]);
    assert_eq!(
        terms.split(' ').map(|term| term.parse::<UBig>().unwrap()).sum::<UBig>(),
        UBig::from(10u8).pow(2000)
    );
    assert_eq!(terms, spaced(&json("advise 10^2000")["decomposition"]));
}

#[test]
fn statistics_count_every_number_and_check_the_laws() {
    let folder = tempfile::tempdir().unwrap();
    fibnim_in(folder.path(), "decompose stats --max 12 --out s").assert().success();
    let files = contents(&folder.path().join("s"));
    assert_eq!(files["summands.csv"], b"summands,count\n1,5\n2,6\n3,1\n");
    assert_eq!(column(std::str::from_utf8(&files["gaps.csv"]).unwrap(), 1), "5 2 1");
    assert!(files["gaps.png"].starts_with(b"\x89PNG"));

    let found = json("decompose stats --max 1e6");
    assert_eq!(found["claims"].as_array().unwrap().len(), 3);
    assert_eq!(found["claims"][1]["checked"], 1_000_000);
    // The digits of 0 to 999 add up to 13,500.
    assert!(
        (json("decompose stats --max 999 --recurrence 10")["mean"].as_f64().unwrap()
            - 13_500.0 / 999.0)
            .abs()
            < 1e-9
    );
    fibnim_in(folder.path(), "decompose stats --max 1 --out s --overwrite").assert().success();
}

#[test]
fn what_is_no_positive_recurrence_is_refused() {
    for (recurrence, word) in
        [("1", "never grows"), ("0,1", "first"), ("1,0", "last"), ("1,x", "not a number")]
    {
        assert_refused(&mut fibnim(&format!("decompose 9 --recurrence {recurrence}")), &[word]);
    }
    assert_refused(&mut fibnim("decompose 3^2000 --recurrence 1e6"), &["10,000,000 terms"]);
}
