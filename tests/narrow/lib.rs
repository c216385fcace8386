//! Games for targets whose `usize` is narrow. `.ci/narrow` builds them.

#![cfg_attr(target_pointer_width = "16", no_std)]

use foregone::{SolveErrorKind, game};

#[game(
    params(factor: u64 = 2),
    start(Self { count: 1 }),
    moves(Multiply => count *= factor),
    ends(count > factor => LastMoverWins),
)]
pub struct Counter {
    pub count: usize,
}

/// Whether a value of 2³² is refused, and one below it is not.
#[unsafe(no_mangle)]
pub extern "C" fn is_checked() -> bool {
    let solve = |factor| Counter::solve(CounterParams { factor }).map(|table| table.len()).map_err(|error| error.kind());
    solve(0xffff) == Ok(3) && solve(0x1_0000) == Err(SolveErrorKind::DoesNotFit)
}

#[cfg(feature = "too-large")]
#[game(start(Self { count: 1 }), moves(Leap => count <<= 32), ends(count > 1 => LastMoverWins))]
pub struct TooLarge {
    pub count: usize,
}
