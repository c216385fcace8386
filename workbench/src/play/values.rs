//! Play in a game of scores or chance: totals are kept, and dice are rolled.

use super::{Choice, MAX_DRAWN_MOVES, Match, State};
use crate::catalogue as say;
use crate::error::Result;
use crate::session::{Move, Session, ValuedMove};
use crate::text::Text;
use foregone_engine::model::rules::ValueKind;
use foregone_rules::query::Worth;
use std::cmp::Ordering;

/// What each side has gained so far. In a puzzle all of it counts, whoever moves.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Totals {
    user: i128,
    computer: i128,
}

impl Totals {
    pub fn add(&mut self, is_users: bool, gain: i128) {
        *(if is_users { &mut self.user } else { &mut self.computer }) += gain;
    }

    fn in_words(self, solitaire: bool) -> Text {
        if solitaire {
            say::total_so_far(self.user + self.computer)
        } else {
            say::totals_so_far(self.user, self.computer)
        }
    }
}

/// How `worth` compares with what is even.
fn tendency(worth: Option<Worth>, kind: ValueKind) -> Ordering {
    match worth {
        None => Ordering::Less,
        Some(Worth::Score(score)) => score.cmp(&0),
        Some(Worth::Expected(expected)) => expected.total_cmp(if kind.is_scored() { &0.0 } else { &0.5 }),
    }
}

impl Match {
    pub(super) fn state_with_values(&self, session: &mut Session<'_>) -> Result<State> {
        let kind = session.schema.kind;
        let solitaire = session.schema.solitaire;
        let worth = session.value(&self.position)?.worth;
        let moves = session.valued_moves(&self.position)?;
        let is_over = moves.is_empty() || self.drawn_moves > MAX_DRAWN_MOVES;
        let choice = |rated: &ValuedMove| Choice {
            step: rated.in_prospect(),
            wins: Some(tendency(rated.value.worth, kind)).filter(|order| order.is_ne()).map(Ordering::is_gt),
            hint: rated.value.text.clone(),
        };
        Ok(State {
            position: session.position(self.position.clone()),
            is_users_turn: self.is_users_turn,
            can_undo: !self.history.is_empty(),
            best: moves.iter().position(|rated| rated.is_best).unwrap_or(0),
            moves: moves.iter().map(choice).collect(),
            totals: kind.is_scored().then(|| self.totals.in_words(solitaire)),
            ending: is_over.then(|| self.ending(worth, kind, solitaire).then(".")),
            // Only from these can best moves go on for ever.
            is_drawn: match worth {
                None => true,
                Some(Worth::Score(score)) => score == 0 && !solitaire,
                Some(Worth::Expected(chance)) => chance == 0.0 && solitaire && !kind.is_scored(),
            },
            has_several_fields: session.fields().len() > 1,
            valued: moves,
        })
    }

    /// The result of a game that ends with this `worth` for the player to move.
    fn ending(&self, worth: Option<Worth>, kind: ValueKind, solitaire: bool) -> Text {
        let mut totals = self.totals;
        let last_gain = match worth {
            None => return say::not_solved(),
            Some(Worth::Score(score)) => score.into(),
            Some(Worth::Expected(score)) if kind.is_scored() => score as i128,
            Some(_) => tendency(worth, kind) as i128,
        };
        totals.add(self.is_users_turn, last_gain);
        let lead = totals.user - totals.computer;
        let winner = if lead > 0 { say::you_win() } else { say::the_computer_wins() };
        match (solitaire, kind.is_scored()) {
            (true, true) => say::with_a_total(say::solved(), totals.user + totals.computer),
            (true, false) if last_gain > 0 => say::solved(),
            (true, false) => say::not_solved(),
            _ if lead == 0 => say::a_draw(),
            (false, true) => say::by_a_margin(winner, lead.abs()),
            (false, false) => winner,
        }
    }

    /// Draws a result of `rated`, adds its gain to the mover's total, and gives the move as it came out.
    pub(super) fn roll(&mut self, rated: &ValuedMove) -> Move {
        let mut ticket = self.dice.i64(0..rated.results.iter().map(|result| result.weight).sum());
        let drawn = rated.results.iter().find(|result| {
            ticket -= result.weight;
            ticket < 0
        });
        let result = drawn.expect("the ticket is below the total weight");
        self.totals.add(self.is_users_turn, result.gain.into());
        rated.with_result(result)
    }
}
