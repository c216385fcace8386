//! What `native` rules may be written with.

use foregone::{Outcome, Solver, game};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Square {
    row: usize,
    column: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    X,
    O,
}

#[game(
    native,
    start(Self::EMPTY),
    moves(Put(square: Square in self.free_squares()) => self.put(square)),
    ends(let Some(winner) = self.winner() => Wins(winner)),
    stuck(_ => Draw),
)]
#[derive(Clone)]
struct Board {
    #[values(Empty, X, O)]
    cells: [[Mark; 3]; 3],
    #[turn(X, O)]
    turn: Mark,
}

/// The same rules, folded by a body and by a built-in symmetry.
#[game(
    native,
    start(Self { cells: Board::EMPTY.cells, turn: Mark::X }),
    moves(Put(square: Square in self.board().free_squares()) => self.cells[square.row][square.column] = self.turn),
    ends(self.board().winner().is_some() => LastMoverWins),
    stuck(_ => Draw),
    symmetry(mirror(cells), Transpose => self.cells = [0, 1, 2].map(|column| self.cells.map(|row| row[column]))),
)]
#[derive(Clone)]
struct Folded {
    #[values(Empty, X, O)]
    cells: [[Mark; 3]; 3],
    #[turn(X, O)]
    turn: Mark,
}

impl Folded {
    fn board(&self) -> Board {
        Board { cells: self.cells, turn: self.turn }
    }
}

impl Board {
    const EMPTY: Self = Self { cells: [[Mark::Empty; 3]; 3], turn: Mark::X };

    fn free_squares(&self) -> impl Iterator<Item = Square> {
        let all = (0..9).map(|at| Square { row: at / 3, column: at % 3 });
        all.filter(|square| self.cells[square.row][square.column] == Mark::Empty)
    }

    /// It passes the turn itself, as rules written without the macro do.
    fn put(&mut self, square: Square) {
        self.cells[square.row][square.column] = self.turn;
        self.turn = if self.turn == Mark::X { Mark::O } else { Mark::X };
    }

    fn winner(&self) -> Option<Mark> {
        let cells = self.cells.as_flattened();
        let lines = [(0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2)];
        let mut lines = lines.into_iter().map(|(from, gap)| [0, 1, 2].map(|at| cells[from + at * gap]));
        lines.find(|line| line[0] != Mark::Empty && *line == [line[0]; 3]).map(|line| line[0])
    }
}

fn put(row: usize, column: usize) -> BoardMove {
    BoardMove::Put { square: Square { row, column } }
}

#[test]
fn tic_tac_toe_has_its_published_figures() {
    let table = Board::solve().unwrap();
    assert_eq!(table.len(), 5478);
    assert_eq!(table.iter().filter(|(_, outcome)| outcome.plies() == Some(0)).count(), 626 + 316);
    assert_eq!(table.outcome(&Board::EMPTY), Some(Outcome::Draw));
    assert_eq!(table.line(&Board::EMPTY).count(), 9);

    let corner = table.play(&Board::EMPTY, put(0, 0)).unwrap();
    assert_eq!(corner.turn, Mark::O);
    assert_eq!(table.best_move(&corner), Some(put(1, 1)));
    assert!(table.moves(&corner).eq((1..9).map(|at| put(at / 3, at % 3))));
    assert!(table.play(&corner, put(0, 0)).is_none() && table.play(&corner, put(7, 7)).is_none());
    assert_eq!(put(1, 2).to_string(), "Put(Square { row: 1, column: 2 })");
}

#[test]
fn symmetry_folds_tic_tac_toe_into_its_765_classes() {
    let whole = Board::solve().unwrap();
    let folded = Solver::new().check_symmetry(true).solve::<Folded>(()).unwrap();
    assert_eq!(folded.len(), 765);
    for (Board { cells, turn }, outcome) in whole.iter() {
        assert_eq!(folded.outcome(&Folded { cells, turn }), Some(outcome));
    }
}

/// A heap from which one may take an amount of the group that its size selects.
#[game(
    native,
    params(groups: &[&[u16]], size: u16 = 20, is_misere: bool = false),
    moves(Take(k: u16 in groups[usize::from(self.stones) % groups.len()]) if k <= self.stones => self.stones -= k),
    stuck(_ => if is_misere { LastMoverLoses } else { LastMoverWins }),
)]
#[derive(Clone)]
struct Heap {
    #[range(0..=size)]
    stones: u16,
}

#[test]
fn params_have_their_declared_types_in_solving_and_in_lookups() {
    let params = HeapParams { groups: &[&[1, 2], &[2, 1], &[1, 2, 300]], size: 20, is_misere: true };
    let table = Heap::solve(params).unwrap();
    let lost = table.iter().filter(|(_, outcome)| outcome.is_loss());
    assert!(lost.map(|(heap, _)| heap.stones).eq((1..=20).step_by(3)));
    assert!(table.moves(&Heap { stones: 4 }).eq([2, 1].map(|k| HeapMove::Take { k })));
    assert_eq!(table.best_move(&Heap { stones: 5 }), Some(HeapMove::Take { k: 1 }));
}

#[game(
    native,
    grundy,
    start(Self { stones } for stones: u8 in [3, 12]),
    legal(self.stones != 3),
    moves(Take(k in 1..=3, word: &'static str in ["slowly"]) if k <= self.stones.into() => self.stones -= k as u8),
)]
#[derive(Clone, PartialEq)]
struct Gapped {
    stones: u8,
}

#[test]
fn legal_skips_generated_starts_and_rules_moves_out() {
    let table = Gapped::solve_grundy().unwrap();
    let values: Vec<_> = table.iter().map(|(heap, value)| (heap.stones, value)).take(6).collect();
    assert_eq!(values, [(0, 0), (1, 1), (2, 2), (4, 0), (5, 1), (6, 2)]);
    assert_eq!(GappedMove::Take { k: 1, word: "slowly" }.to_string(), r#"Take(1, "slowly")"#);
}

#[game(
    native,
    solitaire,
    start(Self { at: 0 }),
    moves(
        Jump if Self { at: 9 } != *self => self.at += 3,
        Slide if let Some(_) = [(3, 8)].into_iter().collect::<BTreeMap<u8, u8>>().get(&self.at) => self.at = 8,
    ),
    ends(self.at >= 9 => match self.at { 11 => Solved, 9 => Failed, _ => unreachable!() }),
)]
#[derive(Clone, PartialEq)]
struct Ladder {
    at: u8,
}

#[test]
fn conditions_are_any_rust() {
    assert_eq!(Ladder::solve().unwrap().outcome(&Ladder { at: 0 }), Some(Outcome::Win { plies: 3 }));
}

macro_rules! countdown {
    ($name:ident, $param:ident, $binder:ident, $values:expr, $body:expr, $over:expr, $verdict:expr) => {
        #[game(native, params($param: u8 = 2), moves(Take($binder: u8 in $values) => $body), ends($over => $verdict))]
        #[derive(Clone)]
        struct $name {
            #[range(1..10)]
            left: u8,
        }
    };
}

#[allow(non_upper_case_globals, dead_code)]
mod lower_case {
    use super::game;

    const most: () = ();
    const k: () = ();
    const row: u8 = 0;
    countdown!(Countdown, most, k, 1..=most.min(self.left), self.left -= k, self.left == row, NextMoverLoses);

    #[test]
    fn rules_may_come_from_a_macro_and_name_lower_case_items() {
        let table = Countdown::solve(Countdown::PARAMS).unwrap();
        assert!(table.iter().all(|(heap, outcome)| outcome.is_loss() == (heap.left % 3 == 0)));
    }
}
