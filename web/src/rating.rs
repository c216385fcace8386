//! What a position or a move is worth, as the page colours and labels it.

use foregone_engine::Outcome;
use foregone_engine::value::Worth;
use foregone_workbench::{RatedMove, Session, Text, catalogue as say};
use serde::Serialize;
use std::cmp::Ordering;

/// What a position or a move is for the player to move.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Win,
    Loss,
    Plain,
}

/// The hint on a move.
#[derive(Serialize)]
pub struct Rating {
    text: Text,
    /// The same in a few signs, to fit a cell.
    badge: String,
    tone: Tone,
    merit: f64,
    is_best: bool,
}

impl From<Ordering> for Tone {
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Greater => Self::Win,
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Plain,
        }
    }
}

/// Higher where a move of this `worth` is better for its maker.
pub fn merit(worth: Worth) -> f64 {
    match worth {
        Worth::Outcome(Outcome::Win { plies }) => 1.0 / (f64::from(plies) + 1.0),
        Worth::Outcome(Outcome::Loss { plies }) => -1.0 / (f64::from(plies) + 1.0),
        Worth::Outcome(Outcome::Draw) => 0.0,
        Worth::Grundy(value) => f64::from(value == 0),
        Worth::Score(score) => score as f64,
        Worth::Expected(expected) => expected,
        Worth::Unsolvable => f64::MIN,
    }
}

/// `+3`, `−2` or `0`.
fn signed(number: i128) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}").replace('-', "−") }
}

impl Rating {
    /// For a move whose value a search has not found in its time, though it may advise it.
    pub fn unproved(is_best: bool) -> Self {
        let badge = if is_best { "" } else { "?" };
        let merit = if is_best { f64::MAX } else { f64::MIN };
        Self { text: say::unproved_value(), badge: badge.into(), tone: Tone::Plain, merit, is_best }
    }

    /// For a player who has gained `lead` more than the other so far, since it is the whole game that is won or lost.
    pub fn of(session: &Session<'_>, rated: &RatedMove, lead: i128) -> Self {
        let wording = session.wording();
        let (text, badge, tendency) = match rated.worth {
            Worth::Outcome(Outcome::Win { plies }) if wording.solitaire => {
                (wording.text(rated.worth), plies.to_string(), Ordering::Greater)
            }
            Worth::Outcome(_) if wording.solitaire => (wording.text(rated.worth), "×".into(), Ordering::Less),
            Worth::Outcome(outcome) => {
                let alternates = session.loaded.game.alternates();
                let moves = if alternates { outcome.winner_moves() } else { outcome.plies() };
                let sign = if outcome.is_win() { '+' } else { '−' };
                let badge = match moves {
                    None => "=".into(),
                    Some(0) => sign.into(),
                    Some(moves) => format!("{sign}{moves}"),
                };
                (foregone_workbench::play::in_moves(outcome, alternates), badge, outcome.cmp(&Outcome::Draw))
            }
            Worth::Score(score) => {
                let total = lead + i128::from(score);
                let text = match total.cmp(&0) {
                    _ if wording.solitaire => say::with_a_total(say::solved(), total),
                    Ordering::Greater => say::by_a_margin(say::a_win(), total),
                    Ordering::Less => say::by_a_margin(say::a_loss(), -total),
                    Ordering::Equal => say::draw(),
                };
                (text, signed(total), total.cmp(&0))
            }
            Worth::Expected(score) if wording.kind.is_scored() => {
                let total = lead as f64 + score;
                (say::an_expected_score(format!("{total:.3}")), format!("{total:+.1}"), total.total_cmp(&0.0))
            }
            Worth::Expected(chance) => {
                (wording.text(rated.worth), format!("{:.0}%", 100.0 * chance), wording.tendency(rated.worth))
            }
            Worth::Grundy(_) | Worth::Unsolvable => {
                (wording.text(rated.worth), "×".into(), wording.tendency(rated.worth))
            }
        };
        // With no opponent, a move that keeps the puzzle solvable is good only if none is better.
        let is_hopeless = matches!(rated.worth, Worth::Unsolvable | Worth::Outcome(_)) && tendency.is_lt();
        let tone = match wording.solitaire && !is_hopeless {
            true if rated.is_best => Tone::Win,
            true => Tone::Plain,
            false => tendency.into(),
        };
        Self { text, badge, tone, merit: merit(rated.worth), is_best: rated.is_best }
    }
}
