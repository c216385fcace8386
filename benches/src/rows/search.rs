//! Single positions of games that are too large for a table.

use super::Topic;
use crate::baselines::search::{self as peers, Minimax};
use crate::games::fifteen_puzzle::FifteenPuzzle;
use crate::games::four_in_a_row::{FourInARow, FourInARowMove};
use crate::games::othello::Othello;
use crate::measure::{child, race, report};
use crate::print::{self, memory};
use foregone::{Outcome, Referee, Search};
use std::time::Duration;

pub const TOPIC: Topic = Topic {
    rows: &[
        ("search-connect-four", connect_four_row),
        ("search-othello", othello_row),
        ("search-fifteen", fifteen_row),
        ("search-match", match_row),
    ],
    work: &[
        ("pons", |_| report(pons, listed)),
        ("pons-peer", |_| report(|| peers::connect_four(PONS), listed)),
        ("fforum", |_| report(fforum, listed)),
        ("fforum-by-hand", |_| report(|| FFORUM.map(|board| peers::othello(board, -65, 65)).into(), listed)),
        ("korf", |_| report(korf, listed)),
        ("korf-peer", |_| report(|| KORF.map(|tiles| peers::fifteen_puzzle(puzzle(tiles))).into(), listed)),
    ],
};

/// The columns played in some of Pascal Pons's medium test positions, from the middle and the beginning of the game.
const PONS: &[&str] = &[
    "274552224131661",
    "2531276566711153",
    "6614446666373154",
    "6242432155656447531617622",
    "165713352355467777",
    "7225753363613131156611",
    "1767235667232175621774455",
    "1113222154334225",
    "555317266147361",
    "444712564755311374",
    "71324677554451437653",
    "11175617456367267331",
    "16633611716233262",
    "745673372421446145467",
    "2531433343131451454271645",
    "775423655217723322774542556",
    "2521714167472245144277371",
    "272176264461726722",
    "6666265473321316",
    "73174513544431213",
    "32751571231557",
    "2416615552",
    "1616621455211",
    "5371555645",
    "13134411534775",
    "54676552255627",
    "663152175",
    "7265453",
    "634766171",
    "55575766112413",
    "64715616",
    "142742571451",
    "3544242671",
    "411731143",
    "474362661",
];

/// The endgame problems 16 to 19 and 21 to 23 of FForum, the magazine of the Fédération Française d'Othello.
const FFORUM: [Othello; 7] = [
    Othello { mover: 0x1400f0f0b99d1d7e, waiter: 0x48380c0e46626000 },
    Othello { mover: 0x1e050f136b639800, waiter: 0x0018b0ec941c243e },
    Othello { mover: 0x00189706cac1200e, waiter: 0x3e2468f9353e1c00 },
    Othello { mover: 0x180cc0e1f1e13d18, waiter: 0x60703c1c0e1e0224 },
    Othello { mover: 0x003e361e3a6c06ff, waiter: 0x0f01092105133900 },
    Othello { mover: 0x000428080a2c7c3c, waiter: 0x10b8d6f7f5d30100 },
    Othello { mover: 0x3cbd9fa7d0381000, waiter: 0x004060582f470c04 },
];

/// Numbers 2, 5, 9, 13, 28, 30, 31, 45, 47 and 48 of Richard Korf's hundred puzzles.
const KORF: [[u8; 16]; 10] = [
    [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6],
    [4, 7, 14, 13, 10, 3, 9, 12, 11, 5, 6, 15, 1, 2, 8, 0],
    [3, 14, 9, 11, 5, 4, 8, 2, 13, 12, 6, 7, 10, 1, 15, 0],
    [3, 6, 5, 2, 10, 0, 15, 14, 1, 4, 13, 12, 9, 8, 11, 7],
    [13, 14, 6, 12, 4, 5, 1, 0, 9, 3, 10, 2, 15, 11, 8, 7],
    [12, 15, 2, 6, 1, 14, 4, 8, 5, 3, 7, 0, 10, 13, 9, 11],
    [12, 8, 15, 13, 1, 0, 5, 4, 6, 3, 2, 11, 9, 7, 14, 10],
    [3, 14, 9, 7, 12, 15, 0, 4, 1, 8, 5, 6, 11, 10, 2, 13],
    [6, 10, 1, 14, 15, 8, 3, 5, 13, 0, 2, 7, 4, 9, 11, 12],
    [8, 11, 4, 6, 7, 3, 10, 9, 2, 12, 15, 13, 0, 1, 5, 14],
];

fn listed(values: Vec<i64>) -> String {
    format!("{values:?}")
}

/// Plies to a win, or below 0 to a loss.
fn signed(outcome: Outcome) -> i64 {
    let plies = i64::from(outcome.plies().unwrap_or(0));
    if outcome.is_loss() { -plies } else { plies }
}

fn drop(referee: &Referee<FourInARow>, position: FourInARow, column: u8) -> FourInARow {
    referee.play(&position, FourInARowMove::Drop { column }).unwrap().expect("the column is free")
}

fn pons() -> Vec<i64> {
    let referee = Referee::new(()).unwrap();
    let mut search = Search::new(()).unwrap();
    let after = |columns: &str| {
        columns.bytes().fold(FourInARow::default(), |at, digit| drop(&referee, at, digit - b'0'))
    };
    PONS.iter().map(|columns| signed(search.outcome(&after(columns)).unwrap())).collect()
}

fn fforum() -> Vec<i64> {
    let mut search = Search::new(()).unwrap();
    FFORUM.iter().map(|board| search.score(board).unwrap().unwrap()).collect()
}

fn puzzle(tiles: [u8; 16]) -> FifteenPuzzle {
    FifteenPuzzle::solvable(tiles).expect("Korf's puzzles can be solved")
}

fn korf() -> Vec<i64> {
    let mut search = Search::new(()).unwrap();
    KORF.iter().map(|&tiles| signed(search.outcome(&puzzle(tiles)).unwrap())).collect()
}

fn connect_four_row() {
    let [ours, peer] = race(3, [&|| child("pons", 0), &|| child("pons-peer", 0)]);
    print::cost("search, Connect Four 7x6, Pons's medium sets", &ours, ("connect-four-ai, no book", &peer));
}

fn othello_row() {
    let [ours, by_hand] = race(3, [&|| child("fforum", 0), &|| child("fforum-by-hand", 0)]);
    print::cost("search, Othello, FForum's endgames", &ours, ("alpha-beta by hand", &by_hand));
}

fn fifteen_row() {
    let [ours, peer] = race(2, [&|| child("korf", 0), &|| child("korf-peer", 0)]);
    print::cost("search, Korf's 15-puzzles", &ours, ("A* of pathfinding", &peer));
    let ratio = format!("{} its memory", print::ratio(ours.bytes / peer.bytes));
    print::row("the same", &memory(&ours), &memory(&peer), &ratio);
}

/// Each side has one thread. Every opening of two discs is played with both colours, and one of them twice.
fn match_row() {
    const TIME: Duration = Duration::from_millis(10);
    let referee = Referee::new(()).unwrap();
    let [mut wins, mut draws, mut losses] = [0; 3];
    for game in 0..100 {
        let mut search = Search::new(()).unwrap().threads(1);
        let mut peer = Minimax::new(TIME);
        let opening = game / 2 % 49;
        let mut position =
            drop(&referee, drop(&referee, FourInARow::default(), opening / 7 + 1), opening % 7 + 1);
        let mut is_our_turn = game % 2 == 0;
        while !referee.is_over(&position).unwrap() {
            let column = if is_our_turn {
                let FourInARowMove::Drop { column } = search.advise(&position, TIME).unwrap().unwrap().choice;
                column
            } else {
                peer.column(position)
            };
            position = drop(&referee, position, column);
            is_our_turn = !is_our_turn;
        }
        match referee.outcome(&position).unwrap() {
            Some(Outcome::Draw) => draws += 1,
            _ if is_our_turn => losses += 1,
            _ => wins += 1,
        }
    }
    let work = "`advise`, Connect Four, 10 ms a move";
    print::row(work, &format!("{wins} wins"), &format!("minimax: {losses} wins"), &format!("{draws} draws"));
}
