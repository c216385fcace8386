//! Turns the claims of a question into a query.

use super::Game;
use crate::Text;
use crate::catalogue::statement as say;
use crate::statement::facts::{Asked, Claim, Manner, Person, Timing};

#[derive(Debug, Clone, PartialEq)]
pub struct Queries {
    /// What the question asks.
    pub meant: String,
    /// What it would ask if its loose words were taken the other way. Both must give one answer.
    pub rival: Option<String>,
    /// The same without the text's own way to count moves. It is shown in place of `meant` if its set is the same.
    pub plain: Option<String>,
    /// The parts of `meant` that moves can show.
    pub events: Vec<String>,
    /// How far the question's furthest win lies.
    pub plies: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    First,
    Second,
}

/// A claim, with its pronouns resolved.
struct Held<'a> {
    side: Side,
    claim: &'a Claim,
    manner: Manner,
}

/// How words that authors use in two ways are taken.
#[derive(Clone, Copy)]
struct Usage {
    is_usual: bool,
    counts_losing_move: bool,
}

/// The winner wins at a move from `first` to `last` of their own.
#[derive(Clone, Copy)]
struct Win {
    side: Side,
    first: i64,
    last: Option<i64>,
}

impl Queries {
    pub fn of(asked: &[&Asked], game: &Game, filters: &[String]) -> Result<Self, Text> {
        let claims = resolved(asked, game).ok_or_else(say::unclear_conditions)?;
        let choices: Vec<&Asked> =
            asked.iter().copied().filter(|asked| matches!(asked, Asked::Choice { .. })).collect();
        let spelled = |usage: Usage| {
            let mut parts = usage.parts(&claims, &choices, game).ok_or_else(say::unclear_conditions)?;
            parts.extend_from_slice(filters);
            Ok::<_, Text>(parts.join(" && "))
        };
        let usual = Usage { is_usual: true, counts_losing_move: game.counts_losing_move };
        let meant: String = spelled(usual)?;
        let other = |usage| spelled(usage).ok().filter(|query| *query != meant);
        let rival = other(Usage { is_usual: false, ..usual });
        let plain = other(Usage { counts_losing_move: false, ..usual });
        let events = usual.parts(&claims, &choices, game).unwrap_or_default();
        let lasts =
            claims.iter().filter(|held| !held.claim.is_denied).filter_map(|held| usual.win(held).last);
        let plies = lasts.max().map_or(u64::MAX, |moves| 2 * moves.unsigned_abs());
        Ok(Self { meant, rival, plain, events, plies })
    }
}

fn side_of(person: Person, game: &Game) -> Side {
    let is_first = match person {
        Person::Named(player) => player == game.first,
        Person::InOrder(place) => place == 0,
    };
    if is_first { Side::First } else { Side::Second }
}

fn resolved<'a>(asked: &[&'a Asked], game: &Game) -> Option<Vec<Held<'a>>> {
    let mut claims = Vec::new();
    let mut subject = None;
    let mut blunderer = None;
    let is_of_possibility = asked.contains(&&Asked::Possible);
    for asked in asked {
        match asked {
            Asked::Blunder(person) => {
                blunderer = Some(person.map(|person| side_of(person, game)).or(subject)?)
            }
            Asked::Claim(claim) => {
                let side = claim.subject.map(|person| side_of(person, game)).or(subject)?;
                if claim.foe.is_some_and(|foe| side_of(foe, game) == side) {
                    return None;
                }
                subject = Some(side);
                let manner = match blunderer.take_if(|blunderer| *blunderer != side).map(|_| claim.manner) {
                    Some(Manner::Surely) => return None,
                    Some(manner @ (Manner::Does | Manner::Can | Manner::Did)) => {
                        Manner::ByLuck { is_past: manner == Manner::Did }
                    }
                    None if claim.manner == Manner::Does && is_of_possibility => Manner::Can,
                    _ => claim.manner,
                };
                claims.push(Held { side, claim, manner });
            }
            _ => {}
        }
    }
    blunderer.is_none().then_some(claims)
}

impl Usage {
    /// The parts of the query, all of which must hold. `None` if the claims are at odds, or say nothing.
    fn parts(self, claims: &[Held<'_>], choices: &[&Asked], game: &Game) -> Option<Vec<String>> {
        let mut forced: Option<Win> = None;
        let mut denied = Vec::new();
        let mut possible = Vec::new();
        for held in claims {
            let mut win = self.win(held);
            // In «Петя не может выиграть первым ходом, но Ваня может выиграть», the first move may be meant of both.
            if !self.is_usual
                && win.last.is_none()
                && denied.iter().any(|denial: &Win| denial.side != win.side)
            {
                win.last = denied.last().and_then(|denial| denial.last);
            }
            win.and(win)?;
            if held.claim.is_denied {
                // After «у Вани есть стратегия…», «у Пети нет…» says nothing, and may be a misprint for «у Вани нет…».
                let winner = forced
                    .filter(|known| !self.is_usual && Some(known.first) != known.last)
                    .map(|known| known.side);
                denied.push(Win { side: winner.unwrap_or(win.side), ..win });
            } else if self.is_forced(held, win)? {
                forced = Some(forced.map_or(Some(win), |known| known.and(win))?);
            } else {
                possible.push(self.possible(held, win)?);
            }
        }
        for choice in choices {
            let &&Asked::Choice { loser, winner, is_first_or_second } = choice else { continue };
            let second = Win { side: Side::Second, first: 2, last: Some(2) };
            let is_clear = is_first_or_second || forced.is_some_and(|win| win.last == Some(2));
            if !is_clear || side_of(loser, game) != Side::First || side_of(winner, game) != Side::Second {
                return None;
            }
            forced = Some(forced.unwrap_or(second).and(second)?);
            possible.push(format!("some_move({})", self.wins_at_once()));
        }
        let mut parts = Vec::new();
        denied.sort_by_key(|win| win.first);
        for side in [Side::First, Side::Second] {
            // Denials leave out the quickest wins, from the first move on.
            let mut from = Some(0);
            for win in denied.iter().filter(|win| win.side == side) {
                let known = from.filter(|&from| win.first <= from.max(1))?;
                from = win.last.map(|last| known.max(last + 1));
            }
            match forced {
                Some(win) if win.side == side => {
                    parts.push(self.spelled(win.and(Win { side, first: from?, last: None })?))
                }
                None if from != Some(0) => {
                    parts.push(format!("!{}", self.within(side, from.map(|from| from - 1))))
                }
                _ => {}
            }
        }
        parts.extend(possible);
        parts.dedup();
        (!parts.is_empty()).then_some(parts)
    }

    fn win(self, held: &Held<'_>) -> Win {
        let side = held.side;
        let win = match held.claim.timing {
            None => Win { side, first: 0, last: None },
            Some(Timing::AtOnce) => Win { side, first: 1, last: Some(1) },
            Some(Timing::At { first, last }) => Win { side, first, last: Some(last) },
            Some(Timing::In(last)) if self.is_usual && !held.claim.is_denied => {
                Win { side, first: last, last: Some(last) }
            }
            Some(Timing::In(last)) => Win { side, first: 0, last: Some(last) },
        };
        Win { first: win.first.max(side.soonest()), ..win }
    }

    /// Whether the win must come against any play, rather than in some game.
    fn is_forced(self, held: &Held<'_>, win: Win) -> Option<bool> {
        Some(match (held.manner, held.side, win.last) {
            (Manner::ByLuck { .. }, ..) | (Manner::Did, Side::Second, Some(1)) => false,
            (Manner::Did, _, None) => return None,
            (_, Side::First, Some(1)) => true,
            (Manner::Did, ..) | (Manner::Can, Side::Second, Some(1)) => self.is_usual,
            _ => true,
        })
    }

    /// The query for a win that some game leads to.
    fn possible(self, held: &Held<'_>, win: Win) -> Option<String> {
        let after =
            |plies: i64, query: String| (0..plies).fold(query, |query, _| format!("some_move({query})"));
        let in_some_game =
            |at: i64| after(2 * (at - 1) + i64::from(win.side == Side::Second), self.wins_at_once());
        Some(match (held.manner, win.side, win.last) {
            _ if held.claim.timing == Some(Timing::AtOnce) && win.side == Side::Second => {
                after(2, "loses_in(0) && is_over()".into())
            }
            (Manner::ByLuck { is_past }, Side::Second, None) if is_past || self.is_usual => in_some_game(1),
            (Manner::ByLuck { .. }, Side::Second, None) => after(1, "wins()".into()),
            (Manner::ByLuck { .. }, Side::Second, Some(2..)) if self.is_usual => {
                after(1, self.spelled(Win { side: Side::First, first: win.first.max(1), ..win }))
            }
            (_, Side::First, Some(1)) => return None,
            (_, _, Some(last @ 1..=3)) if last == win.first.max(1) => in_some_game(last),
            _ => return None,
        })
    }

    fn wins_at_once(self) -> String {
        self.spelled(Win { side: Side::First, first: 1, last: Some(1) })
    }

    fn spelled(self, win: Win) -> String {
        match win {
            Win { first, last: Some(last), side } if first == last && !self.counts_losing_move => {
                format!("{}_in({last})", side.verb())
            }
            Win { first, last, side } if first == side.soonest() => self.within(side, last),
            Win { first, last, side } => {
                format!("{} && !{}", self.within(side, last), self.within(side, Some(first - 1)))
            }
        }
    }

    fn within(self, side: Side, moves: Option<i64>) -> String {
        let verb = side.verb();
        match moves {
            None => format!("{verb}()"),
            // A game that the loser's own move ends takes the winner one move more.
            Some(moves) if self.counts_losing_move => {
                format!("({verb}_within({moves}) && !lasts({}))", 2 * moves + i64::from(side == Side::Second))
            }
            Some(moves) => format!("{verb}_within({moves})"),
        }
    }
}

impl Side {
    /// The second player wins with no move of their own if the first has only moves that lose at once.
    fn soonest(self) -> i64 {
        i64::from(self == Self::First)
    }

    /// What this side's win is to the player who begins.
    fn verb(self) -> &'static str {
        match self {
            Self::First => "wins",
            Self::Second => "loses",
        }
    }
}

impl Win {
    fn and(self, other: Self) -> Option<Self> {
        let first = self.first.max(other.first);
        let last = self.last.into_iter().chain(other.last).min();
        (self.side == other.side && last.is_none_or(|last| first <= last)).then_some(Self {
            side: self.side,
            first,
            last,
        })
    }
}
