// What only rustc can confirm, and a mistake that leaves the rest of its module usable.

#[foregone::game]
mod shifted {
    const MASK: u8 = (0x81 << 1) >> 1;

    #[game(moves(Clear if bits > 0 => bits &= MASK >> 7))]
    pub struct Bits {
        #[range(0..4)]
        bits: u8,
    }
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
