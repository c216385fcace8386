//! Reading values out of slots, and spelling values and types.

use super::{Enum, IntType, Layout, Leaf, Struct};
use crate::support::lists::{mapped, tabulate};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// One level of a value, whose parts have been made into `T`s.
#[derive(Debug)]
pub enum Node<'a, T> {
    /// With its slot, which [`IntType::value`] reads.
    Int(IntType, i64),
    Bool(bool),
    Variant(&'a Enum, &'a str),
    Option(Option<T>),
    Array(Vec<T>),
    Tuple(Vec<T>),
    Struct(&'a Struct, Vec<T>),
    /// A variant of an enum with data: the enum, and the variant's fields as a struct with their values.
    Tagged(&'a Layout, &'a Struct, Vec<T>),
}

/// How a value is spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As the rules write it: `[Mark::X, Mark::O]`.
    Rust,
    /// As `Debug` writes it: `[X, O]`.
    Bare,
    /// As one word of a command line: `[X,O]`.
    Tight,
}

impl Layout {
    /// Builds something from the value in `slots`, from the inside out and from left to right.
    pub fn fold<'a, T>(&'a self, slots: &'a [i64], build: &mut dyn FnMut(Node<'a, T>) -> T) -> T {
        let node = match self {
            Self::Int(ty) => Node::Int(*ty, slots[0]),
            Self::Bool => Node::Bool(slots[0] != 0),
            Self::Enum(known) => match known.variants.get(slots[0] as usize) {
                Some(variant) => Node::Variant(known, variant),
                None => Node::Int(IntType::I64, slots[0]),
            },
            Self::Array(element, _) => {
                let size = element.size();
                Node::Array(tabulate(slots.len() / size, &mut |at| {
                    element.fold(&slots[at * size..][..size], build)
                }))
            }
            Self::Option(optional) => {
                Node::Option(optional.payload_slots(slots).map(|slots| optional.payload.fold(slots, build)))
            }
            Self::Tuple(_) => Node::Tuple(self.fold_members(slots, build)),
            Self::Struct(known) => Node::Struct(known, self.fold_members(slots, build)),
            Self::Tagged(tagged) => match tagged.payloads.get(slots[0] as usize) {
                Some(payload @ Self::Struct(variant)) => {
                    let own = &slots[tagged.slots_of(slots[0] as usize)];
                    Node::Tagged(self, variant, payload.fold_members(own, build))
                }
                _ => Node::Int(IntType::I64, slots[0]),
            },
            Self::List(_) | Self::Str | Self::Never => Node::Int(IntType::I64, slots[0]),
        };
        build(node)
    }

    fn fold_members<'a, T>(&'a self, slots: &'a [i64], build: &mut dyn FnMut(Node<'a, T>) -> T) -> Vec<T> {
        let mut members = Vec::new();
        for (member, slots) in self.split(slots) {
            members.push(member.fold(slots, build));
        }
        members
    }

    /// The value in `slots` as text.
    pub fn show(&self, slots: &[i64], style: Style) -> String {
        self.fold(slots, &mut |node| node.spell(style))
    }
}

impl Node<'_, String> {
    /// This level as text.
    pub fn spell(self, style: Style) -> String {
        let space = if style == Style::Tight { "" } else { " " };
        let comma = format!(",{space}");
        match self {
            Self::Int(ty, slot) => ty.value(slot).to_string(),
            Self::Bool(truth) => truth.to_string(),
            Self::Variant(owner, variant) if style == Style::Rust => format!("{}::{variant}", owner.name),
            Self::Variant(_, variant) => variant.into(),
            Self::Option(None) => "None".into(),
            Self::Option(Some(payload)) => format!("Some({payload})"),
            Self::Array(items) => format!("[{}]", items.join(&comma)),
            Self::Tuple(members) if members.len() == 1 => format!("({},)", members[0]),
            Self::Tuple(members) => format!("({})", members.join(&comma)),
            Self::Tagged(owner, variant, members) => {
                let text = Node::Struct(variant, members).spell(style);
                if style == Style::Rust { format!("{owner}::{text}") } else { text }
            }
            Self::Struct(known, members) if members.is_empty() => known.name.clone(),
            Self::Struct(known, members) if known.is_positional() => {
                format!("{}({})", known.name, members.join(&comma))
            }
            Self::Struct(known, members) => {
                let fields = tabulate(members.len(), &mut |at| {
                    format!("{}:{space}{}", known.fields[at].name, members[at])
                });
                format!("{}{space}{{{space}{}{space}}}", known.name, fields.join(&comma))
            }
        }
    }
}

impl Leaf<'_> {
    /// What the slot says when it is `slot`.
    pub fn show(&self, slot: i64, style: Style) -> String {
        match self.layout {
            Layout::Option(optional) if !optional.is_packed() => {
                if slot == 0 { "None" } else { "Some" }.into()
            }
            layout => layout.show(&[slot], style),
        }
    }
}

/// The type as Rust writes it.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(ty) => f.write_str(ty.name),
            Self::Bool => f.write_str("bool"),
            Self::Enum(known) => f.write_str(&known.name),
            Self::Array(element, len) => write!(f, "[{element}; {len}]"),
            Self::Tuple(members) => {
                f.write_str(&Node::Tuple(mapped(members, &Self::to_string)).spell(Style::Rust))
            }
            Self::Struct(known) => f.write_str(&known.name),
            Self::Option(optional) => write!(f, "Option<{}>", optional.payload),
            Self::Tagged(tagged) => tagged.tag.fmt(f),
            Self::List(item) => write!(f, "&[{item}]"),
            Self::Str => f.write_str("&str"),
            Self::Never => f.write_str("_"),
        }
    }
}
