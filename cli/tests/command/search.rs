//! `search`, `--after`, and play against a search.

use crate::{assert_fails, file, json, run_with, text};
use serde_json::json;

const FOUR: &str = "examples/four_in_a_row/game.rs";
const HEAP: &str = r#"--moves "+1 +3 *2" --end >=46"#;

#[test]
fn answers_as_solve_does() {
    for (game, key) in [
        (format!("{HEAP} --at 11 --at 22 --at 50"), "outcome"),
        ("examples/kalah/game.rs --set holes=3 --set seeds=2 --at [2,2,2,0],[2,2,2,0]".into(), "score"),
    ] {
        let searched = json(&format!("search {game} --memory 1MiB --threads 2"));
        let solved = json(&format!("solve {game}"));
        for (number, entry) in solved["at"].as_array().unwrap().iter().enumerate() {
            for key in ["position", key, "line"] {
                assert_eq!(searched["at"][number][key], entry[key], "{game}");
            }
            assert_eq!(searched["at"][number]["best_move"], entry["line"][0]["move"], "{game}");
        }
    }
}

#[test]
fn proves_what_no_table_holds() {
    // One of Pascal Pons's test positions.
    let moves =
        "3455565261655364217".chars().map(|column| format!("Drop({column})")).collect::<Vec<_>>().join(" ");
    let found = json(&format!(r#"search {FOUR} --after "{moves}""#));
    assert_eq!(found["at"][0]["outcome"], json!({ "result": "loss", "plies": 4 }));

    let ranged = file(
        "ranged.rs",
        "#[game(moves(Take(k in 1..=3) if k <= n => n -= k))] struct Heap { #[range(0..9)] n: u32 }",
    );
    assert!(text(&format!("search {ranged} --at 400")).starts_with("400: loss in 200 plies"));
}

#[test]
fn every_command_that_has_at_takes_after() {
    for command in ["solve", "search", "tree"] {
        let after = text(&format!(r#"{command} {HEAP} --at 5 --after "x2, +1 *2""#));
        assert_eq!(
            after.split_once("22").unwrap().1,
            text(&format!("{command} {HEAP} --at 22")).split_once("22").unwrap().1
        );
    }
    assert!(run_with(&format!("play {HEAP} --at 5 --after +3"), "").1.contains("Position: 8"));
    let sum = |flags: &str| json(&format!(r#"grundy --moves "-1 -2 -5" {flags}"#))["at"][0]["parts"].clone();
    assert_eq!(sum(r#"--at 3,9 --after "-5 -1""#), sum("--at 2,4"));
}

#[test]
fn says_why_it_has_no_answer() {
    let wrong = format!(
        r#"search {FOUR} --after "Drop(4) Drop(9)" ~ move 2 is not available; the moves there are Drop(4), Drop(3)
        search {HEAP} --at 40 --after "*2 +1" ~ play is over before move 2
        search {FOUR} --memory lots ~ such as 512MiB
        play {FOUR} --think 5 ~ such as 2s"#
    );
    assert_fails(2, &wrong);
    let refused = format!(
        "search {FOUR} --max-positions 500 ~ at worst a loss in
        search examples/pig/game.rs ~ cannot be searched
        solve {FOUR} --max-positions 500 ~ use `foregone search`"
    );
    assert_fails(1, &refused);
}

#[test]
fn play_searches_where_it_cannot_solve() {
    let open_two = r#"--after "Drop(4) Drop(4) Drop(3) Drop(3)" --second"#;
    let (_, game, _) = run_with(&format!("play {FOUR} {open_two} --max-positions 500"), "hint\nDrop(6)\n");
    assert!(
        game.contains("too large to solve") && game.contains("Computer: Drop(5) (proved best)"),
        "{game}"
    );
    assert!(game.contains("loss in 2 plies") && game.ends_with("The computer wins.\n"), "{game}");

    let (_, game, _) = run_with(&format!("play {FOUR} --second --think 20ms"), "");
    assert!(game.contains("(not proved;"), "{game}");
}
