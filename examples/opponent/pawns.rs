//! A war of pawns on a board of 6 by 6. All but the attribute is plain Rust, and knows nothing of the solver.

use std::fmt;

pub const SIZE: usize = 6;

/// A side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    White,
    Black,
}

/// A square, counted from a1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square {
    pub rank: usize,
    pub file: usize,
}

/// A pawn's move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub from: Square,
    pub to: Square,
}

/// Pawns move and capture as in chess. Reaching the far rank wins, and having no move loses.
#[foregone::game(
    native,
    start(Self::new()),
    moves(Play(step: Step in self.legal_steps()) => self.apply(step)),
    ends(self.has_broken_through() => LastMoverWins),
    guess(self.strength(self.turn) - self.strength(self.turn.opponent())),
    show(grid(SIZE, SIZE, |row, file| self.squares[SIZE - 1 - row][file].map(Colour::letter))),
)]
#[derive(Clone)]
pub struct Board {
    #[values(White, Black)]
    squares: [[Option<Colour>; 6]; 6],
    #[turn(White, Black)]
    pub turn: Colour,
}

impl Board {
    pub fn new() -> Self {
        let mut squares = [[None; SIZE]; SIZE];
        squares[0] = [Some(Colour::White); SIZE];
        squares[SIZE - 1] = [Some(Colour::Black); SIZE];
        Self { squares, turn: Colour::White }
    }

    fn at(&self, square: Square) -> Option<Colour> {
        self.squares[square.rank][square.file]
    }

    pub fn legal_steps(&self) -> Vec<Step> {
        let squares = (0..SIZE).flat_map(|rank| (0..SIZE).map(move |file| Square { rank, file }));
        let mut steps = Vec::new();
        for from in squares.filter(|&square| self.at(square) == Some(self.turn)) {
            let rank = if self.turn == Colour::White { from.rank + 1 } else { from.rank - 1 };
            for file in from.file.saturating_sub(1)..SIZE.min(from.file + 2) {
                let to = Square { rank, file };
                let wanted = (file != from.file).then(|| self.turn.opponent());
                if self.at(to) == wanted {
                    steps.push(Step { from, to });
                }
            }
        }
        steps
    }

    pub fn apply(&mut self, Step { from, to }: Step) {
        self.squares[to.rank][to.file] = self.squares[from.rank][from.file].take();
        self.turn = self.turn.opponent();
    }

    /// A pawn counts for more as it advances.
    fn strength(&self, side: Colour) -> i64 {
        let mut strength = 0;
        for (rank, squares) in self.squares.iter().enumerate() {
            let advance = if side == Colour::White { rank } else { SIZE - 1 - rank };
            strength +=
                (10 + advance * advance) * squares.iter().filter(|&&square| square == Some(side)).count();
        }
        strength as i64
    }

    pub fn is_over(&self) -> bool {
        self.has_broken_through() || self.legal_steps().is_empty()
    }

    fn has_broken_through(&self) -> bool {
        self.squares[SIZE - 1].contains(&Some(Colour::White))
            || self.squares[0].contains(&Some(Colour::Black))
    }
}

impl Colour {
    pub fn letter(self) -> char {
        if self == Self::White { 'W' } else { 'B' }
    }

    pub fn opponent(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{:?}", self.from, self.to)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (rank, squares) in self.squares.iter().enumerate().rev() {
            let pawns = squares.map(|square| square.map_or('.', Colour::letter).to_string());
            writeln!(f, "{} {}", rank + 1, pawns.join(" "))?;
        }
        write!(f, "  a b c d e f")
    }
}
