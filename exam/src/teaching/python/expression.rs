//! Conditions and queries in Python.

use super::rules::Field;
use foregone_workbench::estimate::{Call, Quantifier, literal};
use foregone_workbench::input::Term;
use std::fmt;
use syn::{BinOp, Expr, UnOp};

/// How tightly an expression holds together, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Bits,
    Sum,
    Product,
    Atom,
}

/// An expression in Python.
#[derive(Debug, Clone)]
pub struct Code {
    text: String,
    binding: Binding,
    /// Python rounds the quotient of a negative number otherwise than Rust.
    may_be_negative: bool,
}

impl Code {
    pub fn atom(text: impl ToString) -> Self {
        Self { text: text.to_string(), binding: Binding::Atom, may_be_negative: false }
    }

    /// In brackets, if it would not hold together beside an operator that binds so.
    fn beside(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({self})") } else { self.to_string() }
    }

    fn joined(&self, operator: &str, binding: Binding, right: &Self) -> Self {
        // Python would chain comparisons, and only `and` and `or` may be regrouped.
        let (left_needs, right_needs) = match binding {
            Binding::Or | Binding::And => (binding, binding),
            Binding::Comparison => (Binding::Bits, Binding::Bits),
            Binding::Sum => (binding, Binding::Product),
            Binding::Product => (binding, Binding::Atom),
            Binding::Not | Binding::Bits | Binding::Atom => (Binding::Atom, Binding::Atom),
        };
        Self {
            text: format!("{} {operator} {}", self.beside(left_needs), right.beside(right_needs)),
            binding,
            may_be_negative: operator == "-" || self.may_be_negative || right.may_be_negative,
        }
    }

    pub fn and(&self, other: &Self) -> Self {
        self.joined("and", Binding::And, other)
    }

    pub fn or(&self, other: &Self) -> Self {
        self.joined("or", Binding::Or, other)
    }

    pub fn negated(&self) -> Self {
        match self.text.as_str() {
            "True" => return Self::atom("False"),
            "False" => return Self::atom("True"),
            _ => {}
        }
        Self { binding: Binding::Not, ..Self::atom(format!("not {}", self.beside(Binding::Atom))) }
    }

    fn call(name: &str, arguments: &[&Self]) -> Self {
        let listed: Vec<String> = arguments.iter().map(ToString::to_string).collect();
        let may_be_negative = name != "abs" && arguments.iter().any(|argument| argument.may_be_negative);
        Self { may_be_negative, ..Self::atom(format!("{name}({})", listed.join(", "))) }
    }
}

impl From<Term> for Code {
    fn from(term: Term) -> Self {
        let is_atom = term.unknown.is_none() || term.as_bare().is_some();
        Self { binding: if is_atom { Binding::Atom } else { Binding::Sum }, ..Self::atom(term) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// How the program's `win` and `lose` count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counting {
    /// The winner's moves, as the questions do.
    Moves,
    /// The moves of both, which tells more where the loser may make the last.
    Plies,
}

/// What an expression is about.
#[derive(Clone)]
pub struct Scope<'a> {
    pub fields: &'a [Field],
    /// The fields' values.
    pub position: Vec<Code>,
    /// Other names, and their values.
    pub constants: Vec<(String, Code)>,
    pub counting: Counting,
    /// Whether the position is known to be unfinished, in a game that the last mover always wins.
    pub cannot_lose_at_once: bool,
    pub last_mover_wins: bool,
}

impl Scope<'_> {
    /// The position as the arguments of a call.
    pub fn arguments(&self) -> String {
        self.position.iter().map(Code::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The same after a move.
    pub fn next(&self) -> Self {
        let position = self.fields.iter().map(|field| Code::atom(field.next)).collect();
        Self { position, cannot_lose_at_once: false, ..self.clone() }
    }

    /// `None` if it has a part that is not translated.
    pub fn translate(&self, expr: &Expr) -> Option<Code> {
        match expr {
            Expr::Paren(inner) => self.translate(&inner.expr),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(truth), .. }) => {
                Some(Code::atom(if truth.value { "True" } else { "False" }))
            }
            Expr::Lit(_) => literal(expr).map(Code::atom),
            Expr::Path(path) => {
                let fields = self.fields.iter().map(|field| field.name).zip(&self.position);
                let constants = self.constants.iter().rev().map(|(name, value)| (name.as_str(), value));
                constants
                    .chain(fields)
                    .find(|(name, _)| !name.is_empty() && path.path.is_ident(name))
                    .map(|(_, value)| value.clone())
            }
            Expr::Unary(unary) => {
                let operand = self.translate(&unary.expr)?;
                match unary.op {
                    UnOp::Neg(_) => Some(Code::atom(0).joined("-", Binding::Sum, &operand)),
                    UnOp::Not(_) if is_truth(&unary.expr) => Some(operand.negated()),
                    _ => None,
                }
            }
            Expr::Binary(binary) => {
                binary_operation(&self.translate(&binary.left)?, &binary.op, &self.translate(&binary.right)?)
            }
            Expr::MethodCall(call) => self.method(call),
            _ => self.asked(&Call::of(expr)?, matches!(expr, Expr::Call(call) if call.args.is_empty())),
        }
    }

    fn method(&self, call: &syn::ExprMethodCall) -> Option<Code> {
        let name = call.method.to_string();
        if let (Some(Expr::Closure(closure)), "all" | "any") = (call.args.first(), name.as_str()) {
            let Expr::Paren(range) = &*call.receiver else { return None };
            let Expr::Range(range) = &*range.expr else { return None };
            let syn::Pat::Ident(variable) = closure.inputs.first()? else { return None };
            let mut end = self.translate(range.end.as_ref()?)?;
            if matches!(range.limits, syn::RangeLimits::Closed(_)) {
                end = end.joined("+", Binding::Sum, &Code::atom(1));
            }
            let range = Code::call("range", &[&self.translate(range.start.as_ref()?)?, &end]);
            // The user's name could hide one of the program's.
            let own = Code::atom(format!("i{}", self.constants.len()));
            let mut inside = self.clone();
            inside.constants.push((variable.ident.to_string(), own.clone()));
            return Some(Code::atom(format!(
                "{name}({} for {own} in {range})",
                inside.translate(&closure.body)?
            )));
        }
        let value = self.translate(&call.receiver)?;
        let arguments: Vec<Code> =
            call.args.iter().map(|argument| self.translate(argument)).collect::<Option<_>>()?;
        Some(match (name.as_str(), &arguments[..]) {
            ("abs", []) => Code::call("abs", &[&value]),
            ("abs_diff", [other]) => Code::call("abs", &[&value.joined("-", Binding::Sum, other)]),
            ("min" | "max" | "pow", [other]) => Code::call(&name, &[&value, other]),
            ("is_multiple_of", [other]) => {
                value.joined("%", Binding::Product, other).joined("==", Binding::Comparison, &Code::atom(0))
            }
            _ => return None,
        })
    }

    /// With `has_no_limit`, the call has no arguments.
    fn asked(&self, call: &Call<'_>, has_no_limit: bool) -> Option<Code> {
        let moves = Code::atom(format!("moves({})", self.arguments()));
        let within = |is_win: bool, plies: u64| {
            let limit = if self.counting == Counting::Moves { plies / 2 } else { plies };
            self.decided(is_win, limit)
        };
        let is_ended_within = |plies| within(true, plies).or(&within(false, plies));
        Some(match *call {
            Call::IsOver | Call::Lasts(Some(0)) => moves.negated(),
            Call::Lasts(plies) => is_ended_within(plies?).and(&is_ended_within(plies? - 1).negated()),
            Call::Decided { is_win, plies: None, .. } if has_no_limit => self.decided(is_win, "inf"),
            Call::Decided { is_win, plies, is_exact } => {
                let is_first = match plies? {
                    0 | 1 => true,
                    2 => self.last_mover_wins,
                    3 => self.cannot_lose_at_once,
                    _ => false,
                };
                match is_exact && !is_first {
                    true => within(is_win, plies?).and(&within(is_win, plies? - 2).negated()),
                    false => within(is_win, plies?),
                }
            }
            Call::Moves { only: Some(_), .. } => return None,
            Call::Moves { quantifier, query, .. } => {
                let function = match quantifier {
                    Quantifier::Some => "any",
                    Quantifier::Every => "all",
                    Quantifier::Count => "sum",
                };
                let next = self.next();
                Code::atom(format!(
                    "{function}({} for {} in {moves})",
                    next.translate(query)?,
                    next.arguments()
                ))
            }
        })
    }

    fn decided(&self, is_win: bool, limit: impl fmt::Display) -> Code {
        Code::atom(format!("{}({}, {limit})", if is_win { "win" } else { "lose" }, self.arguments()))
    }
}

fn binary_operation(left: &Code, operator: &BinOp, right: &Code) -> Option<Code> {
    let (sign, binding) = match operator {
        BinOp::Div(_) | BinOp::Rem(_) if left.may_be_negative || right.may_be_negative => {
            let quotient = Code::call("int", &[&left.joined("/", Binding::Product, right)]);
            let rest = left.joined("-", Binding::Sum, &right.joined("*", Binding::Product, &quotient));
            return Some(if matches!(operator, BinOp::Div(_)) { quotient } else { rest });
        }
        BinOp::Or(_) => ("or", Binding::Or),
        BinOp::And(_) => ("and", Binding::And),
        BinOp::Eq(_) => ("==", Binding::Comparison),
        BinOp::Ne(_) => ("!=", Binding::Comparison),
        BinOp::Lt(_) => ("<", Binding::Comparison),
        BinOp::Le(_) => ("<=", Binding::Comparison),
        BinOp::Gt(_) => (">", Binding::Comparison),
        BinOp::Ge(_) => (">=", Binding::Comparison),
        BinOp::BitOr(_) => ("|", Binding::Bits),
        BinOp::BitXor(_) => ("^", Binding::Bits),
        BinOp::BitAnd(_) => ("&", Binding::Bits),
        BinOp::Add(_) => ("+", Binding::Sum),
        BinOp::Sub(_) => ("-", Binding::Sum),
        BinOp::Mul(_) => ("*", Binding::Product),
        BinOp::Div(_) => ("//", Binding::Product),
        BinOp::Rem(_) => ("%", Binding::Product),
        _ => return None,
    };
    Some(left.joined(sign, binding, right))
}

/// Whether `!` before it surely means "not", rather than flipping bits.
fn is_truth(expr: &Expr) -> bool {
    match expr {
        Expr::Paren(inner) => is_truth(&inner.expr),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Not(_)) && is_truth(&unary.expr),
        Expr::Binary(binary) => {
            let operand = Code::atom("");
            binary_operation(&operand, &binary.op, &operand)
                .is_some_and(|code| code.binding <= Binding::Comparison)
        }
        Expr::MethodCall(call) => ["all", "any", "is_multiple_of"].iter().any(|name| call.method == name),
        _ => Call::of(expr)
            .is_some_and(|call| !matches!(call, Call::Moves { quantifier: Quantifier::Count, .. })),
    }
}
