//! Rules that are rewritten for speed must give what they gave as written.

use foregone::Outcome;
use foregone_engine::model::arithmetic::Operator;
use foregone_engine::model::interval::Interval;
use foregone_rules::ir::survey::has_expr;
use foregone_rules::ir::{Base, Expr, Place, Stmt, Var, Variable};
use foregone_rules::optimise::{Effort, Folder, Scope};
use std::collections::{HashMap, VecDeque};

/// Integers at which operators change their ways.
pub const EDGES: [i64; 20] = [
    i64::MIN,
    i64::MIN + 1,
    -(1 << 32),
    -64,
    -7,
    -2,
    -1,
    0,
    1,
    2,
    3,
    7,
    8,
    62,
    63,
    64,
    1 << 32,
    1 << 62,
    i64::MAX - 1,
    i64::MAX,
];

/// `operator` on the first slot of the position and `right`.
pub fn operation(operator: Operator, right: Expr) -> Expr {
    Expr::Apply(operator, Box::new(slot(0)), Box::new(right), 0)
}

pub fn slot(number: usize) -> Expr {
    Expr::Load(Place::new(Base::Position, number))
}

#[test]
fn what_folding_knows_of_a_result_is_true() {
    let variables = [Variable { name: "result".into(), len: None, mutable: false }];
    let scope = Scope { variables: &variables, tables: &[], helpers: &[], params: None, frame: 2 };
    let mut rng = fastrand::Rng::with_seed(1);
    for &operator in Operator::ALL {
        for _ in 0..1000 {
            let [left, right] = [(); 2].map(|()| {
                let least = rng.usize(..EDGES.len());
                let mut three = [(); 3].map(|()| EDGES[(least + rng.usize(..6)).min(EDGES.len() - 1)]);
                three.sort_unstable();
                three
            });
            let limits = [left, right].map(|[min, _, max]| Interval { min, max });
            let mut folder = Folder::new(scope, Effort::Modest);
            let folded = folder.function(&[Stmt::Let(Var(0), operation(operator, slot(1)))], &limits);
            let Interval { min, max } = folder.values(Var(0));
            let is_true = match operator.apply(left[1], right[1]) {
                Ok(result) => (min..=max).contains(&result),
                Err(_) => has_expr(&folded, &Expr::can_fault),
            };
            assert!(is_true, "{operator:?} of {left:?} and {right:?} is folded to lie in {min}..={max}");
        }
    }
}

#[foregone::game(
    solitaire,
    params(cycles: &[&[u8]] = &[&[0, 1, 2], &[2, 3, 4]]),
    start(Self { tiles: [0, 1, 2, 3, 4] }),
    moves(Rotate(cycle in 0..2) => {
        let before = tiles;
        for k in 0..3 { tiles[cycles[cycle][(k + 1) % 3]] = before[cycles[cycle][k]]; }
    }),
    ends(tiles == [1, 0, 3, 2, 4] => Solved),
)]
#[derive(Debug, Clone, Copy)]
struct Rings {
    tiles: [u8; 5],
}

/// How many rotations solve each arrangement that can be solved.
fn distances(cycles: &[&[u8]]) -> HashMap<[u8; 5], u32> {
    let goal = [1, 0, 3, 2, 4];
    let mut distances = HashMap::from([(goal, 0)]);
    let mut queue = VecDeque::from([goal]);
    while let Some(after) = queue.pop_front() {
        for cycle in cycles {
            let mut before = after;
            (0..3).for_each(|k| before[cycle[k] as usize] = after[cycle[(k + 1) % 3] as usize]);
            if !distances.contains_key(&before) {
                distances.insert(before, distances[&after] + 1);
                queue.push_back(before);
            }
        }
    }
    distances
}

#[test]
fn tables_in_params_are_compiled_in_only_for_their_defaults() {
    for cycles in [Rings::PARAMS.cycles, &[&[0, 1, 2], &[2, 4, 3]], &[&[0, 1, 4], &[1, 2, 3], &[0, 0, 0]]] {
        let distances = distances(&cycles[..2]);
        let table = Rings::solve(RingsParams { cycles }).unwrap();
        assert!(table.len() > 50);
        for (position, outcome) in table.iter() {
            assert_eq!(outcome, Outcome::Win { plies: distances[&position.tiles] }, "{cycles:?}");
        }
    }
    let distances = distances(Rings::PARAMS.cycles);
    assert!(
        Rings::TABLE.iter().all(|(position, outcome)| outcome.plies() == Some(distances[&position.tiles]))
    );
}

// The opening of `Throw` is the same for every draw.
#[foregone::game(
    scored,
    solitaire,
    params(divisor: i64 = 100),
    moves(Throw(step in 1..=2, chance die in 0..3) if left >= step => {
        let mut prize = 0;
        for k in 0..left * step { for j in 0..k { prize += (k * j + step) % 5 + 60 / (divisor - k); } }
        gain(prize % 7);
        left -= step;
        weight(die + 1);
        left = (left - die).max(0);
        gain(prize % (die + 2));
    }),
    ends(left == 0 => Solved),
)]
#[derive(Debug, Clone, Copy)]
struct Throws {
    #[range(0..=8)]
    left: i64,
}

fn expected_prize(left: i64) -> f64 {
    let after = |step: i64| {
        let prize: i64 = (0..left * step).flat_map(|k| (0..k).map(move |j| (k * j + step) % 5)).sum();
        let result =
            |die: i64| (prize % 7 + prize % (die + 2)) as f64 + expected_prize((left - step - die).max(0));
        (0..3).map(|die| (die + 1) as f64 / 6.0 * result(die)).sum()
    };
    (1..=left.min(2)).map(after).fold(0.0, f64::max)
}

#[test]
fn an_opening_that_is_kept_gives_the_same_values_and_faults() {
    let text = include_str!("rewritten.rs");
    let (game, _) = crate::compile(&text[text.find("// The opening of").unwrap()..]);
    assert!(game.moves[0].kept.is_some());
    let table = Throws::solve(Throws::PARAMS).unwrap();
    for left in 0..=8 {
        let position = Throws { left };
        for value in [position.expected(), table.expected(&position).unwrap()] {
            assert!((value - expected_prize(left)).abs() < 1e-6, "{left}");
        }
    }
    let error = Throws::solve(ThrowsParams { divisor: 15 }).unwrap_err().to_string();
    assert!(error.contains("`Throw(2)` drawing 0") && error.contains("left: 8"), "{error}");
}
