//! The dialogue of `foregone play`.

use crate::failure::Result;
use crate::language::{language, local};
use foregone_workbench::output::{self, style::BOLD};
use foregone_workbench::play::{Match, Reply, Request, State};
use foregone_workbench::{Session, catalogue as say};
use std::io::{self, BufRead, Read, Write};

const MAX_LINE_BYTES: u64 = 1 << 16;

pub fn run(session: &mut Session<'_>, request: &Request, out: &mut dyn Write) -> Result<()> {
    let mut game = Match::begin(session, request)?;
    let seed = session.schema.kind.has_chance().then(|| say::the_seed_is(request.seed));
    let mut introduction = session.rules_in_words().into_iter().chain(seed).chain([say::how_to_play()]);
    introduction.try_for_each(|line| writeln!(out, "{}", local(line)))?;
    loop {
        let state = game.state(session)?;
        if let Some(ending) = state.ending {
            return Ok(writeln!(out, "\n{BOLD}{}{BOLD:#}", local(ending))?);
        }
        match if state.is_users_turn { ask(&state, out)? } else { Reply::Move(state.best) } {
            Reply::Move(number) => {
                let player = if state.is_users_turn { say::you() } else { say::computer() };
                if let Some(step) = game.make(&state, number) {
                    writeln!(out, "{}: {}", local(player), step.show(language()))?;
                }
            }
            Reply::Undo if game.undo() => {}
            Reply::Undo => writeln!(out, "{}", local(say::nothing_to_undo()))?,
            _ => return Ok(()),
        }
    }
}

/// Shows the position, and reads lines until one is a move, an undo or the end.
fn ask(state: &State, out: &mut dyn Write) -> io::Result<Reply> {
    writeln!(out, "\n{BOLD}{}{BOLD:#}", local(say::position_is(&state.position.text)))?;
    state.totals.iter().try_for_each(|totals| writeln!(out, "{}", totals.get(language())))?;
    list(state, false, out)?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let mut line = Vec::new();
        if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Ok(Reply::Quit);
        }
        match state.understand(&String::from_utf8_lossy(&line), language()) {
            Reply::Hint => list(state, true, out)?,
            Reply::Unclear(question) => writeln!(out, "{}", local(question))?,
            reply => return Ok(reply),
        }
    }
}

fn list(state: &State, with_hints: bool, out: &mut dyn Write) -> io::Result<()> {
    let count = if with_hints { state.moves.len() } else { state.moves.len().min(State::MAX_LISTED) };
    let listed = &state.moves[..count];
    let width = output::width(listed.iter().map(|choice| choice.step.label.get(language())));
    for (number, choice) in (1..).zip(listed) {
        let label = choice.step.label.get(language());
        let hint = if with_hints { format!("  {}", choice.hint.get(language())) } else { String::new() };
        writeln!(out, "{number:>4}) {label:<width$}  → {}{hint}", choice.step.position.text)?;
    }
    if count < state.moves.len() { writeln!(out, "      … {}", state.moves.len()) } else { Ok(()) }
}
