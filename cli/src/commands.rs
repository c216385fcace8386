//! Turns each command's arguments into a request, and writes its result in the format asked for.

use crate::args::{
    self, Command, DataFormat, GameArgs, Line, PlotFormat, SearchFormat, SheetFormat, ShorthandArgs,
    TreeFormat,
};
use crate::catalogue as say;
use crate::failure::note;
use crate::language::language;
use crate::{files, progress, saved};
use clap::CommandFactory;
use foregone_exam::teaching::{self, Question, Subject};
use foregone_exam::{Moves, ShorthandRequest, exam, grundy, statement};
use foregone_workbench::error::{in_flag, refusal, usage};
use foregone_workbench::{
    GameRequest, Needs, Result, Session, Source, load, play, plot, search, solve, tree,
};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

pub fn run(command: Command, out: &mut dyn Write) -> Result<()> {
    match command {
        Command::Solve(args) => run_solve(args, out),
        Command::Search(args) => run_search(args, out),
        Command::Exam(args) => run_exam(args, out),
        Command::Variants(args) => run_variants(args, out),
        Command::Tree(args) => run_tree(args, out),
        Command::Plot(args) => run_plot(args, out),
        Command::Play(args) => run_play(args, out),
        Command::Grundy(args) => run_grundy(args, out),
        Command::Completions { shell } => {
            // clap_complete panics if it cannot write, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Line::command(), "foregone", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn run_solve(args: args::Solve, out: &mut dyn Write) -> Result<()> {
    let request = solve::Request {
        at: files::positions(args.at)?,
        query: args.query,
        counts: args.count,
        format: match args.format {
            DataFormat::Table => solve::Format::Text,
            DataFormat::Json => solve::Format::Json,
            DataFormat::Csv => solve::Format::Csv,
        },
    };
    if args.best_move && args.format != DataFormat::Csv {
        usage(say::best_move_needs_csv())?
    }
    let names_a_position = !request.at.is_empty() || args.after.is_some();
    if args.count && args.format == DataFormat::Csv && args.each.is_empty() && !names_a_position {
        usage(say::count_in_csv())?
    }
    let needs = Needs { saves: args.save.is_some(), ..request.needs() };
    args.save.as_deref().map(saved::check_destination).transpose()?;
    let mut game = Game::read(args.game)?;
    game.request.precision = args.precision;
    game.request.after = args.after;
    if !args.each.is_empty() {
        let sweep = solve::Sweep::run(&game.request, &request, &args.each, &progress::watcher())?;
        match args.format {
            DataFormat::Table => sweep.write_text(language(), out),
            DataFormat::Json => sweep.write_json(out),
            DataFormat::Csv => sweep.write_csv(out),
        }?;
        return sweep.error.map_or(Ok(()), Err);
    }
    game.with_session(&needs, out, |session, out| {
        if let Some(path) = &args.save {
            saved::write(session, path)?;
            // Such a game has only Grundy values, which `grundy` shows.
            if session.schema.splits {
                return Ok(());
            }
        }
        let solution = solve::run(session, &request)?;
        match args.format {
            DataFormat::Table => Ok(solution.write_text(session, language(), out)?),
            DataFormat::Json => Ok(solution.write_json(session, out)?),
            DataFormat::Csv => solution.write_csv(session, args.best_move, out),
        }
    })
}

fn run_search(args: args::Search, out: &mut dyn Write) -> Result<()> {
    let at = files::positions(args.at)?;
    let mut game = Game::read(args.game)?;
    game.request.after = args.after;
    game.request.memory = args.memory;
    game.with_session(&Needs::around("search", &at), out, |session, out| {
        let proofs = search::run(session, &at)?;
        Ok(match args.format {
            SearchFormat::Text => proofs.write_text(session, language(), out),
            SearchFormat::Json => proofs.write_json(session, out),
        }?)
    })
}

fn run_exam(args: args::Exam, out: &mut dyn Write) -> Result<()> {
    let watcher = progress::watcher();
    let teach = |questions: &[Question], out: &mut dyn Write| -> Result<()> {
        Ok(if args.explain {
            teaching::write_solution(&teaching::explain(questions, &watcher)?, language(), out)
        } else {
            out.write_all(teaching::python(questions, language(), &watcher)?.as_bytes())
        }?)
    };
    let teaches = args.explain || args.python;
    if let Some(path) = &args.game.text {
        if args.format == DataFormat::Csv {
            usage(say::no_csv())?
        }
        let solution = statement::solve(&files::task(path)?, &watcher)?;
        if teaches {
            note(&solution.notes());
            teach(&Question::all_in(&solution), out)?;
        } else if args.format == DataFormat::Json {
            solution.write_json(language(), out)?;
        } else {
            solution.write_text(language(), out)?;
        }
        return solution.refusal().map_or(Ok(()), refusal);
    }
    let request = exam::Request { queries: args.queries };
    let game = Game::read(args.game)?;
    game.with_session(&request.needs(), out, |session, out| {
        let exam = exam::run(session, &request)?;
        if teaches {
            return teach(&Question::all_about(&game.request, &exam), out);
        }
        if args.format != DataFormat::Table {
            exam.require_listable(game.request.max_positions)?;
        }
        Ok(match args.format {
            DataFormat::Table => exam.write_text(language(), out),
            DataFormat::Json => exam.write_json(out),
            DataFormat::Csv => exam.write_csv(out),
        }?)
    })
}

fn run_variants(args: args::Variants, out: &mut dyn Write) -> Result<()> {
    if args.game.file.is_some() || args.game.octal.is_some() || args.game.table.is_some() {
        usage(say::variants_are_of_heaps())?
    }
    let watcher = progress::watcher();
    let model = match &args.game.text {
        Some(path) => teaching::model_in(&pasted(path)?)?,
        None if args.game.shorthand.emit => {
            return Game::read(args.game)?.with_session(&Needs::default(), out, |_, _| Ok(()));
        }
        None => teaching::usual_questions(&Game::read(args.game)?.request)?,
    };
    let sheet =
        teaching::variants(&model, args.count as usize, args.seed.unwrap_or_else(fresh_seed), &watcher)?;
    Ok(match args.format {
        SheetFormat::Text => sheet.write_text(out),
        SheetFormat::Json => sheet.write_json(out),
        SheetFormat::Html => out.write_all(sheet.html().as_bytes()),
    }?)
}

/// Reads a task, and tells the user what was mended or set aside.
fn pasted(path: &Path) -> Result<statement::Solution> {
    let solution = statement::solve(&files::task(path)?, &progress::watcher())?;
    note(&solution.notes());
    Ok(solution)
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

fn run_tree(args: args::Tree, out: &mut dyn Write) -> Result<()> {
    let mut game = Game::read(args.game)?;
    let request = tree::Request { at: game.root(args.at)?, max_nodes: args.max_nodes, folding: None };
    game.request.after = args.after;
    game.with_session(&request.needs(), out, |session, out| {
        let tree = tree::run(session, &request)?;
        Ok(match args.format {
            TreeFormat::Text => tree.write_text(language(), out),
            TreeFormat::Dot => tree.write_dot(language(), out),
            TreeFormat::Svg => tree.write_svg(language(), out),
        }?)
    })
}

fn run_plot(args: args::Plot, out: &mut dyn Write) -> Result<()> {
    let needs = Needs { grundy: args.grundy || args.game.octal.is_some(), ..Needs::default() };
    Game::read(args.game)?.with_session(&needs, out, |session, out| {
        let picture = plot::run(session)?;
        let width = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
        Ok(match args.format {
            PlotFormat::Text => picture.write_text(width, language(), out),
            PlotFormat::Svg => picture.write_svg(language(), out),
        }?)
    })
}

fn run_play(args: args::Play, out: &mut dyn Write) -> Result<()> {
    if args.game.text.as_deref() == Some(Path::new("-")) {
        usage(say::text_is_not_input())?
    }
    let mut game = Game::read(args.game)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let request = play::Request { at: game.root(args.at)?, second: args.second, seed, think: args.think };
    game.request.precision = args.precision;
    game.request.after = args.after;
    game.request.memory = args.memory;
    game.with_session(&request.needs(), out, |session, out| crate::play::run(session, &request, out))
}

fn run_grundy(args: args::Grundy, out: &mut dyn Write) -> Result<()> {
    let request = grundy::Request { at: files::positions(args.at)? };
    let mut game = Game::read(args.game)?;
    game.request.after = args.after;
    if game.only_emits {
        return game.with_session(&request.needs(), out, |_, _| Ok(()));
    }
    let grundy = grundy::run(&game.request, &request, &progress::watcher())?;
    note(&grundy.notes);
    Ok(match args.format {
        DataFormat::Table => grundy.write_text(language(), out),
        DataFormat::Json => grundy.write_json(out),
        DataFormat::Csv => grundy.write_csv(out),
    }?)
}

/// The game that the arguments name, with its files read.
struct Game {
    request: GameRequest,
    only_emits: bool,
    /// For a pasted task: a start that its answers name, if there is one.
    answered_start: Option<Option<String>>,
}

impl Game {
    fn read(args: GameArgs) -> Result<Self> {
        let only_emits = args.shorthand.emit;
        let mut answered_start = None;
        let game = if let Some(path) = &args.text {
            let subject = Subject::of(&pasted(path)?)?;
            note(subject.note.as_slice());
            answered_start = Some(subject.at);
            subject.game
        } else {
            let source = match (args.file, args.octal) {
                (Some(path), _) => Source::File {
                    name: path.display().to_string(),
                    text: files::description(&path)?,
                    game: args.name,
                },
                (None, Some(code)) => Source::Notation(Arc::new(grundy::OctalCode(code))),
                (None, None) => shorthand(args.shorthand)?,
            };
            let GameArgs { set, start, range, up_to, check_symmetry, .. } = args;
            GameRequest { source, set, start, range, up_to, check_symmetry, ..GameRequest::default() }
        };
        let mut request = GameRequest {
            table: args.table.as_deref().map(saved::read).transpose()?,
            max_positions: args.limits.max_positions.or(game.max_positions),
            max_steps: args.limits.max_steps.or(game.max_steps),
            threads: args.limits.threads.map(|threads| usize::try_from(threads).unwrap_or(usize::MAX)),
            compiler: Some(foregone_jit::when_busy),
            ..game
        };
        let texts = request.file_names().map(|name| Ok((name.into(), files::value(name)?.into())));
        request.files = texts.collect::<Result<_>>()?;
        Ok(Self { request, only_emits, answered_start })
    }

    /// Where a tree or a match begins. A pasted task then needs none of its other starts.
    fn root(&mut self, at: Option<String>) -> Result<Option<String>> {
        let at = at.map(files::position).transpose()?;
        let Some(answered) = self.answered_start.clone() else { return Ok(at) };
        let at = at.or(answered);
        if let Some(at) = &at {
            self.request = self.request.only_from(at);
        }
        Ok(at)
    }

    /// Loads the game and runs `work` on it, unless `--emit` asks only for its description.
    fn with_session(
        &self,
        needs: &Needs,
        out: &mut dyn Write,
        work: impl FnOnce(&mut Session<'_>, &mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let loaded = load(&self.request, needs)?;
        note(&loaded.notes);
        if self.only_emits {
            return Ok(out.write_all(loaded.emitted.as_bytes())?);
        }
        let watcher = progress::watcher();
        work(&mut Session::open(&loaded, &watcher)?, out)
    }
}

fn shorthand(args: ShorthandArgs) -> Result<Source> {
    if args.moves.is_none() && args.single_moves.is_empty() {
        return Ok(Source::Missing);
    }
    if let Some(moves) = &args.moves
        && !moves.starts_with(['+', '-', '*', '/', 'x', 'X'])
        && Path::new(moves).exists()
    {
        in_flag("--moves", moves, Err(say::moves_are_a_file()))?
    }
    Ok(Source::Notation(Arc::new(ShorthandRequest {
        moves: Moves::Typed { list: args.moves, singles: args.single_moves },
        end: args.end,
        end_if: args.end_if,
        lose_if: args.lose_if,
        only_to: args.only_to,
        lose_above: args.lose_above,
        last_mover_loses: args.last_mover_loses,
        no_repeat: args.no_repeat,
    })))
}
