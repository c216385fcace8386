//! The integer types.

/// A declared integer type, with the values that its slot may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IntType {
    pub name: &'static str,
    pub min: i64,
    pub max: i64,
}

impl IntType {
    /// The type in which the rules compute.
    pub const I64: Self = Self::new("i64", i64::MIN, i64::MAX);
    /// Of an integer whose type is not plain to see, such as a literal.
    pub const UNTYPED: Self = Self::new("integer", i64::MIN, i64::MAX);
    /// The type of a byte.
    pub const U8: Self = Self::new("u8", 0, u8::MAX as i64);
    /// The type of a count of bits.
    pub const U32: Self = Self::new("u32", 0, u32::MAX as i64);
    /// The part of `u64` that an `i64` holds.
    pub const U64: Self = Self::new("u64", 0, i64::MAX);
    /// The type of a length or an index.
    pub const USIZE: Self = Self::new("usize", 0, i64::MAX);
    /// A `u64` with all its bits. Its slot is the value less 2⁶³, so that slots sort as values do.
    pub const WHOLE_U64: Self = Self::new("u64", i64::MIN, i64::MAX);

    const NAMED: [Self; 10] = [
        Self::U8,
        Self::new("u16", 0, u16::MAX as i64),
        Self::U32,
        Self::U64,
        Self::USIZE,
        Self::new("i8", i8::MIN as i64, i8::MAX as i64),
        Self::new("i16", i16::MIN as i64, i16::MAX as i64),
        Self::new("i32", i32::MIN as i64, i32::MAX as i64),
        Self::I64,
        Self::new("isize", i64::MIN, i64::MAX),
    ];

    /// A type from its parts.
    pub const fn new(name: &'static str, min: i64, max: i64) -> Self {
        Self { name, min, max }
    }

    /// The integer type with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|ty| ty.name == name)
    }

    /// Whether its slot may be `slot`.
    pub fn holds(self, slot: i64) -> bool {
        (self.min..=self.max).contains(&slot)
    }

    /// The number that `slot` stands for.
    pub fn value(self, slot: i64) -> i128 {
        i128::from(slot) + if self == Self::WHOLE_U64 { 1 << 63 } else { 0 }
    }

    /// How many bits Rust gives it.
    pub fn bits(self) -> u32 {
        (64 - self.max.abs_diff(self.min).leading_zeros()).next_power_of_two()
    }
}
