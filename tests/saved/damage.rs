//! A file is untrusted. `FOREGONE_MUTANTS=1000000` tries more changes than usual.

use super::fixtures;
use super::games::{Bits, Gambler, Heap, Kayles, Road, TicTacToe};
use fastrand::Rng;
use foregone::LoadErrorKind::{CutOff, Damaged, Newer, NotATable, OtherKind, OtherRules};
use foregone::{ChanceTable, Game, GrundyTable, LoadErrorKind, ScoreTable, Table};
use foregone_engine::api::emitted::Emitted;
use foregone_engine::support::bytes::Bytes;
use foregone_engine::support::checksum::checksum;
use foregone_engine::table::RawTable;
use foregone_engine::table::saved::kind_of;

/// `bytes` with the size and the checksum that they should have.
pub fn mended(mut bytes: Vec<u8>) -> Vec<u8> {
    let size = bytes.len() as u64;
    let checksum = checksum(&bytes[24..]);
    bytes[8..16].copy_from_slice(&size.to_le_bytes());
    bytes[16..24].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

fn with_byte(at: usize, byte: u8) -> Vec<u8> {
    let mut bytes = fixtures::HEAP.to_vec();
    bytes[at] = byte;
    bytes
}

fn complaint(bytes: impl Into<Vec<u8>>) -> LoadErrorKind {
    Table::<Heap>::from_vec(bytes.into()).unwrap_err().kind()
}

#[test]
fn each_fault_has_its_own_error() {
    let whole = fixtures::HEAP;
    for at in 0..whole.len() {
        assert_eq!(complaint(&whole[..at]), CutOff);
        let expected = match at {
            ..4 => NotATable,
            4..8 => Newer,
            _ => Damaged,
        };
        assert_eq!(complaint(with_byte(at, whole[at] ^ 0x10)), expected, "byte {at}");
    }
    assert_eq!(complaint([whole, b"\n"].concat()), Damaged);
    assert_eq!(complaint(fixtures::TIC_TAC_TOE), OtherRules);
    // Another kind of value, and another layout of the cells.
    assert_eq!(complaint(mended(with_byte(52, 4))), Newer);
    assert_eq!(complaint(mended(with_byte(67, 2))), Newer);
    assert_eq!(Table::<Kayles>::from_bytes(fixtures::KAYLES).unwrap_err().kind(), OtherKind);
}

#[test]
fn loading_ends_whatever_the_params_are() {
    // The top byte of `adds`. The table's values may then be found wrong or not, but it is known for other params.
    let loaded = Table::<Heap>::from_vec(mended(with_byte(88 + 23, 0x3f)));
    assert!(!loaded.is_ok_and(|table| table.has_params(Heap::PARAMS)));
    // The length of `takes`.
    assert_eq!(complaint(mended(with_byte(88 + 31, 0x3f))), Damaged);
}

fn mutant(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(24..bytes.len());
        let end = bytes.len().min(at + 8);
        match rng.u8(..12) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, rng.u8(..)),
            2 => bytes[at..end].fill(0xff),
            3 => bytes[at..end].fill(0),
            4 => bytes[at] = bytes[at].wrapping_add(1),
            5..8 => bytes[at] = rng.u8(..),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
    mended(bytes)
}

/// The table in `bytes` without the audit, which a forger could avoid.
fn unaudited<G: Game>(bytes: Vec<u8>) -> Option<RawTable> {
    let kind = kind_of(&bytes)?;
    RawTable::open(Bytes::Owned(bytes), kind, &G::__Emitted::SIGNATURE).ok()
}

/// Changes `$file` at random, and asks all that `$ask` does of each table that opens.
macro_rules! fuzz {
    ($kind:ident<$game:ty>, $file:expr, $ask:expr) => {{
        let mutants = std::env::var("FOREGONE_MUTANTS").map_or(400, |count| count.parse().unwrap());
        let mut opened = 0;
        for seed in 0..mutants {
            let mut rng = Rng::with_seed(seed);
            let bytes = mutant($file, &mut rng);
            drop($kind::<$game>::from_vec(bytes.clone()));
            let Some(table) = unaudited::<$game>(bytes).map($kind::<$game>::__new) else { continue };
            opened += 1;
            // With such a param `Heap` has very many moves to try, whoever solves it.
            if table.__raw().params().at(2) > 255 {
                continue;
            }
            let ask: fn(&$kind<$game>, &$game) -> usize = $ask;
            for (position, _) in table.iter().skip(rng.usize(..40)).step_by(7).take(4) {
                std::hint::black_box(table.rated(&position).take(100).count() + ask(&table, &position));
            }
            std::hint::black_box(table.to_bytes());
        }
        assert!(opened > mutants / 20, "only {opened} of {mutants} opened");
    }};
}

#[test]
fn a_forged_file_is_refused_or_harmless() {
    fuzz!(Table<TicTacToe>, fixtures::TIC_TAC_TOE, |table, board| table.line(board).count());
    fuzz!(Table<Heap>, fixtures::HEAP, |table, heap| table.line(heap).count());
    fuzz!(Table<Bits>, fixtures::BITS, |table, bits| table.line(bits).count());
    fuzz!(GrundyTable<Kayles>, fixtures::KAYLES, |table, row| table.best_move_in_sum(&[*row]).iter().len());
    fuzz!(ScoreTable<Road>, fixtures::ROAD, |table, road| table.line(road).count());
    fuzz!(ChanceTable<Gambler>, fixtures::GAMBLER, |table, gambler| table.best_move(gambler).iter().len());
}
