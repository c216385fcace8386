mod mutation;
mod pastes;

use super::reading::{Paste, Quest};
use super::{Choices, MAX_BYTES, Solution, solve};
use crate::shorthand::Moves;
use foregone_workbench::{Language, Watcher};

const ANSWERED: &str = include_str!("../../../tests/statements/answered.txt");
const PLAIN: &str = include_str!("../../../tests/statements/plain.txt");
const PHRASINGS: &str = include_str!("../../../tests/statements/phrasings.txt");
const TRAPS: &str = include_str!("../../../tests/statements/traps.txt");

struct Task {
    name: &'static str,
    answers: &'static str,
    text: &'static str,
}

fn tasks() -> impl Iterator<Item = Task> {
    ANSWERED.split("\n=== ").skip(1).map(|entry| {
        let (heading, text) = entry.split_once('\n').unwrap();
        let (name, answers) = heading.trim().rsplit_once(": ").unwrap();
        Task { name, answers, text }
    })
}

fn solved(text: &str) -> Solution {
    solve(text, &Watcher::default()).unwrap()
}

fn answers(text: &str) -> Vec<Option<Vec<i64>>> {
    solved(text).answers.into_iter().map(|answer| answer.answer).collect()
}

fn refusal(text: &str) -> String {
    solved(text).refusal().expect("something is refused").en
}

/// All that the answers depend on, or `None` if anything was refused. It takes no solving.
fn meaning(text: &str) -> Option<String> {
    let mut all = String::new();
    for mut task in Paste::of(text, &Choices::default()).tasks {
        if !task.problems.is_empty() {
            return None;
        }
        for rules in &mut task.game.readings {
            if let Moves::Built(moves) = &mut rules.moves {
                moves.sort_by_key(ToString::to_string);
            }
        }
        for question in &task.questions {
            let quest = question.meaning.as_ref().ok()?;
            all += &format!(
                "{:?} {} {:?}",
                task.game.readings,
                quest.opening().start(),
                quest.opening().ranges()
            );
            if let Quest::Values(meaning) = quest {
                let form = &meaning.form;
                all += &format!(
                    "{} {:?} {:?}",
                    meaning.queries.meant,
                    form.answer(&[1, 2]),
                    form.answer(&[1, 2, 4])
                );
            }
        }
    }
    Some(all)
}

/// The lines of a list after its first, each with the plain task as that line changes it.
fn edits(list: &str) -> impl Iterator<Item = (&str, String)> {
    list.lines().skip(1).filter(|line| !line.is_empty()).map(|line| {
        let edited = match line.split_once(" => ") {
            Some((old, new)) => PLAIN.replace(old, new),
            None => PLAIN.replace("Вначале", &format!("{line} Вначале")),
        };
        assert_ne!(edited, PLAIN, "{line}");
        (line, edited)
    })
}

#[test]
fn tasks_get_the_answers_of_a_brute_force() {
    assert!(tasks().count() >= 20);
    for task in tasks() {
        let solution = solved(task.text);
        assert_eq!(solution.refusal(), None, "{}", task.name);
        let spelled = solution.answers.iter().map(|answer| match &answer.winner {
            Some(winner) => format!("{} {}", winner.name.as_ref().unwrap().en, winner.moves.unwrap()),
            None => answer.written().en,
        });
        assert_eq!(spelled.collect::<Vec<_>>().join("; "), task.answers, "{}", task.name);
    }
}

#[test]
fn other_words_mean_the_same() {
    let plain = meaning(PLAIN).unwrap();
    let differing: Vec<&str> = edits(PHRASINGS)
        .filter(|(_, text)| meaning(text).as_ref() != Some(&plain))
        .map(|(line, _)| line)
        .collect();
    assert!(differing.is_empty(), "{differing:#?}");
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

/// Breaks the lines of `text` as a narrow page would, with hyphens in long words.
fn reflowed(text: &str, width: usize) -> String {
    let mut page = String::new();
    for paragraph in text.lines() {
        let mut column = 0;
        for word in paragraph.split(' ') {
            let letters: Vec<char> = word.chars().collect();
            column += letters.len() + 1;
            if column <= width {
                page += word;
            } else if letters.len() > 7 && letters[..7].iter().all(|letter| letter.is_lowercase()) {
                page.extend(letters[..4].iter().chain(&['-', '\n']).chain(&letters[4..]));
                column = letters.len() - 4;
            } else {
                page += &format!("\n{word}");
                column = letters.len();
            }
            page.push(' ');
        }
        page.push('\n');
    }
    page
}

#[test]
fn a_pasted_task_means_what_a_clean_one_does() {
    // Headers are known by their lines, so the tasks that have one are left as they are.
    for (task, width) in tasks().filter(|task| !task.text.contains(['©', '№'])).zip((24..60).cycle()) {
        let text = task.text;
        let pasted = [
            reflowed(text, width),
            format!("\u{feff}{}", text.replace('\n', " \r\n").replace(' ', "\u{a0}").replace('–', "−")),
            text.replace('о', "o")
                .replace('е', "e")
                .replace('р', "p")
                .replace("ни", "\u{ad}ни")
                .replace('й', "и\u{306}"),
            text.replace('S', "𝑆").replace('≤', "⩽").replace('≥', "\u{f0b3}"),
            text.replacen(" камн", "\n\n© 2031 Тренировочный вариант\nИнформатика. 11 класс\nкамн", 2),
        ];
        let text = &pasted[width % pasted.len()];
        assert_eq!(meaning(text), meaning(task.text), "{text}");
    }
}

#[test]
fn a_page_number_is_dropped_only_where_it_cannot_be_the_tasks() {
    assert_eq!(meaning(&PLAIN.replace("меньше 73", "меньше\n14\n73")), meaning(PLAIN));
    assert_eq!(meaning(&PLAIN.replace("меньше 73.", "меньше\n73\n.")), meaning(PLAIN));
    assert_eq!(meaning(&PLAIN.replace("меньше 73.", "меньше\n14\n73\n.")), None);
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
    let either = solved(&PLAIN.replace("наименьшее S", "такое S")).answers.remove(0);
    assert_eq!((either.answer, either.any_of), (Some(vec![23]), vec![23, 24]));
    // This may mean after any move, which gives 23, or after some move, which gives 9.
    let loose = PLAIN.replace("выигрывает первым ходом при любой игре Пети", "может выиграть первым ходом");
    assert_eq!(readings(&loose), [[23], [9]]);
}

/// The answers to the first question, which must have no one answer.
fn readings(text: &str) -> Vec<Vec<i64>> {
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
    assert_eq!(solved(text).flags, ["--moves", "-1 /2?", "--end", "any<=24", "--start", "?,?"]);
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
fn lists_and_lines_of_a_site_are_read_as_they_are_pasted() {
    let listed = |marker: &str| {
        let moves = format!("можно:\n{marker}добавить в кучу два камня\n{marker}увеличить");
        PLAIN.replace("можно добавить в кучу два камня или увеличить", &moves)
    };
    for marker in ["", "o\t", "✓ ", "► ", "\u{f0d8}\t"] {
        assert_eq!(meaning(&listed(marker)), meaning(PLAIN), "{marker}");
    }
    for line in ["i", "12/15", "example.ru/task", "14.03.2031, 18:22 КЕГЭ", "Раздел кодификатора: 1.5 Графы"]
    {
        assert_eq!(
            meaning(&PLAIN.replace("не меньше ", &format!("не меньше\n{line}\n"))),
            meaning(PLAIN),
            "{line}"
        );
    }
}

#[test]
fn reasons_show_the_moves_under_the_players_own_names() {
    let renamed = PLAIN.replace("Пет", "Ол").replace("Ваня", "Юра").replace("Вани", "Юры");
    let answers = solved(&renamed).answers;
    let lines = answers.iter().flat_map(|answer| &answer.reasons).flat_map(|reason| &reason.lines);
    let shown: Vec<String> = lines
        .map(|line| line.iter().map(|turn| turn.show(Language::Ru)).collect::<Vec<_>>().join(", "))
        .collect();
    let expected = [
        "Оля: +2 → 25, Юра: ×3 → 75",
        "Оля: ×3 → 69, Юра: ×3 → 207",
        "Оля: +2 → 24, Юра: +2 → 26, Оля: ×3 → 78",
    ];
    assert!(expected.iter().all(|line| shown.iter().any(|shown| shown == line)), "{shown:?}");
}

#[test]
fn shuffled_words_never_panic() {
    let mut random = fastrand::Rng::with_seed(15);
    let tasks: Vec<Vec<&str>> =
        tasks().map(|task| task.text.split_inclusive([' ', '\n']).collect()).collect();
    let odd = [
        "0 ",
        "999999999999999 ",
        "1000S ",
        "10^99 ",
        "( ",
        ") ",
        "-\n",
        "\u{1b}",
        "İ ",
        "ё",
        ". ",
        "\n7\n",
        "0,0 раза ",
        "1/0 ",
    ];
    for _ in 0..60 {
        let mut words = random.choice(&tasks).unwrap().clone();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..words.len());
            words[at] = match random.u8(..3) {
                0 => "",
                1 => random.choice(odd).unwrap(),
                _ => words[random.usize(..words.len())],
            };
        }
        let text = words.concat();
        let paste = Paste::of(&text, &Choices::default());
        assert!(!paste.tasks[0].game.readings.is_empty(), "{text}");
    }
}

#[test]
fn endless_sentences_are_refused() {
    for piece in ["1, ", "в куче ", "и S ", "(", "а-\n"] {
        let sentence = format!("За ход можно добавить {}. ", piece.repeat(300));
        assert!(!solved(&sentence.repeat(4)).problems.is_empty(), "{piece}");
    }
    assert!(solve(&"я".repeat(MAX_BYTES), &Watcher::default()).is_err());
}
