//! The classes into which a teacher sorts positions: L0, W1, L1, W2 and so on.

use crate::catalogue::or;
use crate::catalogue::teaching as say;
use foregone_engine::Outcome;
use foregone_workbench::Text;

/// A class by its place in that order. Each is found from those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(pub u64);

impl Class {
    pub const WINS_IN_ONE: Self = Self(1);
    pub const LOSES_IN_ONE: Self = Self(2);
    pub const WINS_IN_TWO: Self = Self(3);

    /// Of a position that is neither finished nor drawn.
    pub fn of(outcome: Outcome) -> Option<Self> {
        let moves = u64::from(outcome.winner_moves()?);
        (outcome.plies()? > 0).then(|| Self(2 * moves - u64::from(outcome.is_win())))
    }

    pub fn is_winning(self) -> bool {
        self.0 % 2 == 1
    }

    fn moves(self) -> u64 {
        self.0.div_ceil(2)
    }

    /// The longest that play from it can last. The loser may have to make the last move.
    pub fn plies(self) -> u64 {
        self.0 + 1
    }

    pub fn query(self) -> String {
        format!("{}_in({})", if self.is_winning() { "wins" } else { "loses" }, self.moves())
    }

    pub fn name(self) -> Text {
        if self.is_winning() { say::winning(self.moves()) } else { say::losing(self.moves()) }
    }

    /// What puts a position in it.
    pub fn meaning(self, last_mover_wins: bool) -> Text {
        let Some(before) = self.0.checked_sub(1).map(Self) else { return say::every_move_loses() };
        match self.0 {
            1 if last_mover_wins => say::one_move_wins(),
            1 => say::one_move_wins_or_leads_to(before.name()),
            _ if self.is_winning() => say::some_move_leads_to(before.name()),
            2 if last_mover_wins => say::every_move_leads_to(before.name()),
            2 => say::all_safe_moves_lead_to(before.name()),
            _ => {
                let wins: Vec<Text> = (1..=self.moves()).map(say::winning).collect();
                let leads_to =
                    if last_mover_wins { say::every_move_leads_to } else { say::every_safe_move_leads_to };
                say::and_one_to(leads_to(Text::list(&wins, or())), before.name())
            }
        }
    }
}
