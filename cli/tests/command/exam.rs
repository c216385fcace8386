//! Exam tasks with their published keys, and the ways in which people type them.

use crate::{assert_fails, command, json, text};
use serde_json::json;

#[test]
fn published_keys() {
    let tasks = [
        // The demonstration exams of 2021, 2022 and 2025.
        (r#"--moves "+1 *2" --end >=77 --start 7,S"#, "loses_in(2)", json!([30, 33])),
        (r#"--moves "+1 *2" --end >=29"#, "wins_in(2)", json!([7, 13])),
        (r#"--moves "-2 -5 /3" --end <=19"#, "loses_in(2)", json!([64, 67, 68, 186, 187])),
        // A Statgrad mock exam, Polyakov's collection and kompege.
        (r#"--moves "+1 +2 *2" --end >=21 --no-repeat own"#, "wins_in(3)", json!([3, 5])),
        (r#"--moves "+1 +2 *2" --end >=43 --no-repeat opponent"#, "loses_in(2)", json!([10])),
        (r#"--moves "+1 *2 *3" --end >=43 --lose-above 72"#, "wins_in(2)", json!([7, 13, 40])),
        (r#"--moves "-1..5 /2exact" --end <10"#, "wins_in(2)", json!([17, 19, 20, 30])),
        (r#"--moves "-1 /2up" --end <=20 --start 10,S"#, "wins_in(2)", json!([22, 23, 31, 41, 42])),
        (r#"--moves "+3 +13 +23" --end >=73 --start 2,S,2*S"#, "wins_in(2)", json!([8, 11, 14])),
        (r#"--moves "+10 *2" --end >=82 --last-mover-loses"#, "loses_in(1)", (52..=61).collect()),
        (r#"--moves "-1 -3" --end any<10 --start 13,S --range 10..100"#, "loses_in(2)", json!([15, 17])),
        (r#"--moves "+2 *2" --end product>=123 --start 3,S"#, "loses_in(2)", json!([15, 16])),
        (r#"--moves "+2 *3" --end >=S --start 15"#, "loses_in(1)", (46..=51).collect()),
    ];
    for (game, query, key) in tasks {
        assert_eq!(json(&format!("exam {game} --where {query}"))["sets"][query], key, "{game}");
    }
}

#[test]
fn the_bound_is_the_largest_start_that_can_finish_in_time() {
    let searched = |game: &str| json(&format!("exam {game}"))["searched"]["S"][1].clone();
    assert_eq!(searched(r#"--moves "+1 *2" --end >=77 --start 7,S"#), 69);
    assert_eq!(searched(r#"--moves "-1 /2exact" --end <=9"#), 9 * 16);
    assert_eq!(searched(r#"--moves "+1 *2" --end =42"#), 41);
    let far = json(r#"exam --moves "-3 /5" --end <=505 --where some_move(wins_in(1))"#);
    assert_eq!(far["searched"]["S"], json!([1, 506 * 25 - 1]));
    assert_eq!(far["sets"]["some_move(wins_in(1))"].as_array().unwrap().last(), Some(&json!(12_649)));
}

#[test]
fn searching_beyond_the_bound_finds_nothing_more() {
    let mut rng = fastrand::Rng::with_seed(19);
    let moves = ["-1", "-3", "-2..4", "/2", "/2up", "/2exact", "*2/3", "+1", "*2"];
    let mut compared = 0;
    for _ in 0..60 {
        let moves = rng.choose_multiple(moves, 3).join(" ");
        let end = format!(
            "{}{}{}",
            ["", "any", "product"][rng.usize(..3)],
            ["<=", "<", "=", ">="][rng.usize(..4)],
            rng.u8(..8)
        );
        let extras = [
            "",
            "--last-mover-loses",
            "--no-repeat own",
            "--start 3,S",
            "--start 0,S",
            "--start K,S --range K<=5",
            "--start K,S --range 0<=K<=3",
        ];
        let extra = extras[rng.usize(..extras.len())];
        let line = format!(
            "exam --moves \"{moves}\" --end {end} {extra} --where wins_in(1) --where loses_in(1) --where lasts(3)"
        );
        let (code, _, error) = crate::run_with(&line, "");
        if code != 0 {
            assert!(code == 2 && error.contains("needs an upper bound"), "{line}\n{error}");
        } else {
            let found = json(&line);
            assert_eq!(
                found["sets"],
                json(&format!("{line} --range S<={}", 2 * found["searched"]["S"][1].as_u64().unwrap() + 20))
                    ["sets"],
                "{line}"
            );
            compared += 1;
        }
    }
    assert!(compared >= 15, "{compared}");
}

#[test]
fn a_query_that_may_hold_beyond_the_bound_gets_a_note() {
    let is_noted = |flags: &str| {
        let (code, _, notes) = crate::run_with(&format!("exam --moves \"-1 /2\" {flags}"), "");
        assert_eq!(code, 0, "{notes}");
        notes.contains("beyond")
    };
    for query in ["!wins_in(1)", "stones>15", "count_moves(is_over())==0", "wins_in(1)||stones>15"] {
        assert!(is_noted(&format!("--end <=9 --where {query}")), "{query}");
        assert!(!is_noted(&format!("--end <=9 --where {query} --range 1..50")), "{query}");
        assert!(!is_noted(&format!("--end >=9 --where {query}")), "{query}");
    }
    for flags in ["", "--where !wins_in(1)&&wins_within(2)", "--where count_moves(loses_in(1))==2"] {
        assert!(!is_noted(&format!("--end <=9 {flags}")), "{flags}");
    }
}

#[test]
fn solve_holds_only_what_the_given_range_leads_to() {
    let positions = |flags: &str| json(&format!("solve {flags}"))["positions"].clone();
    assert_eq!(positions("--moves +1 --end >=46 --range 40..41"), (40..=46).count());
    assert_eq!(positions("--moves -1 --start K,S --range K<=2 --range S<=9"), 3 * 10);
}

#[test]
fn a_game_too_large_is_refused_in_the_terms_of_shorthand() {
    assert_fails(
        1,
        "tree --moves +1 --end >=1000 --at 5,7 --max-positions 99 ~ takes more than 99 positions; ask",
    );
}

#[test]
fn a_draw_has_no_loser() {
    let drawn = text(r#"exam --moves "+1 -1 *2" --end >=20 --start 3"#);
    assert!(
        drawn.contains("A draw: neither") && drawn.contains("a position repeats") && !drawn.contains("loser"),
        "{drawn}"
    );
}

#[test]
fn an_infinite_game_is_answered_by_bounded_search() {
    let sets = &json(r#"exam --moves "+1 *2" --end =42 --range 1..50"#)["sets"];
    assert_eq!((&sets["wins_in(1)"], &sets["loses_in(1)"]), (&json!([21, 41]), &json!([])));
    assert_fails(1, r#"exam --moves "+1 *2" --end =42 --range 1..50 --where draws() ~ may grow without end"#);
}

#[test]
fn spellings_of_one_task_give_one_answer() {
    let expected = json(r#"exam --moves "+1 -3 *2 /3" --end >=40 --start 7,S --range 2..20"#);
    let spellings = [
        ["+1, -3, *2, /3", ">= 40", "(7, S)", "2<=S<=20"],
        ["+1;−3;x2;:3", "≥40", "7;s", "2 ≤ s ≤ 20."],
        ["+\u{a0}1 –3 ×\u{a0}2 ÷3", ">39", "first=7,second=S", "1<S<21"],
        ["“+1 —3 х2 //3”", "⩾40", "[7, S]", "20>=S>=2"],
        ["+1 или -3, * 2, / 3 вниз.", "sum => 40", "7 S", "S ∈ [2; 20]"],
        ["+1 -3 ·2 /3down", "total>=40", "second=S, first=7", "2–20"],
    ];
    for [moves, end, start, range] in spellings {
        assert_eq!(
            json(&format!(r#"exam --moves "{moves}" —end "{end}" --start "{start}" --range "{range}""#)),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn what_is_wrong_or_ambiguous_is_refused_with_a_correct_form() {
    assert_fails(
        2,
        r#"
        exam --moves "1 3" --end >=46 ~ write +1 to add
        exam --moves +1-3 --end >=46 ~ write +1..3 or "+1 -3"
        exam --moves "*2 / 3" --end <=4 ~ write *2/3 or
        exam --moves +1.5 --end >=46 ~ `1.5` is not a whole number
        exam --moves +1,5 --end >=46 ~ only * and / take a fraction
        exam --moves "-2 -1/3" --end <=4 ~ taking a third is *2/3
        exam --moves *2+1 --end >=46 ~ could be one move or two
        exam --moves +1 --end S>=46 --start 7,S ~ one heap or the total
        exam --moves +1 --end >=46 --at 11 ~ from --start
        exam --moves +1 --end >=46 --where S>10 ~ which is `stones`
        exam --moves +3..1 --end >=46 ~ as in +1..3
        exam --moves "+1 /0" --end >=46 ~ divided by 0
        exam --moves "+1 +1" --end >=46 ~ listed twice
        exam --moves README.md --end >=46 ~ in place of an unquoted *
        exam --moves +1 README.md --end >=46 ~ replaces * with file names
        exam --moves +1 --end ~ reads > and < as redirection
        exam --moves +1 --end any ~ reads > and < as redirection
        exam --moves +1 --end 46 ~ write --end ">=46"
        exam --moves +1 ~ say when play ends
        exam --moves +1 --end >=46 --lose-above 60 --last-mover-loses ~ cannot be used with
        exam --moves +1 --end >=46 --range 9..1 ~ is empty
        exam --moves +1 --end >=46 --range K>1 ~ there is no unknown K
        exam --moves +1 --end >=46 --start K,S --range 1..9 ~ say which of K, S
        exam --moves +1 --end >=46 --start -1,S ~ cannot hold -1
        exam --moves +1 --end >=46 --where win_in(1) ~ did you mean `wins_in`?
        exam --moves -1 --end <=9 --where wins() ~ needs an upper bound
        exam --moves -1 --end any<9 --start 9,S ~ needs an upper bound
        exam --moves -1 --end any<9 --start K,S ~ needs an upper bound
        exam --moves /2exact --end <=9 ~ needs an upper bound
        exam --moves "+1 *2" --end product>=63 --start 0,S ~ needs an upper bound
        exam --moves "+1 *2" --end product>=63 --start K,S --range 0<=K<=5 ~ S needs an upper bound
        exam --moves +1/+2/*2 --end >=46 ~ put a space or a comma between moves
        exam --moves "x+1, x*2" --end >=46 ~ no letter for the heap
        exam --moves +1 --end >=46 --start S,20-S ~ like 7, S, 2*S or S+1
        exam --moves +1 --end >=46 --start 7,С --range S<9 ~ type a Latin S
        solve examples/tic_tac_toe.rs --at [X,O],X ~ (3 lists of 3)
        solve --moves +1 --end >=S --start 3 ~ only `exam`
        "#,
    );
}

#[test]
fn several_unknowns_give_arrays_and_none_gives_the_winner() {
    let pairs = json(r#"exam --moves "+1 *2" --end >=30 --start K,S --where loses_in(1)"#);
    assert_eq!((&pairs["unknowns"], &pairs["sets"]["loses_in(1)"][0]), (&json!(["K", "S"]), &json!([1, 14])));
    assert_eq!(
        json(r#"exam --moves "+1 *2" --end >=77 --start 7,30"#)["outcome"],
        json!({"result": "loss", "plies": 4})
    );
    assert!(text(r#"exam --moves "+1 *2" --end >=77 --start 7,31"#).contains("Petya wins by move 2"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_locale() {
    let output = command("exam --moves +1 --end >=5").env("LC_ALL", "ru_RU.UTF-8").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("Перед игроками лежит куча"));
}
