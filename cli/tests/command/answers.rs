//! What `solve` says first, and its `--count`, `--each` and `--best-move`.

use crate::{assert_fails, file, json, run_with, text};
use serde_json::json;

const TIC_TAC_TOE: &str = "examples/tic_tac_toe.rs";

/// From one corner of a square to the other.
const CORNER: &str = "
    #[game(
        solitaire,
        params(side: u8 = 2, has_exit: bool = true),
        start(Self { x: side, y: side }),
        moves(Left if x > 0 => x -= 1, Down if y > 0 => y -= 1, Stay => {}),
        ends(has_exit && x + y == 0 => Solved),
    )]
    struct Corner { x: u8, y: u8 }";

#[test]
fn the_start_comes_first_and_players_have_their_names() {
    assert!(text(&format!("solve {TIC_TAC_TOE}")).starts_with("From the start: a draw\n"));
    assert!(text("solve examples/chomp.rs").starts_with("From the start: the first player wins in "));
    // The first sample of the problem is won by the stowaway.
    assert!(text("solve core/src/games/train.rs").starts_with("From the start: Stowaway wins in "));
    let solved = json(&format!(
        "solve {TIC_TAC_TOE} --at [[Empty,Empty,Empty],[Empty,Empty,Empty],[Empty,Empty,Empty]],X"
    ));
    assert_eq!(solved["start"], solved["at"][0]);
    assert_eq!(json(r#"solve --moves "+1 *2" --end >=20"#).get("start"), None);
}

#[test]
fn a_puzzle_is_solved_or_unsolvable_and_json_keeps_its_words() {
    let corner = file("corner.rs", CORNER);
    assert!(text(&format!("solve {corner}")).starts_with("From the start: solved in 4 moves\n"));
    let blocked = format!("{corner} --set has_exit=false");
    for command in ["solve", "solve --at 1,1", "plot"] {
        let printed = text(&format!("{command} {blocked}"));
        assert!(printed.contains("unsolvable") && !printed.contains("draw"), "{printed}");
    }
    assert_fails(1, &format!("tree {blocked} ~ is unsolvable"));
    let start = &json(&format!("solve {blocked} --count"))["start"];
    assert_eq!([&start["outcome"]["result"], &start["lines"]], [&json!("draw"), &json!(0)]);
}

/// The counts are central binomial coefficients: C(130, 65) fits 128 bits, and C(140, 70) does not.
#[test]
fn counts_are_exact_to_128_bits() {
    let corner = file("counted.rs", CORNER);
    let count = |side: u8| text(&format!("solve {corner} --set side={side} --count --format json"));
    assert!(count(65).contains(r#""lines":95067625827960698145584333020095113100,"#));
    assert!(count(70).contains(r#""lines":null,"#));
    let rows = text(&format!("solve {corner} --at 2,2 --at 0,0 --count --format csv"));
    assert_eq!(rows, "x,y,result,plies,lines\n2,2,win,4,6\n0,0,win,0,1\n");
    // The perfect games of tic-tac-toe, which the table holds in classes.
    assert_eq!(json(&format!("solve {TIC_TAC_TOE} --count"))["start"]["lines"], 3584);
}

#[test]
fn each_gives_a_row_for_every_combination() {
    let corner = file("swept.rs", CORNER);
    let flags = format!("solve {corner} --each side=1..2,4 --each has_exit=true,false --count");
    let rows = text(&format!("{flags} --format csv"));
    assert!(
        rows.starts_with("side,has_exit,positions,solvable,unsolvable,longest,result,plies,lines\n"),
        "{rows}"
    );
    assert!(
        rows.ends_with("2,false,9,0,9,0,draw,,0\n4,true,25,25,0,8,win,8,70\n4,false,25,0,25,0,draw,,0\n"),
        "{rows}"
    );
    let third = &json(&flags)["rows"][2];
    assert_eq!(third["params"], json!({"side": 2, "has_exit": true}));
    assert_eq!([&third["positions"], &third["start"]["lines"]], [9, 6]);

    let (code, stdout, stderr) = run_with(&format!("solve {corner} --each side=1,300"), "");
    assert!(
        code == 2 && stdout.contains("solved in 2 moves") && stderr.contains("300 does not fit"),
        "{stderr}"
    );
}

/// Tic-tac-toe has 5478 positions.
#[test]
fn best_moves_are_listed_for_every_member_of_a_class() {
    let rows = text(&format!("solve {TIC_TAC_TOE} --format csv --best-move"));
    assert_eq!(rows.lines().collect::<std::collections::HashSet<_>>().len(), 1 + 5478);
    for (board, best) in [
        ("[X,X,Empty],[O,O,Empty],[Empty,Empty,Empty]", 2),
        ("[Empty,X,X],[Empty,O,O],[Empty,Empty,Empty]", 0),
    ] {
        assert!(rows.contains(&format!("\"[{board}]\",X,win,1,Put({best})\n")));
    }
}

#[test]
fn wrong_uses_are_refused() {
    assert_fails(
        2,
        r#"
        solve examples/chomp.rs --each wdth=1..2 ~ in --each "wdth=1": there is no param `wdth`; did you mean `width`?
        solve examples/chomp.rs --each width=3..1 ~ is empty
        solve examples/chomp.rs --each width=1,,2 ~ NAME=FIRST..LAST
        solve examples/chomp.rs --each width=1..2 --set width=3 ~ is set twice
        solve examples/chomp.rs --each width=1..10000000000 ~ more than 100000 rows
        solve examples/chomp.rs --best-move ~ --format csv
        solve examples/chomp.rs --count --format csv ~ --at or --each
        solve examples/pig/game.rs --set goal=5 --at 0,0,0 --count ~ has chance
        solve --moves -1 --count ~ --at
        "#,
    );
}
