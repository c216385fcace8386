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

#[test]
fn a_move_on_two_heaps_is_named_by_its_heap_or_its_result() {
    let game = play(r#"--moves "+1 *2" --end >=77 --at 7,31"#, "+1\n(14, 31)\n");
    assert!(game.contains("Do you mean +1 on heap 1 or +1 on heap 2?"), "{game}");
    assert!(game.contains("You: *2 on heap 1 → (14, 31)"), "{game}");
}

#[test]
fn russian_hints_count_moves_as_the_exam_does() {
    assert!(play(&format!("{HEAP} --lang ru"), "hint\n").contains("×2  → 22  выигрыш 2-м ходом"));
}
