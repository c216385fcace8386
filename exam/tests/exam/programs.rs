//! Runs the programs in Python.

use crate::corpus::seeds;
use crate::{Task, exam, random, shorthand, tasks};
use foregone_exam::ShorthandRequest;
use foregone_exam::exam::Set;
use foregone_exam::teaching::{Question, python};
use foregone_workbench::session::tuple;
use foregone_workbench::{Error, GameRequest, Language, Result, Watcher};
use std::io::Write;
use std::process::{Command, Stdio};

const QUERIES: [&[&str]; 3] = [
    &[],
    &[
        "wins_in(1) || loses_within(2)",
        "count_moves(loses_within(1)) == 1",
        "every_move(is_over() || wins_in(1))",
    ],
    &["lasts(3)", "wins_within(2) && !lasts(4)", "some_move(loses_in(1))", "loses_in(0)"],
];

fn program(game: &GameRequest, queries: &[&str]) -> Result<String> {
    python(&Question::all_about(game, &exam(game, queries).unwrap()), Language::Ru, &Watcher::default())
}

/// Each program must print, after the colons, the answers that stand beside it. One process runs them all.
fn assert_print(cases: &[(String, Vec<String>)]) {
    let runner =
        "import sys\nfor program in sys.stdin.read().split('\\0'):\n exec(program, {})\n print(end='\\0')";
    let mut child = Command::new("python3")
        .args(["-X", "utf8", "-I", "-S", "-c", runner])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("these tests need python3");
    let programs: Vec<&str> = cases.iter().map(|(program, _)| program.as_str()).collect();
    child.stdin.take().unwrap().write_all(programs.join("\0").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    for ((program, expected), printed) in
        cases.iter().zip(String::from_utf8(output.stdout).unwrap().split('\0'))
    {
        let answers: Vec<&str> = printed.lines().map(|line| line.split_once(':').unwrap().1.trim()).collect();
        assert_eq!(answers, *expected, "\n{program}");
        assert!(program.lines().count() <= 40);
    }
    assert!(output.status.success());
}

/// The program for `queries`, and the solver's sets, which the exam's own tests hold to the naive search.
fn case(game: &GameRequest, queries: &[&str]) -> Option<(String, Vec<String>)> {
    let exam = exam(game, queries)?;
    let program = python(&Question::all_about(game, &exam), Language::Ru, &Watcher::default()).unwrap();
    let listed = |set: &Set| set.members.iter().map(|member| tuple(&member)).collect::<Vec<_>>().join(" ");
    Some((program, exam.sets.iter().map(listed).collect()))
}

#[test]
#[ignore = "needs python3, so .ci/run runs it"]
fn random_games_get_the_solvers_sets() {
    let cases =
        seeds(45).filter_map(|seed| case(&random(seed).request, QUERIES[seed as usize % QUERIES.len()]));
    let cases: Vec<_> = cases.collect();
    assert!(cases.len() > 35);
    assert_print(&cases);
}

#[test]
#[ignore = "needs python3, so .ci/run runs it"]
fn every_task_gets_its_answers() {
    let cases = tasks().iter().map(|Task { name, questions, answers, .. }| {
        let program = python(questions, Language::En, &Watcher::default()).expect(name);
        (program, answers.iter().map(ToString::to_string).collect())
    });
    assert_print(&cases.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs python3, so .ci/run runs it"]
fn rarer_rules_and_starts() {
    let ranged = |game, range: &str| GameRequest { range: vec![range.into()], ..game };
    let ending = |moves, condition: &str| {
        let rules = ShorthandRequest {
            end: None,
            end_if: Some(condition.into()),
            ..ShorthandRequest::new(moves, "")
        };
        GameRequest { start: Some("3,S".into()), range: vec!["1..30".into()], ..GameRequest::of(rules) }
    };
    let cases = [
        case(&ranged(shorthand("+1 *2", ">=N", "5"), "6..60"), &[]),
        case(&ranged(shorthand("+1 *2", ">=20", "K,S"), "K+S<=15"), &[]),
        case(&ranged(shorthand("-1..4", "<=0", "S"), "1..900"), &["loses()", "wins() && !wins_within(3)"]),
        case(&shorthand("+2 *2", ">=60", "S,2*S+1"), &["wins_in(2) && second % 3 != 0"]),
        case(&ending("+1 +2", "(first - second) % 5 == -1 || (first - second) / 4 == 1"), &[]),
        case(
            &ending("+1 +3", "first + second > 1 && (2..first + second).all(|d| (first + second) % d != 0)"),
            &[],
        ),
    ];
    let mut cases = Vec::from(cases.map(Option::unwrap));
    // 31 is among the published answers to task 20.
    cases.push((program(&shorthand("+1 *2", ">=77", "7,31"), &[]).unwrap(), vec!["Петя 2".into()]));
    assert_print(&cases);
}

#[test]
fn what_a_short_program_cannot_do_is_refused() {
    let refusals = [
        (shorthand("+1 *2", ">=10^9", "S"), "wins_in(2)", "too many starts"),
        (shorthand("+2 -1", ">=20", "S"), "wins()", "for ever"),
        (shorthand("+1 *2", ">=20", "S"), "stones.count_ones() == 2", "no short form"),
        (shorthand("+1 *2", ">=20", "S"), "draws()", "no short form"),
    ];
    for (game, query, cause) in refusals {
        assert!(
            matches!(program(&game, &[query]), Err(Error::Refusal(text)) if text.en.contains(cause)),
            "{query}"
        );
    }
}
