//! Variants, and the marks for answers to them.

use crate::corpus::PLAIN;
use crate::statements::solved;
use crate::{Task, questions_in, shorthand, tasks};
use foregone_exam::teaching::{Question, Sheet, mark, usual_questions, variants};
use foregone_workbench::{Result, Watcher};
use std::collections::HashSet;

fn sheet(model: &[Question], count: usize) -> Result<Sheet> {
    variants(model, count, 1, &Watcher::default())
}

fn two_heaps() -> Vec<Question> {
    usual_questions(&shorthand("+1 *2", ">=77", "7,S")).unwrap()
}

#[test]
fn keys_differ_and_are_those_of_a_naive_search() {
    let sheet = sheet(&two_heaps(), 8).unwrap();
    assert_eq!(sheet.variants.iter().map(|variant| &variant.answers).collect::<HashSet<_>>().len(), 8);
    for variant in sheet.variants {
        let numbers =
            variant.text.lines().next().unwrap().split([' ', '.']).filter_map(|word| word.parse().ok());
        let [added, factor, goal, first, 1, most] = numbers.collect::<Vec<i64>>()[..] else {
            panic!("{}", variant.text)
        };
        assert_eq!(first + most, goal - 1);
        let moves = move |[a, b]: [i64; 2]| {
            let all = [[a + added, b], [a * factor, b], [a, b + added], [a, b * factor]];
            all.into_iter().filter(move |_| a + b < goal)
        };
        let wins_one = |at| moves(at).any(|[a, b]| a + b >= goal);
        let loses_one = |at| moves(at).all(wins_one);
        let wins_two = |at| moves(at).any(loses_one);
        let least = |count, holds: &dyn Fn([i64; 2]) -> bool| {
            (1..=most).filter(|&size| holds([first, size])).take(count).collect()
        };
        let expected: [Vec<i64>; 3] = [
            least(1, &|at| moves(at).any(wins_one)),
            least(2, &|at| wins_two(at) && !wins_one(at)),
            least(1, &|at| moves(at).all(wins_two) && !loses_one(at)),
        ];
        assert_eq!(variant.answers, expected.clone().map(Some), "{}", variant.text);
        assert_eq!(expected.map(|numbers| numbers.len()), [1, 2, 1]);
    }
}

/// The players and the rules in words, but for their numbers.
fn kind(text: &str) -> String {
    solved(text)
        .rules
        .iter()
        .flat_map(|line| line.en.chars())
        .filter(|letter| !letter.is_ascii_digit())
        .collect()
}

fn assert_numerals_agree(text: &str) {
    let words: Vec<&str> =
        text.split([' ', '\n']).map(|word| word.trim_end_matches([',', ';', '.'])).collect();
    for words in words.windows(3) {
        let Ok(number) = words[1].parse::<u64>() else { continue };
        let form =
            if number % 100 / 10 == 1 { 2 } else { [2, 0, 1, 1, 1, 2, 2, 2, 2, 2][number as usize % 10] };
        let forms = match words[2] {
            noun if noun.starts_with("кам") && words[0] == "до" => ["камня", "камней", "камней"],
            noun if noun.starts_with("кам") => ["камень", "камня", "камней"],
            "раз" | "раза" => ["раз", "раза", "раз"],
            _ => continue,
        };
        assert_eq!(words[2], forms[form], "{text}");
    }
}

#[test]
fn variants_keep_the_kind_of_their_model() {
    for Task { name, text, questions, .. } in tasks() {
        let variant = sheet(questions, 1).expect(name).variants.remove(0);
        assert_eq!(kind(&variant.text), kind(text), "{name}: {}", variant.text);
        assert_numerals_agree(&variant.text);
    }
}

#[test]
fn a_filter_on_the_start_is_kept() {
    let model = questions_in(&PLAIN.replace("≤ 72", "≤ 72, S чётно"));
    for variant in sheet(&model, 3).unwrap().variants {
        assert!(variant.text.contains(", S чётно."), "{}", variant.text);
        assert!(variant.answers.iter().flatten().flatten().all(|value| value % 2 == 0));
    }
}

#[test]
fn a_wrong_value_is_refuted_by_play() {
    // The published answers are 18; 31 and 34; 30.
    let questions = questions_in(include_str!("../statements/two_heaps.txt"));
    let cases = [
        (0, "17", "Петя: (7, 17 · 2) = (7, 34); Ваня: (7, 34 · 2) = (7, 68) — игра продолжается"),
        (0, "19", "S = 19 отвечает условию"),
        (1, "31 35", "Петя: (7, 35 · 2) = (7, 70) — победа"),
        (1, "34 31", "не в том порядке"),
        (1, "31 31", "разными"),
        (1, "31", "2 числа"),
        (2, "31", "здесь выигрывает Петя, и для этого нужно сделать 2 хода"),
        (2, "70", "начаться не может"),
        (2, "тридцать", "целые числа"),
    ];
    for (question, typed, said) in cases {
        let mark = mark(&questions[question], typed, &Watcher::default()).unwrap();
        assert!(
            !mark.is_right && mark.lines.iter().any(|line| line.text.ru.contains(said)),
            "{typed}: {mark:?}"
        );
    }
    assert!(mark(&questions[1], " 31, 34 ", &Watcher::default()).unwrap().is_right);
}
