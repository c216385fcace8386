//! IR as Rust. The position is `at`, and the params are fields of `self`.

use super::flow::{falls_through, reachable};
use crate::tokens::names::{count, number, numbered};
use foregone_engine::model::arithmetic::Operator;
use foregone_rules::game::Game;
use foregone_rules::ir::{Base, Comparison, Expr, Label, Place, Stmt, Var};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// Writes the statements of one function.
pub struct Writer<'g> {
    pub game: &'g Game,
    pub role: Role,
}

/// What kind of function is being written.
pub enum Role {
    /// A `const fn` that returns a value.
    Value,
    /// Plain loops, in a function that can use `?`. An `Offer` is these tokens.
    Loops(TokenStream),
    /// Loops that resume from `cursor`, over this many binders. An `Offer` is these tokens.
    Cursor(usize, TokenStream),
}

pub fn param_name(game: &Game, param: usize) -> Ident {
    numbered("", &game.params[param].name, param)
}

pub fn helper_name(game: &Game, helper: usize) -> Ident {
    numbered("helper_", &game.helpers[helper].name, helper)
}

pub fn variable_name(game: &Game, var: Var) -> Ident {
    numbered("", &game.variables[var.0].name, var.0)
}

/// `i64`, or an array of `len` of them.
pub fn value_type(len: Option<usize>) -> TokenStream {
    len.map(count).map_or(quote!(i64), |len| quote!([i64; #len]))
}

/// A variable with its type, as `let` or a function declares it.
pub fn declaration(game: &Game, var: Var) -> TokenStream {
    let variable = &game.variables[var.0];
    let mutability = variable.mutable.then(|| quote!(mut));
    let name = variable_name(game, var);
    let ty = value_type(variable.len);
    quote!(#mutability #name: #ty)
}

fn lifetime(label: Label) -> syn::Lifetime {
    syn::Lifetime::new(&format!("'block_{}", label.0), Span::call_site())
}

impl Writer<'_> {
    pub fn block(&self, statements: &[Stmt]) -> TokenStream {
        reachable(statements).iter().map(|statement| self.statement(statement)).collect()
    }

    /// A block that ends with `Return`, as the body of a function.
    pub fn body(&self, statements: &[Stmt]) -> TokenStream {
        let Some((Stmt::Return(result), before)) = reachable(statements).split_last() else {
            return self.block(statements);
        };
        let before = self.block(before);
        let result = self.value(result);
        quote!(#before Ok(#result))
    }

    fn statement(&self, statement: &Stmt) -> TokenStream {
        match statement {
            Stmt::Let(var, value) => {
                let is_array =
                    matches!(value, Expr::Call(helper, _) if self.game.helpers[*helper].result_len.is_some());
                let declaration = declaration(self.game, *var);
                let value = self.value(value);
                match self.game.variables[var.0].len.filter(|_| !is_array).map(count) {
                    Some(len) => quote!(let #declaration = [#value; #len];),
                    None => quote!(let #declaration = #value;),
                }
            }
            Stmt::Assign(place, value) => {
                let place = self.place(place);
                // In braces, so that clippy asks for no `&=` in the user's crate.
                let is_infix = matches!(value, Expr::Apply(Operator::And | Operator::Or | Operator::Xor, ..));
                let value = self.value(value);
                if is_infix { quote!(#place = { #value };) } else { quote!(#place = #value;) }
            }
            Stmt::If(condition, then, otherwise) => {
                let condition = self.condition(condition);
                let then = self.block(then);
                let otherwise = (!otherwise.is_empty())
                    .then(|| self.block(otherwise))
                    .map(|block| quote!(else { #block }));
                quote!(if #condition { #then } #otherwise)
            }
            Stmt::Loop { counter, count, binder, body } => self.counted_loop(*counter, count, *binder, body),
            Stmt::Turn { binder, seen, body } => self.turn(*binder, *seen, body),
            Stmt::Rewind(binder) => {
                let binder = count(*binder);
                if let Role::Cursor(..) = self.role {
                    quote!(cursor.turns[#binder] = 0;)
                } else {
                    TokenStream::new()
                }
            }
            Stmt::Block(label, body) => {
                let label = lifetime(*label);
                let body = self.block(body);
                quote!(#label: { #body })
            }
            Stmt::Break(label) => {
                let label = lifetime(*label);
                quote!(break #label;)
            }
            Stmt::Return(result) => {
                let result = self.value(result);
                quote!(return Ok(#result);)
            }
            Stmt::Offer => match &self.role {
                Role::Loops(offer) | Role::Cursor(_, offer) => offer.clone(),
                Role::Value => unreachable!("only moves and starts make offers"),
            },
        }
    }

    fn turn(&self, binder: usize, seen: Var, body: &[Stmt]) -> TokenStream {
        let body = self.block(body);
        let Role::Cursor(binders, _) = self.role else { return body };
        let seen = variable_name(self.game, seen);
        let done = count(binder);
        let step = quote!(cursor.turns[#done] = #seen;);
        let turn = if binder + 1 == binders { quote!(#step #body) } else { quote!(#body #step) };
        quote!(if cursor.turns[#done] < #seen { #turn })
    }

    fn counted_loop(&self, counter: Var, turns: &Expr, binder: Option<usize>, body: &[Stmt]) -> TokenStream {
        let counter = variable_name(self.game, counter);
        let step = falls_through(body).then(|| quote!(#counter += 1;));
        let (setup, end) = self.end_of_loop(&counter, turns);
        let body = self.block(body);
        let (Role::Cursor(binders, _), Some(binder)) = (&self.role, binder) else {
            return quote! {
                #setup
                let mut #counter: i64 = 0;
                while #counter != #end {
                    #body
                    #step
                }
            };
        };
        // The innermost loop may return, so it counts its turn first. The others resume in the same turn.
        let done = count(binder);
        let step = quote!(cursor.turns[#done] += 1;);
        let turn = if binder + 1 == *binders { quote!(#step #body) } else { quote!(#body #step) };
        quote! {
            #setup
            while cursor.turns[#done] != #end {
                let #counter = cursor.turns[#done];
                #turn
            }
            cursor.turns[#done] = 0;
        }
    }

    /// Statements, and then the value that a loop's counter stops at. It is never negative, so the test can be `!=`.
    ///
    /// With `<` and a bound like `if c { n } else { 0 }`, LLVM splits the test into `c && counter < n`. In Rust 1.95
    /// its IndVarSimplify may then take that for invariant, and the loop never ends. It leaves `!=` alone.
    fn end_of_loop(&self, counter: &Ident, turns: &Expr) -> (TokenStream, TokenStream) {
        if let Some(turns) = turns.known() {
            return (TokenStream::new(), number(turns.max(0)).into_token_stream());
        }
        let end = format_ident!("{counter}_end");
        let turns = self.value(turns);
        (quote!(let #end: i64 = clamped(#turns, 0, i64::MAX);), end.into_token_stream())
    }

    fn index(&self, index: &Expr) -> TokenStream {
        let value = self.operand(index);
        if let Expr::Const(_) = index { value } else { quote!(#value as usize) }
    }

    fn place(&self, place: &Place) -> TokenStream {
        let base = match place.base {
            Base::Position => format_ident!("at"),
            Base::Params => unreachable!("params are never assigned"),
            Base::Table(table) => format_ident!("CONSTANTS_{table}"),
            Base::Var(var) if self.game.variables[var.0].len.is_none() => {
                return variable_name(self.game, var).into_token_stream();
            }
            Base::Var(var) => variable_name(self.game, var),
        };
        let index = self.index(&place.offset);
        quote!(#base[#index])
    }

    fn param(&self, offset: &Expr) -> TokenStream {
        if let Some(param) = offset.known() {
            let name = param_name(self.game, param as usize);
            return quote!(self.#name);
        }
        let index = self.index(offset);
        quote!(self.row.at(#index))
    }

    fn or_fault(&self, result: TokenStream) -> TokenStream {
        if let Role::Loops(_) = self.role { quote!(#result?) } else { quote!(__ok!(#result)) }
    }

    /// A value that binds tighter than any operator.
    fn operand(&self, expr: &Expr) -> TokenStream {
        let value = self.value(expr);
        match expr {
            Expr::Apply(Operator::And | Operator::Or | Operator::Xor, ..)
            | Expr::Select(..)
            | Expr::Compare(..)
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_) => quote!((#value)),
            _ => value,
        }
    }

    /// `expr` as an `i64`.
    fn value(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Const(value) => number(*value).into_token_stream(),
            Expr::Load(place @ Place { base: Base::Table(_), .. }) => {
                let place = self.place(place);
                quote!((#place as i64))
            }
            Expr::Load(Place { base: Base::Params, offset }) => self.param(offset),
            Expr::Load(place) => self.place(place),
            Expr::Whole(var) => variable_name(self.game, *var).into_token_stream(),
            Expr::Apply(operator, left, right, _) => self.apply(*operator, left, right),
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => {
                let condition = self.condition(expr);
                quote!((#condition) as i64)
            }
            Expr::Select(condition, then, otherwise) => {
                // Two bare literals would make this an `i32`.
                let then = if let Expr::Const(value) = **then {
                    Literal::i64_suffixed(value).into_token_stream()
                } else {
                    self.value(then)
                };
                let condition = self.condition(condition);
                let otherwise = self.value(otherwise);
                quote!(if #condition { #then } else { #otherwise })
            }
            Expr::Within { value, min, max, check, .. } => {
                let value = self.value(value);
                let min = number(*min);
                let max = number(*max);
                let check = Literal::u32_unsuffixed(*check);
                self.or_fault(quote!(check(#value, #min, #max, #check)))
            }
            Expr::Index { value, len, check, .. } => {
                let value = self.value(value);
                let len = self.value(len);
                let check = Literal::u32_unsuffixed(*check);
                self.or_fault(quote!(index(#value, #len, #check)))
            }
            Expr::Call(helper, arguments) => {
                let name = helper_name(self.game, *helper);
                let arguments = arguments.iter().map(|argument| self.value(argument));
                self.or_fault(quote!(self.#name(at #(, #arguments)*)))
            }
            Expr::Ask(..) => unreachable!("queries are only interpreted"),
        }
    }

    fn apply(&self, operator: Operator, left: &Expr, right: &Expr) -> TokenStream {
        let infix = |symbol: TokenStream| {
            let left = self.operand(left);
            let right = self.operand(right);
            quote!(#left #symbol #right)
        };
        let call = |function: TokenStream| {
            let left = self.value(left);
            let right = self.value(right);
            quote!(#function(#left, #right))
        };
        match operator {
            Operator::And => infix(quote!(&)),
            Operator::Or => infix(quote!(|)),
            Operator::Xor => infix(quote!(^)),
            Operator::Offset => call(quote!(i64::wrapping_add)),
            Operator::Scale => call(quote!(i64::wrapping_mul)),
            _ => self.or_fault(call(format_ident!("{}", operator.function()).into_token_stream())),
        }
    }

    /// `expr` as a `bool`.
    pub fn condition(&self, expr: &Expr) -> TokenStream {
        let part = |part: &Expr| {
            let condition = self.condition(part);
            match (part, &self.role) {
                (Expr::All(_) | Expr::Any(_), _) => quote!((#condition)),
                // Outside a `const fn`, clippy would ask for `contains` in the user's crate.
                (Expr::Compare(..), Role::Loops(_)) => quote!(({ #condition })),
                _ => condition,
            }
        };
        match expr {
            Expr::Const(value) => (*value != 0).into_token_stream(),
            Expr::Compare(comparison, left, right) => {
                let symbol = match comparison {
                    Comparison::Equal => quote!(==),
                    Comparison::NotEqual => quote!(!=),
                    Comparison::Less => quote!(<),
                    Comparison::LessOrEqual => quote!(<=),
                    Comparison::Greater => quote!(>),
                    Comparison::GreaterOrEqual => quote!(>=),
                };
                let left = self.operand(left);
                let right = self.operand(right);
                quote!(#left #symbol #right)
            }
            Expr::Not(inner) => {
                let inner = self.condition(inner);
                quote!(!(#inner))
            }
            Expr::All(parts) => {
                let parts = parts.iter().map(part);
                quote!(#(#parts)&&*)
            }
            Expr::Any(parts) => {
                let parts = parts.iter().map(part);
                quote!(#(#parts)||*)
            }
            _ => {
                let value = self.operand(expr);
                quote!(#value != 0)
            }
        }
    }
}
