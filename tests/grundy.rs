//! Grundy values and sums.

use foregone::games::{Kayles, KaylesMove, Wythoff};
use foregone::{SolveErrorKind, Solver, game};
use std::collections::BTreeMap;

/// OEIS A002186, up to the last exception to its period.
const KAYLES: [u32; 84] = [
    0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7, 1, 4, 3, 2, 1, 4, 6, 7, 4, 1, 2, 8, 5, 4, 7, 2, 1, 8, 6,
    7, 4, 1, 2, 3, 1, 4, 7, 2, 1, 8, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 4, 2, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8,
    6, 7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7,
];

const _: () = assert!(Kayles { pins: 70 }.grundy() == 6);

#[test]
fn kayles_has_the_published_values() {
    let published = |pins: u32| KAYLES[if pins < 72 { pins } else { 72 + pins % 12 } as usize];
    assert!(Kayles::GRUNDY.iter().eq((0..=100).map(|pins| (Kayles { pins }, published(pins)))));
    let longer = Kayles::solve_grundy(Kayles::PARAMS.with_largest(400)).unwrap();
    assert!(longer.iter().eq((0..=400).map(|pins| (Kayles { pins }, published(pins)))));
    assert_eq!(longer.grundy(&Kayles { pins: 401 }), None);
}

/// OEIS A004481, by antidiagonals.
#[test]
fn wythoff_has_the_published_values() {
    let diagonals = (0..7)
        .flat_map(|total| (0..=total).map(move |first| Wythoff { first, second: total - first }.grundy()));
    assert!(
        diagonals.eq([0, 1, 1, 2, 2, 2, 3, 0, 0, 3, 4, 4, 1, 4, 4, 5, 5, 5, 5, 5, 5, 6, 3, 3, 6, 3, 3, 6])
    );
    assert!(Wythoff::GRUNDY.iter().all(|(heaps, value)| heaps.outcome().is_loss() == (value == 0)));
    assert!(Wythoff::solve_grundy(Wythoff::PARAMS).unwrap().iter().eq(Wythoff::GRUNDY.iter()));
}

#[game(grundy, moves(Take(heap in 0..3, count in 1..=heaps[heap]) => heaps[heap] -= count), answers(THREE = grundy() == 3 && heaps[0] + heaps[1] == 0))]
struct ThreeHeaps {
    #[range(0..10)]
    heaps: [u8; 3],
}

#[game(grundy, moves(Take(count in 1..=stones) => stones -= count))]
struct OneHeap {
    #[range(0..300)]
    stones: u16,
}

#[test]
fn nim_follows_the_xor_rule() {
    assert!(
        ThreeHeaps::GRUNDY
            .iter()
            .all(|(ThreeHeaps { heaps: [a, b, c] }, value)| value == u32::from(a ^ b ^ c))
    );
    assert_eq!(ThreeHeaps::THREE.map(|nim| nim.heaps), [[0, 0, 3]]);
    assert!(OneHeap::GRUNDY.iter().map(|(_, value)| value).eq(0..300));
    let heaps = [3, 4, 5].map(|stones| OneHeap { stones });
    assert_eq!(OneHeap::GRUNDY.best_move_in_sum(&heaps), Some((0, OneHeapMove::Take { count: 2 })));
}

/// Whether the player to move wins these rows of Kayles, by trying every move in the joint game.
fn wins(rows: &[u32], known: &mut BTreeMap<Vec<u32>, bool>) -> bool {
    let mut key: Vec<u32> = rows.iter().copied().filter(|&pins| pins > 0).collect();
    key.sort_unstable();
    if !known.contains_key(&key) {
        let result = knocks(&key).iter().any(|(_, _, after)| !wins(after, known));
        known.insert(key.clone(), result);
    }
    known[&key]
}

fn knocks(rows: &[u32]) -> Vec<(usize, KaylesMove, Vec<u32>)> {
    let choices = (0..rows.len())
        .flat_map(|at| (1..=2).flat_map(move |count| (count..=rows[at]).map(move |end| (at, count, end))));
    let result = |(at, count, end): (usize, u32, u32)| {
        (
            at,
            KaylesMove::Knock { count, left: end - count },
            [&rows[..at], &[end - count, rows[at] - end], &rows[at + 1..]].concat(),
        )
    };
    choices.map(result).collect()
}

#[test]
fn sums_are_played_as_the_joint_game_demands() {
    let known = &mut BTreeMap::new();
    for rows in (0..8 * 8 * 8).map(|number| [number / 64, number / 8 % 8, number % 8]) {
        let moves = knocks(&rows);
        let expected = moves.iter().find(|(_, _, after)| !wins(after, known)).or(moves.first());
        assert_eq!(
            Kayles::GRUNDY.best_move_in_sum(&rows.map(|pins| Kayles { pins })),
            expected.map(|&(at, choice, _)| (at, choice)),
            "{rows:?}"
        );
    }
    assert_eq!(Kayles::GRUNDY.best_move_in_sum(&[Kayles { pins: 3 }, Kayles { pins: 999 }]), None);
}

#[test]
fn playing_a_split_gives_its_parts() {
    let parts = |pins, count, left| {
        Some(
            Kayles { pins }
                .play(KaylesMove::Knock { count, left })?
                .map(|part| part.pins)
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!([parts(9, 2, 3), parts(9, 2, 8)], [Some(vec![3, 4]), None]);
    assert_eq!(Kayles { pins: 9 }.moves().count(), 17);
}

/// Grundy's game, explored from one heap. Parts of 1 or 2 are finished, and an empty one is illegal.
#[game(
    grundy,
    start(Self { stones: 30 }),
    moves(Part(smaller in 0..stones.div_ceil(2)) => split(Self { stones: smaller }, Self { stones: stones - smaller })),
    legal(stones > 0),
    ends(stones <= 2 => LastMoverWins),
    answers(LOST = loses()),
)]
struct Unequal {
    stones: u8,
}

/// OEIS A002188 and A036685.
#[test]
fn an_illegal_part_rules_the_move_out() {
    let published =
        [0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0, 4, 3, 0, 4, 3, 0, 4, 1, 2, 3];
    assert!(Unequal::GRUNDY.iter().map(|(_, value)| value).eq(published));
    assert!(Unequal::solve_grundy().unwrap().iter().map(|(_, value)| value).eq(published));
    assert_eq!(Unequal::LOST.map(|heap| heap.stones), [4, 7, 10, 20, 23, 26]);
    assert!(Unequal { stones: 9 }.play(UnequalMove::Part { smaller: 0 }).is_none());
}

/// Lasker's Nim, with a move that leaves one, two or three parts.
#[game(
    grundy,
    moves(
        Take(count in 1..=stones) => stones -= count,
        Part(left in 1..stones) => if left % 2 == 0 {
            split(Self { stones: left }, Self { stones: stones - left })
        } else {
            split(Self { stones: left }, Self { stones: 0 }, Self { stones: stones - left });
        },
    ),
)]
struct Lasker {
    #[range(0..40)]
    stones: u32,
}

#[test]
fn moves_may_leave_different_numbers_of_parts() {
    let closed_form =
        |stones: u32| [stones.saturating_sub(1), stones, stones, stones + 1][stones as usize % 4];
    assert!(Lasker::GRUNDY.iter().all(|(heap, value)| value == closed_form(heap.stones)));
    assert!(Lasker::solve_grundy().unwrap().iter().all(|(heap, value)| value == closed_form(heap.stones)));
    let moves = [LaskerMove::Take { count: 1 }, LaskerMove::Part { left: 2 }, LaskerMove::Part { left: 1 }];
    assert_eq!(moves.map(|choice| Lasker { stones: 5 }.play(choice).unwrap().len()), [1, 2, 3]);
}

#[game(runtime_only, grundy, moves(Down if at > 0 => at -= 1, Back if at == 2 => at = 4))]
struct Looping {
    #[range(0..6)]
    at: u8,
}

#[test]
fn a_game_that_does_not_qualify_says_why() {
    let error = Looping::solve_grundy().unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::Cycle);
    assert!(
        error.to_string().ends_with(
            "`Looping { at: 2 }` -> `Looping { at: 4 }` -> `Looping { at: 3 }` -> `Looping { at: 2 }`"
        ),
        "{error}"
    );
    assert_eq!(
        Solver::new().solve::<Kayles>(Kayles::PARAMS).unwrap_err().kind(),
        SolveErrorKind::Unsupported
    );
    assert_eq!(
        Solver::new().solve_grundy::<foregone::games::Nim>(Default::default()).unwrap_err().kind(),
        SolveErrorKind::Unsupported
    );
}
