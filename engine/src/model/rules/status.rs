/// What `legal`, the fields' types and `ends` say of a position, in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It fails `legal`.
    Illegal,
    /// A value does not fit its field's type.
    Misfit,
    /// Play goes on, unless there is no move.
    Open,
    /// Finished: the player to move has lost.
    Lost,
    /// Finished: the player to move has won.
    Won,
    /// Finished in a draw.
    Drawn,
}

impl Status {
    /// The inverse of `status as i64`, which is how the rules return one.
    #[inline(always)]
    pub const fn from_code(code: i64) -> Self {
        match code {
            0 => Self::Illegal,
            1 => Self::Misfit,
            2 => Self::Open,
            3 => Self::Lost,
            4 => Self::Won,
            _ => Self::Drawn,
        }
    }
}
