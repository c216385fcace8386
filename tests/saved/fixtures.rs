//! Files in version 1 of the format, which every later release must open. Never write them again.

use super::games::{Bits, Gambler, Heap, Kayles, Mark, Road, RoadMove, Squares, TicTacToe};
use foregone::{ChanceTable, GrundyTable, Outcome, ScoreTable, Table};

pub const TIC_TAC_TOE: &[u8] = include_bytes!("fixtures/tic_tac_toe.fgt");
pub const HEAP: &[u8] = include_bytes!("fixtures/heap.fgt");
pub const KAYLES: &[u8] = include_bytes!("fixtures/kayles.fgt");
pub const ROAD: &[u8] = include_bytes!("fixtures/road.fgt");
pub const GAMBLER: &[u8] = include_bytes!("fixtures/gambler.fgt");
pub const BITS: &[u8] = include_bytes!("fixtures/bits.fgt");

#[test]
fn tic_tac_toe_is_a_draw_with_765_classes() {
    let table = Table::<TicTacToe>::from_bytes(TIC_TAC_TOE).unwrap();
    let empty = TicTacToe { board: [[Mark::Empty; 3]; 3], turn: Mark::X };
    assert_eq!(table.len(), 765);
    assert_eq!(table.outcome(&empty), Some(Outcome::Draw));
    // Up to symmetry the first player wins 91 games, the second 44, and 3 are drawn.
    assert_eq!(table.iter().filter(|(board, _)| table.moves(board).next().is_none()).count(), 91 + 44 + 3);
}

#[test]
fn taking_2_5_or_7_has_period_22() {
    let table = Table::<Heap>::from_bytes(HEAP).unwrap();
    assert!(table.has_params(Heap::PARAMS));
    assert_eq!(table.iter().count(), 301);
    for (heap, outcome) in table.iter() {
        assert_eq!(outcome.is_loss(), [0, 1, 4, 10, 13, 14].contains(&(heap.stones % 22)));
    }
}

#[test]
fn kayles_has_the_values_of_oeis_a002186() {
    let table = GrundyTable::<Kayles>::from_bytes(KAYLES).unwrap();
    assert!(
        table.iter().map(|(_, value)| value).take(16).eq([0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7])
    );
}

#[test]
fn the_road_costs_its_tolls_and_is_never_walked_back() {
    let table = ScoreTable::<Road>::from_bytes(ROAD).unwrap();
    assert_eq!(table.score(&Road { at: 0 }), Some(-(3 + 1 + 4 + 1 + 5)));
    assert!(table.line(&Road { at: 0 }).map(|(choice, _)| choice).eq([RoadMove::Forth; 20]));
}

#[test]
fn the_gambler_wins_in_proportion_to_his_coins() {
    let table = ChanceTable::<Gambler>::from_bytes(GAMBLER).unwrap();
    assert!(table.error() <= 1e-9);
    for coins in 0..=10 {
        assert!((table.expected(&Gambler { coins }).unwrap() - f64::from(coins) / 10.0).abs() <= 1e-9);
    }
}

#[test]
fn native_nim_is_lost_where_the_heaps_are_equal() {
    let table = Table::<Bits>::from_bytes(BITS).unwrap();
    assert_eq!(table.iter().count(), 13 * 10);
    for (bits, outcome) in table.iter() {
        assert_eq!(outcome.is_loss(), bits.high.count_ones() == bits.low.count_ones());
        assert_eq!(table.outcome(&bits), Some(outcome));
        assert_eq!(table.outcome(&Bits { taken: bits.taken ^ 1, ..bits }), None);
    }
}

#[test]
fn a_bitboard_is_read_as_it_was_written() {
    let table = Table::<Squares>::from_bytes(include_bytes!("fixtures/squares.fgt")).unwrap();
    let solved = Squares::solve().unwrap();
    assert_eq!(table.len(), solved.len());
    assert!(solved.iter().all(|(squares, outcome)| table.outcome(&squares) == Some(outcome)));
    assert_eq!(table.to_bytes(), solved.to_bytes());
}

mod from_files {
    use foregone::game;

    #[game(
        table = "tests/saved/fixtures/heap.fgt",
        // Solving would pass this limit.
        max_positions = 1,
        params(top: u16 = 300, takes: &[u8] = &[2, 5, 7], adds: i64 = 0),
        moves(Take(k in takes) if k <= stones => stones -= k, Add(k in 1..=adds) if stones + k <= top => stones += k),
        answers(SMALL_LOSSES = loses() && stones < 22),
    )]
    pub struct Heap {
        #[range(0..=top)]
        pub stones: u16,
    }

    #[game(
        table = "tests/saved/fixtures/kayles.fgt",
        grundy,
        moves(Knock(k in 1..=2, at in 0..=pins - k) => split(Self { pins: at }, Self { pins: pins - k - at })),
    )]
    pub struct Kayles {
        #[range(0..=40)]
        pub pins: u8,
    }

    #[game(
        table = "tests/saved/fixtures/gambler.fgt",
        solitaire,
        moves(Toss(chance change in [-1, 1]) => coins += change),
        ends(coins == 10 => Solved, coins == 0 => Failed),
    )]
    pub struct Gambler {
        #[range(0..=10)]
        pub coins: u8,
    }

    #[test]
    fn the_const_api_reads_a_file() {
        assert!(const { Heap { stones: 22 * 13 }.outcome() }.is_loss());
        assert_eq!(const { Heap { stones: 5 }.best_move() }, Some(HeapMove::Take { k: 5 }));
        assert_eq!(Heap::SMALL_LOSSES.map(|heap| heap.stones), [4, 10, 13, 14]);
        // The version, the checksum and the fingerprint come first.
        assert_eq!(Heap::TABLE.to_bytes()[32..], super::HEAP[32..]);
        assert_eq!(const { Kayles { pins: 15 }.grundy() }, 7);
        assert!((const { Gambler { coins: 3 }.expected() } - 0.3).abs() <= 1e-9);
    }
}
