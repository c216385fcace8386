//! The dialogue of `foregone play`.

use crate::failure::Result;
use crate::language::{language, local};
use foregone_workbench::board::Board;
use foregone_workbench::output::{self, style::BOLD};
use foregone_workbench::play::{Match, Reply, Request, State, Thought};
use foregone_workbench::{Session, catalogue as say};
use std::io::{self, BufRead, Read, Write};

const MAX_LINE_BYTES: u64 = 1 << 16;
/// Under a board, moves stand side by side in lines of up to this many characters.
const LIST_WIDTH: usize = 80;

pub fn run(session: &mut Session<'_>, request: &Request, out: &mut dyn Write) -> Result<()> {
    let mut game = Match::begin(session, request)?;
    for line in game.introduction(session, request) {
        writeln!(out, "{}", local(line))?;
    }
    let mut last_move = LastMove::default();
    loop {
        let mut state = game.state(session)?;
        let board = session.picture(&state.position.slots)?;
        if state.is_users_turn || state.ending.is_some() {
            writeln!(out)?;
            board.iter().try_for_each(|board| last_move.draw(board, out))?;
        }
        if let Some(ending) = &state.ending {
            state.slip.iter().try_for_each(|slip| writeln!(out, "{}", slip.get(language())))?;
            return Ok(writeln!(out, "{BOLD}{}{BOLD:#}", ending.get(language()))?);
        }
        let is_drawn = board.is_some();
        let reply = if state.is_users_turn {
            ask(&mut state, &mut || Ok(game.hints(session)?), is_drawn, out)?
        } else {
            out.flush()?;
            state = game.think(session)?;
            Reply::Move(state.best)
        };
        match reply {
            Reply::Move(number) => {
                let player = if state.is_users_turn { say::you() } else { say::computer() };
                if let Some(step) = game.make(&state, number) {
                    let thought = state.thought.filter(|_| !state.is_users_turn);
                    let remark =
                        thought.map_or(String::new(), |thought| format!(" ({})", local(thought.text())));
                    writeln!(out, "{}: {}{remark}", local(player), step.caption(!is_drawn, language()))?;
                    last_move.note(board, state.is_users_turn);
                }
            }
            Reply::Undo if game.undo() => last_move = LastMove::default(),
            Reply::Undo => writeln!(out, "{}", local(say::nothing_to_undo()))?,
            _ => return Ok(()),
        }
    }
}

/// The boards by which the cells of the last move are told.
#[derive(Default)]
struct LastMove {
    /// From which the user last moved.
    users: Option<Board>,
    /// From which the computer then began to move.
    computers: Option<Board>,
}

impl LastMove {
    fn note(&mut self, before: Option<Board>, is_users: bool) {
        if is_users {
            *self = Self { users: before, computers: None };
        } else if self.computers.is_none() {
            self.computers = before;
        }
    }

    /// A game may be drawn as the mover sees it, and then the computer's board differs everywhere. So a cell is marked
    /// only if it differs from the user's too.
    fn draw(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        let changes = self.users.iter().chain(&self.computers).map(|before| board.changes(before));
        let marked = changes.reduce(|mut marked, other| {
            marked.retain(|spot| other.binary_search(spot).is_ok());
            marked
        });
        board.write(&marked.unwrap_or_default(), out)
    }
}

/// Lists the moves, and reads lines until one is a move, an undo or the end.
fn ask(
    state: &mut State,
    hints: &mut dyn FnMut() -> Result<State>,
    is_drawn: bool,
    out: &mut dyn Write,
) -> Result<Reply> {
    if !is_drawn {
        writeln!(out, "{BOLD}{}{BOLD:#}", local(say::position_is(&state.position.text)))?;
    }
    state.totals.iter().try_for_each(|totals| writeln!(out, "{}", totals.get(language())))?;
    list(state, is_drawn, out)?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let mut line = Vec::new();
        if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Ok(Reply::Quit);
        }
        match state.understand(&String::from_utf8_lossy(&line), language()) {
            Reply::Hint => {
                *state = hints()?;
                hint(state, is_drawn, out)?;
            }
            Reply::Why => writeln!(out, "{}", local(state.slip.clone().unwrap_or_else(say::no_slip)))?,
            Reply::Unclear(question) => writeln!(out, "{}", local(question))?,
            reply => return Ok(reply),
        }
    }
}

/// The first `count` moves, numbered and of one width.
fn numbered(state: &State, count: usize, is_drawn: bool) -> Vec<String> {
    let captions = output::captions(&state.moves[..count.min(state.moves.len())], !is_drawn, language());
    (1..).zip(captions).map(|(number, caption)| format!("{number:>4}) {caption}")).collect()
}

fn list(state: &State, is_drawn: bool, out: &mut dyn Write) -> io::Result<()> {
    let moves = numbered(state, State::MAX_LISTED, is_drawn);
    let in_a_line = if is_drawn { LIST_WIDTH / output::width(&moves).clamp(1, LIST_WIDTH) } else { 1 };
    moves.chunks(in_a_line).try_for_each(|line| writeln!(out, "{}", line.concat().trim_end()))?;
    if moves.len() < state.moves.len() { writeln!(out, "      … {}", state.moves.len()) } else { Ok(()) }
}

fn hint(state: &State, is_drawn: bool, out: &mut dyn Write) -> io::Result<()> {
    let are_all_alike = state.rated.iter().all(|rated| rated.is_best);
    for (caption, rated) in numbered(state, usize::MAX, is_drawn).iter().zip(&state.rated) {
        let line = format!("{caption}  {}", local(state.hint(rated.worth)));
        if rated.is_best && !are_all_alike {
            let remark = state.thought.map_or_else(say::best, Thought::text);
            writeln!(out, "{BOLD}{line}  ← {}{BOLD:#}", local(remark))?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    state.slip.iter().try_for_each(|slip| writeln!(out, "{}", slip.get(language())))
}
