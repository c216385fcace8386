//! The clause `show`, the drawing without it, and the referee's verdicts.

use foregone::{Outcome, Referee, SolveErrorKind, game};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    X,
    Ring,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

#[game(
    runtime_only,
    params(length: u8 = 3),
    start(Self { cells: [[None; 2]; 2], count: 0 }),
    helpers(fn power(_row: u8, column: u8) -> i64 { 4_i64.pow(column as u32) }),
    moves(Count if count < 2 => count += 1),
    show(
        grid(2, 2, |row, column| cells[row][column]),
        powers = grid(1, length, power),
        signs = grid(2, 1, |row, _| if row == count { Some('\n') } else { None }),
        grid(1, 2, |_, column| 6 / (7 - count) == column),
    ),
)]
struct Lowered {
    #[values(X, Ring)]
    cells: [[Option<Mark>; 2]; 2],
    count: u8,
}

#[derive(Debug)]
enum Unseen {
    Gem,
}

#[game(
    native,
    params(length: u8 = 3),
    start(Self { cells: [[None; 2]; 2], count: 0 }),
    moves(Count if self.count < 2 => self.count += 1),
    show(
        grid(2, 2, |row, column| self.cells[row][column]),
        powers = grid(1, length, |_, column: u8| 4_i64.pow(column.into())),
        signs = grid(2, 1, |row, _| if row == self.count { Some('\n') } else { None }),
        grid(1, 2, |_, column| 6 / (7 - self.count) == column),
        unseen = grid(1, 2, |_, column| (column == 0).then_some(Unseen::Gem)),
    ),
)]
#[derive(Clone)]
struct Own {
    #[values(X, Ring)]
    cells: [[Option<Mark>; 2]; 2],
    count: u8,
}

const CELLS: [[Option<Mark>; 2]; 2] = [[Some(Mark::X), None], [None, Some(Mark::Ring)]];
const DRAWN: &str = "   X    .\n   . Ring\npowers:  1  4 16\nsigns:\n .\n\\n\n\nfalse  true";

#[test]
fn every_kind_of_cell_is_drawn_alike_by_lowered_and_native_rules() {
    let lowered = Referee::<Lowered>::new(Lowered::PARAMS).unwrap();
    assert_eq!(lowered.show(&Lowered { cells: CELLS, count: 1 }).unwrap(), DRAWN);
    let own = Referee::<Own>::new(Own::PARAMS).unwrap();
    assert_eq!(own.show(&Own { cells: CELLS, count: 1 }).unwrap(), format!("{DRAWN}\nunseen: Gem   ."));
}

#[test]
fn a_fault_in_a_cell_is_an_error_and_an_empty_grid_is_left_out() {
    let referee = Referee::<Lowered>::new(LoweredParams { length: 0 }).unwrap();
    assert!(!referee.show(&Lowered { cells: CELLS, count: 0 }).unwrap().contains("powers"));
    let error = referee.show(&Lowered { cells: CELLS, count: 7 }).unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::Evaluation);
    assert!(error.to_string().contains("divides by zero"), "{error}");
}

#[game(
    runtime_only,
    scored,
    start(Self { pits: [[1, 12], [0, 3]], turn: Side::Left }),
    moves(Take if pits[0][0] > 0 => pits[0][0] -= 1),
    ends(pits[1][1] == 0 => Score(Side::Left, 5)),
)]
struct Plain {
    pits: [[u8; 2]; 2],
    #[turn(Left, Right)]
    turn: Side,
}

#[test]
fn without_the_clause_arrays_are_grids_and_other_fields_are_named() {
    let referee = Referee::<Plain>::new(()).unwrap();
    assert_eq!(referee.show(&referee.starts().unwrap()[0]).unwrap(), " 1 12\n 0  3\nturn: Left");
}

#[test]
fn only_a_position_that_is_over_has_a_verdict() {
    let scored = Referee::<Plain>::new(()).unwrap();
    let at = |first, last| Plain { pits: [[first, 0], [0, last]], turn: Side::Right };
    assert_eq!(
        [at(1, 1), at(1, 0), at(0, 1)].map(|at| scored.score(&at).unwrap()),
        [None, Some(-5), Some(0)]
    );
    assert_eq!(scored.outcome(&at(1, 0)), Ok(None));

    let own = Referee::<Own>::new(Own::PARAMS).unwrap();
    let outcomes = [1, 2].map(|count| own.outcome(&Own { cells: CELLS, count }).unwrap());
    assert_eq!(outcomes, [None, Some(Outcome::Loss { plies: 0 })]);
    assert_eq!(own.score(&Own { cells: CELLS, count: 2 }), Ok(None));
}

#[game(moves(Take if stones > 0 => stones -= 1))]
struct Bare {
    #[range(0..5)]
    stones: u8,
}

#[game(moves(Take if stones > 0 => stones -= 1), show(grid(1, stones, |_, _| 'o')))]
struct Drawn {
    #[range(0..5)]
    stones: u8,
}

#[test]
fn the_clause_is_no_part_of_the_fingerprint() {
    assert_eq!(Bare::TABLE.to_bytes(), Drawn::TABLE.to_bytes());
}
