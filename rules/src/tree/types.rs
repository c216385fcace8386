//! Types, and their unification.

use super::integers::{Edge, Integers, Marks};
use crate::diagnostic::plain;
use crate::lists::List;
use crate::syntax;
use crate::types::{CHAR, IntType};
use foregone_engine::support::lists::tabulate;
use proc_macro2::{Ident, TokenStream};
use std::rc::Rc;

/// A type, which may not be wholly known yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ty(usize);

impl Ty {
    pub const UNIT: Self = Self(0);
    pub const BOOL: Self = Self(1);
    pub const NEVER: Self = Self(2);
    pub const STR: Self = Self(3);
    pub const VERDICT: Self = Self(4);
}

/// The outermost level of a type. Its comment names the parts that it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Unknown,
    /// The item. This is what `min` gives: an `Option` of that, unless it is used as the item itself.
    Extreme,
    /// It has been found to be another.
    Same(Ty),
    /// A node of [`Integers`].
    Int(usize),
    Bool,
    Never,
    Str,
    Verdict,
    /// The item and the length.
    Array,
    Length(usize),
    /// The item.
    List,
    /// The members.
    Tuple,
    /// The payload.
    Option,
    Reverse,
    /// An index into [`Types::named`].
    Named(usize),
    /// `&mut`, with what it leads to.
    Mut,
    /// The item.
    Sequence,
    /// The parameters, then the result.
    Function,
    /// A closure that is checked at its first call, which says what it takes.
    Unchecked(usize),
}

/// The traits that the rules may use without naming a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trait {
    PartialEq,
    PartialOrd,
    Ord,
    Default,
}

/// A struct or an enum.
#[derive(Default)]
pub struct Named {
    pub name: String,
    /// How the game's struct names it.
    pub path: TokenStream,
    pub is_enum: bool,
    /// A struct has one. Those of an enum are in the order of their codes.
    pub variants: Vec<Variant>,
    /// Whether its declaration has been read. Otherwise it is an enum that is known by the variants that are listed.
    pub is_declared: bool,
    pub is_broken: bool,
    /// By code, once they are needed.
    pub discriminants: Option<Vec<i64>>,
    /// The code of its `#[default]` variant.
    pub default: Option<usize>,
    /// For each [`Trait`], the function by which the module implements it, once that is needed.
    pub implementations: [Option<usize>; 4],
    /// Whether it is known to have an order.
    pub is_ordered: bool,
}

impl Named {
    /// The names of its variants.
    pub fn variant_names(&self) -> Vec<String> {
        self.variants.mapped(|variant| plain(&variant.name))
    }

    /// The code of the variant called `name`.
    pub fn code(&self, name: &str) -> Option<usize> {
        self.variants.position(|known| plain(&known.name) == name)
    }

    /// Adds a variant without data, unless it has one of that name.
    pub fn add(&mut self, name: &Ident) {
        if self.code(&plain(name)).is_none() {
            self.variants.push(Variant { name: name.clone(), members: Vec::new() });
        }
    }

    /// Whether some variant has members.
    pub fn has_data(&self) -> bool {
        self.variants.any(|variant| !variant.members.is_empty())
    }
}

pub struct Variant {
    pub name: Ident,
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub struct Member {
    /// A number, in a tuple struct.
    pub name: String,
    /// `None` if its declaration has an error.
    pub ty: Option<Ty>,
    pub written: Rc<syntax::Field>,
}

pub struct Types {
    nodes: Vec<(Form, Vec<Ty>)>,
    pub integers: Integers,
    /// The game's struct is the first.
    pub named: Vec<Named>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self { nodes: Vec::new(), integers: Integers::default(), named: Vec::new() };
        for &form in &[Form::Tuple, Form::Bool, Form::Never, Form::Str, Form::Verdict] {
            types.add(form, &[]);
        }
        types
    }
}

impl Types {
    /// The form of the game's struct.
    pub const POSITION: Form = Form::Named(0);

    pub fn add(&mut self, form: Form, parts: &[Ty]) -> Ty {
        self.nodes.push((form, parts.to_vec()));
        Ty(self.nodes.len() - 1)
    }

    pub fn unknown(&mut self) -> Ty {
        self.add(Form::Unknown, &[])
    }

    pub fn unknowns(&mut self, count: usize) -> Vec<Ty> {
        tabulate(count, &mut |_| self.unknown())
    }

    /// An integer whose type is written, or is fixed by what gives it.
    pub fn declared(&mut self, ty: IntType) -> Ty {
        let node = self.integers.add(Some(ty), true);
        self.add(Form::Int(node), &[])
    }

    /// An integer that is worked out.
    pub fn integer(&mut self, ty: Option<IntType>) -> Ty {
        let node = self.integers.add(ty, false);
        self.add(Form::Int(node), &[])
    }

    pub fn array(&mut self, item: Ty, len: usize) -> Ty {
        let len = self.add(Form::Length(len), &[]);
        self.add(Form::Array, &[item, len])
    }

    pub fn resolved(&self, mut ty: Ty) -> Ty {
        while let Form::Same(other) = self.nodes[ty.0].0 {
            ty = other;
        }
        ty
    }

    pub fn form(&self, ty: Ty) -> Form {
        self.nodes[self.resolved(ty).0].0
    }

    pub fn parts(&self, ty: Ty) -> &[Ty] {
        &self.nodes[self.resolved(ty).0].1
    }

    /// The first part: an item, a payload or what a `&mut` leads to.
    pub fn inner(&self, ty: Ty) -> Ty {
        self.parts(ty).first().copied().unwrap_or(Ty::NEVER)
    }

    /// What `ty` leads to, through any `&mut`.
    pub fn referent(&self, ty: Ty) -> Ty {
        if self.form(ty) == Form::Mut { self.referent(self.inner(ty)) } else { ty }
    }

    /// The length of an array, if that is known.
    pub fn len(&self, array: Ty) -> Option<usize> {
        if let Form::Length(len) = self.form(*self.parts(array).get(1)?) { Some(len) } else { None }
    }

    pub fn is_unit(&self, ty: Ty) -> bool {
        self.form(ty) == Form::Tuple && self.parts(ty).is_empty()
    }

    pub fn node(&self, ty: Ty) -> Option<usize> {
        if let Form::Int(node) = self.form(ty) { Some(node) } else { None }
    }

    /// The type of an integer. Anything else counts as an `i64`.
    pub fn int_type(&self, ty: Ty) -> IntType {
        if let Some(node) = self.node(ty) { self.integers.type_of(node) } else { IntType::I64 }
    }

    pub fn mark(&mut self, ty: Ty, marks: Marks) {
        if let Some(node) = self.node(ty) {
            self.integers.mark(node, marks);
        }
    }

    pub fn prefer(&mut self, ty: Ty, preferred: IntType) {
        if let Some(node) = self.node(ty) {
            self.integers.prefer(node, preferred);
        }
    }

    /// Adds an edge, if both are integers.
    pub fn connect(&mut self, from: Ty, to: Ty, edge: Edge) {
        if let (Some(from), Some(to)) = (self.node(from), self.node(to)) {
            self.integers.connect(from, to, edge);
        }
    }

    pub fn as_named(&self, ty: Ty) -> Option<&Named> {
        if let Form::Named(number) = self.form(ty) { Some(&self.named[number]) } else { None }
    }

    /// The fields of the game's struct.
    pub fn fields(&self) -> &[Member] {
        &self.named[0].variants[0].members
    }

    /// How many variants `ty` has, if it is an enum or an `Option`.
    pub fn variant_count(&self, ty: Ty) -> Option<usize> {
        match self.form(ty) {
            Form::Option | Form::Extreme => Some(2),
            Form::Named(number) if self.named[number].is_enum => Some(self.named[number].variants.len()),
            _ => None,
        }
    }

    /// The types of the members of a tuple or a struct, or of the numbered variant.
    pub fn members(&self, ty: Ty, variant: usize) -> Vec<Ty> {
        match self.form(ty) {
            Form::Option | Form::Extreme if variant == 0 => Vec::new(),
            Form::Option | Form::Extreme | Form::Tuple | Form::Reverse => self.parts(ty).to_vec(),
            Form::Named(number) if variant < self.named[number].variants.len() => {
                self.named[number].variants[variant].members.mapped(|member| member.ty.unwrap_or(Ty::NEVER))
            }
            _ => Vec::new(),
        }
    }

    /// Appends `ty` and every type inside it, also in structs and enums.
    pub fn gather(&self, ty: Ty, found: &mut Vec<Ty>) {
        let ty = self.resolved(ty);
        let is_named = self.as_named(ty).is_some();
        if found.contains(&ty) {
            return;
        }
        found.push(ty);
        for &part in self.parts(ty) {
            self.gather(part, found);
        }
        for variant in 0..if is_named { self.variant_count(ty).unwrap_or(1) } else { 0 } {
            for member in self.members(ty, variant) {
                self.gather(member, found);
            }
        }
    }

    pub fn inside(&self, ty: Ty) -> Vec<Ty> {
        let mut found = Vec::new();
        self.gather(ty, &mut found);
        found
    }

    /// Whether `test` holds for the form of `ty`, or of any type inside it.
    pub fn holds(&self, ty: Ty, test: &dyn Fn(Form) -> bool) -> bool {
        self.inside(ty).any(|&inner| test(self.form(inner)))
    }

    /// Whether its values are rows of slots, as opposed to views, closures or sequences.
    pub fn is_storable(&self, ty: Ty) -> bool {
        use Form::{Function, List, Mut, Sequence, Str, Unchecked};
        !self.holds(ty, &|form| matches!(form, List | Str | Mut | Sequence | Function | Unchecked(_)))
    }

    /// The same type with integers of its own, into which those of `ty` are yet to flow.
    pub fn fresh(&mut self, ty: Ty) -> Ty {
        use Form::{Array, Int, List, Option, Reverse, Sequence, Tuple};
        match self.form(ty) {
            Int(_) => self.integer(None),
            form @ (Array | List | Tuple | Option | Reverse | Sequence) if !self.is_unit(ty) => {
                let mut parts = self.parts(ty).to_vec();
                for part in &mut parts {
                    *part = self.fresh(*part);
                }
                self.add(form, &parts)
            }
            _ => ty,
        }
    }

    /// Makes `unknown` stand for `ty`.
    pub fn identify(&mut self, unknown: Ty, ty: Ty) {
        self.redirect(self.resolved(unknown), ty);
    }

    /// Makes `link` stand for `ty`, whatever it stood for.
    pub fn redirect(&mut self, link: Ty, ty: Ty) {
        self.nodes[link.0].0 = Form::Same(ty);
    }

    /// Decides whether an [`Extreme`](Form::Extreme) is an `Option`. Any other type stays as it is.
    pub fn decide(&mut self, ty: Ty, is_option: bool) {
        if self.form(ty) == Form::Extreme {
            let item = self.inner(ty);
            let decided = if is_option { self.add(Form::Option, &[item]) } else { item };
            self.identify(ty, decided);
        }
    }

    /// Notes that values of the type `have` are used as `wanted`, and says whether they can be.
    pub fn flow(&mut self, have: Ty, wanted: Ty) -> bool {
        use Form::{Array, Extreme, Function, Int, List, Mut, Never, Option, Unknown};
        let [have, wanted] = [self.resolved(have), self.resolved(wanted)];
        match (self.form(have), self.form(wanted)) {
            _ if have == wanted => true,
            (Never, _) | (_, Never) => true,
            (from, to) if from == Unknown || to == Unknown => {
                let (unknown, known) = if to == Unknown { (wanted, have) } else { (have, wanted) };
                // The bound keeps a type from doubling at each statement.
                if self.size(known, unknown) > MAX_PARTS {
                    return false;
                }
                let fresh = self.fresh(known);
                self.identify(unknown, fresh);
                self.flow(have, wanted)
            }
            (Extreme, Extreme) => {
                let agree = self.flow(self.inner(have), self.inner(wanted));
                self.identify(have, wanted);
                agree
            }
            (Extreme, other) | (other, Extreme) => {
                self.decide(have, other == Option);
                self.decide(wanted, other == Option);
                self.flow(have, wanted)
            }
            (Int(from), Int(to)) => {
                self.integers.connect(from, to, Edge::Flow);
                true
            }
            (Array, List) => self.flow(self.inner(have), self.inner(wanted)),
            (Mut, Mut) => {
                let [from, to] = [self.inner(have), self.inner(wanted)];
                let is_sliced = self.form(from) == Array && self.form(to) == List;
                let [from, to] = if is_sliced { [self.inner(from), self.inner(to)] } else { [from, to] };
                self.flow(from, to) && self.flow(to, from)
            }
            (Mut, _) => self.flow(self.inner(have), wanted),
            (from, to) if from == to && self.parts(have).len() == self.parts(wanted).len() => {
                let count = self.parts(have).len();
                let mut agree = true;
                for at in 0..count {
                    let [own, other] = [self.parts(have)[at], self.parts(wanted)[at]];
                    let is_parameter = from == Function && at + 1 < count;
                    agree &= if is_parameter { self.flow(other, own) } else { self.flow(own, other) };
                }
                agree
            }
            _ => false,
        }
    }

    pub fn is_huge(&self, ty: Ty) -> bool {
        self.size(ty, Ty::VERDICT) > MAX_PARTS
    }

    /// How many parts `ty` has in all. It is too many if `unknown` is among them.
    fn size(&self, ty: Ty, unknown: Ty) -> usize {
        let mut size = if self.resolved(ty) == unknown { MAX_PARTS + 1 } else { 1 };
        for &part in self.parts(ty) {
            if size <= MAX_PARTS {
                size += self.size(part, unknown);
            }
        }
        size
    }

    /// The type as Rust writes it.
    pub fn show(&self, ty: Ty) -> String {
        let parts = self.parts(ty).mapped(|&part| self.show(part));
        match self.form(ty) {
            Form::Unknown | Form::Same(_) | Form::Never => "_".into(),
            Form::Int(node) => self.integers.known(node).map_or("integer", |ty| ty.name).into(),
            Form::Bool => "bool".into(),
            Form::Str => "&str".into(),
            Form::Verdict => "verdict".into(),
            Form::Array => format!("[{}]", parts.join("; ")),
            Form::Length(len) => len.to_string(),
            Form::List => format!("&[{}]", parts[0]),
            Form::Tuple => format!("({})", parts.join(", ")),
            Form::Option | Form::Extreme => format!("Option<{}>", parts[0]),
            Form::Reverse => format!("Reverse<{}>", parts[0]),
            Form::Named(number) => self.named[number].name.clone(),
            Form::Mut => format!("&mut {}", parts[0].trim_start_matches('&')),
            Form::Sequence => "impl Iterator".into(),
            Form::Function | Form::Unchecked(_) => "closure".into(),
        }
    }

    /// The type as a message names it.
    pub fn describe(&self, ty: Ty) -> String {
        match self.form(ty) {
            Form::Int(_) if self.int_type(ty) != CHAR => "an integer".into(),
            form if form == Form::Never || self.is_unit(ty) => "no value".into(),
            _ => format!("`{}`", self.show(ty)),
        }
    }
}

/// The most types that one may be made of.
const MAX_PARTS: usize = 512;
