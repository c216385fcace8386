//! An offer as a row of words, which is how the interpreter and machine code hand it to a solver.

use crate::game::Game;
use foregone_engine::model::rules::{Drawn, Effect, Offer, ledger};
use std::ops::Range;

/// Where the parts of an offer lie: the frame that the body has left, three words, and then the binders.
#[derive(Default)]
pub struct Record {
    /// The slots in one position.
    pub width: usize,
    /// The words in one record.
    pub len: usize,
    pub(crate) frame: usize,
    /// Where the ledger begins. It ends with the frame, and may be empty.
    pub(crate) ledger: usize,
    /// For each move, how many binders it has and how many values it draws.
    pub(crate) counts: Vec<(usize, usize)>,
}

impl Record {
    /// The layout for the offers of `game`.
    pub fn of(game: &Game) -> Self {
        let Range { start: ledger, end: frame } = game.ledger();
        let mut record = Self { width: game.schema.width(), len: 0, frame, ledger, counts: Vec::new() };
        record.len = record.binder_slot(0);
        for choice in &game.moves {
            record.len = record.len.max(record.binder_slot(choice.binders.len()));
            record.counts.push((choice.binders.len(), choice.drawn().len()));
        }
        record
    }

    /// Holds the number of the move.
    #[inline(always)]
    pub fn choice_slot(&self) -> usize {
        self.frame
    }

    /// Holds the code of its effect.
    #[inline(always)]
    pub fn effect_slot(&self) -> usize {
        self.frame + 1
    }

    /// For a move that draws, holds whether no earlier result had any weight.
    #[inline(always)]
    pub fn is_first_slot(&self) -> usize {
        self.frame + 2
    }

    /// Holds the numbered binder.
    #[inline(always)]
    pub fn binder_slot(&self, binder: usize) -> usize {
        self.frame + 3 + binder
    }

    /// The offer whose record `words` begins with, unless it is an impossible result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<'w>(&self, words: &'w [i64]) -> Option<Offer<'w>> {
        let choice = words[self.choice_slot()] as usize;
        let effect = Effect::from_code(words[self.effect_slot()]);
        let (binders, drawn) = self.counts.as_slice()[choice];
        // Unoptimised, a `split_at` takes several times as long as a range.
        let parts = &words[0..effect.parts() * self.width];
        let binders = &words[self.binder_slot(0)..self.binder_slot(binders)];
        let mut offer =
            Offer { choice, binders, parts, keeps_turn: effect.keeps_turn(), gain: 0, draw: None };
        if self.ledger < self.frame {
            if let Effect::Impossible = effect {
                return None;
            }
            offer.gain = words[self.ledger + ledger::GAIN];
            if drawn > 0 {
                let ledger = &words[self.ledger..self.frame];
                let values = &ledger[ledger::DRAWN..ledger::DRAWN + drawn];
                let is_first = words[self.is_first_slot()] != 0;
                offer.draw = Some(Drawn { values, weight: ledger[ledger::WEIGHT], is_first });
            }
        }
        Some(offer)
    }
}
