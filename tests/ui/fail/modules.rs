// A slip that only the enum's declaration shows, and a mistake that leaves the rest of its module usable.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Full,
}

#[foregone::game(moves(Fill if cell == Mark::Empty => cell = Mark::Full))]
pub struct Misspelt {
    #[values(Emty, Full)]
    cell: Mark,
}

#[foregone::game]
mod conditional {
    #[cfg(not(any()))]
    pub const LAST: u8 = 3;

    #[game(moves(Take if stones > LAST => stones -= 1))]
    pub struct Heap {
        #[range(0..9)]
        pub stones: u8,
    }
}

fn main() {
    let _ = conditional::Heap { stones: conditional::LAST }.best_move() == Some(conditional::HeapMove::Take);
}
