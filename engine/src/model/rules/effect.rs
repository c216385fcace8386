/// What a move's body does besides changing the position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It leaves one position, with the opponent to move.
    PassesTurn,
    /// It leaves one position, with the same player to move.
    KeepsTurn,
    /// It leaves this many positions, two or more, with the opponent to move.
    Splits(usize),
    /// It ended at `weight(0)`. Rules offer no such result.
    Impossible,
}

impl Effect {
    /// The integer that a lowered body returns.
    #[inline(always)]
    pub const fn code(self) -> i64 {
        match self {
            Self::PassesTurn => 1,
            Self::KeepsTurn => -1,
            Self::Splits(parts) => parts as i64,
            Self::Impossible => 0,
        }
    }

    /// The inverse of [`code`](Self::code).
    #[inline(always)]
    pub const fn from_code(code: i64) -> Self {
        match code {
            1 => Self::PassesTurn,
            -1 => Self::KeepsTurn,
            0 => Self::Impossible,
            parts => Self::Splits(parts as usize),
        }
    }

    /// How many positions the move leaves.
    #[inline(always)]
    pub const fn parts(self) -> usize {
        if let Self::Splits(parts) = self { parts } else { 1 }
    }

    /// Whether the mover moves again.
    #[inline(always)]
    pub const fn keeps_turn(self) -> bool {
        matches!(self, Self::KeepsTurn)
    }
}
