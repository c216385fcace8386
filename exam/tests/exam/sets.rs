//! Holds shorthand, its bounds, the screening of starts and the reasons to a naive search.

use crate::corpus::seeds;
use crate::naive::{Game, Position};
use fastrand::Rng;
use foregone_exam::ShorthandRequest;
use foregone_exam::exam::{Exam, Request, run};
use foregone_workbench::{Error, GameRequest, Result, Session, Watcher, load};

type Truth = fn(&mut Game, &Position) -> bool;

fn wins_in_one(game: &mut Game, at: &Position) -> bool {
    game.decided(at, 0).is_none() && game.decided(at, 2) == Some(true)
}

const QUERIES: [(&str, Truth); 8] = [
    ("wins_in(1)", wins_in_one),
    ("loses_in(0)", |game, at| game.decided(at, 1) == Some(false)),
    ("loses_in(1)", |game, at| game.decided(at, 1).is_none() && game.decided(at, 3) == Some(false)),
    ("wins_within(2) && !wins_in(1)", |game, at| {
        game.decided(at, 2).is_none() && game.decided(at, 4) == Some(true)
    }),
    ("lasts(3)", |game, at| game.decided(at, 2).is_none() && game.decided(at, 3).is_some()),
    ("some_move(wins_in(1))", |game, at| game.moves(at).iter().any(|next| wins_in_one(game, next))),
    ("every_move(is_over() || wins_in(1))", |game, at| {
        game.moves(at).iter().all(|next| game.decided(next, 0).is_some() || wins_in_one(game, next))
    }),
    ("count_moves(is_over()) == 1", |game, at| {
        game.moves(at).iter().filter(|next| game.decided(next, 0).is_some()).count() == 1
    }),
];

fn exam(game: &Game, start: &str, ranges: &[&str], queries: &[(&str, Truth)]) -> Result<Exam> {
    let request = Request { queries: queries.iter().map(|(text, _)| text.to_string()).collect() };
    let game = GameRequest {
        source: GameRequest::of(game.flags.clone()).source,
        start: Some(start.into()),
        range: ranges.iter().map(ToString::to_string).collect(),
        ..GameRequest::default()
    };
    run(&mut Session::open(&load(&game, &request.needs())?, &Watcher::default())?, &request)
}

/// `starts` are the values of the unknowns, each with its heaps.
fn assert_agree(game: &mut Game, exam: &Exam, queries: &[(&str, Truth)], starts: &[(Vec<i64>, Vec<i64>)]) {
    assert_eq!(exam.sets.len(), queries.len());
    for (set, (query, truth)) in exam.sets.iter().zip(queries) {
        let holding = starts.iter().filter(|(_, heaps)| {
            let start = Position::start(heaps.clone());
            game.decided(&start, 0).is_none() && truth(game, &start)
        });
        let expected: Vec<_> = holding.map(|(values, _)| values.clone()).collect();
        let found: Vec<_> = set.members.iter().collect();
        assert_eq!(found, expected, "{query} from {} with {}: {:?}", exam.start, exam.ranges, game.flags);
        assert_eq!(set.members.count(), expected.len() as u64);
        if expected.first().is_some_and(|values| values.len() == 1) {
            let sum: i64 = expected.iter().map(|values| values[0]).sum();
            assert!(set.in_words()[1].en.ends_with(&format!("sum {sum}")));
        }
    }
}

/// A game, and the heaps that stand before the unknown one.
fn random_task(rng: &mut Rng) -> (Game, Vec<i64>) {
    let heaps = [1, 1, 2, 2, 2, 3][rng.usize(..6)];
    (Game::random(rng, heaps), (1..heaps).map(|_| rng.i64(0..25)).collect())
}

fn typed(fixed: &[i64], last: impl ToString) -> String {
    fixed.iter().map(i64::to_string).chain([last.to_string()]).collect::<Vec<_>>().join(",")
}

fn starts(fixed: &[i64], values: std::ops::RangeInclusive<i64>) -> Vec<(Vec<i64>, Vec<i64>)> {
    values.map(|value| (vec![value], [fixed, &[value]].concat())).collect()
}

#[test]
fn sets_over_a_range_are_those_of_a_naive_search() {
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, fixed) = random_task(rng);
        let queries = rng.choose_multiple(QUERIES, 2);
        let exam = exam(&game, &typed(&fixed, 'S'), &["0..400"], &queries).unwrap();
        assert_agree(&mut game, &exam, &queries, &starts(&fixed, 0..=400));
    }
}

#[test]
fn so_are_those_of_two_unknowns_under_a_condition() {
    for seed in seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let mut game = Game::random(rng, 2);
        let queries = rng.choose_multiple(QUERIES, 1);
        let exam = exam(&game, "K,S", &["2K+S<=70"], &queries).unwrap();
        let pairs = (1..70).flat_map(|k| (1..=70 - 2 * k).map(move |s| (vec![k, s], vec![k, s])));
        assert_agree(&mut game, &exam, &queries, &pairs.collect::<Vec<_>>());
    }
}

#[test]
fn nothing_lies_beyond_a_bound_that_is_worked_out() {
    let mut bounded = 0;
    for seed in seeds(80) {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, fixed) = random_task(rng);
        let queries = [QUERIES[[0, 1, 2, 4, 7][rng.usize(..5)]]];
        let exam = match exam(&game, &typed(&fixed, 'S'), &[], &queries) {
            Err(Error::Unbounded(_)) => continue,
            other => other.unwrap(),
        };
        assert_agree(&mut game, &exam, &queries, &starts(&fixed, 1..=exam.ranges.each[0].max * 3 / 2 + 30));
        bounded += 1;
    }
    assert!(bounded > seeds(80).count() / 2, "{bounded}");
}

#[test]
fn a_reason_shows_the_deciding_move_or_every_move() {
    let mut deciding_moves = 0;
    for seed in seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let (mut game, fixed) = random_task(rng);
        let start = |size| Position::start([&fixed[..], &[size]].concat());
        let is_near_the_end =
            |size: &i64| game.decided(&start(*size), 0).is_none() && game.decided(&start(*size), 3).is_some();
        let Some(size) = rng.choice((0..200).filter(is_near_the_end).collect::<Vec<_>>()) else { continue };
        let exam = exam(&game, &typed(&fixed, size), &[], &[QUERIES[0], QUERIES[5]]).unwrap();
        let moves = game.moves(&start(size));
        let deciders: [Truth; 2] = [|game, next| game.decided(next, 1) == Some(false), wins_in_one];
        for (set, decides) in exam.sets.iter().zip(deciders) {
            let reason = set.reason.as_ref().unwrap();
            let reached = |next: &&Position| reason.lines[0][0].step.position.slots.starts_with(&next.heaps);
            if moves.iter().any(|next| decides(&mut game, next)) {
                assert!(reason.lines.len() == 1 && !reason.covers_every_move, "seed {seed}");
                assert!(moves.iter().filter(reached).any(|next| decides(&mut game, next)), "seed {seed}");
                deciding_moves += 1;
            } else {
                assert!(reason.lines.len() == moves.len() && reason.covers_every_move, "seed {seed}");
            }
        }
    }
    assert!(deciding_moves > seeds(60).count() / 2, "{deciding_moves}");
}

// Only an even heap can be halved to 10 or less, so the moves of a large heap, odd or even, end nothing.
#[test]
fn moves_for_even_and_for_odd_heaps_leave_no_player_stuck() {
    let request = Request { queries: vec!["wins_in(1)".into()] };
    let rules = ShorthandRequest::new("/2 if stones % 2 == 0; -3 if stones % 2 == 1", "<=10");
    let loaded = load(&GameRequest::of(rules), &request.needs()).unwrap();
    let exam = run(&mut Session::open(&loaded, &Watcher::default()).unwrap(), &request).unwrap();
    assert_eq!(exam.sets[0].members.iter().flatten().collect::<Vec<_>>(), [11, 12, 13, 14, 16, 18, 20]);
}
