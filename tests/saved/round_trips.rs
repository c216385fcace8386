use super::games::{Bits, Gambler, Heap, HeapMove, HeapParams, Kayles, Road, TicTacToe, TicTacToeMove};
use foregone::{ChanceTable, GrundyTable, LoadErrorKind, ScoreTable, Solver, Table, game};
use std::path::{Path, PathBuf};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Reads the bytes of `$table` both ways, one of them at an odd address, and compares all that the copies say.
macro_rules! assert_round_trip {
    ($kind:ident, $table:expr) => {{
        let table = $table;
        let bytes = table.to_bytes();
        let shifted = &[&[0], bytes.as_slice()].concat().leak()[1..];
        for copy in [$kind::from_vec(bytes.clone()).unwrap(), $kind::from_bytes(shifted).unwrap()] {
            assert!(table.iter().eq(copy.iter()));
            assert!(table.iter().all(|(position, _)| table.rated(&position).eq(copy.rated(&position))));
            assert_eq!(copy.to_bytes(), bytes);
        }
    }};
}

#[test]
fn every_kind_of_table_reads_back() {
    assert_round_trip!(Table, TicTacToe::solve().unwrap());
    assert_round_trip!(Table, Heap::TABLE);
    assert_round_trip!(Table, Bits::solve().unwrap());
    assert_round_trip!(GrundyTable, Kayles::GRUNDY);
    assert_round_trip!(ScoreTable, Road::TABLE);
    assert_round_trip!(ChanceTable, Gambler::TABLE);
}

#[test]
fn const_and_solved_tables_give_the_same_bytes() {
    for threads in [1, 2] {
        let mut solver = Solver::new().threads(threads);
        assert_eq!(solver.solve::<TicTacToe>(()).unwrap().to_bytes(), TicTacToe::TABLE.to_bytes());
        assert_eq!(solver.solve::<Heap>(Heap::PARAMS).unwrap().to_bytes(), Heap::TABLE.to_bytes());
        assert_eq!(solver.solve_grundy::<Kayles>(()).unwrap().to_bytes(), Kayles::GRUNDY.to_bytes());
        assert_eq!(solver.solve_scores::<Road>(Road::PARAMS).unwrap().to_bytes(), Road::TABLE.to_bytes());
        assert_eq!(solver.solve_chances::<Gambler>(()).unwrap().to_bytes(), Gambler::TABLE.to_bytes());
    }
}

#[test]
fn a_loaded_table_plays_by_its_own_params() {
    let params = HeapParams { top: 50, takes: &[9, 4], adds: 0 };
    let table = Table::<Heap>::from_vec(Heap::solve(params).unwrap().to_bytes()).unwrap();
    assert!(table.moves(&Heap { stones: 20 }).eq([9, 4].map(|k| HeapMove::Take { k })));
    assert!(table.has_params(params));
    for other in [Heap::PARAMS, params.with_top(51), params.with_takes(&[9]), params.with_takes(&[9, 4, 0])] {
        assert!(!table.has_params(other), "{other:?}");
    }
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let folder = empty_folder("saving");
    let path = folder.join("table.fgt");
    assert_eq!(Table::<Heap>::load(&path).unwrap_err().kind(), LoadErrorKind::Io);
    TicTacToe::TABLE.save(&path).unwrap();
    Heap::TABLE.save(&path).unwrap();
    assert!(Table::<Heap>::load(&path).unwrap().iter().eq(Heap::TABLE.iter()));
    assert!(Heap::TABLE.save(path.join("table.fgt")).is_err());
    assert!(Heap::TABLE.save(&folder).is_err());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let folder = empty_folder("linked");
    std::fs::write(folder.join("real.fgt"), "old").unwrap();
    std::os::unix::fs::symlink("real.fgt", folder.join("link.fgt")).unwrap();
    Heap::TABLE.save(folder.join("link.fgt")).unwrap();
    assert!(folder.join("link.fgt").is_symlink());
    assert_eq!(std::fs::read(folder.join("real.fgt")).unwrap(), Heap::TABLE.to_bytes());
}

#[test]
fn a_compact_table_is_small_and_const() {
    const OPENING: Option<TicTacToeMove> = TicTacToe::first_position().best_move();
    assert_eq!(OPENING, Some(TicTacToeMove::Put { cell: 0 }));
    assert!(TicTacToe::TABLE.to_bytes().len() < 1000);
}

thread_local!(static MOST_TAKEN: std::cell::Cell<u8> = const { std::cell::Cell::new(3) });

#[game(native, moves(Take(k: u8 in 1..=MOST_TAKEN.get().min(self.stones)) => self.stones -= k))]
#[derive(Clone)]
struct Changing {
    #[range(0..=250)]
    stones: u8,
}

#[test]
fn a_change_in_native_code_is_noticed() {
    let bytes = Changing::solve().unwrap().to_bytes();
    assert!(Table::<Changing>::from_vec(bytes.clone()).is_ok());
    MOST_TAKEN.set(4);
    assert_eq!(Table::<Changing>::from_vec(bytes).unwrap_err().kind(), LoadErrorKind::OtherRules);
}

#[game(
    params(
        rows: &[&[u8]] = &[&[1, 2], &[], &[3]],
        named: [(&str, Option<u8>); 2] = [("one", Some(1)), ("", None)],
        spare: Option<&[u8]> = None,
        flag: Option<bool> = Some(true),
    ),
    moves(Take(k in rows.iter().flatten()) if k <= stones => stones -= k),
)]
#[derive(Debug, PartialEq)]
struct Nested {
    #[range(0..9)]
    stones: u8,
}

#[test]
fn params_may_have_lists_anywhere() {
    assert_round_trip!(Table, Nested::TABLE);
    assert_eq!(Nested::solve(Nested::PARAMS).unwrap().to_bytes(), Nested::TABLE.to_bytes());
    let params = NestedParams { spare: Some(&[7]), ..Nested::PARAMS };
    let loaded = Table::<Nested>::from_vec(Nested::solve(params).unwrap().to_bytes()).unwrap();
    assert!(loaded.has_params(params) && !loaded.has_params(Nested::PARAMS));
}
