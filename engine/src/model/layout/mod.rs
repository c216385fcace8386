//! The one description of a type, for the checker, the engine and the command alike.
//!
//! A value is a row of `i64` slots, and rows in lexicographic order are in table order.

mod constant;
mod integer;
mod text;

pub use constant::Constant;
pub use integer::{Coding, IntType};
pub use text::{Node, Style};

use crate::support::lists::{all, any, mapped, sum, tabulate};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

/// A type, and how its values lie in slots.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Layout {
    Int(IntType),
    /// 0 or 1.
    Bool,
    Enum(Box<Enum>),
    Array(Box<Layout>, usize),
    Tuple(Vec<Layout>),
    Struct(Box<Struct>),
    Option(Box<Optional>),
    Tagged(Box<Tagged>),
    /// `&[T]`, which no position holds. Its slot is an index into the [row of params](crate::model::params).
    List(Box<Layout>),
    /// `&str`, laid out as the list of its bytes.
    Str,
    /// Has no value: the type of `return`, of what a bare `None` holds, and of a faulty declaration.
    Never,
}

/// An enum without fields, as one place holds it. Its slot is an index into `variants`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Enum {
    pub name: String,
    pub variants: Vec<String>,
    /// The code of the first variant that the place may hold.
    pub min: i64,
    /// The code of the last.
    pub max: i64,
}

/// A struct, whose fields lie in order. Those of a tuple struct are named by their numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
}

/// One field of a struct, or of the position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Field {
    pub name: String,
    pub layout: Layout,
}

/// An `Option`. One of a `bool` or an enum is *packed*: it has the payload's slot, with -1 for `None`.
/// Any other has a tag, 0 or 1, and then the payload.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Optional {
    pub payload: Layout,
    /// The one row that stands for `None`. What follows the tag lies inside the field's range.
    pub none: Vec<i64>,
}

/// An enum with data: its tag, and then the data of every variant, side by side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tagged {
    /// A [`Layout::Enum`], whose codes number `payloads`.
    pub tag: Layout,
    /// A [`Layout::Struct`] for each variant, with its name.
    pub payloads: Vec<Layout>,
    /// A whole row, with what stands in the slots of each variant that is absent. That lies inside the field's range.
    pub blank: Vec<i64>,
}

/// What one slot is.
#[derive(Debug, Clone)]
pub struct Leaf<'a> {
    /// The way to it: `stones`, `board[1][2]` or `sides[0].store`.
    pub name: String,
    /// An integer, a `bool`, an enum, or the `Option` whose first slot it is.
    pub layout: &'a Layout,
}

impl Layout {
    /// `()`.
    pub const UNIT: Self = Self::Tuple(Vec::new());

    /// `[element; len]`.
    pub fn array(element: Self, len: usize) -> Self {
        Self::Array(Box::new(element), len)
    }

    /// `&[item]`.
    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    /// An enum in a place that may hold the codes `min..=max`.
    pub fn enumeration(name: &str, variants: &[&str], min: i64, max: i64) -> Self {
        let variants = mapped(variants, &|&variant| variant.into());
        Self::Enum(Box::new(Enum { name: name.into(), variants, min, max }))
    }

    /// A struct of these fields.
    pub fn structure(name: &str, fields: Vec<Field>) -> Self {
        Self::Struct(Box::new(Struct { name: name.into(), fields }))
    }

    /// `Option<payload>`, whose `None` is the row `none`.
    pub fn option_with(payload: Self, none: &[i64]) -> Self {
        Self::Option(Box::new(Optional { payload, none: none.into() }))
    }

    /// `Option<payload>`, whose `None` is all zeros unless it is packed.
    pub fn option(payload: Self) -> Self {
        let none = if payload.has_spare_code() { vec![-1] } else { vec![0; 1 + payload.size()] };
        Self::Option(Box::new(Optional { payload, none }))
    }

    /// An enum with data. Without a `blank`, absent data is all zeros but for each `None` in it.
    pub fn tagged(tag: Self, payloads: Vec<Self>, blank: &[i64]) -> Self {
        let mut blank = blank.to_vec();
        if blank.is_empty() {
            blank.push(0);
            for payload in &payloads {
                payload.push_blank(&mut blank);
            }
        }
        Self::Tagged(Box::new(Tagged { tag, payloads, blank }))
    }

    /// Appends the slots of some value.
    pub fn push_blank(&self, row: &mut Vec<i64>) {
        match self {
            Self::Array(element, len) => (0..*len).for_each(|_| element.push_blank(row)),
            Self::Tuple(_) | Self::Struct(_) => {
                for member in self.members() {
                    member.push_blank(row);
                }
            }
            Self::Option(optional) => row.extend_from_slice(&optional.none),
            Self::Tagged(tagged) => row.extend_from_slice(&tagged.blank),
            Self::Enum(known) => row.push(known.min),
            _ => row.push(0),
        }
    }

    fn has_spare_code(&self) -> bool {
        matches!(self, Self::Bool | Self::Enum(_) | Self::Never)
    }

    /// How many slots it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Int(_) | Self::Bool | Self::Enum(_) | Self::List(_) | Self::Str | Self::Never => 1,
            Self::Array(element, len) => element.size().saturating_mul(*len),
            Self::Option(optional) => optional.none.len(),
            Self::Tagged(tagged) => tagged.blank.len(),
            Self::Tuple(members) => sum(0..members.len(), &|at| members[at].size()),
            Self::Struct(known) => sum(0..known.fields.len(), &|at| known.fields[at].size()),
        }
    }

    /// Whether it lies in several slots side by side, or might: a param of such a type is stored apart.
    pub fn is_group(&self) -> bool {
        match self {
            Self::Array(..) | Self::Tuple(_) | Self::Struct(_) | Self::Tagged(_) => true,
            Self::Option(optional) => !optional.is_packed(),
            _ => false,
        }
    }

    /// Whether it is an integer.
    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Int(_))
    }

    /// The members of a tuple or a struct, or the tag and the payloads of an enum with data. Other types have none.
    pub fn members(&self) -> Vec<&Self> {
        match self {
            Self::Tuple(members) => mapped(members, &|member| member),
            Self::Struct(known) => mapped(&known.fields, &|field| &field.layout),
            Self::Tagged(tagged) => tabulate(1 + tagged.payloads.len(), &mut |at| {
                if at == 0 { &tagged.tag } else { &tagged.payloads[at - 1] }
            }),
            _ => Vec::new(),
        }
    }

    /// Whether `test` holds for it, or for any type inside it.
    pub fn holds(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Array(inner, _) | Self::List(inner) => inner.holds(test),
                Self::Option(optional) => optional.payload.holds(test),
                _ => {
                    let members = self.members();
                    any(0..members.len(), &|at| members[at].holds(test))
                }
            }
    }

    /// The lengths of its nested arrays, outermost first, and the type inside them.
    pub fn shape(&self) -> (Vec<usize>, &Self) {
        let mut lengths = Vec::new();
        let mut element = self;
        while let Self::Array(inner, len) = element {
            lengths.push(*len);
            element = inner;
        }
        (lengths, element)
    }

    /// The least and the greatest value of its first slot, if it is a [`Leaf`]'s.
    pub fn limits(&self) -> (i64, i64) {
        match self {
            Self::Int(ty) => (ty.min, ty.max),
            Self::Bool => (0, 1),
            Self::Enum(known) => (known.min, known.max),
            Self::Option(optional) if optional.is_packed() => (-1, optional.payload.limits().1),
            Self::Option(_) => (0, 1),
            _ => (i64::MIN, i64::MAX),
        }
    }

    /// Appends the layout of the [`Leaf`] of each of its slots.
    pub fn push_leaves<'a>(&'a self, leaves: &mut Vec<&'a Self>) {
        match self {
            Self::Array(element, len) => (0..*len).for_each(|_| element.push_leaves(leaves)),
            Self::Tuple(_) | Self::Struct(_) | Self::Tagged(_) => {
                for member in self.members() {
                    member.push_leaves(leaves);
                }
            }
            Self::Option(optional) if !optional.is_packed() => {
                leaves.push(self);
                optional.payload.push_leaves(leaves);
            }
            _ => leaves.push(self),
        }
    }

    /// The slot at `offset` in a value called `name`.
    pub fn leaf(&self, name: String, mut offset: usize) -> Leaf<'_> {
        match self {
            Self::Array(element, _) => {
                let size = element.size();
                return element.leaf(format!("{name}[{}]", offset / size), offset % size);
            }
            Self::Option(optional) if offset > 0 => return optional.payload.leaf(name, offset - 1),
            _ => {}
        }
        for (number, member) in self.members().iter().enumerate() {
            match (offset.checked_sub(member.size()), self) {
                (Some(beyond), _) => offset = beyond,
                (None, Self::Struct(known)) => {
                    return member.leaf(format!("{name}.{}", known.fields[number].name), offset);
                }
                (None, Self::Tagged(_)) => return member.leaf(name, offset),
                (None, _) => return member.leaf(format!("{name}.{number}"), offset),
            }
        }
        Leaf { name, layout: self }
    }

    /// Whether every `None` in `slots` is its one canonical row. Other rows stand for no value.
    pub fn is_canonical(&self, slots: &[i64]) -> bool {
        match self {
            Self::Array(element, _) => slots.chunks(element.size()).all(|item| element.is_canonical(item)),
            Self::Option(optional) => match optional.payload_slots(slots) {
                Some(payload) => optional.payload.is_canonical(payload),
                None => slots == optional.none,
            },
            Self::Tagged(tagged) => all(0..tagged.payloads.len(), &|code| {
                let own = tagged.slots_of(code);
                if slots[0] == code as i64 {
                    tagged.payloads[code].is_canonical(&slots[own])
                } else {
                    slots[own.clone()] == tagged.blank[own]
                }
            }),
            _ => self.split(slots).all(|(member, slots)| member.is_canonical(slots)),
        }
    }

    /// Each member of a tuple or a struct, with its part of `slots`.
    fn split<'a>(&'a self, mut slots: &'a [i64]) -> impl Iterator<Item = (&'a Self, &'a [i64])> {
        self.members().into_iter().map(move |member| {
            let (own, rest) = slots.split_at(member.size());
            slots = rest;
            (member, own)
        })
    }
}

impl Enum {
    /// The variants that the place may hold. The first has the code `min`.
    pub fn listed(&self) -> &[String] {
        &self.variants[self.min as usize..(self.max + 1) as usize]
    }
}

impl Field {
    /// A field from borrowed parts.
    pub fn new(name: &str, layout: Layout) -> Self {
        Self { name: name.into(), layout }
    }

    /// How many slots the field takes.
    pub fn size(&self) -> usize {
        self.layout.size()
    }
}

impl Struct {
    /// Whether its fields have no names.
    pub fn is_positional(&self) -> bool {
        self.fields.first().is_some_and(|first| first.name == "0")
    }
}

impl Tagged {
    /// Where the data of the variant with this code lies.
    pub fn slots_of(&self, code: usize) -> core::ops::Range<usize> {
        let first = 1 + sum(0..code, &|before| self.payloads[before].size());
        first..first + self.payloads[code].size()
    }
}

impl Optional {
    /// Whether it has no tag.
    pub fn is_packed(&self) -> bool {
        self.payload.has_spare_code()
    }

    /// How many slots come before the payload.
    pub fn tag_size(&self) -> usize {
        usize::from(!self.is_packed())
    }

    /// The payload's part of `slots`, unless they are a `None`.
    pub fn payload_slots<'a>(&self, slots: &'a [i64]) -> Option<&'a [i64]> {
        (slots[0] != self.none[0]).then(|| &slots[self.tag_size()..])
    }
}
