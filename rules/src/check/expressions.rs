//! Expressions: the dispatch on their kind, literals and paths, and making one suit a type.

use super::scope::Meaning;
use super::{Checked, Checker, Hint, Reported, truth};
use crate::diagnostic::{Location, plain};
use crate::tree::{Binding, Expr, Form, Kind, Marks, Pattern, Primitive, Test, Ty};
use crate::types::{CHAR, IntType, ungrouped};
use foregone_engine::model::layout::Constant;
use syn::Lit;

/// How many expressions may be checked, and how deep they may lie, with the functions that they call.
const MAX_SIZE: usize = 1 << 20;
const MAX_DEPTH: usize = 450;
/// A longer chain of operators or calls is cut up with variables, so that nothing downstream recurses deeply.
const MAX_LINKS: usize = 12;

/// What `expr` is applied to, if it is a link in a chain such as `a.b()[c] + d`.
fn operand(expr: &syn::Expr) -> Option<&syn::Expr> {
    use syn::Expr as E;
    let is_named =
        |base: &syn::Expr, name: &str| matches!(ungrouped(base), E::Path(path) if path.path.is_ident(name));
    match expr {
        E::MethodCall(call) if is_named(&call.receiver, "self") || super::methods::is_range_test(call) => {
            None
        }
        E::MethodCall(call) => Some(&call.receiver),
        E::Field(access) if is_named(&access.base, "self") || is_named(&access.base, "params") => None,
        E::Field(access) => Some(&access.base),
        E::Binary(binary) if super::operators::is_link(binary) => Some(&binary.left),
        E::Cast(cast) => Some(&cast.expr),
        E::Index(index) => Some(&index.expr),
        E::Try(attempt) => Some(&attempt.expr),
        _ => None,
    }
}

impl Checker<'_> {
    /// Checks `expr`. If it is a place, it stays one.
    pub(super) fn place(&mut self, expr: &syn::Expr, hint: Hint) -> Checked<Expr> {
        self.has_room(expr)?;
        let expr = ungrouped(expr);
        self.depth += 1;
        let checked = match hint {
            Some(Ty::VERDICT)
                if !matches!(
                    expr,
                    syn::Expr::If(_) | syn::Expr::Match(_) | syn::Expr::Block(_) | syn::Expr::Macro(_)
                ) =>
            {
                self.verdict(expr)
            }
            _ if operand(expr).is_some() => self.chain(expr, hint),
            _ => self.dispatch(expr, hint),
        };
        self.depth -= 1;
        checked
    }

    /// Counts `written` against the limits.
    pub(super) fn has_room(&mut self, written: &dyn quote::ToTokens) -> Checked<()> {
        self.size += 1;
        if self.size <= MAX_SIZE && self.depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = "the rules grow too large or too deep with the functions that they call; use fewer of them inside each other, or `native`";
        Err(self.error_once(written, message))
    }

    /// Checks `expr` as a value: a copy, unless it is written with `&`.
    pub(super) fn value(&mut self, expr: &syn::Expr, hint: Hint) -> Checked<Expr> {
        let mut value = self.place(expr, hint)?;
        if !matches!(ungrouped(expr), syn::Expr::Reference(_)) {
            value = self.copied(value);
        }
        if self.expected(hint) == Form::List && self.tree.types.form(value.ty) == Form::Array {
            let types = &mut self.tree.types;
            let list = types.add(Form::List, &[types.inner(value.ty)]);
            value = value.through(Primitive::Reinterpret, list);
        }
        Ok(value)
    }

    /// The value of `expr`, which may be a place. The library moves closures and sequences.
    pub(super) fn copied(&self, expr: Expr) -> Expr {
        let is_moved = self.scope.library.is_some()
            && matches!(self.tree.types.form(expr.ty), Form::Function | Form::Sequence);
        if expr.is_place() && !is_moved { expr.inside(Kind::Copy, None) } else { expr }
    }

    /// What `expr` leads to, through any `&mut`.
    pub(super) fn dereferenced(&mut self, mut expr: Expr) -> Expr {
        while self.tree.types.form(expr.ty) == Form::Mut {
            let referent = self.tree.types.inner(expr.ty);
            expr = expr.inside(Kind::Deref, Some(referent));
        }
        expr
    }

    pub(super) fn typed(&mut self, expr: &syn::Expr, wanted: Ty) -> Checked<Expr> {
        let value = self.value(expr, Some(wanted))?;
        self.coerce(value, wanted)
    }

    /// The same for an expression that may be left out.
    pub(super) fn optional(&mut self, expr: Option<&syn::Expr>, wanted: Ty) -> Checked<Option<Expr>> {
        if let Some(expr) = expr { self.typed(expr, wanted).map(Some) } else { Ok(None) }
    }

    /// The form of the type that `hint` expects.
    pub(super) fn expected(&self, hint: Hint) -> Form {
        if let Some(ty) = hint { self.tree.types.form(ty) } else { Form::Unknown }
    }

    /// Requires that `value` is an integer, of any type.
    pub(super) fn as_integer(&mut self, value: Expr) -> Checked<Expr> {
        let value = self.dereferenced(value);
        self.tree.types.decide(value.ty, false);
        if self.tree.types.node(value.ty).is_some() {
            return Ok(value);
        }
        let wanted = self.tree.types.integer(None);
        self.coerce(value, wanted)
    }

    pub(super) fn any_integer(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        let value = self.value(expr, None)?;
        self.as_integer(value)
    }

    /// An integer in a place that is no Rust, where it is an `i64` unless it has a type of its own.
    pub(super) fn integer(&mut self, expr: &syn::Expr) -> Checked<Expr> {
        let value = self.any_integer(expr)?;
        self.tree.types.prefer(value.ty, IntType::I64);
        Ok(value)
    }

    /// Requires `value` to have the type `wanted`.
    pub(super) fn coerce(&mut self, mut value: Expr, wanted: Ty) -> Checked<Expr> {
        let types = &self.tree.types;
        match (types.form(types.referent(value.ty)), types.form(wanted)) {
            (Form::Unchecked(number), Form::Function) => {
                self.check_deferred(number, types.parts(wanted).to_vec())?
            }
            (Form::Array | Form::List | Form::Option | Form::Extreme, Form::Sequence) => {
                value = self.sequence(value, Primitive::Items)?
            }
            (Form::Named(_), Form::Sequence) if self.is_own_iterator(value.ty) => {
                value = self.iterated(value)?
            }
            (Form::Sequence, Form::Sequence) if types.form(value.ty) == Form::Mut => {
                value = self.sequence(value, Primitive::Items)?
            }
            (Form::List, Form::Array) => {
                let [own, other] = [types.inner(types.referent(value.ty)), types.inner(wanted)];
                if self.tree.types.flow(own, other) {
                    return Ok(value.through(Primitive::Reinterpret, wanted));
                }
            }
            (_, Form::Mut | Form::Unknown | Form::Function) => {}
            _ if types.form(value.ty) == Form::Mut => {
                value = self.dereferenced(value);
                value = self.copied(value);
            }
            _ => {}
        }
        if self.tree.types.flow(value.ty, wanted) { Ok(value) } else { Err(self.mismatch(&value, wanted)) }
    }

    /// The items of `value`. Those of a `&mut` to an array or an `Option` are `&mut`s.
    pub(super) fn sequence(&mut self, value: Expr, how: Primitive) -> Checked<Expr> {
        let value = if self.is_own_iterator(value.ty) { self.iterated(value)? } else { value };
        let item = self.item_type(value.ty, value.at)?;
        let ty = self.tree.types.add(Form::Sequence, &[item]);
        Ok(value.through(how, ty))
    }

    /// The type of the items of a sequence, unless that has an error.
    pub(super) fn item_of(&self, sequence: &Checked<Expr>) -> Checked<Ty> {
        if let Ok(sequence) = sequence { Ok(self.tree.types.inner(sequence.ty)) } else { Err(Reported) }
    }

    /// Whether the module implements `Iterator` for `ty`.
    pub(super) fn is_own_iterator(&self, ty: Ty) -> bool {
        matches!(self.tree.types.as_named(ty), Some(named) if self.items.module.implements(&named.name, "Iterator"))
    }

    /// The items that `next` gives on a copy of `value`.
    pub(super) fn iterated(&mut self, value: Expr) -> Checked<Expr> {
        let at = value.at;
        let pattern =
            syn::parse::Parser::parse2(syn::Pat::parse_single, quote::quote_spanned!(at.first=> mut __items));
        let items = syn::parse2(quote::quote_spanned!(at.first=> std::iter::from_fn(move || __items.next())));
        let (Ok(pattern), Ok(items)) = (pattern, items) else { unreachable!("both are Rust") };
        let names = self.scope.names.len();
        let binding = self.binding(&pattern, Ok(value), None, at)?;
        let items = self.value(&items, None);
        self.scope.names.truncate(names);
        Ok(items?.after(vec![binding]))
    }

    pub(super) fn item_type(&mut self, ty: Ty, at: Location) -> Checked<Ty> {
        let types = &mut self.tree.types;
        let items = types.referent(ty);
        types.decide(items, true);
        let mend = match types.form(items) {
            Form::Array | Form::List | Form::Option if types.form(ty) == Form::Mut => {
                return Ok(types.add(Form::Mut, &[types.inner(items)]));
            }
            Form::Array | Form::List | Form::Option | Form::Sequence | Form::Never => {
                return Ok(types.inner(items));
            }
            Form::Str => "add `.bytes()`",
            _ => "write for example `0..n` or `[1, 3]`",
        };
        let message =
            format!("expected a range, an array or a list, found {}; {mend}", types.describe(items));
        Err(self.report(at, message))
    }

    /// Where `expr` is, without going through all its tokens.
    pub(super) fn at(&self, expr: &syn::Expr) -> Location {
        if let Some(call) = &self.scope.library { call.at } else { crate::syntax::location(expr) }
    }

    fn dispatch(&mut self, expr: &syn::Expr, hint: Hint) -> Checked<Expr> {
        use syn::Expr as E;
        let at = self.at(expr);
        match expr {
            E::Lit(literal) => self.literal(&literal.lit, false, at),
            E::Path(path) if path.qself.is_none() => self.path(&path.path, hint, at),
            E::Reference(reference) => self.reference(reference, hint, at),
            E::Unary(unary) => self.unary(unary, hint, at),
            E::Binary(binary) => self.unlinked(binary, at),
            E::Assign(assign) => self.assignment(&assign.left, &assign.right, at),
            E::Array(array) => self.array(array, hint, at),
            E::Repeat(repeat) => self.repeat(repeat, hint, at),
            E::Tuple(tuple) => self.tuple(tuple, hint, at),
            E::Struct(literal) => self.struct_literal(literal, at),
            E::Range(range) => self.range(range, at),
            E::Field(access) => self.own_field(access, at),
            E::MethodCall(call) => self.own_method(call, hint, at),
            E::Closure(closure) => self.closure(closure, hint, at),
            E::Call(call) => self.call(call, hint, at),
            E::Macro(call) => self.macro_call(&call.mac),
            _ => self.control(expr, hint, at),
        }
    }

    /// Checks `a.b()[c] + d` in a loop, since such a chain may be long.
    fn chain(&mut self, last: &syn::Expr, hint: Hint) -> Checked<Expr> {
        let mut links = vec![last];
        let mut head = last;
        while let Some(inner) = operand(head) {
            head = ungrouped(inner);
            links.push(head);
        }
        links.pop();
        let first = self.at(head).first;
        let mut statements = Vec::new();
        let mut height = 0;
        let mut left = self.place(head, None);
        while let Some(link) = links.pop() {
            height += 1;
            left = match left {
                Ok(long) if height > MAX_LINKS && !long.is_place() => {
                    height = 0;
                    Ok(self.named(long, &mut statements))
                }
                other => other,
            };
            let at = if let Some(call) = &self.scope.library {
                call.at
            } else {
                Location { first, last: crate::syntax::last_span(link) }
            };
            left = match (link, left) {
                (syn::Expr::Binary(binary), left) => self.link(left, binary, at),
                (syn::Expr::Index(index), left) => self.index(left, index, at),
                (_, Err(reported)) => Err(reported),
                (syn::Expr::MethodCall(call), Ok(left)) => {
                    self.method(left, call, if links.is_empty() { hint } else { None }, at)
                }
                (syn::Expr::Field(access), Ok(left)) => self.member(left, &access.member, at),
                (syn::Expr::Cast(cast), Ok(left)) => self.cast(left, cast, at),
                (_, Ok(left)) => self.question_mark(left, at),
            };
        }
        if statements.is_empty() { left } else { Ok(self.copied(left?).after(statements)) }
    }

    /// A variable that stands for `value`, whose `let` is appended to `statements`.
    pub(super) fn named(&mut self, value: Expr, statements: &mut Vec<Expr>) -> Expr {
        let Expr { ty, at, .. } = value;
        let variable = self.variable(None, ty, super::scope::Role::Fixed);
        let pattern = Test::of(Pattern::name(variable, ty, Binding::View));
        let kind = Kind::Bind(Box::new(pattern), Box::new(self.copied(value)), None);
        statements.push(Expr { kind, ty: Ty::UNIT, at });
        super::local(variable, ty, at)
    }

    /// An integer of the type `ty`, or of one that is yet to be found.
    pub(super) fn number(&mut self, value: i128, ty: Option<IntType>, at: Location) -> Expr {
        let types = &mut self.tree.types;
        let ty = types.integer(ty);
        if value < 0 {
            types.mark(ty, if self.scope.library.is_none() { Marks::NEGATED } else { Marks::NEGATIVE });
        }
        if value > i64::MAX.into() {
            types.mark(ty, Marks::HIGH_CONSTANT);
            types.prefer(ty, IntType::U64);
        } else if i32::try_from(value).is_err() {
            types.prefer(ty, IntType::I64);
        }
        Expr { kind: Kind::Number(value), ty, at }
    }

    pub(super) fn literal(&mut self, literal: &Lit, is_negated: bool, at: Location) -> Checked<Expr> {
        let problem = match literal {
            Lit::Bool(written) => return Ok(truth(written.value, at)),
            Lit::Byte(byte) => return Ok(self.number(byte.value().into(), Some(IntType::U8), at)),
            Lit::Char(letter) => return Ok(self.number(u32::from(letter.value()).into(), Some(CHAR), at)),
            Lit::Str(text) => {
                return Ok(self.constant_expr(Ty::STR, Constant::bytes(text.value().as_bytes()), at));
            }
            Lit::ByteStr(text) => {
                let bytes = text.value();
                let byte = self.tree.types.declared(IntType::U8);
                let ty = self.tree.types.array(byte, bytes.len());
                let Constant::List(items) = Constant::bytes(&bytes) else { return Err(Reported) };
                return Ok(self.constant_expr(ty, Constant::Group(items), at));
            }
            Lit::Int(number) if number.suffix().is_empty() || IntType::named(number.suffix()).is_some() => {
                let value =
                    number.base10_parse::<i128>().ok().map(|value| if is_negated { -value } else { value });
                match value.filter(|value| (i64::MIN.into()..=u64::MAX.into()).contains(value)) {
                    Some(value) => return Ok(self.number(value, IntType::named(number.suffix()), at)),
                    None => "this number does not fit 64 bits, the most that an integer has in the rules",
                }
            }
            Lit::Int(_) => "this suffix is no integer type of up to 64 bits; to multiply, write `*`",
            Lit::Float(_) => "the rules have no fractions; scale to integers, as in `x * 3 / 2`",
            _ => "this literal is not part of the rule language; write a byte string, as in `b\"abc\"`",
        };
        Err(self.report(at, problem))
    }

    fn path(&mut self, path: &syn::Path, hint: Hint, at: Location) -> Checked<Expr> {
        if let Some(ident) = path.get_ident()
            && let Some(found) = self.variable_named(ident, at)
        {
            if let Ok(Expr { kind: Kind::Local(variable), .. }) = &found
                && self.scope.unassigned.contains(variable)
            {
                let message =
                    format!("`{}` may have no value yet; assign it on every way here", plain(ident));
                return Err(self.report(at, message));
            }
            return found;
        }
        let last = &path.segments.last().ok_or(Reported)?.ident;
        if self.expected(hint) == Form::Function {
            return self.function_value(path, hint, at);
        }
        match self.constant_path(path, at) {
            Some(constant) => constant,
            None if path.segments.len() > 1 && plain(last).starts_with(char::is_lowercase)
                || self.names_a_function(last) =>
            {
                self.function_value(path, hint, at)
            }
            None => Err(self.unknown_path(path)),
        }
    }

    /// What `path` stands for even in a pattern: a `const`, or a variant or a struct without data.
    pub(super) fn constant_path(&mut self, path: &syn::Path, at: Location) -> Option<Checked<Expr>> {
        if let Some(found) = self.named_constant(path, at) {
            return Some(found);
        }
        let name = plain(&path.segments.last()?.ident);
        if let Some(Meaning::Type(ty)) = self.scope.meaning(&name)
            && let Form::Length(len) = self.tree.types.form(ty)
        {
            return Some(Ok(self.number(len as i128, Some(IntType::USIZE), at)));
        }
        if let Some(ty) = self.integer_owner(path) {
            let (value, ty) = match name.as_str() {
                "MIN" => (ty.least(), ty),
                "MAX" => (ty.greatest(), ty),
                "BITS" => (ty.bits().into(), IntType::U32),
                _ => return None,
            };
            return Some(Ok(self.number(value, Some(ty), at)));
        }
        Some(self.constructor(path)?.and_then(|(ty, code)| {
            if self.tree.types.members(ty, code).is_empty() {
                return Ok(Expr { kind: Kind::Compose(code, Vec::new(), None), ty, at });
            }
            Err(self.report(at, format!("`{name}` has data; give it, as in `{name}(…)` or `{name} {{ … }}`")))
        }))
    }
}

impl Expr {
    /// The node that `make` puts round it, which has the type `ty` or else the same.
    pub(super) fn inside(self, make: fn(Box<Self>) -> Kind, ty: Option<Ty>) -> Self {
        Self { ty: ty.unwrap_or(self.ty), at: self.at, kind: make(Box::new(self)) }
    }

    pub(super) fn through(self, primitive: Primitive, ty: Ty) -> Self {
        Self { ty, at: self.at, kind: Kind::Primitive(primitive, vec![self]) }
    }

    /// The block of `statements` and then itself.
    pub(super) fn after(self, mut statements: Vec<Self>) -> Self {
        let Self { ty, at, .. } = self;
        statements.push(self);
        Self { kind: Kind::Block(statements), ty, at }
    }
}
