//! Conditions and queries in Python.

use super::rules::Field;
use foregone_workbench::estimate::{Call, Quantifier, literal};
use quote::ToTokens;
use syn::{BinOp, Expr, UnOp};

/// In brackets, if it has one of the `loose` operators outside all of its own.
fn bracketed(code: &str, loose: &[&str]) -> String {
    let mut depth = 0;
    let is_loose = code.char_indices().any(|(at, letter)| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && loose.iter().any(|operator| code[at..].starts_with(operator))
    });
    if is_loose { format!("({code})") } else { code.into() }
}

/// That all of `conditions` hold.
pub fn all(conditions: &[String]) -> String {
    conditions.iter().map(|condition| bracketed(condition, &[" or "])).collect::<Vec<_>>().join(" and ")
}

pub fn negated(condition: &str) -> String {
    match condition {
        "True" => "False".into(),
        "False" => "True".into(),
        _ => format!("not {}", bracketed(condition, &[" "])),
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
    pub position: Vec<String>,
    /// Other names, and their values.
    pub constants: Vec<(String, String)>,
    pub counting: Counting,
    /// Whether the position is known to be unfinished, in a game that the last mover always wins.
    pub cannot_lose_at_once: bool,
    pub last_mover_wins: bool,
}

impl Scope<'_> {
    /// The position as the arguments of a call.
    pub fn arguments(&self) -> String {
        self.position.join(", ")
    }

    /// The same after a move.
    pub fn next(&self) -> Self {
        let position = self.fields.iter().map(|field| field.next.into()).collect();
        Self { position, cannot_lose_at_once: false, ..self.clone() }
    }

    /// `None` if it has a part that is not translated. But for `!`, the two languages' operators bind alike.
    pub fn translate(&self, expr: &Expr) -> Option<String> {
        match expr {
            Expr::Paren(inner) => self.translate(&inner.expr),
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(truth), .. }) => {
                Some(if truth.value { "True" } else { "False" }.into())
            }
            Expr::Lit(_) => Some(literal(expr)?.to_string()),
            Expr::Path(path) => {
                let fields = self.fields.iter().map(|field| field.name).zip(&self.position);
                let constants = self.constants.iter().rev().map(|(name, value)| (name.as_str(), value));
                let mut known = constants.chain(fields);
                Some(known.find(|(name, _)| !name.is_empty() && path.path.is_ident(name))?.1.clone())
            }
            Expr::Unary(unary) => {
                let operand = self.translate(&unary.expr)?;
                // Before a number, `!` would flip its bits.
                let is_truth =
                    ["<", ">", "=", "win(", "lose(", "moves("].iter().any(|it| operand.contains(it));
                match unary.op {
                    UnOp::Neg(_) => Some(format!("-{}", bracketed(&operand, &[" "]))),
                    UnOp::Not(_) if is_truth => Some(negated(&operand)),
                    _ => None,
                }
            }
            Expr::Binary(binary) => self.operation(&binary.left, &binary.op, &binary.right),
            Expr::MethodCall(call) => self.method(call),
            _ => self.asked(&Call::of(expr)?, matches!(expr, Expr::Call(call) if call.args.is_empty())),
        }
    }

    fn operation(&self, left: &Expr, operator: &BinOp, right: &Expr) -> Option<String> {
        // An operation that stands there without brackets needs none.
        let operand = |expr: &Expr| match expr {
            Expr::Binary(_) => self.translate(expr),
            _ => Some(bracketed(&self.translate(expr)?, &[" "])),
        };
        let sign = match operator {
            BinOp::Or(_) => return Some(format!("{} or {}", self.translate(left)?, self.translate(right)?)),
            BinOp::And(_) => return Some(all(&[self.translate(left)?, self.translate(right)?])),
            BinOp::Div(_) => "//".into(),
            _ => operator.to_token_stream().to_string(),
        };
        let (left, right) = (operand(left)?, operand(right)?);
        // Python rounds the quotient of a negative number otherwise than Rust.
        let may_be_negative = left.contains('-') || right.contains('-');
        Some(match sign.as_str() {
            "//" if may_be_negative => format!("int({left} / {right})"),
            "%" if may_be_negative => format!("({left} - {right} * int({left} / {right}))"),
            _ => format!("{left} {sign} {right}"),
        })
    }

    fn method(&self, call: &syn::ExprMethodCall) -> Option<String> {
        let name = call.method.to_string();
        if let (Some(Expr::Closure(closure)), "all" | "any") = (call.args.first(), name.as_str()) {
            let Expr::Paren(range) = &*call.receiver else { return None };
            let Expr::Range(range) = &*range.expr else { return None };
            let syn::Pat::Ident(variable) = closure.inputs.first()? else { return None };
            let (start, end) = (self.translate(range.start.as_ref()?)?, self.translate(range.end.as_ref()?)?);
            let end =
                if let syn::RangeLimits::Closed(_) = range.limits { format!("({end}) + 1") } else { end };
            // The user's name could hide one of the program's.
            let own = format!("i{}", self.constants.len());
            let mut inside = self.clone();
            inside.constants.push((variable.ident.to_string(), own.clone()));
            return Some(format!(
                "{name}({} for {own} in range({start}, {end}))",
                inside.translate(&closure.body)?
            ));
        }
        let value = self.translate(&call.receiver)?;
        let Some(other) = call.args.first() else { return (name == "abs").then(|| format!("abs({value})")) };
        let other = bracketed(&self.translate(other)?, &[" "]);
        Some(match name.as_str() {
            "abs_diff" => format!("abs({} - {other})", bracketed(&value, &[" "])),
            "min" | "max" | "pow" => format!("{name}({value}, {other})"),
            "is_multiple_of" => format!("{} % {other} == 0", bracketed(&value, &[" "])),
            "div_ceil" if !value.contains(['-', '&', '|', '^']) => {
                format!("({value} + {}) // {other}", other.parse::<u64>().ok()?.checked_sub(1)?)
            }
            _ => return None,
        })
    }

    /// With `has_no_limit`, the call has no arguments.
    fn asked(&self, call: &Call<'_>, has_no_limit: bool) -> Option<String> {
        let position = self.arguments();
        let decided =
            |is_win, limit: &str| format!("{}({position}, {limit})", if is_win { "win" } else { "lose" });
        let within = |is_win, plies: u64| {
            decided(is_win, &if self.counting == Counting::Moves { plies / 2 } else { plies }.to_string())
        };
        let is_ended_within = |plies| format!("{} or {}", within(true, plies), within(false, plies));
        Some(match *call {
            Call::IsOver | Call::Lasts(Some(0)) => format!("not moves({position})"),
            Call::Lasts(plies) => all(&[is_ended_within(plies?), negated(&is_ended_within(plies? - 1))]),
            Call::Decided { is_win, plies: None, .. } if has_no_limit => decided(is_win, "inf"),
            Call::Decided { is_win, plies, is_exact } => {
                let is_first = match plies? {
                    0 | 1 => true,
                    2 => self.last_mover_wins,
                    3 => self.cannot_lose_at_once,
                    _ => false,
                };
                match is_exact && !is_first {
                    true => format!("{} and not {}", within(is_win, plies?), within(is_win, plies? - 2)),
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
                format!(
                    "{function}({} for {} in moves({position}))",
                    next.translate(query)?,
                    next.arguments()
                )
            }
        })
    }
}
