//! The ready-made heap games: their published answers, and each table against `solve` and a naive solver.

#[path = "support/naive.rs"]
mod naive;

use foregone::games::{GrowingHeap, Nim, ShrinkingHeap, TwoHeaps, Wythoff};
use foregone::{Game, Outcome, Table};
use naive::Node;
use std::collections::BTreeMap;

/// Compares `table` with the game in which `moves` lists the results, and a position without any has `ending`.
fn assert_naive<G: Game>(
    table: &Table<G>,
    key: fn(&G) -> Vec<u32>,
    ending: Outcome,
    moves: impl Fn(&[u32]) -> Vec<Vec<u32>>,
) {
    let mut graph = BTreeMap::new();
    let mut pending = table.iter().map(|(position, _)| key(&position)).collect::<Vec<_>>();
    while let Some(position) = pending.pop() {
        graph.entry(position).or_insert_with_key(|position| {
            let reached = moves(position);
            pending.extend(reached.clone());
            if reached.is_empty() {
                Node::Over(ending)
            } else {
                Node::Open(reached.into_iter().map(|next| (next, false)).collect())
            }
        });
    }
    let outcomes = naive::solve(&graph);
    for (position, outcome) in table.iter() {
        assert_eq!(outcome, outcomes[&key(&position)], "at {:?}", key(&position));
    }
}

const LOST: Outcome = Outcome::Loss { plies: 0 };

fn lasting<G: Game>(table: &Table<G>, plies: u32, stones: fn(&G) -> u32) -> Vec<u32> {
    table
        .iter()
        .filter(|(_, outcome)| outcome.plies() == Some(plies))
        .map(|(heap, _)| stones(&heap))
        .collect()
}

#[test]
fn growing_heap() {
    assert!(GrowingHeap::WINS_IN_1.iter().map(|heap| heap.stones).eq(23..=45));
    assert_eq!(GrowingHeap::LOSES_IN_1.map(|heap| heap.stones), [22]);
    assert_eq!(GrowingHeap::WINS_IN_2.map(|heap| heap.stones), [11, 19, 21]);
    assert_eq!(GrowingHeap::LOSES_IN_2.map(|heap| heap.stones), [18, 20]);
    assert!(GrowingHeap::solve(GrowingHeap::PARAMS).unwrap().iter().eq(GrowingHeap::TABLE.iter()));
    let moves = |heap: &[u32]| {
        if heap[0] >= 46 { vec![] } else { vec![vec![heap[0] + 1], vec![heap[0] + 3], vec![heap[0] * 2]] }
    };
    assert_naive(GrowingHeap::TABLE, |heap| vec![heap.stones], LOST, moves);

    let other_reading = GrowingHeap::solve(GrowingHeap::PARAMS.with_goal(47)).unwrap();
    let sets = [1, 2, 3, 4].map(|plies| lasting(&other_reading, plies, |heap| heap.stones));
    assert_eq!(sets, [(24..=46).collect(), vec![23], vec![20, 22], vec![19, 21]]);
}

#[test]
fn shrinking_heap() {
    assert_eq!(ShrinkingHeap::WINS_IN_1.map(|heap| heap.stones), [10, 12, 14, 16, 18]);
    assert_eq!(ShrinkingHeap::LOSES_IN_1.map(|heap| heap.stones), [11, 13, 15, 17, 19]);
    assert_eq!(ShrinkingHeap::WINS_IN_2.map(|heap| heap.stones), [20, 22, 26, 30, 34, 38]);
    assert_eq!(ShrinkingHeap::LOSES_IN_2.map(|heap| heap.stones), [21, 23, 27, 31, 35, 39]);
    assert!(ShrinkingHeap::solve(ShrinkingHeap::PARAMS).unwrap().iter().eq(ShrinkingHeap::TABLE.iter()));
    assert_naive(
        ShrinkingHeap::TABLE,
        |heap| vec![heap.stones],
        LOST,
        |heap| {
            let taken = [heap[0], 2, 3].into_iter().filter(|part| heap[0] > 9 && heap[0] % part == 0);
            taken.map(|part| vec![heap[0] - heap[0] / part]).collect()
        },
    );

    let with_fifths = ShrinkingHeap::solve(ShrinkingHeap::PARAMS.with_fractions(&[2, 5])).unwrap();
    assert_eq!(lasting(&with_fifths, 4, |heap| heap.stones), [21, 23, 27, 31, 39]);
    // The 2025 demonstration exam.
    let params =
        ShrinkingHeap::PARAMS.with_takes(&[2, 5]).with_fractions(&[]).with_divisors(&[3]).with_threshold(19);
    assert_eq!(
        lasting(&ShrinkingHeap::solve(params).unwrap(), 4, |heap| heap.stones),
        [64, 67, 68, 186, 187]
    );
}

#[test]
fn two_heaps() {
    let beside_seven = |heaps: &[TwoHeaps]| {
        heaps.iter().filter(|heaps| heaps.first == 7).map(|heaps| heaps.second).collect::<Vec<_>>()
    };
    assert_eq!(
        [beside_seven(&TwoHeaps::WINS_IN_2), beside_seven(&TwoHeaps::LOSES_IN_2)],
        [[31, 34], [30, 33]]
    );
    assert!(TwoHeaps::solve(TwoHeaps::PARAMS).unwrap().iter().eq(TwoHeaps::TABLE.iter()));
    assert_naive(
        TwoHeaps::TABLE,
        |heaps| vec![heaps.first, heaps.second],
        LOST,
        |heaps| match *heaps {
            [a, b] if a + b < 77 => vec![vec![a + 1, b], vec![a, b + 1], vec![2 * a, b], vec![a, 2 * b]],
            _ => vec![],
        },
    );
}

/// The figures are those that a plain array loop, igs and Python all give in `benches/`.
#[test]
fn two_heaps_to_2000() {
    let table = TwoHeaps::solve(TwoHeaps::PARAMS.with_goal(2000)).unwrap();
    let plies = table.iter().filter_map(|(_, outcome)| outcome.plies().filter(|&plies| plies > 0));
    let totals = plies.fold([0; 4], |[count, wins, sum, longest], plies| {
        [count + 1, wins + plies % 2, sum + plies, plies.max(longest)]
    });
    assert_eq!(totals, [1_997_001, 1_783_062, 137_575_882, 558]);
}

#[test]
fn nim_follows_boutons_rules() {
    let xor = |nim: &Nim| nim.heaps.iter().fold(0, |total, heap| total ^ heap);
    assert!(Nim::TABLE.iter().all(|(nim, outcome)| outcome.is_loss() == (xor(&nim) == 0)));
    assert!(Nim::solve(Nim::PARAMS).unwrap().iter().eq(Nim::TABLE.iter()));
    let misere = Nim::solve(Nim::PARAMS.with_misere(true).with_largest(4)).unwrap();
    assert!(misere.iter().all(|(nim, outcome)| outcome.is_loss()
        == (xor(&nim) == u8::from(nim.heaps.iter().all(|&heap| heap <= 1)))));

    let moves = |heaps: &[u32]| {
        (0..4)
            .flat_map(|at| (0..heaps[at]).map(move |left| [&heaps[..at], &[left], &heaps[at + 1..]].concat()))
            .collect()
    };
    assert_naive(Nim::TABLE, |nim| nim.heaps.map(u32::from).into(), LOST, moves);
    assert_naive(&misere, |nim| nim.heaps.map(u32::from).into(), Outcome::Win { plies: 0 }, moves);
}

#[test]
fn wythoff_is_lost_on_the_golden_ratio() {
    let is_cold = |Wythoff { first, second }| {
        first.min(second) == (f64::from(first.abs_diff(second)) * (1.0 + 5f64.sqrt()) / 2.0) as u32
    };
    assert!(Wythoff::TABLE.iter().all(|(heaps, outcome)| outcome.is_loss() == is_cold(heaps)));
    assert!(Wythoff::solve(Wythoff::PARAMS).unwrap().iter().eq(Wythoff::TABLE.iter()));
    assert_naive(
        Wythoff::TABLE,
        |heaps| vec![heaps.first, heaps.second],
        LOST,
        |heaps| {
            let results = (1..=30).flat_map(|count| [[count, 0], [0, count], [count, count]]);
            results
                .filter_map(|[a, b]| Some(vec![heaps[0].checked_sub(a)?, heaps[1].checked_sub(b)?]))
                .collect()
        },
    );
}
