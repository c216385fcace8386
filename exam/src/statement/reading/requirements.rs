//! Boils the claims of a question down to what they require of the play.

use super::Game;
use crate::statement::facts::{Asked, Claim, Manner, Person, Timing};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Requirement {
    /// The win comes against any play.
    Forced(Win),
    /// It cannot be forced.
    Denied(Win),
    /// In some game this side wins with its move of this number.
    Possible { side: Side, at: i64 },
    /// After some first move, the second player can force the win.
    AfterSlip(Win),
    /// In some game the second player's first move itself ends play, and wins.
    FinishedAtOnce,
    /// Just so many first moves keep a win, by the first player's move `within` if that is given.
    WinningMoves { count: i64, within: Option<i64> },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

/// The winner needs from `first` to `last` moves of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Win {
    pub side: Side,
    pub first: i64,
    pub last: Option<i64>,
}

/// How words that authors use in two ways are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Usual,
    Other,
}

/// A claim, with its pronouns resolved.
struct Held<'a> {
    side: Side,
    claim: &'a Claim,
    manner: Manner,
}

/// `None` if the claims are at odds, or say nothing.
pub fn of(asked: &[&Asked], game: &Game, usage: Usage) -> Option<Vec<Requirement>> {
    let mut gathered = Gathered::default();
    resolved(asked, game)?.iter().try_for_each(|held| gathered.take(held, usage))?;
    for asked in asked {
        if let Asked::Choice { loser, winner, is_first_or_second } = **asked {
            (side_of(loser, game) == Side::First && side_of(winner, game) == Side::Second).then_some(())?;
            gathered.take_choice(is_first_or_second)?;
        }
        if let Asked::WinningMoves { owner, count, are_in_time } = **asked {
            let mut sides = owner
                .map(|owner| side_of(owner, game))
                .into_iter()
                .chain(gathered.forced.map(|win| win.side));
            if sides.any(|side| side == Side::Second) {
                return None;
            }
            let within =
                gathered.forced.and_then(|win| win.last).filter(|_| are_in_time || usage == Usage::Usual);
            gathered.possible.push(Requirement::WinningMoves { count, within });
        }
    }
    if usage == Usage::Other {
        gathered.leave_out_forced_luck();
    }
    gathered.requirements().filter(|requirements| !requirements.is_empty())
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

#[derive(Default)]
struct Gathered {
    forced: Option<Win>,
    denied: Vec<Win>,
    possible: Vec<Requirement>,
}

impl Gathered {
    fn take(&mut self, held: &Held<'_>, usage: Usage) -> Option<()> {
        let mut win = held.win(usage, self.forced)?;
        if held.claim.is_denied {
            // After «у Вани есть стратегия…», «у Пети нет…» says nothing, and may be a misprint for «у Вани нет…».
            let winner = self.forced.filter(|known| usage == Usage::Other && Some(known.first) != known.last);
            self.denied.push(Win { side: winner.unwrap_or(win).side, ..win });
            return Some(());
        }
        // In «Петя не может выиграть первым ходом, но Ваня может выиграть», the first move may be meant of both.
        if let Some(denial) =
            self.denied.last().filter(|denial| usage == Usage::Other && denial.side != win.side)
        {
            win.last = win.last.or(denial.last);
        }
        if held.is_forced(win, usage)? {
            self.forced = Some(self.forced.unwrap_or(win).and(win)?);
        } else {
            self.possible.push(held.possible(win, usage)?);
        }
        Some(())
    }

    /// The first player chooses whether the second wins with their first move or with their second.
    fn take_choice(&mut self, is_first_or_second: bool) -> Option<()> {
        let second = Win { side: Side::Second, first: 2, last: Some(2) };
        (is_first_or_second || self.forced?.last == Some(2)).then_some(())?;
        self.forced = Some(self.forced.unwrap_or(second).and(second)?);
        self.possible.push(Requirement::Possible { side: Side::Second, at: 1 });
        Some(())
    }

    /// «Первым или вторым ходом, а первым при ошибке Пети» may mean that the first move's win needs a mistake.
    fn leave_out_forced_luck(&mut self) {
        let Some(forced) = &mut self.forced else { return };
        for requirement in &self.possible {
            let (side, last) = match *requirement {
                Requirement::Possible { side, at } => (side, at),
                Requirement::AfterSlip(Win { side, last: Some(last), .. }) => (side, last),
                Requirement::FinishedAtOnce => (Side::Second, 1),
                _ => continue,
            };
            if side == forced.side && forced.last.is_none_or(|latest| last < latest) {
                forced.first = forced.first.max(last + 1);
            }
        }
    }

    fn requirements(mut self) -> Option<Vec<Requirement>> {
        let mut requirements = Vec::new();
        self.denied.sort_by_key(|win| win.first);
        for side in [Side::First, Side::Second] {
            // Denials leave out the quickest wins, with no gap between them.
            let mut left_from = Some(0);
            for denial in self.denied.iter().filter(|denial| denial.side == side) {
                let known = left_from.filter(|&from| denial.first <= from.max(1))?;
                left_from = denial.last.map(|last| known.max(last + 1));
            }
            match self.forced {
                Some(win) if win.side == side => {
                    requirements.push(Requirement::Forced(win.and(Win {
                        side,
                        first: left_from?,
                        last: None,
                    })?));
                }
                None if left_from != Some(0) => {
                    let last = left_from.map(|from| from - 1);
                    requirements.push(Requirement::Denied(Win { side, first: side.soonest(), last }));
                }
                _ => {}
            }
        }
        requirements.extend(self.possible);
        requirements.dedup();
        Some(requirements)
    }
}

impl Held<'_> {
    fn win(&self, usage: Usage, forced: Option<Win>) -> Option<Win> {
        let ever = Win { side: self.side, first: self.side.soonest(), last: None };
        let from_to = |first, last| ever.and(Win { first, last: Some(last), ..ever });
        match self.claim.timing {
            None => Some(ever),
            Some(Timing::AtOnce) => from_to(1, 1),
            Some(Timing::Reply) => from_to(1, 1).filter(|_| self.side == Side::Second),
            Some(Timing::Sooner) => from_to(0, forced?.last? - 1).filter(|_| self.claim.is_denied),
            Some(Timing::At { first, last }) => from_to(first, last),
            Some(Timing::In(last)) if usage == Usage::Usual && !self.claim.is_denied => from_to(last, last),
            Some(Timing::In(last)) => from_to(0, last),
        }
    }

    /// Whether the win must come against any play, rather than in some game.
    fn is_forced(&self, win: Win, usage: Usage) -> Option<bool> {
        Some(match (self.manner, self.side, win.last) {
            (Manner::ByLuck { .. }, ..) | (Manner::Did, Side::Second, Some(1)) => false,
            (Manner::Did, _, None) => return None,
            (_, Side::First, Some(1)) => true,
            (Manner::Did, ..) | (Manner::Can, Side::Second, Some(1)) => usage == Usage::Usual,
            _ => true,
        })
    }

    fn possible(&self, win: Win, usage: Usage) -> Option<Requirement> {
        let is_usual = usage == Usage::Usual;
        let side = win.side;
        Some(match (self.manner, side, win.last) {
            (_, Side::Second, _) if self.claim.timing == Some(Timing::AtOnce) => Requirement::FinishedAtOnce,
            (Manner::ByLuck { is_past }, Side::Second, None) if is_past || is_usual => {
                Requirement::Possible { side, at: 1 }
            }
            (Manner::ByLuck { .. }, Side::Second, None) => Requirement::AfterSlip(win),
            (Manner::ByLuck { .. }, Side::Second, Some(2..)) if is_usual => Requirement::AfterSlip(win),
            (_, Side::First, Some(1)) => return None,
            (_, _, Some(at @ 1..=3)) if at == win.first.max(1) => Requirement::Possible { side, at },
            _ => return None,
        })
    }
}

impl Side {
    /// The second player wins with no move of their own if the first has only moves that lose at once.
    pub fn soonest(self) -> i64 {
        i64::from(self == Self::First)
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
