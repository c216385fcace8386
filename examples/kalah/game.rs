use foregone::game;

/// Kalah with up to four holes a side, as the player to move sees it. The stores are no part of the position:
/// a seed that enters one is a gain.
#[game(
    scored,
    runtime_only,
    params(holes: u8 = 4, seeds: u8 = 3),
    start(Self { mine: filled(), theirs: filled() }),
    helpers(
        fn filled() -> [u8; 4] {
            let mut row = [0; 4];
            for hole in 0..holes {
                row[hole] = seeds;
            }
            row
        }
        fn total(row: [u8; 4]) -> i64 {
            row.iter().sum()
        }
    ),
    moves(
        Sow(hole: u8 in 0..holes) if mine[hole] > 0 => {
            let in_hand = mine[hole];
            mine[hole] = 0;
            // Going round, the mover's holes come first, then the mover's store, then the other holes.
            let mut at = hole;
            for _ in 0..in_hand {
                at = if at == 2 * holes { 0 } else { at + 1 };
                if at < holes {
                    mine[at] += 1;
                } else if at == holes {
                    gain(1);
                } else {
                    theirs[at - holes - 1] += 1;
                }
            }
            // A last seed in one's own empty hole takes the seeds opposite, if there are any.
            if at < holes && mine[at] == 1 && theirs[holes - 1 - at] > 0 {
                gain(1 + theirs[holes - 1 - at]);
                mine[at] = 0;
                theirs[holes - 1 - at] = 0;
            }
            if at == holes {
                play_again();
            } else {
                let sown = mine;
                mine = theirs;
                theirs = sown;
            }
        },
    ),
    ends(total(mine) == 0 || total(theirs) == 0 => Score(total(mine) - total(theirs))),
    // Seeds go round anticlockwise, so the far row runs from right to left.
    show(grid(2, holes, |row, hole| if row == 0 { theirs[holes - 1 - hole] } else { mine[hole] })),
)]
#[derive(Debug, Clone, Copy)]
pub struct Kalah {
    pub mine: [u8; 4],
    pub theirs: [u8; 4],
}

impl Kalah {
    /// The board before the first move.
    pub fn opening(params: KalahParams) -> Self {
        let row = [0, 1, 2, 3].map(|hole| if hole < params.holes { params.seeds } else { 0 });
        Self { mine: row, theirs: row }
    }
}
