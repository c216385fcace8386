//! What is mended, set aside and told apart in a paste.

use crate::corpus::{PLAIN, tasks};
use crate::statements::{answers, readings, refusal, solved};
use foregone_exam::statement::{Aside, Choices, passages, solve_with};
use foregone_workbench::Watcher;

fn asides(text: &str) -> Vec<Aside> {
    let mut kinds: Vec<Aside> =
        passages(text, &Choices::default()).unwrap().0.iter().filter_map(|passage| passage.aside).collect();
    kinds.dedup();
    kinds
}

#[test]
fn what_was_mended_and_set_aside_is_listed() {
    let text = format!(
        "Глава о стратегиях.\n{}Решение. Ваня утраивает кучу.",
        PLAIN.replace("увеличить", "увиличить")
    );
    let notes: Vec<String> = solved(&text).notes().into_iter().map(|note| note.ru).collect();
    let listed = [
        "Исправлены опечатки: «увиличить» → «увеличить».",
        "Пропущено (заголовок): «Глава о стратегиях.»",
        "Пропущено (решение): «Решение. Ваня утраивает кучу.»",
    ];
    assert_eq!(notes, listed);
    assert_eq!(
        asides(&format!("{PLAIN}22. Робот собирает монеты в лабиринте. Сколько он соберёт?")),
        [Aside::OtherTask]
    );
}

#[test]
fn advice_that_may_change_the_answer_is_not_set_aside() {
    for wanted in ["полусумму найденных значений", "только двузначные", "их среднее"]
    {
        assert_eq!(answers(&format!("{PLAIN}В ответе запишите {wanted}.")), [Some(vec![23]), None]);
    }
}

#[test]
fn a_slip_between_two_words_that_fit_is_not_mended() {
    assert!(answers(&PLAIN.replace("увеличить число камней в три раза", "удроить кучу")).is_empty());
}

#[test]
fn a_sentence_can_be_set_aside_and_put_back_by_hand() {
    let text = PLAIN.replace("Вначале", "Желаем удачи! Ваня любит утраивать. Вначале");
    let with = |set_aside: &[&str], put_back: &[&str]| {
        let [set_aside, put_back] =
            [set_aside, put_back].map(|texts| texts.iter().map(ToString::to_string).collect());
        solve_with(&text, &Choices { set_aside, put_back }, &Watcher::default()).unwrap().answers.len()
    };
    assert_eq!(with(&[], &[]), 0);
    assert_eq!(with(&["Ваня любит утраивать."], &[]), 2);
    assert_eq!(with(&["Ваня любит утраивать."], &["Желаем удачи!"]), 0);
}

// With S from 24, only 24 loses at once, and nothing is left that wins at the second move.
#[test]
fn each_task_has_its_own_start_and_a_refused_one_keeps_its_places() {
    let later = PLAIN.replace("1 ≤ S", "24 ≤ S");
    assert_eq!(answers(&format!("{PLAIN}{later}")), [Some(vec![23]), Some(vec![22]), Some(vec![24]), None]);
    let spoilt = PLAIN.replace("Вначале", "Ваня может пропустить ход. Вначале");
    assert_eq!(answers(&format!("{spoilt}{PLAIN}")), [None, None, Some(vec![23]), Some(vec![22])]);
    assert!(answers(&format!("{PLAIN}{later}Во всех вариантах утраивать нельзя.")).is_empty());
}

#[test]
fn a_question_alone_is_told_where_the_rules_are() {
    let alone = "20. Для игры, описанной в задании 19, найдите S, при котором Петя выигрывает вторым ходом.";
    assert!(refusal(alone).contains("they are in task 19"));
    assert_eq!(answers(&format!("{alone}\n{PLAIN}")), [None, Some(vec![23]), Some(vec![22])]);
}

// To 74, 25 still triples to the end and so nothing changes; to 76 it takes 26, so that 24 and 25 lose.
#[test]
fn two_goals_give_two_readings_and_no_answer() {
    for (goal, second) in [(74, 23), (76, 24)] {
        let text =
            PLAIN.replace("последний ход.", &format!("последний ход и получил {goal} или больше камней."));
        assert_eq!(readings(&text), [[23], [second]]);
    }
}

#[test]
fn parts_of_a_task_keep_their_labels() {
    let labels =
        |text: &str| solved(text).answers.into_iter().map(|answer| answer.label.unwrap()).collect::<Vec<_>>();
    assert_eq!(labels(&PLAIN.replace("19.", "4.1.").replace("20.", "4.2.")), ["4.1", "4.2"]);
    assert_eq!(labels(&PLAIN.replace("19.", "1. а)").replace("Задание 20.", "б)")), ["1а", "1б"]);
    assert_eq!(labels(&PLAIN.replace("Задание 19.", "")), ["19", "20"]);
}

#[test]
fn a_chip_that_may_leave_the_quadrant_is_refused() {
    let chip = tasks().find(|task| task.name == "a chip with an unknown coordinate").unwrap().text;
    for (old, new) in [("у+4", "у-4"), ("натуральное", "целое"), ("(3, S)", "(0, S)")] {
        assert!(refusal(&chip.replace(old, new)).contains("negative"), "{new}");
    }
}
