//! A module without the prelude, and a game that is deprecated.

#![deny(warnings)]

mod bare {
    #![no_implicit_prelude]

    #[derive(::core::clone::Clone, ::core::marker::Copy)]
    pub enum Side {
        Left,
        Right,
    }

    #[::foregone::game(
        params(takes: &[u8] = &[1, 2]),
        moves(Take(k in takes) if k <= stones => stones -= k),
        answers(LOST = loses()),
    )]
    #[deprecated]
    pub struct Heap {
        #[turn(Left, Right)]
        pub side: Side,
        #[range(0..9)]
        #[deprecated]
        pub stones: u8,
    }
}

#[allow(deprecated)]
fn main() {
    assert_eq!(bare::Heap::solve(bare::Heap::PARAMS).unwrap().len(), 2 * 9);
}
