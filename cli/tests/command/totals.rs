//! Games of scores and of chance.

use crate::{assert_fails, file, json, run_with, text};
use serde_json::json;

const KALAH: &str = "examples/kalah/game.rs --set holes=2 --set seeds=4";
const PIG: &str = "examples/pig/game.rs --set goal=10";

/// Climb by 1 for nothing or by 2 at a cost. From 5 there is no way to 4.
const LADDER: &str = "
    #[game(scored, solitaire, moves(Up(by in 1..=2) if rung < 4 => { gain(1 - by); rung += by; }), ends(rung == 4 => Score(9)))]
    struct Ladder { #[range(2..6)] rung: u8 }";

#[test]
fn scores_in_every_format() {
    let ladder = file("ladder.rs", LADDER);
    let solved = json(&format!("solve {ladder} --at 3 --at 5 --where score()>0"));
    assert_eq!([&solved["positions"], &solved["without_value"], &solved["greatest"]], [4, 1, 9]);
    assert_eq!(
        solved["at"][0]["moves"][1],
        json!({"move": "Up(2)", "position": {"rung": 5}, "gain": -1, "score": null})
    );
    assert_eq!(solved["at"][0]["line"], json!([{"move": "Up(1)", "position": {"rung": 4}}]));
    assert_eq!(solved["at"][1].get("score"), Some(&json!(null)));
    assert_eq!(
        solved["where"],
        json!([{"position": {"rung": 2}, "score": 9}, {"position": {"rung": 3}, "score": 9}])
    );
    assert_eq!(text(&format!("solve {ladder} --format csv")), "rung,score\n2,9\n3,9\n4,9\n5,\n");
    assert!(text(&format!("solve {ladder} --at 5")).contains("5: unsolvable (play is over)\n"));
}

/// Value iteration by a separate program gives 0.709424322598.
#[test]
fn expectations_are_within_the_precision_asked_for() {
    for precision in [1e-3, 1e-12] {
        let solved = json(&format!("solve {PIG} --at 0,0,0 --precision {precision}"));
        let error = solved["error"].as_f64().unwrap();
        assert!(error <= precision);
        assert!((solved["at"][0]["expected"].as_f64().unwrap() - 0.709_424_322_598).abs() <= error + 1e-12);
        assert_eq!(solved["at"][0]["moves"][0]["results"][5]["drawn"], json!([6]));
    }
}

#[test]
fn a_seed_repeats_the_dice_and_the_computer_takes_its_margin() {
    let play = |flags: &str| run_with(&format!("play {flags}"), &"1\n".repeat(200)).1;
    let games: Vec<String> =
        [1, 1, 2, 3].iter().map(|seed| play(&format!("{PIG} --at 0,0,0 --seed {seed}"))).collect();
    assert!(games[0] == games[1] && games[0].contains("You: Roll, drawing "));
    let moves = |game: &str| game.split_once('\n').unwrap().1.to_owned();
    assert!(moves(&games[0]) != moves(&games[2]) || moves(&games[0]) != moves(&games[3]));
    assert!(games.iter().all(|game| game.ends_with("You win.\n") || game.ends_with("The computer wins.\n")));

    let margin = play(KALAH)
        .rsplit_once("The computer wins by ")
        .map(|(_, rest)| rest.trim_end_matches(".\n").parse::<u8>());
    assert!(margin.unwrap().unwrap() >= 10);
    let ladder = file("climbed.rs", LADDER);
    assert!(play(&format!("{ladder} --at 2")).ends_with("Solved, with a total of 9.\n"));
}

#[test]
fn other_commands_say_why_not() {
    for command in ["exam", "tree", "plot", "grundy"] {
        assert_fails(1, &format!("{command} {KALAH} ~ is `scored`\n{command} {PIG} ~ has chance"));
    }
    assert_fails(
        2,
        &format!("solve {PIG} --precision 0 ~ above 0\nsolve {KALAH} --precision 1e-3 ~ values are exact"),
    );
}
