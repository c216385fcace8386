//! A sequence in a `let mut`. It keeps only a count of the items taken, and each use skips that many.

use super::methods::Call;
use super::sequences::Sequence;
use super::value::{Data, Owner, Value};
use super::{Checked, Checker};
use crate::ir::{Expr, Var};

/// The methods that leave the rest of a sequence for later.
const FROM_THE_FRONT: [&str; 7] = ["next", "nth", "any", "all", "find", "find_map", "position"];
const FROM_THE_BACK: [&str; 3] = ["next_back", "rfind", "rposition"];

impl Checker<'_> {
    /// `sequence` as the value of a variable.
    pub(super) fn bound_sequence(&mut self, sequence: &Sequence, is_mutable: bool) -> Value {
        let sequence = self.remaining(sequence);
        let taken = is_mutable.then(|| self.define("taken", Expr::Const(0), true));
        Sequence { taken, ..sequence }.into_value()
    }

    /// The items that have not been taken by now.
    pub(super) fn remaining(&mut self, sequence: &Sequence) -> Sequence {
        let Some(taken) = sequence.taken else { return sequence.clone() };
        let count = self.freeze(taken.into());
        self.skipped(Sequence { taken: None, ..sequence.clone() }, count)
    }

    /// The count that `call` adds to, if it advances `receiver`.
    pub(super) fn advanced_by(&mut self, receiver: &Value, call: &Call<'_>) -> Checked<Option<Var>> {
        let (Data::Sequence(sequence), Owner::Local(_)) = (&receiver.data, receiver.owner) else {
            return Ok(None);
        };
        let Some(taken) = sequence.taken else { return Ok(None) };
        if call.is_in(&FROM_THE_BACK) {
            let message =
                "a sequence in a `let mut` can be advanced only from its front; bind it with `rev()` on it";
            return Err(self.error(call.ident, message));
        }
        if !call.is_in(&FROM_THE_FRONT) {
            return Ok(None);
        }
        if let Some(objection) = self.objection_to_change(receiver.owner) {
            return Err(self.error(call.receiver, objection));
        }
        self.assignments += 1;
        Ok(Some(taken))
    }
}
