//! A game against perfect play or a search, as a state machine. The front end asks for the [`State`], and makes moves.

use crate::catalogue as say;
use crate::error::Result;
use crate::input::squeezed;
use crate::load::{Needs, Scope};
use crate::session::{Move, Position, RatedMove, Session, Totals, Wording};
use crate::text::{Language, Text};
use foregone_engine::Outcome;
use foregone_engine::value::Worth;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A computer that keeps the turn for this long in a draw can do so for ever.
const MAX_DRAWN_MOVES: usize = 200;
/// How long the computer thinks about a move of a game that is too large to solve.
const USUAL_THINKING: Duration = Duration::from_secs(1);

/// Where play begins, and who moves first.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The default is the game's only start.
    pub at: Option<String>,
    /// Whether the user moves second.
    pub second: bool,
    /// Decides what is drawn in a game of chance.
    pub seed: u64,
    /// Search for this many milliseconds a move, in place of solving the game.
    pub think_ms: Option<u64>,
}

/// A game in progress.
#[derive(Debug, Clone)]
pub struct Match {
    position: Vec<i64>,
    is_users_turn: bool,
    totals: Totals,
    dice: fastrand::Rng,
    /// The user's moves.
    history: Vec<Made>,
    /// How many moves in a row the computer has made that only keep a draw.
    drawn_moves: usize,
    /// The time for a move, if the game is searched.
    thinking: Option<Duration>,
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

/// How things stand.
#[derive(Debug, Clone)]
pub struct State {
    pub position: Position,
    pub is_users_turn: bool,
    /// As they are before they are made.
    pub moves: Vec<Move>,
    /// The number in `moves` of the one that the computer makes, or would advise. A search must have thought.
    pub best: usize,
    /// What a search has made of that move.
    pub thought: Option<Thought>,
    /// What has been gained so far, in a `scored` game.
    pub totals: Option<Text>,
    /// Who has won, once play is over.
    pub ending: Option<Text>,
    /// Which of the user's moves has thrown most away, if any has.
    pub slip: Option<Text>,
    wording: Wording,
    alternates: bool,
    is_drawn: bool,
    /// Whether a move may be typed as the position that it leads to.
    has_several_fields: bool,
    /// `moves` with their results.
    pub rated: Vec<RatedMove<Option<Worth>>>,
    /// For the player to move. It is known unless the game is searched, and always once play is over.
    pub worth: Option<Worth>,
}

/// How sure a search is of its move.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Thought {
    /// Whether it is proved to be the best.
    pub is_proved: bool,
    /// How far it has looked ahead.
    pub plies: u32,
}

/// What is known of the present position.
struct Outlook {
    worth: Option<Worth>,
    moves: Vec<RatedMove<Option<Worth>>>,
    thought: Option<Thought>,
}

/// What a typed line means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The move with this number in [`State::moves`].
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
        Needs {
            outcomes_for: Some("play"),
            takes_values: true,
            scope: Scope::Local,
            at: Vec::from_iter(self.at.clone()),
            ..Needs::default()
        }
    }
}

impl Match {
    /// Solves the game unless it is to be searched. It must have been loaded with the needs of `request`, or be one
    /// that holds its position.
    pub fn begin(session: &mut Session<'_>, request: &Request) -> Result<Self> {
        let mut thinking = request.think_ms.map(Duration::from_millis);
        if thinking.is_some() {
            session.begin_searching()?;
        }
        let position = session.root(request.at.as_deref())?;
        if thinking.is_none() && !session.fits_a_table()? {
            session.begin_searching()?;
            thinking = Some(USUAL_THINKING);
        }
        let begun = Self {
            position,
            is_users_turn: !request.second,
            totals: Totals::default(),
            dice: fastrand::Rng::with_seed(request.seed),
            history: Vec::new(),
            drawn_moves: 0,
            thinking,
        };
        begun.state(session).map(|_| begun)
    }

    /// What the user is told before the first move.
    pub fn introduction(&self, session: &Session<'_>, request: &Request) -> Vec<Text> {
        let mut lines = session.rules_in_words();
        if session.loaded.game.turn.is_some() {
            let side = if self.is_users_turn { Session::mover } else { Session::waiter };
            lines.push(say::you_are(side(session, &self.position, true)));
        }
        lines.extend(session.wording().error.map(|_| say::the_seed_is(request.seed)));
        if let Some(time) = self.thinking {
            lines.extend(request.think_ms.is_none().then(say::too_large_for_a_table));
            lines.push(say::the_computer_searches(time.as_secs_f64()));
        }
        lines.push(say::how_to_play());
        lines
    }

    /// How things stand. A search does not think for this.
    pub fn state(&self, session: &mut Session<'_>) -> Result<State> {
        let outlook = self.outlook(session)?;
        Ok(self.describe(session, outlook))
    }

    /// The same, once the computer has chosen its move.
    pub fn think(&self, session: &mut Session<'_>) -> Result<State> {
        let outlook = self.advised(session)?;
        Ok(self.describe(session, outlook))
    }

    /// The same, with the worth of each move, as far as a search can prove that in as much time again.
    pub fn hints(&self, session: &mut Session<'_>) -> Result<State> {
        let mut outlook = self.advised(session)?;
        if let Some(time) = self.thinking {
            let share = time / outlook.moves.len().max(1) as u32;
            for (number, rated) in outlook.moves.iter_mut().enumerate() {
                let cell = session.ponder(share, |inquiry| inquiry.rate(&self.position, number))?;
                rated.worth = cell.map(|cell| session.worth_in(cell)).or(rated.worth);
            }
        }
        Ok(self.describe(session, outlook))
    }

    fn outlook(&self, session: &mut Session<'_>) -> Result<Outlook> {
        if self.thinking.is_none() {
            let report = session.report(self.position.clone(), 0)?;
            let moves = report.moves.into_iter().map(|rated| {
                let worth = Some(rated.worth);
                rated.with_worth(worth)
            });
            return Ok(Outlook { worth: Some(report.worth), moves: moves.collect(), thought: None });
        }
        let moves = session.unrated_moves(&self.position)?;
        let worth = if moves.is_empty() {
            let cell = session.prove(|inquiry| inquiry.value(&self.position))?;
            Some(session.worth_in(cell))
        } else if self.drawn_moves > MAX_DRAWN_MOVES {
            Some(session.wording().endless())
        } else {
            None
        };
        Ok(Outlook { worth, moves, thought: None })
    }

    fn advised(&self, session: &mut Session<'_>) -> Result<Outlook> {
        let mut outlook = self.outlook(session)?;
        if let (Some(time), None) = (self.thinking, outlook.worth)
            && let Some(Some(counsel)) = session.ponder(time, |inquiry| inquiry.advise(&self.position))?
        {
            outlook.worth = counsel.value.map(|cell| session.worth_in(cell));
            outlook.thought = Some(Thought { is_proved: counsel.is_proved, plies: counsel.plies });
            let best = &mut outlook.moves[counsel.turn.number];
            best.is_best = true;
            best.worth = outlook.worth;
        }
        Ok(outlook)
    }

    fn describe(&self, session: &Session<'_>, Outlook { worth, moves, thought }: Outlook) -> State {
        let wording = session.wording();
        let is_over = moves.is_empty() || self.drawn_moves > MAX_DRAWN_MOVES;
        // Of several that are as bad, the first.
        let slips = self.history.iter().rev().filter_map(|made| made.slip.as_ref());
        let worst = slips.max_by(|one, other| one.0.total_cmp(&other.0));
        State {
            position: session.position(self.position.clone()),
            is_users_turn: self.is_users_turn,
            best: moves.iter().position(|rated| rated.is_best).unwrap_or(0),
            thought,
            moves: moves.iter().map(RatedMove::in_prospect).collect(),
            ending: worth
                .filter(|_| is_over)
                .map(|worth| wording.ending(worth, self.is_users_turn, self.totals).then(".")),
            totals: wording.totals(self.totals),
            slip: worst.map(|(_, sentence)| sentence.clone()),
            wording,
            alternates: session.loaded.game.alternates(),
            is_drawn: worth.is_none_or(|worth| wording.may_circle(worth)),
            has_several_fields: session.fields().len() > 1,
            worth,
            rated: moves,
        }
    }

    /// Makes the move with this `number` in the current `state`, for whoever is to move, and gives it as it came out.
    pub fn make(&mut self, state: &State, number: usize) -> Option<Move> {
        let totals = self.totals;
        let rated = state.rated.get(number)?;
        let mut ticket = self.dice.i64(0..rated.results.iter().map(|result| result.stakes.weight).sum());
        let result = rated.results.iter().find(|result| {
            ticket -= result.stakes.weight;
            ticket < 0
        })?;
        self.totals.add(self.is_users_turn, result.stakes.gain.into());
        let step = rated.with_result(result);
        self.drawn_moves = if self.is_users_turn || !state.is_drawn { 0 } else { self.drawn_moves + 1 };
        let before = std::mem::replace(&mut self.position, step.position.slots.clone());
        if self.is_users_turn {
            let best = &state.rated[state.best];
            let slip = state.worth.zip(rated.worth).and_then(|(had, got)| state.wording.slip(had, got)).map(
                |(cost, effect)| (cost, say::slip(self.history.len() + 1, &rated.label, effect, &best.label)),
            );
            self.history.push(Made { from: before, totals, slip });
        }
        self.is_users_turn = self.is_users_turn == step.keeps_turn;
        Some(step)
    }

    /// What each side has gained so far.
    pub fn totals(&self) -> Totals {
        self.totals
    }

    /// Takes back the user's last move and all that followed it, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(Made { from, totals, .. }) = self.history.pop() else { return false };
        self.position = from;
        self.totals = totals;
        self.is_users_turn = true;
        self.drawn_moves = 0;
        true
    }
}

/// A hint as the exam would put it, which counts the winner's own moves if the players take turns.
pub fn in_moves(outcome: Outcome, alternates: bool) -> Text {
    let result = if outcome.is_win() { say::a_win() } else { say::a_loss() };
    match outcome.plies().zip(outcome.winner_moves()) {
        Some((plies, _)) if !alternates => say::hint_in_all(result, plies),
        Some((_, 0)) => say::hint_at_once(result),
        Some((_, moves)) if outcome.is_win() => say::hint_of_a_win(moves),
        Some((_, moves)) => say::hint_of_a_loss(moves),
        None => say::draw(),
    }
}

impl Thought {
    /// "proved best".
    pub fn text(self) -> Text {
        if self.is_proved { say::proved_best() } else { say::unproved_move(say::plies(self.plies.into())) }
    }
}

impl State {
    /// More moves than this are not listed, but can still be typed.
    pub const MAX_LISTED: usize = 40;

    /// What a move of this `worth` gives its maker, in words. Russian counts moves as the exam does.
    pub fn hint(&self, worth: Option<Worth>) -> Text {
        match worth {
            Some(worth @ Worth::Outcome(outcome)) if !self.wording.solitaire => {
                Text { ru: in_moves(outcome, self.alternates).ru, ..self.wording.text(worth) }
            }
            Some(other) => self.wording.text(other),
            None => say::unproved_value(),
        }
    }

    /// Reads what the user has typed: a move, its number from 1, the position that it leads to, or a word.
    pub fn understand(&self, line: &str, language: Language) -> Reply {
        let typed = squeezed(line);
        let labels = || self.moves.iter().map(|step| step.label.get(language));
        let named = labels().position(|label| squeezed(label) == typed);
        // `+1` is a move, though it would parse as a number.
        let numbered = typed
            .parse::<usize>()
            .ok()
            .filter(|number| !typed.starts_with('+') && (1..=self.moves.len()).contains(number));
        // The exam writes a move on several heaps as the position that it leads to.
        let by_result = self
            .moves
            .iter()
            .position(|step| self.has_several_fields && squeezed(&step.position.text) == typed);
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
            _ if (1..=Self::MAX_LISTED).contains(&begun.len()) => {
                Reply::Unclear(say::which_move(Text::list(&begun, say::or())))
            }
            _ => Reply::Unclear(say::no_such_move().then(" ").then(say::how_to_play())),
        }
    }
}
