//! Gathers the moves of a text, with what later sentences add to them.

use super::{Quoted, spelling};
use crate::catalogue::statement as say;
use crate::shorthand::{HeapMove, Rounding, Step, Target};
use crate::statement::Unclear;
use crate::statement::facts::{Branch, Condition, Effect, Measure, Offer, Place, RoundingNote};
use std::rc::Rc;

#[derive(Debug, Clone, Default)]
pub struct Offers {
    pub listed: Vec<Quoted<Offer>>,
    /// The conditions that an «иначе» would be about.
    cases: Vec<Condition>,
    /// A sentence that leaves the player no choice in some case.
    forcing: Option<Rc<str>>,
}

impl Offers {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.listed.iter().flat_map(|offer| &offer.value.effects)
    }

    /// The first that has such an effect.
    pub fn with(&self, wanted: impl Fn(&Effect) -> bool) -> Option<&Quoted<Offer>> {
        self.listed.iter().find(|offer| offer.value.effects.iter().any(&wanted))
    }

    pub fn add(&mut self, offer: Quoted<Offer>) {
        // «Удвоить кучу (*2)» names one move twice.
        if self.listed.last().is_some_and(|last| last.value == offer.value) {
            return;
        }
        match &offer.value.condition {
            Some(condition) if self.cases.contains(condition) => {}
            Some(condition) => self.cases.push(condition.clone()),
            None => self.cases.clear(),
        }
        self.listed.push(offer);
    }

    pub fn add_branch(&mut self, Quoted { value: mut branch, sentence }: Quoted<Branch>) -> Option<()> {
        if branch.condition.is_none() {
            // After several cases, a bare «иначе» may be said of the last alone.
            let first = self.cases.first().filter(|_| self.cases.len() == 1 || branch.is_for_the_rest)?;
            let mut rest = Condition { measure: first.measure, tests: Vec::new() };
            for case in &self.cases {
                rest.tests.extend(case.negated().filter(|negated| negated.measure == rest.measure)?.tests);
            }
            branch.offers.iter_mut().try_for_each(|offer| offer.restrict(&rest))?;
        }
        if branch.is_forced {
            self.forcing = Some(sentence.clone());
        }
        branch.offers.into_iter().for_each(|value| self.add(Quoted { value, sentence: sentence.clone() }));
        if branch.condition.is_none() {
            self.cases.clear();
        }
        Some(())
    }

    /// Puts `condition` on the moves that make `step`, however they round.
    pub fn restrict(&mut self, step: Step, condition: &Condition) -> Option<()> {
        let is_named = |offer: &&mut Offer| match (&offer.effects[..], step) {
            ([Effect { step: Step::Scale(own), .. }], Step::Scale(named)) => {
                (own.times, own.over) == (named.times, named.over)
            }
            ([only], _) => only.step == step,
            _ => false,
        };
        let mut named = self.listed.iter_mut().map(|offer| &mut offer.value).filter(is_named).peekable();
        named.peek()?;
        named.try_for_each(|offer| offer.restrict(condition))
    }

    /// A note is about the divisions that still lack one. If none does, it must agree with the last.
    pub fn round(&mut self, note: RoundingNote) -> Option<()> {
        let effects = self.listed.iter_mut().flat_map(|offer| &mut offer.value.effects);
        let mut divisions: Vec<&mut Effect> = effects.filter(|effect| effect.divisor().is_some()).collect();
        let open = divisions.iter_mut().filter(|effect| effect.lacks_rounding);
        if open.filter_map(|effect| effect.round(note)).count() > 0 {
            Some(())
        } else {
            divisions.last_mut()?.round(note)
        }
    }

    /// As shorthand has them, with `rounding` for the divisions that have none.
    pub fn moves(&self, heaps: usize, rounding: Rounding, problems: &mut Vec<Unclear>) -> Vec<HeapMove> {
        // «Если чётно, игрок делит пополам» may or may not leave him the other moves.
        if self.listed.iter().any(|offer| offer.value.condition.is_none()) {
            let forcing = self.forcing.iter();
            problems.extend(forcing.map(|sentence| Unclear::at(sentence, say::two_meanings())));
        }
        let mut moves = Vec::new();
        for offer in &self.listed {
            match heap_move(&offer.value, heaps, rounding) {
                Some(choice) => moves.push(choice),
                None => problems.push(offer.unclear(say::which_heap())),
            }
        }
        moves
    }

    /// The same as text, with `?` for what was left open, so that no guess is offered as read.
    pub fn as_far_as_read(&self, heaps: usize) -> String {
        let mut text = String::new();
        for Quoted { value: offer, .. } in &self.listed {
            let choice = heap_move(offer, heaps, Rounding::Down);
            text.extend(choice.as_ref().map(HeapMove::to_string));
            if choice.is_none() || offer.effects.iter().any(|effect| effect.lacks_rounding) {
                text.push('?');
            }
            text += if choice.is_some_and(|choice| choice.condition().is_some()) { "; " } else { " " };
        }
        text.trim_end_matches([';', ' ']).into()
    }
}

/// `None` where it is not clear which heap is meant.
fn heap_move(offer: &Offer, heaps: usize, rounding: Rounding) -> Option<HeapMove> {
    let steps: Vec<Step> = offer.effects.iter().map(|effect| effect.rounded(rounding)).collect();
    let choice = match (offer.effects[0].place, &steps[..]) {
        (Place::Unsaid | Place::One(Target::Any), &[step]) => HeapMove::One(step, Target::Any),
        (Place::One(target @ Target::Heap(heap)), &[step]) if heaps > 1 && heap < heaps => {
            HeapMove::One(step, target)
        }
        (Place::One(target @ (Target::Larger | Target::Smaller)), &[step]) if heaps == 2 => {
            HeapMove::One(step, target)
        }
        (Place::Each, &[step]) if heaps > 1 => HeapMove::Each(vec![step; heaps]),
        (_, [_, _]) if heaps == 2 => HeapMove::Each(steps),
        _ => return None,
    };
    let condition = match (&offer.condition, &choice) {
        (None, _) => return Some(choice),
        (Some(_), HeapMove::One(..)) if offer.is_plain() => return Some(choice),
        // With no other word, it is said of the heap that the move changes.
        (Some(condition), HeapMove::One(..)) if condition.measure == Measure::Unsaid => {
            spelling::of_condition(condition, 1)?
        }
        (Some(condition), _) => spelling::of_condition(condition, heaps)?,
    };
    Some(HeapMove::If(Box::new(choice), condition))
}
