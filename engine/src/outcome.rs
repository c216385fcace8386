use core::fmt;

/// The result of perfect play, for the player to move.
///
/// A ply is one move by either player. The winner hurries and the loser delays. A finished position has
/// `plies: 0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player to move wins.
    Win {
        /// How many moves, by both players together, are left.
        plies: u32,
    },
    /// The player to move loses.
    Loss {
        /// How many moves, by both players together, are left.
        plies: u32,
    },
    /// Play ends in a draw or goes on for ever.
    Draw,
}

impl Outcome {
    /// Whether the player to move wins.
    #[must_use]
    #[inline]
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win { .. })
    }

    /// Whether the player to move loses.
    #[must_use]
    #[inline]
    pub const fn is_loss(self) -> bool {
        matches!(self, Self::Loss { .. })
    }

    /// Whether neither player can force a win.
    #[must_use]
    #[inline]
    pub const fn is_draw(self) -> bool {
        matches!(self, Self::Draw)
    }

    /// How many moves, by both players together, are left. A draw has no distance.
    #[must_use]
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        match self {
            Self::Win { plies } | Self::Loss { plies } => Some(plies),
            Self::Draw => None,
        }
    }

    /// How many moves of their own the winner needs when the players alternate, as in "mate in 3".
    ///
    /// In a puzzle, or in a game with `play_again`, use [`plies`](Self::plies) instead.
    #[must_use]
    #[inline]
    pub const fn winner_moves(self) -> Option<u32> {
        match self {
            Self::Win { plies } => Some(plies.div_ceil(2)),
            Self::Loss { plies } => Some(plies / 2),
            Self::Draw => None,
        }
    }
}

/// Writes `win in 3 plies`, `loss in 1 ply` or `draw`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(plies) = self.plies() else { return f.write_str("draw") };
        let result = if self.is_win() { "win" } else { "loss" };
        write!(f, "{result} in {plies} {}", if plies == 1 { "ply" } else { "plies" })
    }
}
