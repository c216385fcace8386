//! What a question requires, as a query and in words.

use super::Game;
use super::requirements::{self, Requirement, Side, Usage, Win};
use crate::catalogue::statement as say;
use crate::statement::facts::Asked;
use foregone_workbench::Text;

#[derive(Debug, Clone, PartialEq)]
pub struct Queries {
    pub requirements: Vec<Requirement>,
    /// All of them, and what is required of the start.
    pub meant: String,
    /// The same with the question's loose words taken the other way. Both must give one answer.
    pub rival: Option<String>,
    pub rival_requirements: Vec<Requirement>,
    /// The same without the text's own way to count moves. It stands in for `meant` if its set is the same.
    pub plain: Option<String>,
}

impl Queries {
    pub fn of(asked: &[&Asked], game: &Game, filters: &[String]) -> Result<Self, Text> {
        let joined = |requirements: &[Requirement], counts_losing_move| {
            let queries = requirements.iter().map(|requirement| requirement.query(counts_losing_move));
            queries.chain(filters.iter().cloned()).collect::<Vec<_>>().join(" && ")
        };
        let requirements = requirements::of(asked, game, Usage::Usual).ok_or_else(say::unclear_conditions)?;
        let meant = joined(&requirements, game.counts_losing_move);
        let other = requirements::of(asked, game, Usage::Other);
        let rival = other
            .as_ref()
            .map(|other| joined(other, game.counts_losing_move))
            .filter(|rival| *rival != meant);
        let plain = Some(joined(&requirements, false)).filter(|plain| *plain != meant);
        Ok(Self { requirements, meant, rival, rival_requirements: other.unwrap_or_default(), plain })
    }

    /// How far the question looks ahead, unless it looks to the end of the game.
    pub fn plies(&self) -> Option<i64> {
        self.requirements.iter().try_fold(0, |most, requirement| Some(requirement.plies()?.max(most)))
    }
}

impl Requirement {
    pub fn query(self, counts_losing_move: bool) -> String {
        let after = |plies, query| (0..plies).fold(query, |query, _| format!("some_move({query})"));
        let at_once = Win { side: Side::First, first: 1, last: Some(1) };
        match self {
            Self::Forced(win) => win.query(counts_losing_move),
            Self::Denied(win) => format!("!{}", win.query(counts_losing_move)),
            Self::Possible { side, at } => {
                after(2 * at - 1 - side.soonest(), at_once.query(counts_losing_move))
            }
            Self::AfterSlip(win) => {
                after(1, Win { side: Side::First, first: win.first.max(1), ..win }.query(counts_losing_move))
            }
            Self::FinishedAtOnce => after(2, "lasts(0) && loses_in(0)".into()),
            Self::WinningMoves { count, within } => {
                let left = Win { side: Side::Second, first: 0, last: within.map(|moves| moves - 1) };
                format!("count_moves({}) == {count}", left.query(counts_losing_move))
            }
        }
    }

    pub fn plies(self) -> Option<i64> {
        let moves = match self {
            Self::Forced(win) | Self::Denied(win) | Self::AfterSlip(win) => win.last?,
            Self::Possible { at, .. } => at,
            Self::FinishedAtOnce => 1,
            Self::WinningMoves { within, .. } => within?,
        };
        Some(2 * moves + 1)
    }

    /// Names are given as they are, since only Petya and Vanya could be declined.
    pub fn wording(self, players: &[Text; 2]) -> Text {
        match self {
            Self::Forced(win) => match (win.side, win.first, win.last) {
                (side, first, _)
                    if first <= 1 && win.last.is_some_and(|last| last <= 1) || first == side.soonest() =>
                {
                    say::forces_a_win(side.name(players), win.when())
                }
                (Side::First, 2, Some(2)) => say::wins_with_the_second_move(&players[0]),
                (side, first, _) => {
                    say::forces_no_sooner_win(side.name(players), win.when(), say::by_move(first - 1))
                }
            },
            Self::Denied(win) => say::cannot_force_a_win(win.side.name(players), win.when()),
            Self::Possible { side, at } => say::wins_after_a_slip(side.name(players), say::at_move(at)),
            Self::AfterSlip(win) => say::wins_after_a_slip(win.side.name(players), win.when()),
            Self::FinishedAtOnce => say::finishes_after_a_slip(&players[1]),
            Self::WinningMoves { count, within } => {
                let when = Win { side: Side::First, first: 1, last: within }.when();
                say::has_winning_moves(&players[0], when, say::ways(count))
            }
        }
    }
}

impl Side {
    pub fn name(self, players: &[Text; 2]) -> &Text {
        &players[usize::from(self == Self::Second)]
    }
}

impl Win {
    fn query(self, counts_losing_move: bool) -> String {
        let verb = if self.side == Side::First { "wins" } else { "loses" };
        let within = |moves: Option<i64>| match moves {
            None => format!("{verb}()"),
            // A game that the loser's own move ends then takes the winner one move more.
            Some(moves) if counts_losing_move => {
                format!("({verb}_within({moves}) && !lasts({}))", 2 * moves + 1 - self.side.soonest())
            }
            Some(moves) => format!("{verb}_within({moves})"),
        };
        match self.last {
            Some(last) if last == self.first && !counts_losing_move => format!("{verb}_in({last})"),
            last if self.first == self.side.soonest() => within(last),
            last => format!("{} && !{}", within(last), within(Some(self.first - 1))),
        }
    }

    fn when(self) -> Text {
        self.last.map_or_else(say::sooner_or_later, say::by_move)
    }
}
