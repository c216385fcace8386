//! Pasted tasks get the answers of a brute force, or are refused.

use crate::corpus::{PLAIN, TRAPS, edits, tasks};
use foregone_exam::statement::{Solution, solve};
use foregone_workbench::{Language, Watcher};
use serde_json::{Value, json};

pub fn solved(text: &str) -> Solution {
    solve(text, &Watcher::default()).unwrap()
}

pub fn answers(text: &str) -> Vec<Option<Vec<i64>>> {
    solved(text).answers.into_iter().map(|answer| answer.answer).collect()
}

pub fn refusal(text: &str) -> String {
    solved(text).refusal().expect("something is refused").en
}

fn in_json(solution: &Solution) -> Value {
    let mut written = Vec::new();
    solution.write_json(Language::En, &mut written).unwrap();
    serde_json::from_slice(&written).unwrap()
}

#[test]
fn tasks_get_the_answers_of_a_brute_force() {
    assert!(tasks().count() >= 20);
    for task in tasks() {
        let solution = solved(task.text);
        assert_eq!(solution.refusal(), None, "{}", task.name);
        let has_winner = solution.answers.iter().any(|answer| answer.answer.is_none());
        let json = if has_winner { in_json(&solution) } else { Value::Null };
        let spelled =
            solution.answers.iter().enumerate().map(|(at, answer)| match &json["answers"][at]["winner"] {
                Value::Null => answer.written().en,
                winner => format!("{} {}", winner["name"].as_str().unwrap(), winner["moves"]),
            });
        assert_eq!(spelled.collect::<Vec<_>>().join("; "), task.answers, "{}", task.name);
    }
}

#[test]
fn no_trap_is_answered() {
    let is_refused = |text: &str| {
        let solution = solved(text);
        let has_answer = solution.answers.iter().any(|answer| answer.answer.is_some());
        !has_answer && solution.refusal().is_some() && solution.standard.is_none()
    };
    let answered: Vec<&str> =
        edits(TRAPS).filter(|(_, text)| !is_refused(text)).map(|(line, _)| line).collect();
    assert!(answered.is_empty(), "{answered:#?}");
}

#[test]
fn a_win_after_a_move_must_say_how_soon() {
    for vague in ["выигрывает после первого хода Пети", "может выиграть после хода Пети"]
    {
        let solution = solved(&PLAIN.replace("выигрывает первым ходом при любой игре Пети", vague));
        assert!(solution.answers[0].answer.is_none() && solution.refusal().is_some(), "{vague}");
    }
}

#[test]
fn a_refusal_quotes_the_sentence_and_gives_the_flags() {
    let said = refusal(&PLAIN.replace("Вначале", "Ваня может пропустить ход. Вначале"));
    assert!(said.contains("«Ваня может пропустить ход.»"), "{said}");
    assert!(
        said.contains(r#"foregone exam --moves "+2 *3" --end ">=73" --start S --range "1<=S<=72""#),
        "{said}"
    );
    assert!(said.contains("--emit"), "{said}");
    assert!(refusal(&PLAIN.replace("или 15", "или 10")).contains("lead from 5 to: 7, 15"));
}

// From 23 or 24 either move allows a tripling to 73, and a win at the second move needs a move to one of those.
#[test]
fn the_other_questions_are_answered_when_one_is_not() {
    assert_eq!(answers(PLAIN), [Some(vec![23]), Some(vec![22])]);
    assert_eq!(answers(&PLAIN.replace("наименьшее S", "самое красивое S")), [None, Some(vec![22])]);
    let either = &in_json(&solved(&PLAIN.replace("наименьшее S", "такое S")))["answers"][0];
    assert_eq!([&either["answer"], &either["any_of"]], [&json!([23]), &json!([23, 24])]);
    // This may mean after any move, which gives 23, or after some move, which gives 9.
    let loose = PLAIN.replace("выигрывает первым ходом при любой игре Пети", "может выиграть первым ходом");
    assert_eq!(readings(&loose), [[23], [9]]);
}

/// The answers to the first question, which must have no one answer.
pub fn readings(text: &str) -> Vec<Vec<i64>> {
    let answer = solved(text).answers.remove(0);
    assert_eq!(answer.answer, None);
    answer.readings.into_iter().map(|reading| reading.answer.unwrap()).collect()
}

// Every move loses at once from 23 and 24. From 19 and 20 tripling does, and adding loses a move later.
#[test]
fn a_win_after_a_mistake_may_or_may_not_be_forced() {
    let asked = "наибольшее S, при котором Ваня выигрывает первым или вторым ходом при любой игре Пети, \
        при этом может выиграть первым ходом в случае ошибки Пети";
    let text =
        PLAIN.replace("наименьшее S, при котором Ваня выигрывает первым ходом при любой игре Пети", asked);
    assert_eq!(readings(&text), [[24], [20]]);
}

#[test]
fn a_refusal_offers_only_what_was_read() {
    let text = "Перед игроками пара горшков. За ход можно убрать один камень или уменьшить кучу вдвое. \
        Игра заканчивается, когда в одной из куч не более 24 камней.";
    assert_eq!(solved(text).game.flags(), ["--moves", "-1 /2?", "--end", "any<=24", "--start", "?,?"]);
}

#[test]
fn each_question_is_restated_with_its_own_start() {
    let solution = solved(&PLAIN.replace("Задание 20.", "Задание 20. Вначале в куче 2S камней, 1 ≤ S ≤ 30."));
    let wordings: Vec<String> =
        solution.answers.into_iter().map(|answer| answer.wording.unwrap().en).collect();
    assert_eq!(solution.start, None);
    assert!(wordings[0].contains("S, 1 ≤ S ≤ 72") && wordings[1].contains("2*S, 1 ≤ S ≤ 30"), "{wordings:?}");
}

#[test]
fn a_rule_that_is_left_open_must_not_change_an_answer() {
    let halving = "В куче S камней, S > 10. За ход можно убрать один камень или уменьшить кучу вдвое. \
        Побеждает тот, кто первым получит не более 10 камней. Найдите WHICH S, при котором Петя выигрывает первым ходом.";
    assert_eq!(answers(&halving.replace("WHICH", "наименьшее")), [Some(vec![11])]);
    assert!(refusal(&halving.replace("WHICH", "наибольшее")).contains("not whole"));
}

// Against (13, 13) the second player wins at once, so the first wins by making it; every larger S is like the others.
#[test]
fn a_set_is_bounded_where_large_heaps_are_all_alike() {
    let task = "В первой куче 13 камней, во второй S, S > 9. За ход можно взять из любой кучи один или три камня. \
        Игра заканчивается, когда в одной из куч остаётся меньше 10 камней. Найдите наибольшее S, при котором Петя WINS.";
    assert_eq!(answers(&task.replace("WINS", "выигрывает вторым ходом")), [Some(vec![16])]);
    assert!(refusal(&task.replace("WINS", "не может выиграть первым ходом")).contains("however large"));
}

#[test]
fn a_second_ask_narrows_the_first_and_is_no_question_of_its_own() {
    let all = PLAIN.replace("наименьшее S", "все S").replace("\nЗадание 20", " Сколько их?\nЗадание 20");
    assert_eq!(answers(&all), [Some(vec![2]), Some(vec![22])]);
    assert_eq!(answers(&PLAIN.replace("Вначале", "Известно, что вначале")), answers(PLAIN));
}

#[test]
fn reasons_show_the_winners_answer_to_every_move() {
    let answers = &in_json(&solved(PLAIN))["answers"];
    let positions =
        |line: &Value| line.as_array().unwrap().iter().map(|step| step["position"].clone()).collect();
    let lines = |at: usize| {
        answers[at]["reasons"][0]["lines"].as_array().unwrap().iter().map(positions).collect::<Vec<Value>>()
    };
    assert_eq!(lines(0), [json!(["25", "75"]), json!(["69", "207"])]);
    assert_eq!(lines(1)[0], json!(["24", "26", "78"]));
    assert_eq!(answers[1]["reasons"][0]["start"], "22");
}

#[test]
fn endless_sentences_are_refused() {
    for piece in ["1, ", "в куче ", "и S ", "(", "а-\n"] {
        let sentence = format!("За ход можно добавить {}. ", piece.repeat(300));
        assert!(!solved(&sentence.repeat(4)).problems.is_empty(), "{piece}");
    }
    assert!(solve(&"я".repeat(1 << 17), &Watcher::default()).is_err());
}
