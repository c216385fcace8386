//! Positions, moves, players and results as the user reads them.

use crate::language::Language;
use crate::session::Session;
use foregone_engine::Outcome;
use foregone_engine::layout::Style;
use foregone_rules::run::Successor;

/// One value as it is, and several in parentheses: `22` or `(7, 30)`.
pub fn tuple(values: &[String]) -> String {
    if let [only] = values { only.clone() } else { format!("({})", values.join(", ")) }
}

impl Session<'_> {
    /// The value of each of the first `fields` fields, as it is typed.
    pub fn values(&self, fields: usize, position: &[i64]) -> Vec<String> {
        let layout = self.schema.layout().take(fields);
        layout.map(|(field, slots)| field.layout.show(&position[slots], Style::Tight)).collect()
    }

    /// A position as it is typed: `22` or `(7, 30)`.
    pub fn show(&self, position: &[i64]) -> String {
        tuple(&self.values(self.fields().len(), position))
    }

    /// A move as the user wrote it: `Take(3)`, or in shorthand `+1`, with the heap's name if there are several.
    pub fn label(&self, step: &Successor, language: Language) -> String {
        let Some(shorthand) = &self.loaded.shorthand else {
            return self.schema.choice(step.choice, &step.binders);
        };
        let (heap, sign) = (
            step.choice / shorthand.steps.len(),
            shorthand.steps[step.choice % shorthand.steps.len()].sign(step.binders.first().copied()),
        );
        if shorthand.heaps == 1 {
            sign
        } else {
            format!("{sign} {} {}", language.pick("on heap", "в куче"), heap + 1)
        }
    }

    /// Who moves in `position`: the variant of the turn field, or else Petya or Vanya.
    pub fn mover(&self, position: &[i64], is_first: bool, language: Language) -> String {
        match self.loaded.game.turn {
            Some(slot) => self.schema.leaf(slot).show(position[slot], Style::Bare),
            None if self.loaded.game.solitaire => language.pick("Player", "Игрок").into(),
            None => language.player(is_first).into(),
        }
    }

    /// Who wins: "Vanya wins".
    pub fn result(&self, position: &[i64], outcome: Outcome, is_first: bool, language: Language) -> String {
        let winner = match outcome {
            Outcome::Draw => return language.pick("A draw", "Ничья").into(),
            Outcome::Win { .. } if self.loaded.game.solitaire => {
                return language.pick("Solved", "Решено").into();
            }
            Outcome::Loss { .. } if self.loaded.game.solitaire => {
                return language.pick("Not solved", "Не решено").into();
            }
            Outcome::Win { .. } => self.mover(position, is_first, language),
            Outcome::Loss { .. } => self.waiter(position, is_first, language),
        };
        language.pick(format!("{winner} wins"), format!("Выигрывает {winner}"))
    }

    /// Who wins from a start, and how soon, as a sentence.
    pub fn verdict(&self, start: &[i64], outcome: Outcome, language: Language) -> String {
        let (result, game) = (self.result(start, outcome, true, language), &self.loaded.game);
        let when = match (outcome.plies(), outcome.winner_moves()) {
            (Some(0), _) => language.pick(": play is already over", ": игра уже окончена").into(),
            (Some(plies), _) if !game.alternates() => {
                language.pick(format!("; moves in all: {plies}"), format!("; всего ходов: {plies}"))
            }
            (_, Some(0)) => {
                language.pick(" by the opponent's first move", " после первого же хода соперника").into()
            }
            (_, Some(moves)) => language.pick(
                format!(" by move {moves}, whatever the opponent does"),
                format!(" не позже своего {moves}-го хода при любой игре соперника"),
            ),
            _ => language.pick(": neither player can force a win", ": никто не может добиться победы").into(),
        };
        format!("{result}{when}.")
    }

    /// The other player.
    fn waiter(&self, position: &[i64], is_first: bool, language: Language) -> String {
        let mut flipped = position.to_vec();
        if let Some(slot) = self.loaded.game.turn {
            let (min, max) = self.schema.leaf(slot).layout.limits();
            flipped[slot] = min + max - position[slot];
        }
        self.mover(&flipped, !is_first, language)
    }
}
