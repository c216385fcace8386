//! An exam task with no unknown: who wins, and how.

use crate::error::Result;
use crate::language::Language;
use crate::session::Session;
use crate::style::BOLD;
use foregone_engine::Outcome;
use foregone_rules::run::Successor;
use std::io::{self, Write};

/// A longer line is cut short.
const MAX_SHOWN: usize = 40;

pub struct Verdict {
    start: Vec<i64>,
    pub outcome: Outcome,
    pub line: Vec<Successor>,
}

impl Verdict {
    pub fn of(session: &mut Session<'_>) -> Result<Self> {
        let start = session.starts(0..1)?.remove(0).1;
        let outcome = session.outcome_by_any_means(&start)?;
        Ok(Self { line: session.line(&start, outcome)?, start, outcome })
    }

    pub fn write(&self, session: &Session<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n{BOLD}{}{BOLD:#}", session.verdict(&self.start, self.outcome, language))?;
        let heading = match self.outcome {
            Outcome::Draw => language.pick(
                "Perfect play, until it ends or a position repeats:",
                "Партия без ошибок, до конца или до повторения позиции:",
            ),
            _ if session.loaded.game.solitaire => language.pick("Perfect play:", "Лучшая игра:"),
            _ => language.pick(
                "Perfect play, in which the loser holds out longest:",
                "Партия, в которой проигрывающий держится дольше всего:",
            ),
        };
        if !self.line.is_empty() {
            writeln!(out, "{heading}")?;
        }
        let (mut position, mut is_first) = (&self.start, true);
        for step in self.line.iter().take(MAX_SHOWN) {
            writeln!(
                out,
                "  {}: {} → {}",
                session.mover(position, is_first, language),
                session.label(step, language),
                session.show(&step.position)
            )?;
            (position, is_first) = (&step.position, is_first == step.keeps_turn);
        }
        if self.line.len() > MAX_SHOWN { writeln!(out, "  …") } else { Ok(()) }
    }
}
