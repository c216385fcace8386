//! 2048 on a small board.

use foregone::game;

/// A cell holds the exponent of its tile, or 0. After each slide a 2, or now and then a 4, lands on a free cell.
#[game(
    runtime_only,
    solitaire,
    params(goal: u8 = 5),
    symmetry(assume dihedral(cells)),
    start(Self { cells: [[1, 1, 0], [0; 3], [0; 3]] }),
    helpers(
        // The cell of a line that is so far from the side to which tiles slide.
        fn cell(side: i64, line: i64, depth: i64) -> (i64, i64) {
            let along = if side % 2 == 0 { depth } else { 2 - depth };
            if side < 2 { (line, along) } else { (along, line) }
        }
        fn slid(side: i64) -> [[u8; 3]; 3] {
            let mut after = [[0; 3]; 3];
            for line in 0..3 {
                let mut filled = 0;
                let mut unmerged = 0;
                for depth in 0..3 {
                    let (row, column) = cell(side, line, depth);
                    let tile = cells[row][column];
                    if tile != 0 {
                        let merges = tile == unmerged;
                        filled += if merges { 0 } else { 1 };
                        unmerged = if merges { 0 } else { tile };
                        let (row, column) = cell(side, line, filled - 1);
                        after[row][column] = if merges { tile + 1 } else { tile };
                    }
                }
            }
            after
        }
    ),
    moves(Slide(side in 0..4, chance at in 0..9, chance tile in 1..=2) if slid(side) != cells => {
        cells = slid(side);
        weight(if cells[at / 3][at % 3] != 0 { 0 } else if tile == 1 { 9 } else { 1 });
        cells[at / 3][at % 3] = tile;
    }),
    ends(cells.as_flattened().contains(&goal) => Solved),
)]
pub struct Tiles {
    cells: [[u8; 3]; 3],
}
