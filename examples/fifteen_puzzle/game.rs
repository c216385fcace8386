//! The 15-puzzle. It has 10 million million positions, so it is searched.

use foregone::game;

/// Slide tiles into the gap until they are in order. The gap is tile 0, and belongs in the top left corner.
#[game(
    runtime_only,
    solitaire,
    start(Self { tiles: [1, 5, 2, 3, 8, 4, 10, 7, 12, 6, 14, 11, 9, 13, 0, 15], gap: 14 }),
    helpers(
        fn move_gap(by: i8) {
            tiles.swap(gap, gap + by);
            gap += by;
        }
        fn steps_from_home(tile: u8, at: u8) -> u8 {
            if tile == 0 { 0 } else { (at % 4).abs_diff(tile % 4) + (at / 4).abs_diff(tile / 4) }
        }
    ),
    moves(
        Down if gap >= 4 => move_gap(-4),
        Right if gap % 4 > 0 => move_gap(-1),
        Left if gap % 4 < 3 => move_gap(1),
        Up if gap < 12 => move_gap(4),
    ),
    ends(tiles == [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => Solved),
    // A move takes one tile one step, so no solution is shorter than all their ways home.
    at_least((0..16).map(|at| steps_from_home(tiles[at], at)).sum()),
    show(grid(4, 4, |row, column| Some(tiles[4 * row + column]).filter(|&tile| tile != 0))),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FifteenPuzzle {
    /// Row by row.
    pub tiles: [u8; 16],
    /// Where tile 0 is.
    pub gap: u8,
}

impl FifteenPuzzle {
    /// The puzzle with these tiles, if each is there once and moves can put them in order.
    pub fn solvable(tiles: [u8; 16]) -> Option<Self> {
        let gap = tiles.iter().position(|&tile| tile == 0)?;
        // A move is one exchange, and takes the gap one step.
        let inversions: usize =
            (0..16).map(|at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count()).sum();
        let is_solvable =
            (0..16).all(|tile| tiles.contains(&tile)) && inversions % 2 == (gap / 4 + gap % 4) % 2;
        is_solvable.then_some(Self { tiles, gap: gap as u8 })
    }
}
