//! What a question requires, as a query and in words.

use super::Meaning;
use super::requirements::{Requirement, Side, Win};
use crate::catalogue::statement as say;
use foregone_workbench::Text;

impl Meaning {
    /// All of `requirements`, and what is required of the start.
    pub fn query(&self, requirements: &[Requirement], counts_losing_move: bool) -> String {
        let queries = requirements.iter().map(|requirement| requirement.query(counts_losing_move));
        queries.chain(self.opening.filter_queries()).collect::<Vec<_>>().join(" && ")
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

    pub fn all_in_words(requirements: &[Self], players: &[Text; 2]) -> Text {
        let each: Vec<Text> = requirements.iter().map(|requirement| requirement.in_words(players)).collect();
        each.into_iter().reduce(say::and_also).unwrap_or_default()
    }

    fn in_words(self, players: &[Text; 2]) -> Text {
        let foe = |side| say::of_foe(&players[usize::from(side == Side::First)]);
        let after_a_slip = |side: Side, when| say::wins_after_a_slip(side.name(players), when, foe(side));
        match self {
            Self::Forced(Win { side: Side::First, last: Some(1), .. }) => say::wins_at_once(&players[0]),
            Self::Forced(Win { side: Side::First, first: 2, last: Some(2) }) => {
                say::wins_with_the_second_move(&players[0], foe(Side::First))
            }
            Self::Forced(Win { side, first, last }) => {
                let name = side.name(players);
                let win = last.map_or(say::has_a_strategy(name), |last| {
                    say::forces_a_win(name, say::by_move(last), foe(side))
                });
                let is_any_sooner = last == Some(1) || first == side.soonest();
                if is_any_sooner { win } else { say::but_no_sooner(win, say::by_move(first - 1)) }
            }
            Self::Denied(win) => say::cannot_force_a_win(win.side.name(players), win.when()),
            Self::Possible { side, at } => after_a_slip(side, say::at_move(at)),
            Self::AfterSlip(win) => after_a_slip(win.side, win.when()),
            Self::FinishedAtOnce => say::finishes_after_a_slip(&players[1], foe(Side::Second)),
            Self::WinningMoves { count, within: None } => {
                say::has_just(&players[0], say::winning_moves(count))
            }
            Self::WinningMoves { count, .. } => say::does_so_in_just(&players[0], say::ways(count)),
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
