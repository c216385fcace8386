//! Grundy values and periods.

use crate::{assert_fails, json, text};
use serde_json::{Value, json};

fn period(line: &str) -> Value {
    let found = json(&format!("grundy {line}"));
    json!([found["period"], found["preperiod"], found["proved"]])
}

/// From the OEIS: Kayles, Dawson's Kayles and two more.
#[test]
fn octal_games_have_their_published_periods() {
    assert_eq!(period("--octal 0.77"), json!([12, 71, true]));
    assert_eq!(period("--octal .07"), json!([34, 53, true]));
    assert_eq!(period("--octal 0,117"), json!([48, 47, true]));
    assert_eq!(period("--octal 0.127 --up-to 100000"), json!([4, 46_578, true]));
}

#[test]
fn a_period_is_proved_only_as_far_as_the_theorem_goes() {
    // Kayles needs 2 * 71 + 2 * 12 + 2 values.
    assert_eq!(
        [167, 166].map(|up_to| period(&format!("--octal 0.77 --up-to {up_to}"))),
        [json!([12, 71, true]), json!([12, 71, false])]
    );
    assert!(
        text("grundy core/src/games/impartial.rs --game Kayles --set largest=200")
            .contains("Period 12 from heap 71: seen up to 200.")
    );
    assert!(text("grundy --octal 0.6").contains("No period is seen up to 1000."));
    assert_eq!(period(r#"--moves "-1 /2" --up-to 200"#)[2], false);
}

#[test]
fn extending_by_the_period_gives_the_computed_values() {
    assert_eq!(
        json("grundy --octal 0.77 --up-to 300")["grundy"],
        json("grundy core/src/games/impartial.rs --game Kayles --set largest=300")["grundy"]
    );
    let game = r#"grundy --moves "-2 -4 -7" --end <=70"#;
    assert_eq!(
        json(&format!("{game} --up-to 400"))["grundy"],
        json(&format!("{game} --range 0..400"))["grundy"]
    );
}

#[test]
fn subtraction_games_have_their_least_periods() {
    let periods = ["-1 -2", "-1 -3", "-1 -2 -5", "-2 -4 -7", "-1..99"]
        .map(|moves| period(&format!("--moves \"{moves}\"")));
    assert_eq!(
        periods,
        [[3, 0], [2, 0], [3, 0], [3, 8], [100, 0]].map(|[length, start]| json!([length, start, true]))
    );
    assert_eq!(period(r#"--moves "-1 -3 -4" --range 0..50"#), json!([7, 0, true]));
    // The zeros of the finished heaps are not a period.
    assert_eq!(period("--moves -1 --end <=100"), json!([2, 100, true]));
}

#[test]
fn positions_of_several_numbers_are_listed() {
    let found = json("grundy core/src/games/impartial.rs --game Wythoff --set largest=2");
    assert_eq!(
        (&found["grundy"], &found["positions"][5]),
        (&json!([0, 1, 2, 1, 2, 0, 2, 0, 1]), &json!({"first": 1, "second": 2}))
    );
}

#[test]
fn what_cannot_be_done_is_said() {
    assert_fails(
        1,
        r#"
        solve --octal 0.77 ~ only Grundy values
        exam core/src/games/impartial.rs --game Kayles --range 1..9 ~ only Grundy values
        tree --octal 0.77 --at 5 ~ only Grundy values
        play --octal 0.77 --at 5 ~ only Grundy values
        grundy examples/tic_tac_toe.rs ~ has a `#[turn]` field
        grundy --moves "+1 -1" --end >=9 ~ has the cycle
        grundy --moves -1 --end <=0 --last-mover-loses ~ need the last mover to win
        grundy --moves -2 --last-mover-loses ~ need the last mover to win
        grundy --octal 0.6 --up-to 9000 --max-steps 1000 ~ raise --max-steps
        "#,
    );
    assert_fails(2, "grundy --octal 0.78 ~ not an octal digit\ngrundy --octal 77 ~ has a point");
}

#[test]
fn a_sum_of_heaps_has_its_value_and_a_winning_move() {
    // Taking 1 to 3, a heap is worth its remainder by 4.
    let found = json("grundy --moves -1..3 --at 2147483647 --at 5,7,2,5 --at 10^18,4");
    assert_eq!([0, 1, 2].map(|at| found["at"][at]["grundy"].clone()), [3, 1, 0]);
    assert_eq!(found["at"][1]["winning_move"], json!({"part": 0, "move": "-1", "leaves": [4]}));
    assert_eq!((&found["at"][2]["winning_move"], &found["up_to"]), (&Value::Null, &json!(1000)));
    // Wythoff's losing pairs include (3, 5).
    let pair = json("grundy core/src/games/impartial.rs --game Wythoff --set largest=9 --at 3,9");
    assert_eq!(pair["at"][0]["winning_move"]["leaves"], json!([{"first": 3, "second": 5}]));
    assert_eq!(json(r#"grundy --moves "-1 /2" --at 1500"#)["up_to"], 1500);
    assert_fails(1, "grundy --octal 0.6 --at 10^12 --max-steps 100000 ~ no period proved");
    assert_fails(
        2,
        "grundy --octal 0.77 --at 5,-1 ~ cannot hold -1\ngrundy --octal 0.77 --at S ~ a number in place of S",
    );
}

#[test]
fn a_huge_heap_of_kayles_is_won_by_a_move_to_zero() {
    // The published period, from heap 72 on.
    const PERIOD: [u64; 12] = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7];
    let small = json("grundy core/src/games/impartial.rs --game Kayles --set largest=71")["grundy"].clone();
    let value = |heap: u64| small[heap as usize].as_u64().unwrap_or(PERIOD[(heap % 12) as usize]);
    for heap in 1_000_000_000_000..1_000_000_000_012 {
        let sum = &json(&format!("grundy --octal 0.77 --at {heap},3"))["at"][0];
        assert_eq!(sum["grundy"], value(heap) ^ 3);
        let part = sum["winning_move"]["part"].as_u64().unwrap() as usize;
        let leaves: Vec<u64> = serde_json::from_value(sum["winning_move"]["leaves"].clone()).unwrap();
        assert!((1..=2).contains(&([heap, 3][part] - leaves.iter().sum::<u64>())));
        assert_eq!(leaves.into_iter().fold(value([3, heap][part]), |sum, left| sum ^ value(left)), 0);
    }
}
