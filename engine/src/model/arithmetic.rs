//! The checked operations of the rule language. The interpreter and emitted code both call these.

/// Why evaluating the rules stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// The operator has no result for these two operands.
    Arithmetic(Operator, i64, i64),
    /// The numbered check of the game's schema failed: the value, then the greatest one allowed.
    Check(u32, i64, i64),
    /// The interpreter used up this many steps.
    StepLimit(u64),
    /// A field does not fit the target's `usize` or `isize`.
    PointerWidth,
    /// `native` rules broke a rule of the language, which this says.
    Stated(&'static str),
}

/// Gives `value` back if it lies in `low..=high`.
#[inline(always)]
pub const fn check(value: i64, low: i64, high: i64, check: u32) -> Result<i64, Fault> {
    if low <= value && value <= high { Ok(value) } else { Err(Fault::Check(check, value, high)) }
}

/// Gives `value` back if it lies in `0..len`.
#[inline(always)]
pub const fn index(value: i64, len: i64, check: u32) -> Result<i64, Fault> {
    if (value as u64) < len as u64 { Ok(value) } else { Err(Fault::Check(check, value, len - 1)) }
}

macro_rules! operators {
    ($($variant:ident $function:ident $written:literal $can_fail:literal |$a:pat_param, $b:pat_param| $body:expr;)*) => {
        /// An operation on two integers. Those of one operand ignore the second.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Operator {
            $(#[doc = concat!("`", $written, "`")] $variant,)*
        }

        impl Operator {
            /// Every operator, in the order of `operator as usize`.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Carries the operation out.
            #[inline]
            pub const fn apply(self, left: i64, right: i64) -> Result<i64, Fault> {
                match self {
                    $(Self::$variant => $function(left, right),)*
                }
            }

            /// The name of the function in this module that carries the operation out.
            pub const fn function(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($function),)*
                }
            }

            /// The name of its variant.
            pub const fn variant(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                }
            }

            /// How a user writes it, with `{a}` and `{b}` for the operands.
            pub const fn written(self) -> &'static str {
                match self {
                    $(Self::$variant => $written,)*
                }
            }

            /// Whether some operands have no result.
            pub const fn can_fail(self) -> bool {
                match self {
                    $(Self::$variant => $can_fail,)*
                }
            }
        }

        $(
            #[doc = concat!("`", $written, "`")]
            #[inline]
            pub const fn $function(left: i64, right: i64) -> Result<i64, Fault> {
                let ($a, $b) = (left, right);
                match $body {
                    Some(value) => Ok(value),
                    None => Err(Fault::Arithmetic(Operator::$variant, left, right)),
                }
            }
        )*
    };
}

operators! {
    Add add "{a} + {b}" true |a, b| a.checked_add(b);
    Sub sub "{a} - {b}" true |a, b| a.checked_sub(b);
    Mul mul "{a} * {b}" true |a, b| a.checked_mul(b);
    Div div "{a} / {b}" true |a, b| a.checked_div(b);
    Rem rem "{a} % {b}" true |a, b| a.checked_rem(b);
    Neg neg "-{a}" true |a, _| a.checked_neg();
    And and "{a} & {b}" false |a, b| Some(a & b);
    Or or "{a} | {b}" false |a, b| Some(a | b);
    Xor xor "{a} ^ {b}" false |a, b| Some(a ^ b);
    Shl shl "{a} << {b}" true |a, b| if (b as u64) < 64 && (a << b) >> b == a { Some(a << b) } else { None };
    Shr shr "{a} >> {b}" true |a, b| if (b as u64) < 64 { Some(a >> b) } else { None };
    Abs abs "{a}.abs()" true |a, _| a.checked_abs();
    AbsDiff abs_diff "{a}.abs_diff({b})" true |a, b| if a < b { b.checked_sub(a) } else { a.checked_sub(b) };
    Min min "{a}.min({b})" false |a, b| Some(if a < b { a } else { b });
    Max max "{a}.max({b})" false |a, b| Some(if a < b { b } else { a });
    Pow pow "{a}.pow({b})" true |a, b| if b < 0 { None } else { a.checked_pow(exponent(b as u64)) };
    Isqrt isqrt "{a}.isqrt()" true |a, _| a.checked_isqrt();
    Signum signum "{a}.signum()" false |a, _| Some(a.signum());
    DivCeil div_ceil "{a}.div_ceil({b})" true |a, b| checked_div_ceil(a, b);
    DivEuclid div_euclid "{a}.div_euclid({b})" true |a, b| a.checked_div_euclid(b);
    RemEuclid rem_euclid "{a}.rem_euclid({b})" true |a, b| a.checked_rem_euclid(b);
    CountOnes count_ones "{a}.count_ones()" false |a, _| Some(a.count_ones() as i64);
    TrailingZeros trailing_zeros "{a}.trailing_zeros()" false |a, _| Some(a.trailing_zeros() as i64);
    LeadingZeros leading_zeros "{a}.leading_zeros()" false |a, _| Some(a.leading_zeros() as i64);
    Ilog ilog "{a}.ilog({b})" true |a, b| if a > 0 && b > 1 { Some(a.ilog(b) as i64) } else { None };
    AddUnsigned add_unsigned "{a} + {b}" true |a, b| bits((a as u64).checked_add(b as u64));
    SubUnsigned sub_unsigned "{a} - {b}" true |a, b| bits((a as u64).checked_sub(b as u64));
    MulUnsigned mul_unsigned "{a} * {b}" true |a, b| bits((a as u64).checked_mul(b as u64));
    DivUnsigned div_unsigned "{a} / {b}" true |a, b| bits((a as u64).checked_div(b as u64));
    RemUnsigned rem_unsigned "{a} % {b}" true |a, b| bits((a as u64).checked_rem(b as u64));
    PowUnsigned pow_unsigned "{a}.pow({b})" true |a, b| bits((a as u64).checked_pow(exponent(b as u64)));
    IsqrtUnsigned isqrt_unsigned "{a}.isqrt()" false |a, _| Some((a as u64).isqrt() as i64);
    IlogUnsigned ilog_unsigned "{a}.ilog({b})" true |a, b| if a != 0 && b as u64 > 1 { Some((a as u64).ilog(b as u64) as i64) } else { None };
    ShlBits shl_bits "{a}.wrapping_shl({b})" false |a, b| Some(a.wrapping_shl(b as u32));
    ShrBits shr_bits "({a} as u64).wrapping_shr({b})" false |a, b| Some((a as u64).wrapping_shr(b as u32) as i64);
    ShrSigned shr_signed "{a}.wrapping_shr({b})" false |a, b| Some(a.wrapping_shr(b as u32));
    Extend extend "{a} as i{b}" false |a, b| Some(a.wrapping_shl(b.wrapping_neg() as u32).wrapping_shr(b.wrapping_neg() as u32));
    ReverseBits reverse_bits "{a}.reverse_bits()" false |a, _| Some(a.reverse_bits());
    Difference difference "{a}.wrapping_sub({b})" false |a, b| Some(a.wrapping_sub(b));
    Len len "({a}..{b}).len()" true |a, b| if a < b { b.checked_sub(a) } else { Some(0) };
    LenInclusive len_inclusive "({a}..={b}).len()" true |a, b| checked_len_inclusive(a, b);
    Offset offset "{a}.wrapping_add({b})" false |a, b| Some(a.wrapping_add(b));
    Scale scale "{a}.wrapping_mul({b})" false |a, b| Some(a.wrapping_mul(b));
}

impl Operator {
    /// Each operator that has a twin for operands that are read as `u64`s, with that twin.
    pub const TWINS: [(Self, Self); 8] = [
        (Self::Add, Self::AddUnsigned),
        (Self::Sub, Self::SubUnsigned),
        (Self::Mul, Self::MulUnsigned),
        (Self::Div, Self::DivUnsigned),
        (Self::Rem, Self::RemUnsigned),
        (Self::Pow, Self::PowUnsigned),
        (Self::Isqrt, Self::IsqrtUnsigned),
        (Self::Ilog, Self::IlogUnsigned),
    ];

    /// The operator whose unsigned twin it is, or else itself.
    pub fn signed(self) -> Self {
        Self::TWINS.iter().find(|(_, unsigned)| *unsigned == self).map_or(self, |(signed, _)| *signed)
    }
}

#[inline(always)]
const fn bits(value: Option<u64>) -> Option<i64> {
    match value {
        Some(value) => Some(value as i64),
        None => None,
    }
}

/// Beyond 64 only 0, 1 and -1 have a power, and for those only the parity matters.
#[inline]
const fn exponent(written: u64) -> u32 {
    if written > 64 { 64 + (written % 2) as u32 } else { written as u32 }
}

#[inline]
const fn checked_div_ceil(a: i64, b: i64) -> Option<i64> {
    let Some(quotient) = a.checked_div(b) else { return None };
    Some(if a % b != 0 && (a < 0) == (b < 0) { quotient + 1 } else { quotient })
}

#[inline]
const fn checked_len_inclusive(first: i64, last: i64) -> Option<i64> {
    match last.checked_sub(first) {
        _ if last < first => Some(0),
        Some(gap) => gap.checked_add(1),
        None => None,
    }
}
