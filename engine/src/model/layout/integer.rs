//! The integer types.

/// A declared integer type, with the values that its slot may have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IntType {
    pub name: &'static str,
    pub min: i64,
    pub max: i64,
    pub coding: Coding,
}

/// How a slot stands for an integer. Only `u64` and `usize` have a choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    /// It is the number. A `u64` that only counts stops at `i64::MAX`, and may pass below zero within a move.
    Plain,
    /// It has the number's 64 bits.
    Bits,
    /// It is the number less 2⁶³, so that the slots of a field sort as its values do.
    Flipped,
}

impl IntType {
    /// The type of a slot.
    pub const I64: Self = Self::new("i64", i64::MIN, i64::MAX);
    /// The type of an integer about which nothing is said.
    pub const I32: Self = Self::new("i32", i32::MIN as i64, i32::MAX as i64);
    /// The type of a byte.
    pub const U8: Self = Self::new("u8", 0, u8::MAX as i64);
    /// The type of a count of bits.
    pub const U32: Self = Self::new("u32", 0, u32::MAX as i64);
    /// A `u64` that only counts.
    pub const U64: Self = Self::new("u64", 0, i64::MAX);
    /// The type of a length or an index.
    pub const USIZE: Self = Self::new("usize", 0, i64::MAX);

    const NAMED: [Self; 10] = [
        Self::U8,
        Self::new("u16", 0, u16::MAX as i64),
        Self::U32,
        Self::U64,
        Self::USIZE,
        Self::new("i8", i8::MIN as i64, i8::MAX as i64),
        Self::new("i16", i16::MIN as i64, i16::MAX as i64),
        Self::I32,
        Self::I64,
        Self::new("isize", i64::MIN, i64::MAX),
    ];

    /// A type whose slot is the number.
    pub const fn new(name: &'static str, min: i64, max: i64) -> Self {
        Self { name, min, max, coding: Coding::Plain }
    }

    /// This `u64` or `usize`, coded by its [bits](Coding::Bits).
    pub const fn as_bits(self) -> Self {
        Self { min: i64::MIN, coding: Coding::Bits, ..self }
    }

    /// The same, [flipped](Coding::Flipped).
    pub const fn flipped(self) -> Self {
        Self { min: i64::MIN, coding: Coding::Flipped, ..self }
    }

    /// The integer type with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|ty| ty.name == name).copied()
    }

    /// Whether it is `u64` or `usize`.
    pub fn is_wide_unsigned(self) -> bool {
        self.coding != Coding::Plain || self.min == 0 && self.max == i64::MAX
    }

    /// `MIN` in Rust.
    pub fn least(self) -> i128 {
        if self.is_wide_unsigned() { 0 } else { self.min.into() }
    }

    /// `MAX` in Rust.
    pub fn greatest(self) -> i128 {
        if self.is_wide_unsigned() { u64::MAX.into() } else { self.max.into() }
    }

    /// Whether its slot may be `slot`.
    pub fn holds(self, slot: i64) -> bool {
        (self.min..=self.max).contains(&slot)
    }

    /// The number that `slot` stands for.
    pub fn value(self, slot: i64) -> i128 {
        match self.coding {
            Coding::Plain => slot.into(),
            Coding::Bits => (slot as u64).into(),
            Coding::Flipped => ((slot ^ i64::MIN) as u64).into(),
        }
    }

    /// The slot that stands for `value`, if one does.
    pub fn slot(self, value: i128) -> Option<i64> {
        let slot = if self.coding == Coding::Flipped { value as i64 ^ i64::MIN } else { value as i64 };
        Some(slot).filter(|&slot| self.holds(slot) && self.value(slot) == value)
    }

    /// How many bits Rust gives it.
    pub fn bits(self) -> u32 {
        (64 - self.max.abs_diff(self.min).leading_zeros()).next_power_of_two()
    }
}
