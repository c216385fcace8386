//! The rules of Othello, on bitboards. Bit 0 is a1, and bit 7 is h1.

pub use rules::Othello;

#[foregone::game]
mod rules {
    use std::fmt;

    /// How far each direction shifts a board, and the squares that a line along it can pass through.
    const DIRECTIONS: [(u32, u64); 4] = [(1, INNER_FILES), (7, INNER_FILES), (8, u64::MAX), (9, INNER_FILES)];
    const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;

    /// The score is the final lead in discs, where the winner gets the empty squares.
    #[game(
        runtime_only,
        scored,
        start(Self { mover: 0x0000_0008_1000_0000, waiter: 0x0000_0010_0800_0000 }),
        moves(
            Put(square in squares(self.openings())) => *self = self.after(1 << square.0),
            Pass if self.openings() == 0 && self.after(0).openings() != 0 => *self = self.after(0),
        ),
        stuck(_ => Score(self.margin())),
        // A move that leaves few replies is quick to search, and usually good.
        guess(self.openings().count_ones()),
        // The position does not say who is Black, so X is whoever moves.
        show(grid(8, 8, |row, file| match 1_u64 << (8 * row + file) {
            disc if self.mover & disc != 0 => 'X',
            disc if self.waiter & disc != 0 => 'O',
            _ => '.',
        })),
    )]
    #[derive(Debug, Clone, Copy)]
    pub struct Othello {
        /// The discs of the player to move.
        pub mover: u64,
        /// The discs of the other player.
        pub waiter: u64,
    }

    /// The number of a square's bit.
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Square(pub u32);

    impl Othello {
        /// The unbroken runs of the waiter's discs that begin beside `from`, towards higher and towards lower bits.
        fn runs(self, from: u64, (shift, passable): (u32, u64)) -> [u64; 2] {
            let discs = self.waiter & passable;
            let mut ends = [from; 2];
            let mut runs = [0; 2];
            for _ in 0..6 {
                ends = [discs & (ends[0] << shift), discs & (ends[1] >> shift)];
                runs = [runs[0] | ends[0], runs[1] | ends[1]];
            }
            runs
        }

        /// The squares where the mover may put a disc.
        pub fn openings(self) -> u64 {
            let mut beyond = 0;
            for direction in DIRECTIONS {
                let [up, down] = self.runs(self.mover, direction);
                beyond |= (up << direction.0) | (down >> direction.0);
            }
            beyond & !(self.mover | self.waiter)
        }

        /// The position after the mover has put this `disc`, or with 0 has passed.
        pub fn after(self, disc: u64) -> Self {
            let mut turned = 0;
            for direction in DIRECTIONS {
                let [up, down] = self.runs(disc, direction);
                turned |= if (up << direction.0) & self.mover == 0 { 0 } else { up };
                turned |= if (down >> direction.0) & self.mover == 0 { 0 } else { down };
            }
            Self { mover: self.waiter ^ turned, waiter: self.mover | turned | disc }
        }

        /// The mover's lead once nobody can move.
        pub fn margin(self) -> i64 {
            let lead = i64::from(self.mover.count_ones()) - i64::from(self.waiter.count_ones());
            lead + lead.signum() * i64::from((self.mover | self.waiter).count_zeros())
        }
    }

    /// The squares whose bits are set.
    pub fn squares(bits: u64) -> impl Iterator<Item = Square> {
        let fewer = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
        fewer.take_while(|&bits| bits != 0).map(|bits| Square(bits.trailing_zeros()))
    }

    impl fmt::Debug for Square {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{}{}", char::from(b'a' + self.0 as u8 % 8), self.0 / 8 + 1)
        }
    }
}
