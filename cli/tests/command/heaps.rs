//! The wider shorthand, and what the exam's search costs.

use crate::{assert_fails, file, json, run_with, text};
use serde_json::{Value, json};

fn set(game: &str, query: &str) -> Value {
    json(&format!("exam {game} --where \"{query}\""))["sets"][query].clone()
}

/// From Polyakov's collection (problems 38, 63, 66, 113, 116, 151) and kompege (20965).
#[test]
fn published_keys() {
    let tasks = [
        (r#"--moves "+1 +3 *3" --end >=51 --only-to "stones % 2 == 1""#, json!([1, 2])),
        (r#"--moves "+1 *2@first *3@second" --end >=30 --start K,7"#, json!([6])),
        (r#"--moves "+1 +other" --end >=81 --start 7,S"#, json!([35])),
        (
            r#"--moves "+1@smaller +3@smaller" --end-if first==second --start 13,S --range 1..23"#,
            json!([5, 7, 19, 21]),
        ),
        (r#"--moves "+1..3@larger *2@smaller" --end >=60 --start 12,S"#, json!([31])),
        (r#"--moves "-2 -7 /2" --end <3 --lose-if "stones % 2 == 1""#, json!([20, 21, 26])),
        (r#"--moves "-2 /1.5" --end <=13"#, json!([25, 26, 35, 36])),
    ];
    for (game, key) in tasks {
        assert_eq!(set(game, "loses_in(2)"), key, "{game}");
    }
}

#[test]
fn a_power_is_read_wherever_a_number_is_but_in_expressions() {
    let plain = json(r#"exam --moves "+8 *4" --end >=2000 --start 9,S --range 100..1000"#);
    assert_eq!(json(r#"exam --moves "+2^3 *2^2" --end >=2*10^3 --start 3^2,S --range 10²..10^3"#), plain);
    assert_eq!(set("--moves +1 --end >=20 --end-if stones==10^9", "wins_in(1)"), json!([2, 19]));
}

#[test]
fn moves_are_shown_as_they_were_typed() {
    let game = r#"--moves "-1..3&/1,50up /2@larger" --end <=4 --at 9,6"#;
    let moves = json(&format!("solve {game}"))["at"][0]["moves"].clone();
    let labels: Vec<&str> =
        moves.as_array().unwrap().iter().map(|step| step["move"].as_str().unwrap()).collect();
    assert_eq!(labels, ["/2 on heap 1", "-1&/1.5up", "-2&/1.5up", "-3&/1.5up"]);
    assert_eq!(moves[3]["position"], json!({"first": 6, "second": 4}));
}

#[test]
fn a_form_that_does_not_fit_is_wrong_usage() {
    assert_fails(
        2,
        r#"
        exam --moves +other --end >=40 ~ needs two heaps
        exam --moves *2@third --end >=40 --start 5,S ~ `@third` does not fit a game with 2 heaps
        exam --moves *2@larger --end >=40 ~ does not fit a game with 1 heap
        exam --moves *2@left --end >=40 --start 5,S ~ found `left`
        exam --moves -8&/2 --end <=20 --start 9,9,S ~ has 2 parts, but the game has 3 heaps
        exam --moves -8&/2@first --end <=20 --start 9,S ~ take no @
        exam --moves "*2 *2@first" --end >=40 --start 5,S ~ listed twice
        exam --moves "/1.5 *2/3down" --end <=4 ~ listed twice
        exam --moves /2,3,5 --end <=4 ~ a fraction or several moves
        exam --moves "+1 ^2" --end >=40 ~ --emit
        exam --moves "+1 sqrt" --end >=40 ~ --emit
        exam --moves +1 --end >=10^19 ~ `10^19` is too large
        exam --moves +1 --end >=40 --range K+S<=29 ~ there is no unknown K
        exam --moves +1 --end >=40 --start K,S --range K+S<2 ~ no values of the unknowns
        exam --moves +1 --end-if first==second ~ --end-if:1:1
        exam --moves +1 --end-if stones+1 ~ --end-if:1:1
        exam --moves +1 --end >=9 --only-to wins() ~ --only-to:1:1
        exam --moves +1 --end >=9 --lose-if "stones > 9 // 2" ~ a single / divides
        exam --moves +1 --end >=9 --lose-if stones>9 --last-mover-loses ~ loses anyway
        exam --moves +1 --end-if stones%7==0 ~ needs an upper bound
        exam --moves -1 --end <=9 --where wins_in(99999) ~ more than 20000 plies
        exam --moves +1 --end >=9 --where --format json ~ a value is required for '--where'
        "#,
    );
}

#[test]
fn a_failure_names_its_cause_and_never_quotes_the_description() {
    let cases = [
        (
            r#"solve --moves "+1 *2" --end >=3000 --start 1,1 --max-steps 1000"#,
            "too many positions and moves",
        ),
        ("exam --moves *4 --end =7 --start 2^62 --where wins_in(1)", "overflows"),
        ("tree --moves *4 --end =7 --at 2^62", "overflows"),
        ("exam --moves -1 --end <1 --only-to 9/(stones-3)<9 --range 1..5", "`9 / 0`, which has no result"),
        ("exam --moves +1 --end >=9 --end-if [true][stones]", "--emit prints"),
    ];
    for (line, cause) in cases {
        let (code, _, error) = run_with(line, "");
        assert!(code == 1 && error.contains(cause), "{line}\n{error}");
        assert!(!["--emit:", "binder", "bounded"].iter().any(|word| error.contains(word)), "{error}");
    }
}

/// A low limit on steps stands in for a clock.
#[test]
fn the_cost_follows_the_answer() {
    // Vanya wins at once exactly where Petya's least move brings the end within one division.
    let falling = r#"--moves "-2 -7 /3" --end <=100000 --max-steps 1000000"#;
    assert_eq!(set(falling, "loses_in(1)"), json!([300_003, 300_004]));
    assert_eq!(set(r#"--moves "+1 *2" --end >=10^15"#, "loses_in(1)"), json!([499_999_999_999_999_u64]));
    assert_eq!(
        set(r#"--moves "+1 *2" --end >=S --start 10^9"#, "loses_in(1)"),
        json!([2_000_000_001, 2_000_000_002])
    );
    assert!(text(r#"exam --moves "+1 *2" --end >=10^9"#).contains("S = 500000000..999999999"));
    // Nim with three equal heaps is won.
    let nim = json("solve --moves -1..1000000 --at 4,4,4 --max-steps 1000000");
    assert_eq!(nim["at"][0]["outcome"]["result"], "win");
}

#[test]
fn a_long_look_ahead_is_followed_to_its_end() {
    // Taking 1 or 2, the Nth win from 5 takes 3N - 2 or 3N - 1 stones.
    assert_eq!(set(r#"--moves "-1 -2" --end <=5"#, "wins_in(21)"), json!([66, 67]));
    assert_eq!(set(r#"--moves "-1 -2" --end <=5"#, "wins_in(700)"), json!([2103, 2104]));
}

#[test]
fn a_game_that_its_expressions_make_finite_is_solved_whole() {
    let ended = set(r#"--moves "+1 *2" --end >=30"#, "loses()");
    assert_eq!(set(r#"--moves "+1 *2" --end-if stones>=30"#, "loses()"), ended);
    assert_eq!(
        set("--moves +1@smaller --end-if first==second --start 4,S --range 1..7", "loses()"),
        json!([2, 6])
    );
}

#[test]
fn many_starts_of_a_file_give_what_shorthand_gives() {
    let heaps = file("two_heaps.rs", text(r#"solve --moves "+1 *2" --end >=60 --start K,S --emit"#));
    let starts = "--start K,S --range K+S<=70";
    for query in ["loses_in(2)", "loses()", "some_move(is_start()) && wins_in(2)"] {
        let expected = set(&format!(r#"--moves "+1 *2" --end >=60 {starts}"#), query);
        assert!(expected.as_array().unwrap().len() > 10);
        assert_eq!(set(&format!("{heaps} {starts}"), query), expected);
    }
}

#[test]
fn a_query_may_begin_with_a_minus() {
    assert_eq!(set("--moves +1 --end >=10", "-stones < -7"), json!([8, 9]));
    assert_eq!(
        text("solve --moves +1 --end >=10 --where -stones==-9 --format csv"),
        "stones,result,plies\n9,win,1\n"
    );
}

#[test]
fn a_summary_has_the_two_least_the_two_greatest_and_the_sum() {
    let printed = text(r#"exam --moves "+1 +3 *2" --end >=46 --where wins_in(2)"#);
    assert!(
        printed.ends_with("count 3, sum 51\n  two smallest 11 and 19, two largest 19 and 21\n"),
        "{printed}"
    );
}

#[test]
fn at_a_fixed_start_a_query_shows_its_move() {
    let reason = |start: u32, query: &str| {
        let printed = text(&format!(r#"exam --moves "+1 *2" --end >=22 --start {start} --where {query}"#));
        printed.lines().skip(5).map(str::trim).collect::<Vec<_>>().join(" / ")
    };
    assert_eq!(reason(9, "wins_in(2)"), "yes / Petya: +1 → 10");
    assert_eq!(reason(6, "some_move(wins_in(1))"), "yes / Petya: *2 → 12, Vanya: *2 → 24");
    assert_eq!(reason(8, "loses_in(1)"), "no / Petya: +1 → 9");
    assert_eq!(
        reason(10, "loses_in(1)"),
        "yes / after each move that there is: / Petya: +1 → 11, Vanya: *2 → 22 / Petya: *2 → 20, Vanya: *2 → 40"
    );
    let found = json(r#"exam --moves "+1 *2" --end >=22 --start 9 --where !wins_in(1)&&wins()"#);
    assert_eq!(
        found["reasons"]["!wins_in(1)&&wins()"],
        json!([[{"move": "+1", "position": {"stones": 10}}]])
    );
}
