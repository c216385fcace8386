//! IR as Rust. The position is `at`, and the params are fields of `self`.

use super::flow::{falls_through, reachable};
use crate::tokens::names::{ident, numbered};
use crate::tokens::template::tokens;
use foregone_engine::model::arithmetic::Operator;
use foregone_rules::game::Game;
use foregone_rules::ir::{Base, Comparison, Expr, Label, Place, Stmt, Var};
use foregone_rules::lists::List;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::format_ident;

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
    if let Some(len) = len { code!([i64; #len]) } else { code!(i64) }
}

/// A variable with its type, as `let` or a function declares it.
fn declaration(game: &Game, var: Var) -> TokenStream {
    let variable = &game.variables[var.0];
    let mutability = variable.mutable.then(|| code!(mut));
    let name = variable_name(game, var);
    let ty = value_type(variable.len);
    code!(#mutability #name: #ty)
}

pub fn variable_names(game: &Game, vars: &[Var]) -> Vec<Ident> {
    vars.mapped(|&var| variable_name(game, var))
}

pub fn declarations(game: &Game, vars: &[Var]) -> Vec<TokenStream> {
    vars.mapped(|&var| declaration(game, var))
}

fn lifetime(label: Label) -> syn::Lifetime {
    syn::Lifetime::new(&format!("'block_{}", label.0), Span::call_site())
}

impl Writer<'_> {
    pub fn block(&self, statements: &[Stmt]) -> TokenStream {
        tokens(&reachable(statements).mapped(|statement| self.statement(statement)))
    }

    /// A block that ends with `Return`, as the body of a function.
    pub fn body(&self, statements: &[Stmt]) -> TokenStream {
        let Some((Stmt::Return(result), before)) = reachable(statements).split_last() else {
            return self.block(statements);
        };
        let before = self.block(before);
        let result = self.value(result);
        code!(#before Ok(#result))
    }

    fn statement(&self, statement: &Stmt) -> TokenStream {
        match statement {
            Stmt::Let(var, value) => {
                let is_array =
                    matches!(value, Expr::Call(helper, _) if self.game.helpers[*helper].result_len.is_some());
                let declaration = declaration(self.game, *var);
                let value = self.value(value);
                match self.game.variables[var.0].len {
                    Some(len) if !is_array => code!(let #declaration = [#value; #len];),
                    _ => code!(let #declaration = #value;),
                }
            }
            Stmt::Assign(place, value) => {
                let place = self.place(place);
                // In braces, so that clippy asks for no `&=` in the user's crate.
                let is_infix = matches!(value, Expr::Apply(Operator::And | Operator::Or | Operator::Xor, ..));
                let value = self.value(value);
                if is_infix { code!(#place = { #value };) } else { code!(#place = #value;) }
            }
            Stmt::If(condition, then, otherwise) => {
                let condition = self.condition(condition);
                let then = self.block(then);
                if otherwise.is_empty() {
                    return code!(if #condition { #then });
                }
                let otherwise = self.block(otherwise);
                code!(if #condition { #then } else { #otherwise })
            }
            Stmt::Loop { counter, count, binder, body } => self.counted_loop(*counter, count, *binder, body),
            Stmt::Turn { binder, seen, body } => self.turn(*binder, *seen, body),
            Stmt::Rewind(binder) if matches!(self.role, Role::Cursor(..)) => {
                code!(cursor.turns[#binder] = 0;)
            }
            Stmt::Rewind(_) => TokenStream::new(),
            Stmt::Block(label, body) => {
                let label = lifetime(*label);
                let body = self.block(body);
                code!(#label: { #body })
            }
            Stmt::Break(label) => {
                let label = lifetime(*label);
                code!(break #label;)
            }
            Stmt::Return(result) => {
                let result = self.value(result);
                code!(return Ok(#result);)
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
        let step = code!(cursor.turns[#binder] = #seen;);
        let turn = if binder + 1 == binders { code!(#step #body) } else { code!(#body #step) };
        code!(if cursor.turns[#binder] < #seen { #turn })
    }

    fn counted_loop(&self, counter: Var, turns: &Expr, binder: Option<usize>, body: &[Stmt]) -> TokenStream {
        let counter = variable_name(self.game, counter);
        let step = falls_through(body).then(|| code!(#counter += 1;));
        let (setup, end) = self.end_of_loop(&counter, turns);
        let body = self.block(body);
        let (Role::Cursor(binders, _), Some(binder)) = (&self.role, binder) else {
            return code! {
                #setup
                let mut #counter: i64 = 0;
                while #counter != #end {
                    #body
                    #step
                }
            };
        };
        // The innermost loop may return, so it counts its turn first. The others resume in the same turn.
        let step = code!(cursor.turns[#binder] += 1;);
        let turn = if binder + 1 == *binders { code!(#step #body) } else { code!(#body #step) };
        code! {
            #setup
            while cursor.turns[#binder] != #end {
                let #counter = cursor.turns[#binder];
                #turn
            }
            cursor.turns[#binder] = 0;
        }
    }

    /// Statements, and then the value that a loop's counter stops at. It is never negative, so the test can be `!=`.
    ///
    /// With `<` and a bound like `if c { n } else { 0 }`, LLVM splits the test into `c && counter < n`. In Rust 1.95
    /// its IndVarSimplify may then take that for invariant, and the loop never ends. It leaves `!=` alone.
    fn end_of_loop(&self, counter: &Ident, turns: &Expr) -> (TokenStream, TokenStream) {
        if let Some(turns) = turns.known() {
            return (TokenStream::new(), tokens(&turns.max(0)));
        }
        let end = format_ident!("{counter}_end");
        let turns = self.value(turns);
        (code!(let #end: i64 = clamped(#turns, 0, i64::MAX);), tokens(&end))
    }

    fn index(&self, index: &Expr) -> TokenStream {
        let value = self.operand(index);
        if let Expr::Const(_) = index { value } else { code!(#value as usize) }
    }

    fn place(&self, place: &Place) -> TokenStream {
        let base = match place.base {
            Base::Position => ident("at"),
            Base::Params => unreachable!("params are never assigned"),
            Base::Table(table) => format_ident!("CONSTANTS_{table}"),
            Base::Var(var) if self.game.variables[var.0].len.is_none() => {
                return tokens(&variable_name(self.game, var));
            }
            Base::Var(var) => variable_name(self.game, var),
        };
        let index = self.index(&place.offset);
        code!(#base[#index])
    }

    fn param(&self, offset: &Expr) -> TokenStream {
        if let Some(param) = offset.known() {
            let name = param_name(self.game, param as usize);
            return code!(self.#name);
        }
        let index = self.index(offset);
        code!(self.row.at(#index))
    }

    fn or_fault(&self, result: TokenStream) -> TokenStream {
        if let Role::Loops(_) = self.role { code!(#result?) } else { code!(__ok!(#result)) }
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
            | Expr::Any(_) => code!((#value)),
            _ => value,
        }
    }

    /// `expr` as an `i64`.
    fn value(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Const(value) => tokens(value),
            Expr::Load(place @ Place { base: Base::Table(_), .. }) => {
                let place = self.place(place);
                code!((#place as i64))
            }
            Expr::Load(Place { base: Base::Params, offset }) => self.param(offset),
            Expr::Load(place) => self.place(place),
            Expr::Whole(var) => tokens(&variable_name(self.game, *var)),
            Expr::Apply(operator, left, right, _) => self.apply(*operator, left, right),
            Expr::Compare(..) | Expr::Not(_) | Expr::All(_) | Expr::Any(_) => {
                let condition = self.condition(expr);
                code!((#condition) as i64)
            }
            Expr::Select(condition, then, otherwise) => {
                // Two bare literals would make this an `i32`.
                let then = if let Expr::Const(value) = **then {
                    tokens(&Literal::i64_suffixed(value))
                } else {
                    self.value(then)
                };
                let condition = self.condition(condition);
                let otherwise = self.value(otherwise);
                code!(if #condition { #then } else { #otherwise })
            }
            Expr::Within { value, min, max, check, .. } => {
                let value = self.value(value);
                self.or_fault(code!(check(#value, #min, #max, #check)))
            }
            Expr::Index { value, len, check, .. } => {
                let value = self.value(value);
                let len = self.value(len);
                self.or_fault(code!(index(#value, #len, #check)))
            }
            Expr::Call(helper, arguments) => {
                let name = helper_name(self.game, *helper);
                let arguments = arguments.mapped(|argument| self.value(argument));
                self.or_fault(code!(self.#name(at #(, #arguments)*)))
            }
            Expr::Ask(..) => unreachable!("queries are only interpreted"),
        }
    }

    fn apply(&self, operator: Operator, left: &Expr, right: &Expr) -> TokenStream {
        let infix = |symbol: TokenStream| {
            let left = self.operand(left);
            let right = self.operand(right);
            code!(#left #symbol #right)
        };
        let call = |function: TokenStream| {
            let left = self.value(left);
            let right = self.value(right);
            code!(#function(#left, #right))
        };
        match operator {
            Operator::And => infix(code!(&)),
            Operator::Or => infix(code!(|)),
            Operator::Xor => infix(code!(^)),
            Operator::Offset => call(code!(i64::wrapping_add)),
            Operator::Scale => call(code!(i64::wrapping_mul)),
            _ => self.or_fault(call(tokens(&ident(operator.function())))),
        }
    }

    /// `expr` as a `bool`.
    pub fn condition(&self, expr: &Expr) -> TokenStream {
        let part = |part: &Expr| {
            let condition = self.condition(part);
            match (part, &self.role) {
                (Expr::All(_) | Expr::Any(_), _) => code!((#condition)),
                // Outside a `const fn`, clippy would ask for `contains` in the user's crate.
                (Expr::Compare(..), Role::Loops(_)) => code!(({ #condition })),
                _ => condition,
            }
        };
        match expr {
            Expr::Const(value) => tokens(&(*value != 0)),
            Expr::Compare(comparison, left, right) => {
                let symbol = match comparison {
                    Comparison::Equal => code!(==),
                    Comparison::NotEqual => code!(!=),
                    Comparison::Less => code!(<),
                    Comparison::LessOrEqual => code!(<=),
                    Comparison::Greater => code!(>),
                    Comparison::GreaterOrEqual => code!(>=),
                };
                let left = self.operand(left);
                let right = self.operand(right);
                code!(#left #symbol #right)
            }
            Expr::Not(inner) => {
                let inner = self.condition(inner);
                code!(!(#inner))
            }
            Expr::All(parts) => {
                let parts = parts.mapped(part);
                code!(#(#parts)&&*)
            }
            Expr::Any(parts) => {
                let parts = parts.mapped(part);
                code!(#(#parts)||*)
            }
            _ => {
                let value = self.operand(expr);
                code!(#value != 0)
            }
        }
    }
}
