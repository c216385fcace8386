//! The dialogue of `foregone play`.

use crate::catalogue as say;
use crate::language::{language, local};
use foregone_workbench::board::{self, Board};
use foregone_workbench::output::{self, style::BOLD};
use foregone_workbench::play::{MAX_LISTED, Match, Reply, Request};
use foregone_workbench::{Report, Result, Session, Text, Thought};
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
        let board = session.picture(&game.report.position.slots)?;
        let is_users_turn = game.is_users_turn;
        let ending = game.ending();
        if is_users_turn || ending.is_some() {
            writeln!(out)?;
            board.iter().try_for_each(|board| last_move.draw(board, out))?;
        }
        if let Some(ending) = ending {
            write_line(game.slip(), out)?;
            return Ok(writeln!(out, "{BOLD}{}{BOLD:#}", local(ending.text))?);
        }
        let is_drawn = board.is_some();
        out.flush()?;
        let reply = if is_users_turn {
            ask(&mut game, session, is_drawn, out)?
        } else {
            Reply::Move(game.think(session)?)
        };
        match reply {
            Reply::Move(number) => {
                let player = if is_users_turn { say::you() } else { say::computer() };
                let thought = game.report.thought.filter(|_| !is_users_turn);
                let remark = thought.map_or(String::new(), |thought| format!(" ({})", local(thought.text())));
                let caption = game.make(session, number)?.caption(!is_drawn, language());
                writeln!(out, "{}: {caption}{remark}", local(player))?;
                last_move.note(board, is_users_turn);
            }
            Reply::Undo if game.undo(session)? => last_move = LastMove::default(),
            Reply::Undo => write_line(Some(say::nothing_to_undo()), out)?,
            _ => return Ok(()),
        }
    }
}

fn write_line(text: Option<Text>, out: &mut dyn Write) -> io::Result<()> {
    text.map_or(Ok(()), |text| writeln!(out, "{}", local(text)))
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
        let changes = self.users.iter().chain(&self.computers).map(|before| board::changes(board, before));
        let marked = changes.reduce(|mut marked, other| {
            marked.retain(|spot| other.binary_search(spot).is_ok());
            marked
        });
        writeln!(out, "{}", board::text(board, &marked.unwrap_or_default()))
    }
}

/// Lists the moves, and reads lines until one is a move, an undo or the end.
fn ask(game: &mut Match, session: &mut Session<'_>, is_drawn: bool, out: &mut dyn Write) -> Result<Reply> {
    if !is_drawn {
        writeln!(out, "{BOLD}{}{BOLD:#}", local(say::position_is(&game.report.position.text)))?;
    }
    write_line(game.wording.totals(game.totals), out)?;
    list(&game.report, is_drawn, out)?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let mut line = Vec::new();
        if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Ok(Reply::Quit);
        }
        match game.understand(&String::from_utf8_lossy(&line), language()) {
            Reply::Hint => {
                game.rate(session)?;
                hint(game, is_drawn, out)?;
            }
            Reply::Why => writeln!(out, "{}", local(game.slip().unwrap_or_else(say::no_slip)))?,
            Reply::Unclear(question) => writeln!(out, "{}", local(question))?,
            reply => return Ok(reply),
        }
    }
}

/// The first `count` moves, numbered and of one width.
fn numbered(report: &Report, count: usize, is_drawn: bool) -> Vec<String> {
    let captions = report.captions(count, !is_drawn, language());
    (1..).zip(captions).map(|(number, caption)| format!("{number:>4}) {caption}")).collect()
}

fn list(report: &Report, is_drawn: bool, out: &mut dyn Write) -> io::Result<()> {
    let moves = numbered(report, MAX_LISTED, is_drawn);
    let in_a_line = if is_drawn { LIST_WIDTH / output::width(&moves).clamp(1, LIST_WIDTH) } else { 1 };
    moves.chunks(in_a_line).try_for_each(|line| writeln!(out, "{}", line.concat().trim_end()))?;
    if moves.len() < report.moves.len() { writeln!(out, "      … {}", report.moves.len()) } else { Ok(()) }
}

fn hint(game: &Match, is_drawn: bool, out: &mut dyn Write) -> io::Result<()> {
    let report = &game.report;
    let are_all_alike = report.moves.iter().all(|rated| rated.is_best);
    for (caption, rated) in numbered(report, usize::MAX, is_drawn).iter().zip(&report.moves) {
        let line = format!("{caption}  {}", local(game.wording.hint(rated.worth)));
        if rated.is_best && !are_all_alike {
            let remark = report.thought.map_or_else(say::best, Thought::text);
            writeln!(out, "{BOLD}{line}  ← {}{BOLD:#}", local(remark))?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    write_line(game.slip(), out)
}
