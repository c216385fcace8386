//! Whole games against the computer.

use crate::{file, run_with};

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
    assert!(play(&format!("{HEAP} --lang ru"), "hint\n").contains("×2  → 22  выигрыш не позже 2-го хода"));
}

#[test]
fn a_board_is_drawn_with_the_last_move_marked() {
    let game = play("examples/tic_tac_toe.rs", "put 0\nquit\n");
    assert!(game.starts_with("You play X.\n"), "{game}");
    // Only the centre holds the draw against a corner.
    assert!(game.contains("Computer: Put(4)\n\nX . .\n. O .  ←\n. . .\n   1) Put(1)   2) Put(2)"), "{game}");
    let coloured =
        crate::command("tree examples/chomp.rs --at [2,0,0,0]").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(String::from_utf8(coloured.stdout).unwrap().contains("\x1b[7m.\x1b[0m"));
}

#[test]
fn a_hint_marks_the_best_and_a_slip_is_named() {
    let game = play(&HEAP.replace("11", "21"), "hint\n+3\n");
    assert_eq!(game.matches("← best").count(), 1);
    assert!(game.contains("+1  → 22  win in 3 plies  ← best"), "{game}");
    assert!(game.contains("Your move 1, +3, threw the win away; +1 was best."), "{game}");
    // An edge in reply to a corner loses.
    let undone = play("examples/tic_tac_toe.rs --second", "put 1\nwhy\nundo\nwhy\n");
    assert_eq!(undone.matches("Your move 1, Put(1), threw the draw away; Put(4) was best.").count(), 1);
    assert!(undone.ends_with("No move of yours is known to be a slip.\n> \n"), "{undone}");
    let lost = play("examples/tic_tac_toe.rs", "put 0\nput 1\nput 3\n");
    assert!(
        lost.ends_with("Your move 3, Put(3), threw the draw away; Put(6) was best.\nThe computer wins.\n"),
        "{lost}"
    );
}

#[test]
fn a_game_over_ranges_opens_at_its_const_start() {
    assert!(play("examples/pig/game.rs --set goal=10", "").contains("mine: 0\ntheirs: 0\nat_stake: 0\n"));
    assert!(play("examples/cat_and_mouse.rs", "").contains("∩ m C . . .\n"));
}

#[test]
fn wide_cells_stay_in_their_columns() {
    let game = file(
        "wide.rs",
        "#[game(start(Self { at: 0 }), moves(Step if at < 3 => at += 1),
            show(grid(2, 2, |row, column| if 2 * row + column == at { '🐭' } else { '.' })))]
        struct Mouse { at: u8 }",
    );
    assert!(play(&game, "").contains("\n🐭  .\n .  .\n"));
}

/// A move mixes a digit into a number below `size`, but most undo that, as in a puzzle. Solving would soon meet the
/// fault, which random play never does.
#[test]
fn a_game_is_searched_at_once_only_if_it_is_surely_too_large() {
    let game = file(
        "mixing.rs",
        "#[game(params(size: u64 = 1 << 40), start(Self { n: 1 }),
            moves(Mix(digit in 0..4) => n = (4 * n + digit) % size + 0 / (n - 65536), Back(way in 0..9) if n < 1 << 30 => n /= 4))]
        struct Mixing { n: u64 }",
    );
    let flags = format!("{game} --max-positions 600000");
    assert!(play(&flags, "").contains("too large to solve"));
    let (code, _, error) = run_with(&format!("play {flags} --set size=524288"), "");
    assert!(code == 1 && error.contains("divides by zero"), "{error}");
}

/// A game of 40 plies that forgets its first 20 moves in the last 20. Solving would soon meet its fault.
#[test]
fn a_large_game_whose_plays_all_end_alike_is_searched_at_once() {
    let game = file(
        "forgetting.rs",
        "#[game(start(Self { n: 1, ply: 0 }), ends(ply == 40 => Draw), moves(
            Note(digit in 0..4) if ply < 20 => (n, ply) = (4 * n + digit + 0 / (n - 65536), ply + 1),
            Forget if ply >= 20 => (n, ply) = (n / 4, ply + 1),
        ))]
        struct Forgetting { n: u64, ply: u8 }",
    );
    assert!(play(&format!("{game} --max-positions 600000"), "").contains("too large to solve"));
}
