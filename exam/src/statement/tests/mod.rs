//! What a text is taken to mean, which needs no solving. The answers are tested in `tests/exam`.

#[path = "../../../tests/exam/corpus.rs"]
#[allow(dead_code)]
mod corpus;
mod mutation;

use super::Choices;
use super::reading::Paste;
use crate::shorthand::Moves;
use corpus::{PLAIN, TRAPS, edits, tasks};

const PHRASINGS: &str = include_str!("../../../tests/statements/phrasings.txt");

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
            let meaning = question.meaning.as_ref().ok()?;
            all += &format!(
                "{:?} {} {:?}",
                task.game.readings,
                meaning.opening.start(),
                meaning.opening.ranges()
            );
            if let Some(form) = &meaning.form {
                let query = meaning.query(&meaning.usages[0], task.game.story.counts_losing_move);
                all += &format!("{query} {:?} {:?}", form.answer(&[1, 2]), form.answer(&[1, 2, 4]));
            }
        }
    }
    Some(all)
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
