/// What a table stores for one position: a value of any kind, or a mark.
///
/// Tables keep cells in as few bytes as they need. [`VOID`](Self::VOID) and the marks then sit at the ends of the
/// narrow type, as they do here.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cell(pub i64);

impl Cell {
    /// The value that has no magnitude: a draw, or the lack of a score.
    pub const VOID: Self = Self(i64::MIN);
    /// The mark of a place without a position.
    pub const ABSENT: Self = Self(i64::MAX);
    /// The mark of a position that is not solved yet.
    pub const OPEN: Self = Self(i64::MAX - 1);
    /// How many of the greatest cells are marks. All but `ABSENT` are for solvers to use while they work.
    pub const MARKS: i64 = 3;

    /// Equality that `const` code can use, and that costs no call in an unoptimised build.
    #[inline(always)]
    pub const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }

    /// The word that keeps it among cells of 8 bytes. That of `ABSENT` is 0, so pages without a position are never
    /// written, and take no memory.
    #[inline(always)]
    pub const fn word(self) -> i64 {
        self.0 ^ Self::ABSENT.0
    }

    /// The inverse of [`word`](Self::word).
    #[inline(always)]
    pub const fn of_word(word: i64) -> Self {
        Self(word ^ Self::ABSENT.0)
    }

    /// Whether this is a mark rather than a value.
    #[inline(always)]
    pub const fn is_mark(self) -> bool {
        self.0 > i64::MAX - Self::MARKS
    }

    /// Whether this is neither `VOID` nor a mark in a type whose greatest value is `top`. The few values just above
    /// `VOID` count as special too, which makes this one comparison.
    #[inline(always)]
    pub const fn is_ordinary(self, top: i64) -> bool {
        (self.0 ^ (self.0 >> 63)) as u64 <= (top - Self::MARKS) as u64
    }

    /// The cell that `narrow` stands for in a type whose greatest value is `top`.
    #[inline(always)]
    pub const fn widened(narrow: i64, top: i64) -> Self {
        if narrow > top - Self::MARKS {
            Self(narrow + (i64::MAX - top))
        } else if narrow == !top {
            Self::VOID
        } else {
            Self(narrow)
        }
    }

    /// The inverse of [`widened`](Self::widened), for a cell that fits.
    #[inline(always)]
    pub const fn narrowed(self, top: i64) -> i64 {
        if self.is_mark() {
            self.0 - (i64::MAX - top)
        } else if self.is(Self::VOID) {
            !top
        } else {
            self.0
        }
    }
}
