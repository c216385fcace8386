//! `guess` and `at_least`, which only a search reads.

use super::Checker;
use super::names::Section;
use crate::ir::Stmt;
use crate::syntax::Clauses;

impl Checker<'_> {
    pub(super) fn check_guidance(&mut self, clauses: &Clauses) {
        if let (Some(bound), None) = (&clauses.at_least, clauses.solitaire) {
            let message = "`at_least` bounds what a puzzle still needs; add the `solitaire` clause, or for two players write `guess`";
            self.error(bound, message);
        }
        if clauses.native.is_none() {
            self.game.guess = clauses.guess.as_ref().map(|guess| self.returned_integer(guess));
            self.game.at_least = clauses.at_least.as_ref().map(|bound| self.returned_integer(bound));
        }
    }

    fn returned_integer(&mut self, written: &syn::Expr) -> Vec<Stmt> {
        let (mut body, value) = self.in_section(Section::Condition, |checker| checker.integer(written));
        body.extend(value.map(Stmt::Return));
        body
    }
}
