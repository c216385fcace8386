//! The 8-puzzle: a one-player game, and its shortest solutions.

use foregone::{SolveError, game};

/// Slide tiles into the gap, which is 0, until they are in order. A move is named for where the tile goes.
#[game(
    runtime_only,
    solitaire,
    // Any solvable position but the goal would do: nothing is reachable from one that is already over.
    start(Self { tiles: [8, 6, 7, 2, 5, 4, 3, 0, 1] }),
    helpers(
        fn gap() -> i64 {
            (0..9).filter(|&cell| tiles[cell] == 0).min()
        }
    ),
    moves(
        Up if gap() < 6 => tiles.swap(gap(), gap() + 3),
        Down if gap() >= 3 => tiles.swap(gap(), gap() - 3),
        Left if gap() % 3 < 2 => tiles.swap(gap(), gap() + 1),
        Right if gap() % 3 > 0 => tiles.swap(gap(), gap() - 1),
    ),
    ends(tiles == [1, 2, 3, 4, 5, 6, 7, 8, 0] => Solved),
    show(grid(3, 3, |row, column| Some(tiles[3 * row + column]).filter(|&tile| tile != 0))),
)]
struct EightPuzzle {
    tiles: [u8; 9],
}

fn main() -> Result<(), SolveError> {
    let table = EightPuzzle::solve()?;
    let most = table.iter().filter_map(|(_, outcome)| outcome.plies()).max();
    println!("{} positions can be solved. The hardest take {} moves:", table.len(), most.unwrap_or(0));
    for (puzzle, _) in table.iter().filter(|(_, outcome)| outcome.plies() == most) {
        let solution: String =
            table.line(&puzzle).flat_map(|(slide, _)| slide.to_string().chars().next()).collect();
        println!("  {:?}  {solution}", puzzle.tiles);
    }
    Ok(())
}

/// OEIS A089473.
#[test]
fn has_the_published_counts() {
    let mut by_moves = [0; 32];
    for (_, outcome) in EightPuzzle::solve().unwrap().iter() {
        by_moves[outcome.plies().unwrap() as usize] += 1;
    }
    let published = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
        16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(by_moves, published);
}
