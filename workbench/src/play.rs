//! A game against perfect play or a search. The front end reads how a [`Match`] stands, and makes its moves.

use crate::catalogue as say;
use crate::error::Result;
use crate::input::squeezed;
use crate::load::Needs;
use crate::report::{Move, Report};
use crate::session::Session;
use crate::text::{Language, Text};
use crate::wording::{Ending, Totals, Wording};
use serde::Deserialize;
use std::time::Duration;

/// More moves than this are not listed, but can still be typed.
pub const MAX_LISTED: usize = 40;
/// A computer that keeps the turn for this long in a draw can do so for ever.
const MAX_DRAWN_MOVES: usize = 200;
/// How long the computer thinks about a move of a game that is too large to solve.
const USUAL_THINKING: Duration = Duration::from_secs(1);

/// Where play begins, and who moves first.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The default is the game's only start.
    pub at: Option<String>,
    /// Whether the user moves second.
    pub second: bool,
    /// Decides what is drawn in a game of chance.
    pub seed: u64,
    /// Search for this long a move, in place of solving the game.
    pub think: Option<Duration>,
}

/// A game in progress.
#[derive(Debug, Clone)]
pub struct Match {
    /// On the present position. In a game that is searched, values are known only after thought, or at the end.
    pub report: Report,
    pub is_users_turn: bool,
    pub totals: Totals,
    pub wording: Wording,
    dice: fastrand::Rng,
    /// The user's moves.
    history: Vec<Made>,
    /// How many moves in a row the computer has made that only keep a draw.
    drawn_moves: usize,
    /// The time for a move, if the game is searched.
    thinking: Option<Duration>,
    /// Whether a move may be typed as the position that it leads to.
    has_several_fields: bool,
}

/// A move of the user's.
#[derive(Debug, Clone)]
struct Made {
    from: Vec<i64>,
    /// Before it.
    totals: Totals,
    /// How much it threw away, and the sentence that says so.
    slip: Option<(f64, Text)>,
}

/// What a typed line means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The move with this number in the report.
    Move(usize),
    Hint,
    /// Asks which move was the slip.
    Why,
    Undo,
    Quit,
    /// What to tell the user, who must type again.
    Unclear(Text),
}

impl Request {
    /// What to load the game with.
    pub fn needs(&self) -> Needs {
        Needs::around("play", self.at.as_slice())
    }
}

/// What is known of a position without any thought.
fn glance(session: &mut Session<'_>, slots: Vec<i64>) -> Result<Report> {
    if session.is_searched {
        let report = session.bare_report(slots.clone())?;
        if !report.moves.is_empty() {
            return Ok(report);
        }
    }
    session.report(slots, 0)
}

impl Match {
    /// Solves the game unless it is to be searched. It must have been loaded with the needs of `request`, or be one
    /// that holds its position.
    pub fn begin(session: &mut Session<'_>, request: &Request) -> Result<Self> {
        if request.think.is_some() {
            session.begin_searching()?;
        }
        let position = session.root(request.at.as_deref())?;
        session.solve_or_search(Some(&position), None)?;
        Ok(Self {
            report: glance(session, position)?,
            is_users_turn: !request.second,
            totals: Totals::default(),
            wording: session.wording(),
            dice: fastrand::Rng::with_seed(request.seed),
            history: Vec::new(),
            drawn_moves: 0,
            thinking: session.is_searched.then_some(request.think.unwrap_or(USUAL_THINKING)),
            has_several_fields: session.fields().len() > 1,
        })
    }

    /// What the user is told before the first move.
    pub fn introduction(&self, session: &Session<'_>, request: &Request) -> Vec<Text> {
        let mut lines = session.rules_in_words();
        lines.extend(self.players(session).map(|[user, _]| say::you_are(user)));
        lines.extend(self.wording.error.map(|_| say::the_seed_is(request.seed)));
        if let Some(time) = self.thinking {
            lines.extend(request.think.is_none().then(say::too_large_for_a_table));
            lines.push(say::the_computer_searches(time.as_secs_f64()));
        }
        lines.push(say::how_to_play());
        lines
    }

    /// The names of the user's side and of the other, in a game that has any.
    pub fn players(&self, session: &Session<'_>) -> Option<[Text; 2]> {
        session.loaded.game.turn?;
        let mover = session.mover(&self.report.position.slots, true);
        let waiter = session.waiter(&self.report.position.slots, true);
        Some(if self.is_users_turn { [mover, waiter] } else { [waiter, mover] })
    }

    /// The number of the move that the computer makes, or would advise.
    pub fn think(&mut self, session: &mut Session<'_>) -> Result<usize> {
        if let (Some(time), None) = (self.thinking, self.report.worth) {
            session.advise(&mut self.report, time)?;
        }
        Ok(self.report.moves.iter().position(|rated| rated.is_best).unwrap_or(0))
    }

    /// Thinks, and rates each move as far as a search can prove that in as much time again.
    pub fn rate(&mut self, session: &mut Session<'_>) -> Result<()> {
        self.think(session)?;
        self.thinking.map_or(Ok(()), |time| session.rate(&mut self.report, time))
    }

    /// Who has won, once play is over.
    pub fn ending(&self) -> Option<Ending> {
        let is_over = self.report.moves.is_empty() || self.drawn_moves > MAX_DRAWN_MOVES;
        let worth = self.report.worth.unwrap_or(self.wording.endless());
        is_over.then(|| self.wording.ending(worth, self.is_users_turn, self.totals))
    }

    /// Which of the user's moves has thrown most away, if any has. Of several that are as bad, the first.
    pub fn slip(&self) -> Option<Text> {
        let slips = self.history.iter().rev().filter_map(|made| made.slip.as_ref());
        slips.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, sentence)| sentence.clone())
    }

    /// Makes the move with this `number`, which must be in the report, for whoever is to move. Gives it as it came out.
    pub fn make(&mut self, session: &mut Session<'_>, number: usize) -> Result<Move> {
        let Report { position, worth, moves, .. } = &self.report;
        let rated = &moves[number];
        let mut ticket = self.dice.i64(0..rated.results.iter().map(|result| result.stakes.weight).sum());
        let result = rated.results.iter().find(|result| {
            ticket -= result.stakes.weight;
            ticket < 0
        });
        let result = result.expect("the ticket is less than the sum of the weights");
        if self.is_users_turn {
            let slip = worth.zip(rated.worth).and_then(|(had, got)| self.wording.slip(had, got));
            let slip = slip.zip(self.report.best()).map(|((cost, effect), best)| {
                (cost, say::slip(self.history.len() + 1, &rated.label, effect, &best.label))
            });
            self.history.push(Made { from: position.slots.clone(), totals: self.totals, slip });
        }
        self.totals.add(self.is_users_turn, result.stakes.gain.into());
        let keeps_a_draw = !self.is_users_turn && worth.is_none_or(|worth| self.wording.may_circle(worth));
        self.drawn_moves = if keeps_a_draw { self.drawn_moves + 1 } else { 0 };
        let step = rated.with_result(result);
        self.is_users_turn = self.is_users_turn == step.keeps_turn;
        self.report = glance(session, step.position.slots.clone())?;
        Ok(step)
    }

    /// Takes back the user's last move and all that followed it, and says whether there was one.
    pub fn undo(&mut self, session: &mut Session<'_>) -> Result<bool> {
        let Some(Made { from, totals, .. }) = self.history.pop() else { return Ok(false) };
        self.report = glance(session, from)?;
        self.totals = totals;
        self.is_users_turn = true;
        self.drawn_moves = 0;
        Ok(true)
    }

    /// Reads what the user has typed: a move, its number from 1, the position that it leads to, or a word.
    pub fn understand(&self, line: &str, language: Language) -> Reply {
        let typed = squeezed(line);
        let moves = &self.report.moves;
        let labels = || moves.iter().map(|step| step.label.get(language));
        let named = labels().position(|label| squeezed(label) == typed);
        // `+1` is a move, though it would parse as a number.
        let numbered = typed
            .parse::<usize>()
            .ok()
            .filter(|number| !typed.starts_with('+') && (1..=moves.len()).contains(number));
        // The exam writes a move on several heaps as the position that it leads to.
        let by_result =
            moves.iter().position(|rated| self.has_several_fields && squeezed(&rated.target()) == typed);
        if let Some(chosen) = named.or(numbered.map(|number| number - 1)).or(by_result) {
            return Reply::Move(chosen);
        }
        let begun: Vec<&str> =
            labels().filter(|label| squeezed(label).starts_with(&format!("{typed} "))).collect();
        match typed.as_str() {
            "undo" | "u" | "назад" => Reply::Undo,
            "quit" | "q" | "exit" | "выход" => Reply::Quit,
            "why" | "почему" => Reply::Why,
            "hint" | "h" | "?" | "подсказка" => Reply::Hint,
            _ if (1..=MAX_LISTED).contains(&begun.len()) => {
                Reply::Unclear(say::which_move(Text::list(&begun, say::or())))
            }
            _ => Reply::Unclear(say::no_such_move().then(" ").then(say::how_to_play())),
        }
    }
}
