//! `foregone play`: a game against perfect play.

use crate::args::Play;
use crate::commands::{require_outcomes, with_game};
use crate::error::Result;
use crate::input::plain_signs;
use crate::language::Language;
use crate::load::Request;
use crate::session::Session;
use crate::style::BOLD;
use foregone_engine::Outcome;
use foregone_rules::game::Game;
use foregone_rules::run::Successor;
use std::io::{BufRead, Read, Write};

/// More moves than this are not listed, but can still be typed.
const MAX_LISTED: usize = 40;
/// A computer that keeps the turn for this long in a draw can do so for ever.
const MAX_DRAWN_MOVES: usize = 200;

enum Reply {
    Move(usize),
    Undo,
    Quit,
}

pub fn run(args: &Play, out: &mut dyn Write) -> Result<()> {
    let request = Request { at: args.at.as_slice(), is_local: true, ..Request::default() };
    with_game(&args.game, &request, out, |session, out| {
        require_outcomes(&session.loaded.game, "play")?;
        let (mut position, language) = (session.root(args.at.as_deref())?, Language::or_locale(args.lang));
        session.outcome(&position)?;
        let rules = session.loaded.shorthand.as_ref().map(|shorthand| shorthand.in_words(language));
        rules.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))?;
        writeln!(out, "{}", help(language))?;
        let (mut is_users_turn, mut history, mut drawn_moves) = (!args.second, Vec::new(), 0);
        loop {
            let (outcome, mut moves) = (session.outcome(&position)?, session.rated_moves(&position)?);
            if moves.is_empty() || drawn_moves > MAX_DRAWN_MOVES {
                return Ok(writeln!(
                    out,
                    "\n{BOLD}{}{BOLD:#}",
                    ending(outcome, is_users_turn, session.loaded.game.solitaire, language)
                )?);
            }
            let chosen = if is_users_turn {
                match ask(session, &position, &moves, language, out)? {
                    Reply::Move(chosen) => chosen,
                    Reply::Quit => return Ok(()),
                    Reply::Undo => {
                        match history.pop() {
                            Some(earlier) => position = earlier,
                            None => writeln!(
                                out,
                                "{}",
                                language.pick("There is no move to undo.", "Отменять нечего.")
                            )?,
                        }
                        continue;
                    }
                }
            } else {
                moves.iter().position(|(_, value)| *value == outcome).unwrap_or(0)
            };
            let (step, _) = moves.swap_remove(chosen);
            let who = if is_users_turn {
                language.pick("You", "Вы")
            } else {
                language.pick("Computer", "Компьютер")
            };
            writeln!(out, "{who}: {} → {}", session.label(&step, language), session.show(&step.position))?;
            drawn_moves = if is_users_turn || !outcome.is_draw() { 0 } else { drawn_moves + 1 };
            let before = std::mem::replace(&mut position, step.position);
            history.extend(is_users_turn.then_some(before));
            is_users_turn = is_users_turn == step.keeps_turn;
        }
    })
}

fn help(language: Language) -> &'static str {
    language.pick(
        "Type a move or its number; or hint, undo or quit.",
        "Введите ход или его номер; либо подсказка (hint), назад (undo), выход (quit).",
    )
}

fn ending(outcome: Outcome, is_users_turn: bool, is_solitaire: bool, language: Language) -> &'static str {
    match outcome {
        Outcome::Draw => language.pick("A draw.", "Ничья."),
        Outcome::Win { .. } if is_solitaire => language.pick("Solved.", "Решено."),
        Outcome::Loss { .. } if is_solitaire => language.pick("Not solved.", "Не решено."),
        _ if outcome.is_win() == is_users_turn => language.pick("You win.", "Вы выиграли."),
        _ => language.pick("The computer wins.", "Компьютер выиграл."),
    }
}

/// A move's label without what people type in different ways.
fn squeezed(text: &str) -> String {
    let text = plain_signs(text).to_lowercase().replace(['(', ')', ','], " ");
    let text = text
        .strip_prefix(['x', 'х'])
        .filter(|rest| rest.trim_start().starts_with(|next: char| next.is_ascii_digit()))
        .map_or(text.clone(), |rest| format!("*{rest}"));
    text.replace(':', "/")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace("+ ", "+")
        .replace("* ", "*")
}

fn ask(
    session: &Session<'_>,
    position: &[i64],
    moves: &[(Successor, Outcome)],
    language: Language,
    out: &mut dyn Write,
) -> Result<Reply> {
    let labels: Vec<String> = moves.iter().map(|(step, _)| session.label(step, language)).collect();
    let list = |with_hints: bool, out: &mut dyn Write| {
        let width = labels.iter().take(MAX_LISTED).map(|label| label.chars().count()).max().unwrap_or(0);
        for (number, ((step, value), label)) in
            (1..).zip(moves.iter().zip(&labels)).take(if with_hints { usize::MAX } else { MAX_LISTED })
        {
            let hint = if with_hints {
                format!("  {}", hint(*value, &session.loaded.game, language))
            } else {
                String::new()
            };
            writeln!(out, "{number:>4}) {label:<width$}  → {}{hint}", session.show(&step.position))?;
        }
        if moves.len() > MAX_LISTED && !with_hints {
            writeln!(out, "      … {}", moves.len())
        } else {
            Ok(())
        }
    };
    writeln!(out, "\n{BOLD}{} {}{BOLD:#}", language.pick("Position:", "Позиция:"), session.show(position))?;
    list(false, out)?;
    loop {
        write!(out, "> ")?;
        out.flush()?;
        let mut line = Vec::new();
        if std::io::stdin().lock().take(1 << 16).read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Ok(Reply::Quit);
        }
        let typed = squeezed(&String::from_utf8_lossy(&line));
        // `+1` is a move, though it would parse as a number.
        let numbered = typed
            .parse::<usize>()
            .ok()
            .filter(|number| !typed.starts_with('+') && (1..=moves.len()).contains(number));
        let named = labels.iter().position(|label| squeezed(label) == typed);
        // The exam writes a move on several heaps as the position that it leads to.
        let by_result = moves.iter().position(|(step, _)| {
            session.fields().len() > 1 && squeezed(&session.show(&step.position)) == typed
        });
        let begun: Vec<String> = labels
            .iter()
            .filter(|label| squeezed(label).starts_with(&format!("{typed} ")))
            .cloned()
            .collect();
        match (named.or(numbered.map(|number| number - 1)).or(by_result), typed.as_str()) {
            (Some(chosen), _) => return Ok(Reply::Move(chosen)),
            (_, "undo" | "u" | "назад") => return Ok(Reply::Undo),
            (_, "quit" | "q" | "exit" | "выход") => return Ok(Reply::Quit),
            (_, "hint" | "h" | "?" | "подсказка") => list(true, out)?,
            _ if (1..=MAX_LISTED).contains(&begun.len()) => {
                writeln!(
                    out,
                    "{} {}?",
                    language.pick("Do you mean", "Уточните:"),
                    language.alternatives(&begun)
                )?;
            }
            _ => writeln!(
                out,
                "{} {}",
                language.pick("That is not one of the moves.", "Такого хода нет."),
                help(language)
            )?,
        }
    }
}

/// In Russian it counts the winner's own moves, as the exam does, if the players take turns.
fn hint(outcome: Outcome, game: &Game, language: Language) -> String {
    let result = if outcome.is_win() { "выигрыш" } else { "проигрыш" };
    match (language, outcome.plies(), outcome.winner_moves()) {
        (Language::En, ..) => outcome.to_string(),
        (_, Some(plies), _) if !game.alternates() => {
            format!("{result}, всего ходов: {plies}")
        }
        (.., Some(0)) => format!("{result} сразу"),
        (.., Some(moves)) if outcome.is_win() => format!("выигрыш {moves}-м ходом"),
        (.., Some(moves)) => format!("проигрыш: соперник выигрывает {moves}-м ходом"),
        (.., None) => "ничья".into(),
    }
}
