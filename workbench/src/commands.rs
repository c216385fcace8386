//! One module for each command.

use crate::{exam, grundy, play, plot, solve, tree};

use crate::args::{Command, GameArgs};
use crate::error::{Result, refusal};
use crate::load::{Request, load};
use crate::session::{self, Session};
use clap::CommandFactory;
use foregone_rules::game::Game;
use std::io::Write;

pub fn run(command: Command, out: &mut dyn Write) -> Result<()> {
    match command {
        Command::Solve(args) => solve::run(&args, out),
        Command::Exam(args) => exam::run(&args, out),
        Command::Tree(args) => tree::run(&args, out),
        Command::Plot(args) => plot::run(&args, out),
        Command::Play(args) => play::run(&args, out),
        Command::Grundy(args) => grundy::run(&args, out),
        Command::Completions { shell } => {
            // clap_complete panics if it cannot write, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "foregone", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// Loads the game and runs `work` on it, unless `--emit` asks only for its description.
pub fn with_game(
    args: &GameArgs,
    request: &Request<'_>,
    out: &mut dyn Write,
    work: impl FnOnce(&mut Session<'_>, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    let loaded = load(args, request)?;
    if args.emit {
        return Ok(out.write_all(loaded.emitted.as_bytes())?);
    }
    session::open(&loaded, request.is_exam, |session| work(session, out))
}

/// Refuses a game that splits.
pub fn require_outcomes(game: &Game, command: &str) -> Result<()> {
    if !game.schema.splits {
        return Ok(());
    }
    refusal(format!(
        "`{command}` needs wins and losses with their distances, but a move of `{}` splits the position into a sum, \
         which has only Grundy values; use `foregone grundy` or `foregone plot`",
        game.schema.name,
    ))
}
