//! Noise leaves the meaning of a task as it is. A change that matters alters it, or is refused.

use super::{PLAIN, TRAPS, meaning, tasks};
use fastrand::Rng;

const NOISE: [&str; 6] = [
    "Желаем удачи!",
    "За окном шёл снег.",
    "Источник: сборник 2031 года, вариант 12.",
    "Ответ пишите разборчиво, без пробелов.",
    "Обоснуйте своё решение.",
    "Уровень сложности повышенный.",
];

/// Some of the tasks, each with a generator of its own. `FOREGONE_SEEDS=0..50` tries them all, many times.
fn sample() -> Vec<(&'static str, Rng)> {
    let every = if std::env::var("FOREGONE_SEEDS").is_ok() { 1 } else { 8 };
    // In a printed solution or another task, a change rightly changes nothing.
    let is_bare = |text: &&str| {
        super::Paste::of(text, &super::Choices::default()).passages.iter().all(|it| it.aside.is_none())
    };
    let texts: Vec<&str> =
        tasks().map(|task| task.text).step_by(every).filter(is_bare).chain([PLAIN]).collect();
    let seeds = super::corpus::seeds(1);
    seeds
        .flat_map(|seed| (0..).zip(&texts).map(move |(at, text)| (*text, Rng::with_seed(seed << 8 | at))))
        .collect()
}

/// The places between sentences.
fn stops(text: &str) -> Vec<usize> {
    let ends_sentence = |&at: &usize| text[..at].chars().rev().take(3).all(char::is_lowercase);
    text.match_indices(". ").map(|(at, _)| at).filter(ends_sentence).map(|at| at + 2).collect()
}

/// Holds the `mutated` texts to the meaning of their originals. At least `percent` must keep it, and the rest be refused.
fn assert_kept(percent: usize, mutated: impl Fn(&str, &mut Rng) -> String) {
    let all = sample();
    let mut refused = Vec::new();
    for (text, mut random) in all.clone() {
        let changed = mutated(text, &mut random);
        match meaning(&changed) {
            None => refused.push(changed),
            understood => assert_eq!(understood, meaning(text), "{changed}"),
        }
    }
    assert!(
        100 * (all.len() - refused.len()) >= percent * all.len(),
        "{} of {}: {refused:#?}",
        refused.len(),
        all.len()
    );
}

#[test]
fn a_misprint_changes_nothing() {
    assert_kept(70, |text, random| {
        let mut words: Vec<Vec<char>> = text.split(' ').map(|word| word.chars().collect()).collect();
        let is_long =
            |word: &&mut Vec<char>| word.len() > 6 && word.iter().all(|letter| letter.is_lowercase());
        let word = random.choice(words.iter_mut().filter(is_long).collect::<Vec<_>>()).unwrap();
        // Another ending may make another word, such as «значения» of «значение».
        let at = random.usize(2..word.len() - 3);
        match random.u8(..4) {
            0 => drop(word.remove(at)),
            1 => word.swap(at, at + 1),
            2 => word.insert(at, random.char('а'..='я')),
            _ => word[at] = random.char('а'..='я'),
        }
        words.iter().map(String::from_iter).collect::<Vec<_>>().join(" ")
    });
}

#[test]
fn nor_do_lost_commas() {
    assert_kept(80, |text, _| {
        let is_before_a_word =
            |at: usize| text[at + 1..].trim_start().starts_with(|next| ('А'..='я').contains(&next));
        text.char_indices()
            .filter(|&(at, sign)| sign != ',' || !is_before_a_word(at))
            .map(|(_, sign)| sign)
            .collect()
    });
}

#[test]
fn nor_does_a_lost_full_stop() {
    assert_kept(80, |text, random| {
        let at = random.choice(stops(text)).unwrap();
        format!("{} {}", &text[..at - 2], &text[at..])
    });
}

#[test]
fn nor_does_noise() {
    assert_kept(100, |text, random| {
        let at = random.choice(stops(text)).unwrap();
        format!("{}{} {}", &text[..at], random.choice(NOISE).unwrap(), &text[at..])
    });
}

#[test]
fn nor_does_the_order_of_the_rules() {
    let (rules, questions) = PLAIN.split_once(".\n").unwrap();
    let mut random = Rng::with_seed(25);
    for _ in 0..4 {
        let mut sentences: Vec<&str> = rules.split(". ").collect();
        random.shuffle(&mut sentences);
        let rules = sentences.join(". ");
        for text in [format!("{rules}.\n{questions}"), format!("{questions}{rules}.")] {
            assert_eq!(meaning(&text), meaning(PLAIN), "{text}");
        }
    }
}

#[test]
fn no_added_rule_is_passed_over() {
    // The others are traps only for the plain task, whose own rules they contradict.
    let rules = ["нельзя", "обязан", "подряд", "пропус", "пропад"];
    let rules: Vec<&str> = TRAPS
        .lines()
        .filter(|line| rules.iter().any(|word| line.contains(word)) && !line.contains("=>"))
        .collect();
    for (text, mut random) in sample() {
        let at = random.choice(stops(text)).unwrap();
        let changed = format!("{}{} {}", &text[..at], random.choice(&rules).unwrap(), &text[at..]);
        assert_eq!(meaning(&changed), None, "{changed}");
    }
}

#[test]
fn no_negation_is_passed_over() {
    let plain = meaning(PLAIN);
    // The first sentence says nothing that could be denied, and nor does a heading.
    for (at, _) in PLAIN.match_indices(' ').skip_while(|(at, _)| !PLAIN[..*at].contains('.')) {
        let text = format!("{} не{}", &PLAIN[..at], &PLAIN[at..]);
        assert!(meaning(&text) != plain || text.contains("Задание не"), "{text}");
    }
    for (text, _) in sample() {
        for (at, _) in text.match_indices(" не менее").chain(text.match_indices(" не более")) {
            let changed = format!("{}{}", &text[..at], &text[at + " не".len()..]);
            assert_ne!(meaning(&changed), meaning(text), "{changed}");
        }
    }
}

#[test]
fn no_changed_number_is_passed_over() {
    let changes = [
        ("два камня", "три камня"),
        ("три раза", "два раза"),
        ("73", "74"),
        ("72", "71"),
        ("1 ≤", "2 ≤"),
        ("вторым", "третьим"),
    ];
    for (old, new) in changes {
        assert_ne!(meaning(&PLAIN.replace(old, new)), meaning(PLAIN), "{new}");
    }
    for misprint in ["дваа камня", "дв камня", "тва камня"] {
        assert_eq!(meaning(&PLAIN.replace("два камня", misprint)), None, "{misprint}");
    }
}
