use foregone::{Outcome, game};

#[game(
    params(goal: u32 = 46),
    moves(Add(k in 1..=3) => stnoes += k),
    ends(stones >= goal => LastMoverWins),
    answers(LOST = loses_in(2)),
)]
struct Heap {
    #[range(1..goal)]
    stones: u32,
}

// None of these uses adds an error.
const _: () = assert!(matches!(Heap { stones: 22 }.outcome(), Outcome::Loss { plies: 2 }));
const LOST: [Heap; 2] = Heap::LOST;
static CELLS: [u8; Heap::POSITIONS] = [0; 45];

fn main() {
    let table = Heap::solve(Heap::PARAMS.with_goal(47)).unwrap();
    let _ = (table.play(&LOST[0], HeapMove::Add { k: 1 }), Heap::TABLE.len(), LOST[1].moves().count(), CELLS);
}
