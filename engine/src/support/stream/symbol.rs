//! The tokens of a stream, and the symbols that stand for them.

/// Symbols below this are the bit length of a residual whose top bit is clear.
const NEGATIVE: u64 = 64;
/// From `NEGATIVE` to here they are the bit length of a residual's complement.
const RUN: u64 = 128;
/// From `RUN` to here they are the bit length, less one, of a run. The rest are whole residuals, zigzagged.
pub(super) const LITERAL: u64 = 138;

/// 0, -1, 1, -2… as 0, 1, 2, 3…
#[inline(always)]
pub const fn zigzag(value: i64) -> u64 {
    (value << 1 ^ value >> 63) as u64
}

/// The inverse of [`zigzag`].
#[inline(always)]
pub const fn unzigzag(word: u64) -> i64 {
    (word >> 1) as i64 ^ -((word & 1) as i64)
}

#[derive(Clone, Copy)]
pub(super) enum Token {
    /// The next word has this residual.
    Residual(u64),
    /// This many words have the same residual as the last.
    Run(usize),
}

/// How many bits follow `symbol`. A number's leading 1 is left out.
#[inline(always)]
pub(super) const fn extra_bits(symbol: u64) -> u32 {
    match symbol {
        LITERAL.. => 0,
        RUN.. => (symbol - RUN) as u32,
        _ => (symbol as u32 % NEGATIVE as u32).saturating_sub(1),
    }
}

impl Token {
    /// The token that `symbol` and the bits after it stand for.
    #[inline(always)]
    pub const fn of(symbol: u64, extra: u64) -> Self {
        match symbol {
            LITERAL.. => Self::Residual(unzigzag(symbol - LITERAL) as u64),
            RUN.. => Self::Run((1 << (symbol - RUN) | extra) as usize),
            NEGATIVE.. => Self::Residual(!(1 << (symbol - NEGATIVE) >> 1 | extra)),
            _ => Self::Residual(1 << symbol >> 1 | extra),
        }
    }

    /// The symbol below `LITERAL` that can stand for this.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub const fn class(self) -> u64 {
        match self {
            Self::Run(count) => RUN + count.ilog2() as u64,
            Self::Residual(residual) if residual >> 63 == 0 => 64 - residual.leading_zeros() as u64,
            Self::Residual(residual) => NEGATIVE + 64 - residual.leading_ones() as u64,
        }
    }

    /// The number whose low bits follow that symbol.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub const fn magnitude(self) -> u64 {
        match self {
            Self::Run(count) => count as u64,
            Self::Residual(residual) => residual ^ (residual as i64 >> 63) as u64,
        }
    }

    /// The symbol that would stand for this alone, if it can have one.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub const fn literal(self) -> Option<u64> {
        match self {
            Self::Residual(residual) if zigzag(residual as i64) < 1 << 55 => {
                Some(LITERAL + zigzag(residual as i64))
            }
            _ => None,
        }
    }
}
