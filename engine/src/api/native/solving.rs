//! A `native` game as the solvers see it.

use super::moves::Reason;
use super::{Mover, Native, Stop, Visitor};
use crate::api::emitted::{Emitted, Slots, Step};
use crate::model::arithmetic::Fault;
use crate::model::failure::{Failure, Problem};
use crate::model::rules::{Drawn, Needs, Offer, Rules, Start, Status, Tuning, ledger};
use crate::support::bytes::Row;
use alloc::string::ToString;
use alloc::vec::Vec;

/// The rules of the game `G`, with its params.
pub struct Solving<'a, G: Native> {
    pub params: G::Params<'a>,
    pub row: Row<'a>,
    /// Evaluates the fields' ranges, which the macro reads as in any game.
    pub ranges: fn(Row<'_>) -> Result<Vec<i64>, Fault>,
}

#[inline(always)]
fn framed<G: Native>(position: &[i64]) -> Slots<G> {
    let mut slots = G::__Emitted::BLANK;
    slots.as_mut()[..G::__Emitted::WIDTH].copy_from_slice(&position[..G::__Emitted::WIDTH]);
    slots
}

/// Turns steps into offers.
struct Offering<'r, R, F> {
    rules: &'r mut R,
    visit: F,
}

impl<G: Native, R, F: FnMut(&mut R, Offer<'_>) -> Result<(), Failure>> Visitor<G> for Offering<'_, R, F> {
    type Found = Failure;

    #[inline(always)]
    fn visit(&mut self, choice: usize, step: &Step<G::Move, Slots<G>>) -> Result<(), Failure> {
        let (parts, ledger) = step.next.as_ref().split_at(G::__Emitted::WIDTH);
        let stakes = step.stakes;
        let draw = (stakes.drawn > 0).then(|| Drawn {
            values: &ledger[ledger::DRAWN..][..stakes.drawn],
            weight: stakes.weight,
            is_first: stakes.is_first,
        });
        let keeps_turn = step.effect.keeps_turn();
        (self.visit)(self.rules, Offer { choice, binders: &[], parts, keeps_turn, gain: stakes.gain, draw })
            .map_err(|failure| match draw {
                Some(draw) => failure.drawing(draw.values),
                None => failure,
            })
    }
}

#[cold]
fn failure<G: Native, V: Visitor<G, Found = Failure>>(stop: Stop<G, V>) -> Failure {
    let failure = match stop.reason {
        Reason::Found(failure) => failure,
        Reason::Fault(fault) => fault.into(),
        Reason::Misfit => Problem::Misfit.into(),
    };
    let mut failure = failure.during(stop.number, &[]);
    failure.0.displayed.get_or_insert_with(|| stop.choice.to_string());
    failure
}

impl<G: Native> Rules for Solving<'_, G> {
    #[inline(always)]
    fn width(&self) -> usize {
        G::__Emitted::WIDTH
    }

    fn params(&self) -> Vec<i64> {
        self.row.to_vec()
    }

    fn ranges(&mut self) -> Result<Vec<i64>, Fault> {
        (self.ranges)(self.row)
    }

    fn starts(
        &mut self,
        mut visit: impl FnMut(&mut Self, Start<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let params = self.params;
        G::__starts(&params, &mut |entry, may_skip, position| {
            let visited = match G::__Emitted::encode(&position) {
                Some(slots) => {
                    visit(self, Start { position: &slots.as_ref()[..G::__Emitted::WIDTH], may_skip })
                }
                None if may_skip && !position.__is_legal(&params) => Ok(()),
                None => Err(Problem::Misfit.into()),
            };
            visited.map_err(|failure| failure.starting(entry))
        })
    }

    #[inline(always)]
    fn judge(&mut self, position: &[i64]) -> Result<Status, Fault> {
        super::judge::<G>(&self.params, &framed::<G>(position))
    }

    #[inline]
    fn stuck(&mut self, position: &[i64]) -> Result<Status, Fault> {
        super::stuck::<G>(&self.params, &framed::<G>(position))
    }

    #[inline]
    fn worth(&mut self, position: &[i64]) -> Result<i64, Fault> {
        super::worth::<G>(&self.params, &framed::<G>(position))
    }

    #[inline(always)]
    fn guess(&mut self, position: &[i64]) -> Result<i64, Fault> {
        Ok(G::__Emitted::decode(&framed::<G>(position)).__guess(&self.params))
    }

    #[inline(always)]
    fn at_least(&mut self, position: &[i64]) -> Result<i64, Fault> {
        Ok(G::__Emitted::decode(&framed::<G>(position)).__at_least(&self.params))
    }

    fn show(&mut self, position: &[i64]) -> super::Grids {
        G::__Emitted::decode(&framed::<G>(position)).__show(&self.params)
    }

    #[inline]
    fn transform(&mut self, body: usize, position: &mut [i64]) -> Result<(), Fault> {
        let mut slots = framed::<G>(position);
        super::transform::<G>(&self.params, body, &mut slots)?;
        position.copy_from_slice(&slots.as_ref()[..G::__Emitted::WIDTH]);
        Ok(())
    }

    #[inline(always)]
    fn moves(
        &mut self,
        position: &[i64],
        visit: impl FnMut(&mut Self, Offer<'_>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let params = self.params;
        let slots = framed::<G>(position);
        let mut mover = Mover::new(&slots, Offering { rules: self, visit });
        G::__Emitted::decode(&slots).__moves(&params, &mut mover).map_err(failure)
    }
}

impl<G: Native> Tuning for Solving<'_, G> {
    const NEEDS: Needs = G::__Emitted::NEEDS;

    #[inline]
    fn fork(&self) -> Option<Self> {
        Some(Self { ..*self })
    }
}
