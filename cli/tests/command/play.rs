//! Whole games against the computer.

use crate::run_with;

fn play(flags: &str, typed: &str) -> String {
    let (code, stdout, stderr) = run_with(&format!("play {flags}"), typed);
    assert_eq!((code, stderr.as_str()), (0, ""));
    stdout
}

const HEAP: &str = r#"--moves "+1 +3 *2" --end >=46 --at 11"#;

#[test]
fn perfect_play_wins_and_a_slip_loses() {
    assert!(play(HEAP, "x2\n3\n").ends_with("You: *2 → 46\n\nYou win.\n"));
    assert!(play(&format!("{HEAP} --second"), "+3\n").ends_with("The computer wins.\n"));
}

#[test]
fn hints_undo_and_mistyped_moves() {
    let game = play(HEAP, "undo\n+2\nhint\n+1\nundo\nquit\n");
    assert!(
        game.contains("no move to undo")
            && game.contains("not one of the moves")
            && game.contains("*2  → 22  win in 3 plies"),
        "{game}"
    );
    assert_eq!(game.matches("Position: 11").count(), 3);
}

#[test]
fn the_computer_never_loses_tic_tac_toe() {
    let game = play("examples/tic_tac_toe.rs", &format!("put 4\n{}", "1\n".repeat(4)));
    assert!(game.ends_with("A draw.\n") || game.ends_with("The computer wins.\n"), "{game}");
}
