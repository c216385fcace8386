//! The exam's answers as a pupil reads them.

use super::{Findings, STANDARD_QUERIES, Set};
use crate::input::Ranges;
use crate::language::Language;
use crate::naming::tuple;
use crate::session::Session;
use crate::style::{BOLD, FAINT};
use foregone_engine::layout::{Node, Style};
use std::io::{self, Write};

/// In the order of [`STANDARD_QUERIES`].
const WORDING: [(&str, &str); 6] = [
    (
        "Petya loses with his own first move, whichever he makes",
        "Петя проигрывает сразу при любом своём ходе",
    ),
    ("Petya wins with his first move", "Петя выигрывает первым ходом"),
    (
        "Vanya wins with his first move, whatever Petya does",
        "Ваня выигрывает первым ходом при любой игре Пети",
    ),
    (
        "Petya wins with his second move, but cannot with his first",
        "Петя не может выиграть первым ходом, но выигрывает вторым при любой игре Вани",
    ),
    (
        "Vanya wins with his first or second move, but cannot be sure of the first",
        "Ваня выигрывает первым или вторым ходом, но не может гарантированно выиграть первым",
    ),
    (
        "Vanya wins with his first move after an unlucky move of Petya",
        "Ваня выигрывает первым ходом после неудачного хода Пети",
    ),
];

/// Longer sets are shown by their ends.
const MAX_RUNS: usize = 60;

/// Restates the rules as they were read, and what was searched.
pub fn rules(session: &Session<'_>, language: Language, out: &mut dyn Write) -> io::Result<()> {
    let loaded = session.loaded;
    let lines = loaded
        .shorthand
        .as_ref()
        .map_or_else(|| described(session, language), |shorthand| shorthand.in_words(language));
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let terms = loaded.start.as_deref().unwrap_or_default();
    // An integer's slot is made its own number, by which its term is found.
    let leaves = session.schema.leaves();
    let slots = terms.iter().zip(leaves).zip(0..);
    let slots: Vec<i64> =
        slots.map(|((term, leaf), slot)| if leaf.is_integer() { slot } else { term.constant }).collect();
    let values = session.schema.layout().take(session.fields().len()).map(|(field, range)| {
        field.layout.fold(&slots[range], &mut |node| match node {
            Node::Int(_, slot) => terms[slot as usize].to_string(),
            node => node.spell(Style::Bare),
        })
    });
    let start = tuple(&values.collect::<Vec<_>>());
    write!(
        out,
        "{} {start}.",
        language.pick("Petya moves first, then Vanya. Start:", "Первым ходит Петя, вторым Ваня. Начало:")
    )?;
    if loaded.ranges.0.is_empty() {
        writeln!(out)
    } else {
        writeln!(out, " {} {}.", language.pick("Searched:", "Перебор:"), loaded.ranges)
    }
}

/// The rules of a file: its params as set, and its moves and endings as they are written.
fn described(session: &Session<'_>, language: Language) -> Vec<String> {
    let (game, settings) = (&session.loaded.game, &session.loaded.settings);
    let params = game.params.iter().zip(settings).filter_map(|(param, setting)| {
        let value = setting.clone().or_else(|| param.default.as_ref().map(Into::into))?;
        Some(format!(", {} = {value}", param.name))
    });
    let mut lines = vec![format!(
        "{} {}{}.",
        language.pick("The game", "Игра"),
        game.schema.name,
        params.collect::<String>()
    )];
    lines.extend(session.loaded.written_rules.iter().map(|rule| format!("  {rule}")));
    lines
}

pub fn sets(
    session: &Session<'_>,
    findings: &Findings<'_>,
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ranges = &session.loaded.ranges;
    if findings.unfinished == 0 {
        return writeln!(
            out,
            "\n{}",
            language.pick(
                "Play is already over at every start.",
                "Во всех начальных позициях игра уже окончена."
            )
        );
    }
    for Set { query, members } in &findings.sets {
        let standard = STANDARD_QUERIES
            .iter()
            .position(|known| *known == query.replace(' ', ""))
            .filter(|_| !session.loaded.game.solitaire);
        match standard.map(|at| language.pick(WORDING[at].0, WORDING[at].1)) {
            Some(wording) => writeln!(out, "\n{BOLD}{wording}{BOLD:#}  {FAINT}{query}{FAINT:#}")?,
            None => writeln!(out, "\n{BOLD}{query}{BOLD:#}")?,
        }
        if ranges.0.is_empty() {
            writeln!(
                out,
                "  {}",
                if members.is_empty() { language.pick("no", "нет") } else { language.pick("yes", "да") }
            )?;
            continue;
        }
        writeln!(out, "  {}", folded(ranges, members, language))?;
        if !members.is_empty() {
            writeln!(out, "  {}", extremes(ranges, members, language))?;
        }
        let forced =
            findings.sets.iter().find(|set| set.query == STANDARD_QUERIES[2]).filter(|_| standard == Some(5));
        if let Some(forced) = forced {
            mark_forced(ranges, members, &forced.members, language, out)?;
        }
    }
    Ok(())
}

/// Some authors leave out the starts at which every move of Petya's is unlucky.
fn mark_forced(
    ranges: &Ranges,
    members: &[usize],
    forced: &[usize],
    language: Language,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (marked, rest): (Vec<usize>, Vec<usize>) =
        members.iter().partition(|member| forced.binary_search(member).is_ok());
    if marked.is_empty() {
        return Ok(());
    }
    let (marked, rest) = (
        folded(ranges, &marked, language),
        if rest.is_empty() {
            language.pick("none", "нет").into()
        } else {
            extremes(ranges, &rest, language)
        },
    );
    match language {
        Language::En => {
            writeln!(out, "  * At {marked} every move is unlucky. Some authors leave that out: {rest}")
        }
        Language::Ru => {
            writeln!(out, "  * При {marked} неудачен любой ход. Некоторые авторы это не считают: {rest}")
        }
    }
}

fn texts(values: &[i64]) -> Vec<String> {
    values.iter().map(i64::to_string).collect()
}

/// `S = 11, 19, 23..45`, or `(K, S) = (1, 14), (2, 10..13)`.
fn folded(ranges: &Ranges, members: &[usize], language: Language) -> String {
    if members.is_empty() {
        return language.pick("none", "нет таких значений").into();
    }
    let row = ranges.0.last().map_or(1, |&(_, min, max)| max.abs_diff(min) as usize + 1);
    let runs = members
        .chunk_by(|a, b| a + 1 == *b && b % row != 0)
        .flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 }));
    let runs: Vec<&[usize]> = runs.collect();
    let text = |run: &&[usize]| {
        let mut values = texts(&ranges.combination(run[0]));
        if let ([_, .., last], Some(value)) = (run, values.last_mut()) {
            *value += &format!("..{}", ranges.combination(*last)[ranges.0.len() - 1]);
        }
        tuple(&values)
    };
    let list = |runs: &[&[usize]]| runs.iter().map(text).collect::<Vec<_>>().join(", ");
    let names = tuple(&ranges.0.iter().map(|range| range.0.to_string()).collect::<Vec<_>>());
    if runs.len() <= MAX_RUNS {
        return format!("{names} = {}", list(&runs));
    }
    let all = language.pick("--format csv lists them all", "полный список даёт --format csv");
    format!(
        "{names} = {}, …, {} ({all})",
        list(&runs[..MAX_RUNS / 3]),
        list(&runs[runs.len() - MAX_RUNS / 3..])
    )
}

fn extremes(ranges: &Ranges, members: &[usize], language: Language) -> String {
    let [least, greatest] =
        [members[0], members[members.len() - 1]].map(|number| tuple(&texts(&ranges.combination(number))));
    let count = members.len();
    language.pick(
        format!("smallest {least}, largest {greatest}, count {count}"),
        format!("наименьшее {least}, наибольшее {greatest}, количество {count}"),
    )
}
