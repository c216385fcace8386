//! Games that rustc accepts and that an editor could stumble over. `.ci/editor` shows them to rust-analyzer.

use foregone::game;

#[game(params(least: i8 = -3), moves(Shift(by: i8 in [-1, -2]) if n + by >= least => n += by))]
pub struct Signed {
    #[range(least..=3)]
    pub n: i8,
}

macro_rules! race {
    ($clause:meta, $verdict:expr) => {
        #[game($clause, moves(Step => n += 1), ends(n >= 5 => $verdict))]
        pub struct Race {
            #[range(0..5)]
            pub n: u8,
        }
    };
}
race!(answers(LOST = loses()), LastMoverLoses);

pub const LOST: usize = Race::LOST.len();
pub const IS_WON: bool = Signed { n: 2 }.outcome().is_win();
