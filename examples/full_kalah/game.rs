//! Kalah on the usual board of six holes a side. It has far too many positions for a table.

use foregone::game;

/// The holes as the player to move sees them. A seed that enters a store is a gain, and leaves the position.
#[game(
    scored,
    runtime_only,
    start(Self { mine: [4; 6], theirs: [4; 6] }),
    helpers(
        fn total(row: [u8; 6]) -> i64 {
            row.iter().sum()
        }
    ),
    moves(
        Sow(hole: u8 in 0..6) if mine[hole] > 0 => {
            let in_hand = mine[hole];
            mine[hole] = 0;
            // Going round, the mover's holes come first, then the mover's store, then the other holes.
            let mut at = hole;
            for _ in 0..in_hand {
                at = if at == 12 { 0 } else { at + 1 };
                if at < 6 {
                    mine[at] += 1;
                } else if at == 6 {
                    gain(1);
                } else {
                    theirs[at - 7] += 1;
                }
            }
            // A last seed in one's own empty hole is captured with those opposite, even if there are none.
            if at < 6 && mine[at] == 1 {
                gain(1 + theirs[5 - at]);
                mine[at] = 0;
                theirs[5 - at] = 0;
            }
            if at == 6 {
                play_again();
            } else {
                (mine, theirs) = (theirs, mine);
            }
        },
    ),
    ends(total(mine) == 0 || total(theirs) == 0 => Score(total(mine) - total(theirs))),
    show(grid(2, 6, |row, hole| if row == 0 { theirs[5 - hole] } else { mine[hole] })),
)]
#[derive(Debug, Clone, Copy)]
pub struct FullKalah {
    /// The seeds in the holes of the player to move, from the one furthest from the store.
    pub mine: [u8; 6],
    /// The same for the other player.
    pub theirs: [u8; 6],
}

impl FullKalah {
    /// Every way to leave at most `seeds` on the board.
    pub fn endgames(seeds: u8) -> Vec<Self> {
        let mut boards = vec![Self { mine: [0; 6], theirs: [0; 6] }];
        for hole in 0..12 {
            for index in 0..boards.len() {
                let mut board = boards[index];
                for _ in board.mine.iter().chain(&board.theirs).sum()..seeds {
                    let row = if hole < 6 { &mut board.mine } else { &mut board.theirs };
                    row[hole % 6] += 1;
                    boards.push(board);
                }
            }
        }
        boards
    }
}
