//! Positions, boards, moves, players and results as the user reads them.

use super::Session;
use crate::analysis::Successor;
use crate::board::{self, Board};
use crate::catalogue as say;
use crate::error::Result;
use crate::output::style::BOLD;
use crate::report::{Move, Position, Report, Turn};
use crate::text::Text;
use foregone_engine::Outcome;
use foregone_engine::model::layout::Style;
use foregone_engine::value::Worth;

impl Session<'_> {
    /// A position as it is typed.
    pub fn show(&self, position: &[i64]) -> String {
        self.loaded.show(position)
    }

    /// The position with these slots.
    pub fn position(&self, slots: Vec<i64>) -> Position {
        Position { text: self.show(&slots), slots }
    }

    /// A move as the user wrote it.
    pub fn label(&self, step: &Successor) -> Text {
        self.label_of(step.choice, &step.binders)
    }

    pub(super) fn label_of(&self, choice: usize, binders: &[i64]) -> Text {
        match &self.loaded.vocabulary {
            Some(rules) => rules.label(choice, binders),
            None => Text::of(self.schema.choice(choice, binders)),
        }
    }

    /// `step` with its names.
    pub fn named(&self, step: Successor) -> Move {
        Move { label: self.label(&step), keeps_turn: step.keeps_turn, position: self.position(step.position) }
    }

    /// The moves of a `line` of play from `start`, each with its player.
    pub fn turns(&self, start: &[i64], line: Vec<Successor>) -> Vec<Turn> {
        let mut turns: Vec<Turn> = Vec::new();
        for step in line {
            let from = turns.last().map_or(start, |last| &last.step.position.slots);
            let is_first_player =
                turns.last().is_none_or(|last| last.is_first_player == last.step.keeps_turn);
            turns.push(Turn {
                player: self.mover(from, is_first_player),
                is_first_player,
                step: self.named(step),
            });
        }
        turns
    }

    /// Who moves in `position`: the variant of the turn field, or else Petya or Vanya.
    pub fn mover(&self, position: &[i64], is_first: bool) -> Text {
        match self.loaded.game.turn {
            Some(slot) => Text::of(self.schema.leaf(slot).show(position[slot], Style::Bare)),
            None if self.loaded.game.solitaire => say::lone_player(),
            None => self.players()[usize::from(!is_first)].clone(),
        }
    }

    /// Who moves first, and who second, in a game with no turn field.
    pub fn players(&self) -> [Text; 2] {
        self.loaded
            .request
            .players
            .clone()
            .map_or_else(|| [say::petya(), say::vanya()], |names| names.map(Text::of))
    }

    /// The other player.
    pub fn waiter(&self, position: &[i64], is_first: bool) -> Text {
        let mut flipped = position.to_vec();
        if let Some(slot) = self.loaded.game.turn {
            let (min, max) = self.schema.leaf(slot).layout.limits();
            flipped[slot] = min + max - position[slot];
        }
        self.mover(&flipped, !is_first)
    }

    /// Who wins: "Vanya wins".
    pub fn result(&self, position: &[i64], outcome: Outcome, is_first: bool) -> Text {
        match outcome {
            Outcome::Win { .. } if self.loaded.game.solitaire => say::solved(),
            _ if self.loaded.game.solitaire => say::not_solved(),
            Outcome::Draw => say::a_draw(),
            Outcome::Win { .. } => say::player_wins(self.mover(position, is_first)),
            Outcome::Loss { .. } => say::player_wins(self.waiter(position, is_first)),
        }
    }

    /// Who wins from a start, and how soon, as a sentence.
    pub fn verdict(&self, start: &[i64], outcome: Outcome) -> Text {
        let result = self.result(start, outcome, true);
        match (outcome.plies(), outcome.winner_moves()) {
            (Some(0), _) => say::already_over(result),
            _ if self.loaded.game.solitaire => {
                self.prospect(start, Worth::Outcome(outcome)).capitalised().then(".")
            }
            (Some(plies), _) if !self.loaded.game.alternates() => say::in_all_moves(result, plies),
            (_, Some(0)) => say::by_the_first_reply(result),
            (_, Some(moves)) => say::by_move(result, moves),
            (_, None) => say::nobody_can_win(result),
        }
    }

    /// What perfect play makes of a position with this `worth`: "X wins in 5 plies", "solved in 7 moves".
    pub fn prospect(&self, position: &[i64], worth: Worth) -> Text {
        let value = self.wording().text(worth);
        if self.schema.solitaire {
            return value;
        }
        // Petya and Vanya are at home only in the exam's notation.
        let [mover, waiter] = if self.loaded.game.turn.is_some() || self.loaded.vocabulary.is_some() {
            [self.mover(position, true), self.waiter(position, true)]
        } else {
            [say::first_player(), say::second_player()]
        };
        match worth {
            Worth::Outcome(Outcome::Win { plies }) => say::player_wins_in(mover, say::plies(plies.into())),
            Worth::Outcome(Outcome::Loss { plies }) => say::player_wins_in(waiter, say::plies(plies.into())),
            Worth::Outcome(Outcome::Draw) => say::a_drawn_game(),
            _ => say::value_for(value, mover),
        }
    }

    /// The drawing of any position, which needs no solving.
    pub fn board(&mut self, position: &[i64]) -> Result<Board> {
        let grids = self.ask(|analysis| analysis.grids(position))?;
        Ok(Board::new(grids, self.fields(), position))
    }

    /// The same, unless it only names the fields, so that the position as it is typed says as much.
    pub fn picture(&mut self, position: &[i64]) -> Result<Option<Board>> {
        Ok(Some(self.board(position)?).filter(|board| board.is_picture))
    }

    /// The `board` of a position, or else the position as it is typed, and then its value and whose that is.
    pub fn heading(&self, report: &Report, board: Option<&Board>) -> Text {
        let place = match board {
            Some(board) => board::text(board, &[]) + "\n",
            None => format!("{BOLD}{}: {BOLD:#}", report.position.text),
        };
        let whose = match self.loaded.game.turn {
            _ if self.schema.solitaire => Text::default(),
            Some(_) => say::for_the_player(self.mover(&report.position.slots, true)),
            None => say::for_the_mover(),
        };
        let heading = Text::of(place)
            .then(BOLD)
            .then(self.wording().text(report.worth))
            .then(format!("{BOLD:#}"))
            .then(whose);
        if report.moves.is_empty() { heading.then(say::play_is_over()) } else { heading }
    }

    /// The rules of a notation in words. A file has none.
    pub fn rules_in_words(&self) -> Vec<Text> {
        self.loaded.vocabulary.as_ref().map(|terms| terms.in_words()).unwrap_or_default()
    }
}
