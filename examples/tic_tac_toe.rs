//! Tic-tac-toe that never loses, played from a `const` table.
//!
//! Type a cell from 1 to 9. When the input ends, the table plays both sides.

use foregone::game;

/// What a cell holds, and who moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A free cell.
    Empty,
    /// The first player.
    X,
    /// The second player.
    O,
}

/// Players mark free cells in turn. Three in a line wins, and a full board is a draw.
///
/// Turning or flipping the board changes nothing, so the table holds one position of each such class.
#[game(
    symmetry(dihedral(board)),
    start(Self { board: [[Mark::Empty; 3]; 3], turn: Mark::X }),
    helpers(
        fn has_line(mark: Mark) -> bool {
            (0..3).any(|i| board[i] == [mark; 3] || board.iter().all(|row| row[i] == mark))
                || (0..3).all(|i| board[i][i] == mark)
                || (0..3).all(|i| board[i][2 - i] == mark)
        }
    ),
    moves(Put(cell: u8 in 0..9) if board[cell / 3][cell % 3] == Mark::Empty => board[cell / 3][cell % 3] = turn),
    ends(has_line(Mark::X) => Wins(Mark::X), has_line(Mark::O) => Wins(Mark::O)),
    stuck(_ => Draw),
    show(grid(3, 3, |row, column| Some(board[row][column]).filter(|&mark| mark != Mark::Empty))),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TicTacToe {
    #[values(Empty, X, O)]
    board: [[Mark; 3]; 3],
    #[turn(X, O)]
    turn: Mark,
}

const EMPTY: TicTacToe = TicTacToe { board: [[Mark::Empty; 3]; 3], turn: Mark::X };

fn main() {
    let mut game = EMPTY;
    let mut input = std::io::stdin().lines().map_while(Result::ok);
    while let Some(best) = game.best_move() {
        let typed = if game.turn == Mark::X {
            println!("{}\nYour cell?", draw(&game));
            input.next()
        } else {
            None
        };
        let choice = match typed {
            Some(line) => line
                .trim()
                .parse::<u8>()
                .ok()
                .and_then(|cell| cell.checked_sub(1))
                .map(|cell| TicTacToeMove::Put { cell }),
            None => Some(best),
        };
        match choice.and_then(|choice| game.play(choice)) {
            Some(next) => game = next,
            None => println!("That is not the number of a free cell."),
        }
    }
    println!("{}\n{}", draw(&game), if game.outcome().is_draw() { "A draw." } else { "O wins." });
}

fn draw(game: &TicTacToe) -> String {
    let cells = game.board.as_flattened().iter().zip(1..).map(|(mark, number)| {
        let text = if *mark == Mark::Empty { format!("{number}") } else { format!("{mark:?}") };
        if number % 3 == 1 { format!("\n {text}") } else { format!(" {text}") }
    });
    cells.collect()
}

#[test]
fn has_the_published_counts() {
    let mut by_marks = [0; 10];
    for (position, _) in TicTacToe::TABLE.iter() {
        by_marks[position.board.as_flattened().iter().filter(|&&mark| mark != Mark::Empty).count()] += 1;
    }
    // OEIS A008907.
    assert_eq!(by_marks, [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
    assert!(EMPTY.outcome().is_draw());
    assert!(TicTacToe::solve().unwrap().iter().eq(TicTacToe::TABLE.iter()));
}
