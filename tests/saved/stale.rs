//! Tables of `native` games whose code has changed since. Each game reads a thread's `EDIT` in place of an edit.

use foregone::{ChanceTable, GrundyTable, LoadErrorKind, ScoreTable, Solver, Table, game};
use std::cell::Cell;

thread_local!(static EDIT: Cell<u32> = const { Cell::new(u32::MAX) });

#[game(native, moves(Take(k: u32 in 1..=3) if k <= self.stones && self.stones - k != EDIT.get() => self.stones -= k))]
#[derive(Clone)]
struct Heap {
    #[range(0..=1000)]
    stones: u32,
}

#[game(native, grundy, moves(Take(k: u32 in 1..=self.stones) if self.stones - k != EDIT.get() => self.stones -= k))]
#[derive(Clone)]
struct Nim {
    #[range(0..=1100)]
    stones: u32,
}

#[game(native, scored, moves(Step if self.at > 0 => { gain(i64::from(self.at == EDIT.get())); self.at -= 1; }))]
#[derive(Clone)]
struct Road {
    #[range(0..=1000)]
    at: u32,
}

#[game(
    native,
    solitaire,
    moves(Toss(chance up: u32 in 0..=1) => self.coins = self.coins + 2 * up.max(u32::from(self.coins == EDIT.get())) - 1),
    ends(self.coins == 30 => Solved, self.coins == 0 => Failed),
)]
#[derive(Clone)]
struct Gambler {
    #[range(0..=30)]
    coins: u32,
}

#[game(native, start(Self { stones: EDIT.get() % 100 }), moves(Take if self.stones > 0 => self.stones -= 1))]
#[derive(Clone)]
struct Begun {
    stones: u32,
}

#[game(native, legal(self.stones != EDIT.get()), moves(Take if self.stones > 0 => self.stones -= 1))]
#[derive(Clone)]
struct Fenced {
    #[range(0..=9)]
    stones: u32,
}

/// Saves the table of a game, and requires that it loads only until one of the `$edits` is made.
macro_rules! assert_refused {
    ($table:ident<$game:ty>, $solve:ident, $edits:expr) => {
        let saved: &[u8] = Solver::new().threads(1).$solve::<$game>(()).unwrap().to_bytes().leak();
        assert!($table::<$game>::from_bytes(saved).is_ok());
        for edit in $edits {
            EDIT.set(edit);
            assert_eq!(
                $table::<$game>::from_bytes(saved).unwrap_err().kind(),
                LoadErrorKind::OtherRules,
                "{edit}"
            );
            assert!($table::<$game>::from_bytes_trusted(saved).is_ok());
        }
        EDIT.set(u32::MAX);
    };
}

#[test]
fn a_change_at_one_position_is_noticed_in_every_kind_of_table() {
    assert_refused!(Table<Heap>, solve, (0..1000).step_by(52));
    assert_refused!(GrundyTable<Nim>, solve_grundy, [200, 1090]);
    assert_refused!(ScoreTable<Road>, solve_scores, [1, 333, 1000]);
    assert_refused!(ChanceTable<Gambler>, solve_chances, [1, 17, 29]);
}

#[test]
fn so_is_a_position_that_the_table_lacks() {
    assert_refused!(Table<Begun>, solve, [99]);
    EDIT.set(9);
    assert_refused!(Table<Fenced>, solve, [10]);
}

#[test]
fn a_file_of_the_first_version_is_not_taken_on_its_fingerprint() {
    use super::games::Heap;
    // The values for other params, under the first version's header and the usual params.
    let first = super::fixtures::HEAP;
    let other =
        Heap::solve(super::games::HeapParams { takes: &[2, 5, 8], ..Heap::PARAMS }).unwrap().to_bytes();
    let mut stale = [&first[..32], &other[32..88], &first[88..88 + 56], &other[88 + 56..]].concat();
    stale = super::damage::mended(stale);
    assert_eq!(Table::<Heap>::from_vec(stale).unwrap_err().kind(), LoadErrorKind::OtherRules);
}
