use foregone::game;

#[game(
    moves(
        Add => stones += true,
        Double stones *= 2,
        Halve => stones = vec![stones / 2][0],
    ),
    ends(stones >= GOAL => LastMoveWins),
)]
struct Heap {
    #[range(1..GOAL)]
    stones: u32,
    spare: u8,
}

fn main() {
    let _ = HeapMove::Double;
}
