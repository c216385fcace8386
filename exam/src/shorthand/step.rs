//! What a move does to one heap.

use foregone_workbench::estimate::Span;
use foregone_workbench::input::Relation;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// The move is available only where the result is whole.
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Any amount from the first to the second.
    Add(i64, i64),
    Take(i64, i64),
    /// As many as the other heap holds.
    AddOther,
    Scale(Scale),
}

/// Multiplies by `times / over`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    pub times: i64,
    pub over: i64,
    pub rounding: Rounding,
    pub spelling: Spelling,
}

/// How a ratio was typed, which is how it is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `*2` or `*2/3`.
    Fraction,
    /// `*2.5`, where `over` is a power of ten.
    DecimalFactor,
    /// `/3` or `/1.5`, where `times` is a power of ten.
    Divisor,
}

/// What a step can make of a heap.
pub struct Estimate {
    pub is_available: Span,
    /// Holds every result that is available.
    pub result: Span,
}

impl Scale {
    /// The factor or the divisor: `2/3` or `1.5`.
    pub fn number(&self) -> String {
        let decimal = |units: i64, power: i64| match power.ilog10() as usize {
            0 => units.to_string(),
            places => format!("{}.{:0places$}", units / power, units % power),
        };
        match self.spelling {
            Spelling::Fraction if self.over == 1 => self.times.to_string(),
            Spelling::Fraction => format!("{}/{}", self.times, self.over),
            Spelling::DecimalFactor => decimal(self.times, self.over),
            Spelling::Divisor => decimal(self.over, self.times),
        }
    }

    /// The same in lowest terms, as a fraction.
    pub fn reduced(self) -> Self {
        let mut divisor = self.over;
        let mut remainder = self.times;
        while remainder != 0 {
            remainder = std::mem::replace(&mut divisor, remainder) % remainder;
        }
        let over = self.over / divisor;
        let rounding = if over == 1 { Rounding::Exact } else { self.rounding };
        Self { times: self.times / divisor, over, rounding, spelling: Spelling::Fraction }
    }

    fn change(&self, heap: Span) -> Estimate {
        let over = Span::only(self.over.into());
        let product = heap * Span::only(self.times.into());
        if self.over == 1 {
            return Estimate { is_available: heap.compare(Relation::Above, Span::only(0)), result: product };
        }
        let down = product.quotient(over);
        let up = (product + over - Span::only(1)).quotient(over);
        let result = match self.rounding {
            Rounding::Down => down,
            Rounding::Up => up,
            Rounding::Exact => Span { min: up.min, max: down.max.max(up.min) },
        };
        // From some size on, every heap is changed.
        let changes = |size: i128| {
            let scaled = size.saturating_mul(self.times.into());
            let unchanged = size.saturating_mul(self.over.into());
            match self.rounding {
                Rounding::Down if scaled > unchanged => scaled - unchanged >= over.min,
                Rounding::Up if scaled < unchanged => unchanged - scaled >= over.min,
                _ => size > 0,
            }
        };
        let changes = Span::truth(changes(heap.min)).hull(Span::truth(changes(heap.max)));
        let is_whole = || match self.rounding {
            Rounding::Exact => heap.remainder(Span::only(self.reduced().over.into())),
            Rounding::Down | Rounding::Up => Span::only(0),
        };
        Estimate { is_available: changes.and(|| is_whole().compare(Relation::Equal, Span::only(0))), result }
    }
}

impl Step {
    pub fn grows(&self) -> bool {
        match self {
            Self::Add(..) | Self::AddOther => true,
            Self::Take(..) => false,
            Self::Scale(scale) => scale.times > scale.over,
        }
    }

    /// The amounts that it adds or takes.
    pub fn amounts(&self) -> Option<Span> {
        match *self {
            Self::Add(least, most) | Self::Take(least, most) => Some(Span::between(least, most)),
            Self::AddOther | Self::Scale(_) => None,
        }
    }

    pub fn has_range(&self) -> bool {
        self.amounts().is_some_and(|amounts| amounts.min < amounts.max)
    }

    /// Whether the two do the same, however they are spelt.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Scale(own), Self::Scale(other)) => own.reduced() == other.reduced(),
            _ => self == other,
        }
    }

    /// The step in shorthand, with the amount that was chosen from its range.
    pub fn sign(&self, chosen: Option<i64>) -> String {
        match *self {
            Self::Add(least, most) | Self::Take(least, most) => {
                let amount = chosen
                    .or((least == most).then_some(least))
                    .map_or(format!("{least}..{most}"), |amount| amount.to_string());
                format!("{}{amount}", if self.grows() { '+' } else { '-' })
            }
            Self::AddOther => "+other".into(),
            Self::Scale(scale) => {
                let is_division = scale.spelling == Spelling::Divisor;
                let suffix = match scale.rounding {
                    Rounding::Up => "up",
                    Rounding::Down if !is_division => "down",
                    Rounding::Exact if is_division => "exact",
                    Rounding::Down | Rounding::Exact => "",
                };
                format!("{}{}{suffix}", if is_division { '/' } else { '*' }, scale.number())
            }
        }
    }

    /// The new size of `heap`, in the rule language.
    pub fn result(&self, heap: &str, other: &str, amount: &str) -> String {
        let Scale { times, over, rounding, .. } = match self {
            Self::Add(..) => return format!("{heap} + {amount}"),
            Self::Take(..) => return format!("{heap} - {amount}"),
            Self::AddOther => return format!("{heap} + {other}"),
            Self::Scale(scale) => scale.reduced(),
        };
        let product = if times == 1 { heap.to_owned() } else { format!("{heap} * {times}") };
        match rounding {
            _ if over == 1 => product,
            Rounding::Up if times == 1 => format!("{heap}.div_ceil({over})"),
            Rounding::Up => format!("({product}).div_ceil({over})"),
            Rounding::Down | Rounding::Exact => format!("{product} / {over}"),
        }
    }

    /// What it makes of `heap`, beside the `other` heap, with an `amount` from its range if it has one.
    pub fn change(&self, heap: Span, other: Span, amount: Span) -> Estimate {
        match self {
            Self::Add(..) => Estimate { is_available: Span::YES, result: heap + amount },
            Self::Take(..) => {
                let left = heap - amount;
                let result = Span { min: left.min.max(0), max: left.max.max(0) };
                Estimate { is_available: heap.compare(Relation::AtLeast, amount), result }
            }
            Self::AddOther => {
                Estimate { is_available: other.compare(Relation::Above, Span::only(0)), result: heap + other }
            }
            Self::Scale(scale) => scale.change(heap),
        }
    }
}
