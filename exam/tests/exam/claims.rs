//! Reads a solution back from its English words, and checks each claim against the naive search.

use crate::corpus::seeds;
use crate::naive::{Game, Position};
use crate::{Random, Task, exam, random, shorthand, tasks};
use foregone_exam::teaching::{Line, Question, Worked, explain};
use foregone_workbench::{GameRequest, Text, Watcher};
use std::collections::{BTreeMap, BTreeSet};

const QUERIES: [&str; 6] = [
    "loses_in(1)",
    "some_move(wins_in(1))",
    "wins_in(2)",
    "loses_within(2)",
    "count_moves(loses_within(1)) == 1",
    "some_move(some_move(wins_in(1)))",
];

fn solution(game: &GameRequest, queries: &[&str]) -> Option<Vec<Worked>> {
    Some(explain(&Question::all_about(game, &exam(game, queries)?), &Watcher::default()).unwrap())
}

/// The value of a sum as it is written, with nothing rounded.
fn value(sum: &str) -> f64 {
    let mut depth = 0;
    let mut outside = Vec::new();
    for (at, letter) in sum.char_indices() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        outside.extend((depth == 0).then_some((at, letter)));
    }
    let last_of = |signs: &str| outside.iter().rfind(|(_, letter)| signs.contains(*letter));
    let Some(&(at, sign)) = last_of("+−").or_else(|| last_of("·:/")) else {
        let sum = sum.trim();
        return sum.parse().unwrap_or_else(|_| value(&sum[1..sum.len() - 1]));
    };
    let left = value(&sum[..at]);
    let right = value(&sum[at + sign.len_utf8()..]);
    match sign {
        '+' => left + right,
        '−' => left - right,
        '·' => left * right,
        _ => left / right,
    }
}

fn heaps(position: &str) -> Vec<f64> {
    match position.split_once(", ") {
        Some((first, second)) => vec![value(&first[1..]), value(&second[..second.len() - 1])],
        None => vec![value(position)],
    }
}

fn is_near(written: &[f64], heaps: &[i64], error: f64) -> bool {
    written.iter().zip(heaps).all(|(written, &heap)| (written - heap as f64).abs() < error)
}

/// Whether `set` lists just the `expected`, or else their ends and their count.
fn assert_lists(set: &str, expected: &[i64]) {
    let listed = members(set);
    match between(set, " (", " in all") {
        None => assert_eq!(listed, expected),
        Some(count) => {
            assert!(expected.starts_with(&listed[..listed.len() - 1]) && expected.last() == listed.last());
            assert_eq!(count, expected.len().to_string());
        }
    }
}

/// The members that `S = 1, 3..5` names.
fn members(set: &str) -> Vec<i64> {
    let set = set.split(" (").next().unwrap().replace("…, ", "");
    let runs =
        set.strip_prefix("S = ").unwrap().split(", ").map(|run| run.split_once("..").unwrap_or((run, run)));
    runs.flat_map(|(first, last)| first.parse().unwrap()..=last.parse().unwrap()).collect()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

/// What the player who has just moved is told of the position, if it is decided within 5 plies.
fn label(game: &mut Game, position: &Position) -> Option<String> {
    let (plies, wins) = (0..=5).find_map(|plies| Some((plies, game.decided(position, plies)?)))?;
    Some(match (plies, wins) {
        (0, true) => "a loss".into(),
        (0, false) => "a win".into(),
        (_, true) => format!("a position W{}", plies.div_ceil(2)),
        (_, false) => format!("a position L{}", plies / 2),
    })
}

struct Reader {
    random: Random,
    /// The class that is being found, and the one that the moves which are listed lead to.
    class: String,
    target: String,
    /// The starts that have been given a class.
    classified: BTreeSet<i64>,
    /// Where the lines of each depth begin. Like heaps may differ in the moves that may not be repeated.
    origins: BTreeMap<usize, Vec<Position>>,
    /// How many claims of each kind have been checked.
    checked: BTreeMap<&'static str, usize>,
}

impl Reader {
    fn start(&self, size: i64) -> Position {
        Position::start([&self.random.known_heaps[..], &[size]].concat())
    }

    fn starts(&mut self, holds: impl Fn(&mut Game, &Position) -> bool) -> Vec<i64> {
        let most = if self.random.known_heaps.is_empty() { 150 } else { 40 };
        let fits = |&size: &i64| {
            let start = self.start(size);
            self.random.game.decided(&start, 0).is_none() && holds(&mut self.random.game, &start)
        };
        (1..=most).filter(fits).collect()
    }

    fn of_class(&mut self, class: &str) -> Vec<i64> {
        self.starts(|game, start| label(game, start) == Some(format!("a position {class}")))
    }

    /// What is said of the positions that the move `step`, written with S, leads to from `size`.
    fn after(&mut self, size: i64, step: &str) -> Vec<Option<String>> {
        let written = heaps(&step.replace('S', &size.to_string()));
        let mut moves = self.random.game.moves(&self.start(size));
        moves.retain(|next| is_near(&written, &next.heaps, 0.999));
        moves.iter().map(|next| label(&mut self.random.game, next)).collect()
    }

    fn count(&mut self, kind: &'static str) {
        *self.checked.entry(kind).or_default() += 1;
    }

    fn sentence(&mut self, text: &str) {
        let text = &format!("{text} ");
        if let Some(class) = between(text, "Find the positions ", ":") {
            self.class = class.into();
            self.target = format!("L{}", class[1..].parse::<i64>().unwrap() - 1);
        }
        if text.contains("One such move is enough") {
            self.class.clear();
            self.target = "W1".into();
        }
        if let Some(set) = between(text, &format!("So {} is ", self.class), ". ") {
            let expected = self.of_class(&self.class.clone());
            assert_lists(set, &expected);
            self.classified.extend(expected);
            self.count("class");
        }
        if let Some(class) = between(text, "no start is ", ".") {
            assert_eq!(self.of_class(class), [0; 0]);
        }
        if let Some(classes) = between(text, "about the positions ", ", which") {
            let each = classes.split([',', ' ']).filter(|word| word.starts_with(['W', 'L']));
            let all: BTreeSet<i64> = each.flat_map(|class| self.of_class(class)).collect();
            assert_lists(between(text, "which are ", ". ").unwrap(), &Vec::from_iter(all));
        }
        if let Some(step) = between(text, "The move to ", " serves") {
            for size in members(between(text, "serves for ", ". ").unwrap()) {
                let labels = self.after(size, step);
                let is_target =
                    |label: &String| label.ends_with(&self.target) || self.target == "L0" && label == "a win";
                assert!(labels.iter().flatten().any(is_target), "S = {size}");
            }
            self.count("serving move");
        }
        if let Some(said) = between(text, "After the move to ", ". ") {
            let (step, classes) = said.split_at(said.find(": W1").or(said.find(": no W1")).unwrap());
            self.border(step, &classes[2..]);
        }
        if let Some(steps) = between(text, ": to ", ". ") {
            self.escapes(steps);
        }
        if let Some(condition) = between(text, " end it if ", ". ").or(between(text, " the game if ", ". ")) {
            self.bound(
                condition,
                between(text, "hat means S ", ". ").unwrap(),
                between(text, "Since ", ", that"),
            );
        }
    }

    /// Checks where the move `step` is said to lead to W1, and where to L1.
    fn border(&mut self, step: &str, classes: &str) {
        for (said, class) in classes.split("; ").zip(["W1", "L1"]) {
            let is_of_class = |label: &Option<String>| *label == Some(format!("a position {class}"));
            let holds = |size: i64| match said.rsplit_once(' ').unwrap() {
                ("no", _) => false,
                (before, least) if before.ends_with('≥') => size >= least.parse().unwrap(),
                (before, most) if before.ends_with('≤') => size <= most.parse().unwrap(),
                _ => members(said.split_once(" at ").unwrap().1).contains(&size),
            };
            // A rounded move is known only roughly, so it may be taken for another. One that ends play has no class.
            for size in self.starts(|_, _| true) {
                let labels = self.after(size, step);
                let is_over = labels.iter().flatten().any(|label| !label.starts_with("a position"));
                let may_hold = labels.iter().any(is_of_class) || is_over;
                let may_fail = labels.is_empty() || !labels.iter().all(is_of_class) || said.contains('…');
                assert!(if holds(size) { may_hold } else { may_fail }, "S = {size}");
            }
        }
        self.count("border");
    }

    fn escapes(&mut self, steps: &str) {
        let separator = if self.random.known_heaps.is_empty() { ", " } else { ", (" };
        let steps = steps.replace(separator, &separator.replace(", ", " or "));
        let moves: i64 = self.class[1..].parse().unwrap();
        let is_quick_win = |label: &String| {
            label == "a loss"
                || label
                    .strip_prefix("a position W")
                    .is_some_and(|needed| needed.parse::<i64>().unwrap() <= moves)
        };
        for size in self.starts(|_, _| true) {
            if !self.classified.contains(&size) {
                let mut labels = steps.split(" or ").flat_map(|step| self.after(size, step));
                assert!(labels.any(|label| !label.as_ref().is_some_and(is_quick_win)), "S = {size}");
            }
        }
        self.count("escape");
    }

    fn bound(&mut self, condition: &str, bound: &str, sum: Option<&str>) {
        let fitting = match self.class.as_str() {
            "W1" => self.of_class("W1"),
            _ => self.starts(|game, start| {
                game.moves(start)
                    .iter()
                    .any(|next| label(game, next).is_some_and(|label| label.ends_with("W1")))
            }),
        };
        let (sign, farthest) = bound.split_once(' ').unwrap();
        let farthest: i64 = farthest.parse().unwrap();
        let (expected, beyond) = if sign == "≥" {
            (fitting[0], farthest - 1)
        } else {
            (fitting[fitting.len() - 1], farthest + 1)
        };
        assert_eq!(farthest, expected);
        if !condition.contains("rounded") {
            let holds = |size: i64| {
                let (left, right) = condition.split_once(['≥', '>', '≤', '<']).unwrap();
                let excess = value(&left.replace('S', &size.to_string())) - value(right);
                if excess == 0.0 {
                    condition.contains(['≥', '≤'])
                } else {
                    (excess > 0.0) == condition.contains(['≥', '>'])
                }
            };
            assert!(holds(farthest) && !holds(beyond));
        }
        if let Some((left, right)) = sum.and_then(|sum| sum.split_once(['=', '≈'])) {
            assert!(
                (value(left) - value(right)).abs() < 0.006 && (value(left) - farthest as f64).abs() <= 1.0
            );
        }
        self.count("bound");
    }

    /// Checks the line numbered `at`, which shows some play.
    fn play(&mut self, lines: &[Line], at: usize) {
        let depth = lines[at].depth;
        let mut text = lines[at].text.en.as_str();
        if let Some(rest) = text.strip_prefix("S = ") {
            let (size, rest) = rest.split_once(['.', ':']).unwrap();
            self.origins.insert(depth, vec![self.start(size.parse().unwrap())]);
            text = rest.trim();
        }
        let mut reached = self.origins[&depth].clone();
        let (turns, said) = text.split_once(" — ").map_or((text, None), |(turns, said)| (turns, Some(said)));
        for turn in turns.split_terminator("; ") {
            let (sum, result) = turn.split_once(": ").unwrap().1.split_once(['=', '≈']).unwrap();
            let from = reached[0].heaps.clone();
            let first_numbers =
                sum.trim().split(", ").map(|heap| heap.trim_matches(['(', ')']).split(' ').next().unwrap());
            assert!(first_numbers.eq(from.iter().map(i64::to_string)), "{turn} does not begin at {from:?}");
            reached = reached.iter().flat_map(|position| self.random.game.moves(position)).collect();
            reached.retain(|next| is_near(&heaps(result.trim()), &next.heaps, 0.1));
            assert!(!reached.is_empty(), "{turn} is no move");
            assert!(is_near(
                &heaps(sum.trim()),
                &reached[0].heaps,
                if turn.contains('≈') { 1.0 } else { 1e-6 }
            ));
            self.count("move");
        }
        if let Some(said) = said {
            reached.retain(|position| label(&mut self.random.game, position).as_deref() == Some(said));
            assert!(!reached.is_empty(), "it is not {said}");
        }
        // What stands below a lost position must answer its every move.
        let below: Vec<&Line> = lines[at + 1..]
            .iter()
            .take_while(|line| line.depth > depth)
            .filter(|line| line.depth == depth + 1)
            .collect();
        if !self.class.is_empty()
            && !below.is_empty()
            && !below.iter().any(|line| line.text.en.starts_with('…'))
        {
            let shown = |next: &Position| {
                let result = format!(" {}", foregone_workbench::session::tuple(&next.heaps));
                below
                    .iter()
                    .any(|line| line.text.en.split([';', '—']).next().unwrap().trim_end().ends_with(&result))
            };
            assert!(reached.iter().any(|position| self.random.game.moves(position).iter().all(shown)));
            self.count("every move");
        }
        self.origins.insert(depth + 1, reached);
    }
}

#[test]
fn every_claim_holds_in_random_games() {
    let mut checked = BTreeMap::new();
    for seed in seeds(24) {
        let random = random(seed);
        let Some(solution) = solution(&random.request, &QUERIES) else { continue };
        let (class, target, classified, origins) = Default::default();
        let mut reader = Reader { random, class, target, classified, origins, checked };
        for lines in solution.iter().map(|worked| &worked.lines) {
            for (at, line) in lines.iter().enumerate() {
                println!("seed {seed}: {}{}", "  ".repeat(line.depth), line.text.en);
                match line.text.en.as_str() {
                    text if text.starts_with('…') => {}
                    text if text.starts_with("The condition") => reader.class.clear(),
                    text if line.depth == 0 || text.contains("he move to ") => reader.sentence(text),
                    _ => reader.play(lines, at),
                }
            }
        }
        checked = reader.checked;
    }
    assert_eq!(checked.len(), 7, "some kind of claim was never made: {checked:?}");
}

#[test]
fn the_growing_heap_is_reasoned_from_its_goal() {
    let solution = solution(&shorthand("+1 +3 *2", ">=46", "S"), &[]).unwrap();
    let text: Vec<&str> =
        solution.iter().flat_map(|worked| &worked.lines).map(|line| line.text.ru.as_str()).collect();
    let mut rest = text.join("\n");
    for step in [
        "46 : 2 = 23",
        "В1: S = 23..45",
        "22 + 3 = 25",
        "П1: S = 22",
        "11 · 2 = 22",
        "В2: S = 11, 19, 21",
        "П2: S = 18, 20",
    ] {
        rest = rest.split_once(step).unwrap_or_else(|| panic!("{step} is missing from:\n{rest}")).1.into();
    }
}

#[test]
fn every_task_is_solved_without_flags_or_queries() {
    for Task { name, questions, answers, .. } in tasks() {
        let solution = explain(questions, &Watcher::default()).unwrap();
        let given = solution.iter().map(|worked| {
            let answer = &worked.answer.en["Answer: ".len()..];
            // A winner is written as a name and a number of moves.
            let words = answer.split([' ', '.', ',']).enumerate();
            let kept =
                words.filter(|(at, word)| *at == 0 || word.starts_with(|first: char| first.is_ascii_digit()));
            let unfolded = kept.map(|(_, word)| match word.split_once('–') {
                Some((first, last)) => Text::join(&members(&format!("S = {first}..{last}")), " ").en,
                None => word.into(),
            });
            unfolded.collect::<Vec<_>>().join(" ")
        });
        assert_eq!(given.collect::<Vec<_>>(), *answers, "{name}");
        for Line { text, .. } in solution.iter().flat_map(|worked| &worked.lines) {
            assert!(
                !text.ru.contains(|letter: char| letter.is_ascii_lowercase() || "_*".contains(letter)),
                "{name}: {}",
                text.ru
            );
        }
    }
}

#[test]
fn a_huge_goal_costs_no_more_than_a_small_one() {
    let solution = solution(&shorthand("+1 *2", ">=10^15", "S"), &["loses_in(1)"]).unwrap();
    assert!(
        solution[0].lines.iter().any(|line| line.text.en.contains("1000000000000000 : 2 = 500000000000000"))
    );
    assert_eq!(solution[0].answer.en, "Answer: S = 499999999999999");
}
