//! `--end-if`, `--lose-if` and `--only-to`.

use crate::catalogue as say;
use foregone_rules::check::{Purpose, check};
use foregone_rules::syntax;
use foregone_workbench::error::{Result, in_flag};
use foregone_workbench::estimate::Formula;
use foregone_workbench::input::plain_signs;
use foregone_workbench::sources::{Origin, Sources};

/// A condition on the heaps, in the rule language.
#[derive(Debug, Clone)]
pub struct Expression {
    pub text: String,
    pub formula: Formula,
}

impl Expression {
    /// Checks it on its own, so that a mistake is shown in the flag rather than in a description.
    pub fn read(flag: &str, typed: &str, heaps: &[&str], has_goal: bool) -> Result<Self> {
        let text = plain_signs(typed).trim().to_owned();
        // Python's `//` would silently begin a comment.
        if text.contains("//") || text.contains("/*") {
            return in_flag(flag, typed, Err(say::comment_in_expression()));
        }
        let names = [heaps, if has_goal { &["goal"] } else { &[] }].concat();
        let mut sources = Sources::default();
        sources.names = names.iter().map(ToString::to_string).collect();
        let fields: String = heaps.iter().map(|heap| format!("{heap}: u64,")).collect();
        let params = if has_goal { "params(goal: u64 = 0)," } else { "" };
        let attribute = sources.tokens(flag, &format!("{params} moves(Pass => {{}})"), Origin::Emitted)?;
        let item = sources.tokens(flag, &format!("struct Heaps {{ {fields} }}"), Origin::Emitted)?;
        let mut probe = syntax::parse(attribute, item).map_err(|error| sources.locate(&[error]))?;
        let condition = sources.expression(flag, &text)?;
        let formula = Formula::of(&condition, &names);
        probe.clauses.legal = Some(condition);
        check(&probe, Purpose::GivenStarts).map_err(|errors| sources.locate(&errors))?;
        Ok(Self { text, formula })
    }

    /// The numbers by which `heap` is divided, if nothing but those remainders is asked of it.
    pub fn divisors_of(&self, heap: &str) -> Option<Vec<i64>> {
        let text = self.text.replace(' ', "");
        let divisor = |(at, _): (usize, &str)| {
            let after = text[at + heap.len()..].strip_prefix('%')?;
            let digits = after.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').next()?;
            let stands_alone = at == 0 || text[..at].ends_with(['(', '&', '|']);
            digits.parse().ok().filter(|&divisor| stands_alone && divisor > 0)
        };
        text.match_indices(heap).map(divisor).collect()
    }
}
