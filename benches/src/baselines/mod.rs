//! Each game solved by hand, or with a peer.

pub mod connect_four;
pub mod heaps;
pub mod impartial;
pub mod king_and_rook;
pub mod peg_solitaire;
pub mod pocket_cube;
pub mod quixo;
pub mod search;
mod square;
pub mod values;
