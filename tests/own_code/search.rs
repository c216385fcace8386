//! What a search promises beyond agreeing with tables, which the random games hold it to.

use foregone::{Outcome, Search, SolveErrorKind, Solver, Table, game};
use std::ops::ControlFlow;
use std::time::Duration;

#[game(runtime_only, moves(Take(k in 1..=3) if k <= stones => stones -= k), legal(stones != 1 << 30))]
#[derive(Debug, Clone, Copy)]
struct Heap {
    #[range(0..10)]
    stones: u32,
}

/// Nobody can win, and play never repeats. However far the first player looks, up seems better.
#[game(
    runtime_only,
    start(Self { x: 0, y: 0 }),
    moves(Right => x += 1, Up => y += 1),
    guess(if (x + y) % 2 == 0 { y - x } else { x - y }),
)]
struct Wander {
    x: i64,
    y: i64,
}

#[game(
    native,
    solitaire,
    params(step: i64),
    start(Self { at: 1 }),
    moves(Add => self.at += 1, Double => self.at *= 2),
    ends(self.at == 64 => Solved, self.at > 64 => Failed),
    at_least((64 - self.at) / step),
)]
#[derive(Clone)]
struct Climb {
    at: i64,
}

/// The plane has no edge, and only costs.
#[game(
    runtime_only,
    solitaire,
    scored,
    params(tolls: [i64; 2]),
    start(Self { x: 0, y: 0 }),
    moves(Across(by in [-1, 1]) => { x += by; gain(-tolls[0]); }, Along(by in [-1, 1]) => { y += by; gain(-tolls[1]); }),
    ends(x == 7 && y == -5 => Solved),
)]
struct Plane {
    x: i32,
    y: i32,
}

#[game(runtime_only, params(goal: u8), moves(Add(k in 1..=2) => count += k), ends(count >= goal => LastMoverWins))]
struct Count {
    #[range(0..goal)]
    count: u8,
}

#[game(runtime_only, scored, moves(Roll(chance die in 1..=2) if left > 0 => { left -= 1; gain(die); play_again(); }))]
struct Dice {
    #[range(0..=1 << 40)]
    left: u64,
}

/// The last number is always the best to pick, and no two lines meet.
#[game(
    runtime_only,
    scored,
    start(Self { picks: 0, lead: 0, left: 14 }),
    moves(Pick(number in 0..4) => (picks, lead, left) = (4 * picks + number, -lead - number, left - 1)),
    ends(left == 0 => Score(lead)),
)]
struct Picks {
    picks: u32,
    lead: i8,
    left: u8,
}

#[test]
fn a_poor_order_of_moves_is_mended_by_trial() {
    let mut search = Search::new(()).unwrap().threads(1).max_positions(600_000);
    assert_eq!(search.score(&Picks { picks: 0, lead: 0, left: 14 }), Ok(Some(0)));
}

#[test]
fn a_long_game_beyond_the_ranges_needs_no_stack() {
    let outcome = std::thread::Builder::new()
        .stack_size(1 << 18)
        .spawn(|| Search::new(())?.outcome(&Heap { stones: 20_001 }));
    assert_eq!(outcome.unwrap().join().unwrap(), Ok(Outcome::Win { plies: 10_001 }));
}

#[test]
fn a_search_that_stops_says_what_is_known() {
    let origin = Wander { x: 0, y: 0 };
    let error = Search::new(()).unwrap().max_positions(5_000).outcome(&origin).unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::PositionLimit);
    assert!(error.to_string().contains("at worst a loss in"), "{error}");

    let mut cancelled = Search::new(()).unwrap().on_progress(|_| ControlFlow::Break(()));
    assert_eq!(cancelled.wins(&origin).unwrap_err().kind(), SolveErrorKind::PositionLimit);

    let advice = Search::new(()).unwrap().advise(&origin, Duration::from_millis(5)).unwrap().unwrap();
    assert_eq!((advice.choice, advice.is_proved), (WanderMove::Up, false));
}

#[test]
fn mistakes_have_witnesses() {
    let mut heaps = Search::new(()).unwrap();
    assert_eq!(heaps.outcome(&Heap { stones: 1 << 30 }).unwrap_err().kind(), SolveErrorKind::IllegalPosition);
    assert_eq!(heaps.score(&Heap { stones: 1 }).unwrap_err().kind(), SolveErrorKind::Unsupported);

    let error = Search::new(CountParams { goal: 255 }).unwrap().rated(&Count { count: 254 }).unwrap_err();
    assert!(error.to_string().contains("from `Count { count: 254 }`, `Add(2)` makes `count` 256"), "{error}");

    let climb = |step| Search::new(ClimbParams { step }).unwrap().outcome(&Climb { at: 1 });
    assert_eq!(climb(32), Ok(Outcome::Win { plies: 6 }));
    let error = climb(1).unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::FalseBound);
    assert!(error.to_string().contains("is 62 at `Climb { at: 2 }`, but `Double` costs 1"), "{error}");
}

#[test]
fn a_puzzle_of_costs_stops_at_its_goal_unless_a_move_may_gain() {
    let cheapest =
        |tolls| Search::new(PlaneParams { tolls }).unwrap().memory(1 << 21).score(&Plane { x: 0, y: 0 });
    assert_eq!(cheapest([2, 3]), Ok(Some(-(7 * 2 + 5 * 3))));
    assert!(cheapest([2, -3]).unwrap_err().to_string().contains("any move might gain"));
}

#[test]
fn a_table_for_other_params_is_refused() {
    let table = Count::solve(CountParams { goal: 20 }).unwrap();
    let mut search = Search::new(CountParams { goal: 21 }).unwrap().with_table(&table);
    assert_eq!(search.outcome(&Count { count: 0 }).unwrap_err().kind(), SolveErrorKind::Unsupported);
}

#[test]
fn what_cannot_be_searched_or_solved_is_solved_from_a_position() {
    assert_eq!(Search::<Dice>::new(()).unwrap_err().kind(), SolveErrorKind::Unsupported);
    assert!(Dice::solve().unwrap_err().to_string().contains("solve_from"));
    let table = Solver::new().solve_chances_from((), &[Dice { left: 4 }]).unwrap();
    assert!((table.expected(&Dice { left: 4 }).unwrap() - 6.0).abs() < 1e-8);
}

#[test]
fn a_native_endgame_is_saved_and_loaded_without_its_start() {
    let endgame = Solver::new().solve_from(ClimbParams { step: 32 }, &[Climb { at: 30 }]).unwrap();
    let loaded = Table::<Climb>::from_vec(endgame.to_bytes()).unwrap();
    assert_eq!(loaded.outcome(&Climb { at: 1 }), None);
    let mut search = Search::new(ClimbParams { step: 32 }).unwrap().with_table(&loaded);
    assert_eq!(search.outcome(&Climb { at: 1 }), Ok(Outcome::Win { plies: 6 }));
}
