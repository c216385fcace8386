//! Rust that the rule language lacks, each with the supported way to say it.

use super::{Checker, Reported};
use crate::diagnostic::{plain, suggest};
use crate::types::ungrouped;
use syn::Expr;

impl Checker<'_> {
    pub(super) fn unsupported(&mut self, expr: &Expr) -> Reported {
        const BOUNDED: &str = "is not part of the rule language, where every loop is bounded; write `for _ in 0..limit { if … { break; } … }`";
        let message = match expr {
            Expr::While(looping) => return self.error(&looping.while_token, format!("`while` {BOUNDED}")),
            Expr::Loop(looping) => return self.error(&looping.loop_token, format!("`loop` {BOUNDED}")),
            Expr::Field(field) => match (ungrouped(&field.base), &field.member) {
                (Expr::Path(base), syn::Member::Named(name))
                    if base.path.is_ident("self") || base.path.is_ident("params") =>
                {
                    let name = plain(name);
                    return self.error_once(
                        expr,
                        format!("fields and params go by their bare names; write `{name}`"),
                    );
                }
                _ => {
                    "values in the rules have no fields; index an array with `[…]`, and call a method with `()`"
                }
            },
            Expr::Range(_) => {
                "a range is not a value; use it in `for` or a binder, or call a method on it, as in `(0..8).contains(&x)`"
            }
            Expr::Closure(_) => {
                "a closure can only be the argument of `map`, `filter`, `any` or `all`; declare a function in `helpers`"
            }
            Expr::Tuple(_) => "tuples are not part of the rule language; use an array, or separate values",
            Expr::Let(_) => "`if let` is not part of the rule language; use `match` or `matches!`",
            Expr::Struct(_) => {
                "`Self { … }` goes only in `start` and `split`; a move assigns the fields that it changes"
            }
            Expr::Reference(_) => {
                "`&mut` is not part of the rule language; assign through an index, as in `board[i] = …`"
            }
            Expr::Break(_) => "`break` takes no value; assign a `let mut` before it",
            Expr::Block(_) => {
                "labelled blocks are not part of the rule language; use `if`, or a helper with `return`"
            }
            Expr::Infer(_) => "`_` stands only for a whole condition of `ends` or `stuck`, or in a pattern",
            Expr::Try(_) => "`?` is not part of the rule language, which has no `Option` or `Result`",
            _ => "this kind of expression is not part of the rule language",
        };
        self.error(expr, message)
    }

    /// For a method that `receiver`, whose methods are `known`, does not have.
    pub(super) fn unknown_method(&mut self, method: &syn::Ident, receiver: &str, known: &[&str]) -> Reported {
        let name = plain(method);
        let fallback = format!("it has {}", crate::diagnostic::listed(known, "and"));
        let mend = method_advice(&name).map_or_else(|| suggest(&name, known, &fallback), str::to_owned);
        self.error(method, format!("{receiver} has no method `{name}` in the rule language; {mend}"))
    }
}

pub(super) fn method_advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "enumerate" | "zip" | "windows" | "chunks" | "iter_mut" => {
            "go over the indices, as in `(0..a.len()).any(|i| a[i] == i)` or `for i in 0..a.len()`"
        }
        "unwrap" | "expect" | "unwrap_or" | "unwrap_or_default" => {
            "`min` and `max` give the value itself, not an `Option`"
        }
        "position" | "find" | "rposition" => "write `(0..a.len()).filter(|&i| a[i] == x).min()`",
        "fold" | "for_each" | "reduce" | "take_while" | "skip_while" | "max_by_key" | "min_by_key" => {
            "use `let mut` and a `for` loop"
        }
        "skip" | "take" => "use a range of indices, as in `(1..a.len()).map(|i| a[i])`",
        "flatten" | "flat_map" => "nest the calls, as in `rows.iter().map(|row| row.iter().sum()).sum()`",
        "first" | "last" | "get" | "nth" | "next" => "index it, as in `a[0]` or `a[a.len() - 1]`",
        "collect" | "to_vec" | "push" | "pop" => {
            "arrays have a fixed length: fill a `let mut a = [0; 9]` in a `for` loop"
        }
        "fill" => "assign the whole array, as in `a = [0; 9]`",
        "reverse" | "rotate_left" | "rotate_right" => "use `swap` or shifts in a `for` loop",
        "sort_unstable" => "write `sort`",
        "saturating_sub" => "write `(a - b).max(0)`",
        "clamp" => "write `x.max(low).min(high)`",
        "is_multiple_of" => "write `a % b == 0`",
        "unsigned_abs" => "write `abs`",
        "sqrt" => "write `isqrt`",
        "is_power_of_two" => "write `x.count_ones() == 1`",
        "into" | "try_into" => "all integers are `i64` here, so none needs converting",
        _ if ["checked_", "wrapping_", "saturating_", "overflowing_"]
            .iter()
            .any(|prefix| name.starts_with(prefix)) =>
        {
            "use the plain operator: every integer is a checked `i64`, and `rem_euclid` wraps round"
        }
        _ => return None,
    })
}
