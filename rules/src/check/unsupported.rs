//! Rust that the rule language lacks, each with the supported way to say it.

use super::methods::Call;
use super::{Checker, Reported};
use crate::diagnostic::{listed, one_slip_from};
use syn::Expr;

pub(super) const NO_VEC: &str = "the rules do not allocate, so use an array of the largest length needed with a count, \
                                 a param `&[T]` for fixed data, or write the rules in plain Rust with `native`";

impl Checker<'_> {
    pub(super) fn unsupported(&mut self, expr: &Expr) -> Reported {
        let message = match expr {
            Expr::Let(_) => {
                "`let` goes only at the start of a statement, or in the condition of an `if` or a `while`; use `matches!`"
            }
            Expr::Infer(_) => "`_` stands only for a whole condition of `ends` or `stuck`, or in a pattern",
            _ => {
                "this kind of expression is not part of the rule language; with `native` the rules are plain Rust"
            }
        };
        self.error(expr, message)
    }

    /// For a method that `receiver`, whose methods are `known`, does not have.
    pub(super) fn unknown_method(&mut self, call: &Call<'_>, receiver: &str, known: &[&str]) -> Reported {
        let name = &call.name;
        let fallback = format!("it has {}, and with `native` the rules are plain Rust", listed(known, "and"));
        let mend = match method_advice(name) {
            Some(advice) => advice.into(),
            None if REAL_METHODS.split_whitespace().any(|real| real == name) => fallback,
            None => one_slip_from(name, known).map_or(fallback, |meant| format!("did you mean `{meant}`?")),
        };
        self.error(call.ident, format!("{receiver} has no method `{name}` in the rule language; {mend}"))
    }
}

/// Methods of Rust that are spelt nearly as one of the rules is, and so must not be taken for a slip.
const REAL_METHODS: &str = "ilog log log2 log10 powi powf ceil div_floor xor rchunks rsplit_at rsplit split nth_back \
    rfold try_fold flat min_by max_by take_if is_sorted_by fill_with unzip lines is_some_or map_err or_default \
    is_digit from_digit is_uppercase is_lowercase is_alphabetic is_alphanumeric is_whitespace to_uppercase \
    to_lowercase ln exp sub add mul lt le gt ge scan ok_or insert sort_by_cached_key next_power_of_two";

/// What to write in place of a method. It never gives another result.
fn method_advice(name: &str) -> Option<&'static str> {
    Some(match name {
        "collect" | "to_vec" | "push" | "pop" | "concat" | "remove" | "retain" | "extend" | "dedup"
        | "to_string" => NO_VEC,
        "min_by" | "max_by" => {
            "use `min_by_key` or `max_by_key` with a key that orders the items alike, or a `for` loop"
        }
        "scan" | "try_fold" => "use `let mut` and a `for` loop",
        "peekable" | "by_ref" => "bind the sequence with `let mut`, and call `next()` in a `while let`",
        "sqrt" => "the rules have no fractions; `isqrt` gives the root rounded down",
        "try_into" => "write the type, as in `u8::try_from(x)`",
        _ => return None,
    })
}
