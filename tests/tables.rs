//! The generated API, `Table` and `Solver`, with the faults that other solvers are known for.

mod saved;
mod values;

use foregone::games::{GrowingHeap, GrowingHeapMove, TwoHeaps};
use foregone::{Game, Outcome, SolveErrorKind, Solver, Table, game};

#[game(params(top: u32 = 300), moves(Down if at > 0 && at <= top => at -= 1, Wait if at > top => {}))]
struct Chain {
    #[range(0..=top + 1)]
    at: u32,
}

/// The same without a cycle, which the run solver takes.
#[game(runtime_only, params(top: u32), moves(Down if at > 0 => at -= 1))]
struct Slide {
    #[range(0..=top)]
    at: u32,
}

#[game(runtime_only, params(top: u32), moves(Up if at < top => at += 1), start(Self { at: 0 }))]
struct Climb {
    at: u32,
}

fn by_parity(plies: u32) -> Outcome {
    if plies % 2 == 1 { Outcome::Win { plies } } else { Outcome::Loss { plies } }
}

#[test]
fn distances_never_overflow_their_cell() {
    for top in (122..=129).chain(32_762..=32_769).chain([70_000]) {
        let chain = Chain::solve(ChainParams { top }).unwrap();
        assert!(
            chain.iter().map(|(_, outcome)| outcome).eq((0..=top).map(by_parity).chain([Outcome::Draw])),
            "{top}"
        );
        assert!(
            Slide::solve(SlideParams { top })
                .unwrap()
                .iter()
                .map(|(_, outcome)| outcome)
                .eq((0..=top).map(by_parity)),
            "{top}"
        );
    }
    assert!(
        Chain::TABLE.iter().map(|(_, outcome)| outcome).eq((0..=300).map(by_parity).chain([Outcome::Draw]))
    );
}

#[test]
fn cells_are_as_narrow_as_the_distances_allow() {
    let width = |top| Slide::solve(SlideParams { top }).map(|table| table.size_in_bytes() / table.len());
    assert_eq!([100, 30_000, 40_000].map(width), [Ok(1), Ok(2), Ok(4)]);
    assert_eq!(
        (GrowingHeap::TABLE.size_in_bytes(), TwoHeaps::TABLE.size_in_bytes(), Chain::TABLE.size_in_bytes()),
        (45, 76 * 76, 2 * 302)
    );
}

#[test]
fn nothing_recurses_on_the_depth_of_play() {
    let deep = || {
        let table = Climb::solve(ClimbParams { top: 200_000 }).unwrap();
        (table.outcome(&Climb { at: 0 }), table.line(&Climb { at: 0 }).count())
    };
    let result = std::thread::Builder::new().stack_size(256 << 10).spawn(deep).unwrap().join().unwrap();
    assert_eq!(result, (Some(by_parity(200_000)), 200_000));
}

#[game(moves(Next => at = (at + 1) % 5, Stay if at == 3 => {}))]
#[derive(Debug, PartialEq)]
struct Wheel {
    #[range(0..7)]
    at: u8,
}

#[test]
fn a_game_that_never_ends_is_all_draws() {
    assert!(Wheel::TABLE.iter().all(|(_, outcome)| outcome == Outcome::Draw));
    assert!(Wheel::solve().unwrap().iter().eq(Wheel::TABLE.iter()));
    assert_eq!(
        (Outcome::Draw.plies(), Outcome::Draw.winner_moves(), Outcome::Draw.to_string()),
        (None, None, "draw".into())
    );
}

#[test]
fn a_drawn_line_stops_at_the_first_repeat() {
    let line = |at| Wheel::TABLE.line(&Wheel { at }).map(|(_, wheel)| wheel.at).collect::<Vec<_>>();
    assert_eq!([line(0), line(6)], [vec![1, 2, 3, 4, 0], vec![2, 3, 4, 0, 1, 2]]);
    assert_eq!(Chain::TABLE.line(&Chain { at: 301 }).count(), 1);
}

/// One game with its moves in both orders. A search that scored a repeat as a draw would tell them apart.
#[game(moves(Out if at == 2 => at = 0, Round if at > 0 => at = at % 2 + 1))]
struct OutFirst {
    #[range(0..3)]
    at: u8,
}

#[game(moves(Round if at > 0 => at = at % 2 + 1, Out if at == 2 => at = 0))]
struct RoundFirst {
    #[range(0..3)]
    at: u8,
}

fn outcomes<G: Game>(table: &Table<G>) -> Vec<Outcome> {
    table.iter().map(|(_, outcome)| outcome).collect()
}

#[test]
fn values_do_not_depend_on_the_order_of_moves() {
    assert_eq!([outcomes(OutFirst::TABLE), outcomes(RoundFirst::TABLE)], [[0, 2, 1].map(by_parity); 2]);
}

#[test]
fn plies_and_the_winners_moves_are_told_apart() {
    assert_eq!(
        (0..6).map(|plies| by_parity(plies).winner_moves().unwrap()).collect::<Vec<_>>(),
        [0, 1, 1, 2, 2, 3]
    );
    assert_eq!([1, 4].map(|plies| by_parity(plies).to_string()), ["win in 1 ply", "loss in 4 plies"]);
    assert_eq!(GrowingHeapMove::Add { amount: 3 }.to_string(), "Add(3)");
}

#[test]
fn const_code_can_walk_the_table_and_play() {
    const LOST: usize = {
        let mut next = Some(GrowingHeap::first_position());
        let mut lost = 0;
        while let Some(heap) = next {
            lost += heap.outcome().is_loss() as usize;
            next = heap.next_position();
        }
        lost
    };
    const REPLY: Option<GrowingHeap> =
        GrowingHeap { stones: 11 }.play(GrowingHeap { stones: 11 }.best_move().unwrap());
    assert_eq!(LOST, [1, 3, 5, 12, 14, 16, 18, 20, 22].len());
    assert_eq!(REPLY, Some(GrowingHeap { stones: 22 }));
    assert_eq!(GrowingHeap { stones: 99 }.next_position(), None);
}

#[game(moves(Add => n += 1), ends(n * n >= 100 => LastMoverWins), legal(n != 50))]
struct Square {
    #[range(3..10)]
    n: u64,
}

#[test]
fn outside_the_table_only_finished_positions_have_an_outcome() {
    assert_eq!(Square { n: 49 }.try_outcome(), Some(by_parity(0)));
    for square in [2, 50, 1 << 40, u64::MAX].map(|n| Square { n }) {
        assert!(
            square.try_outcome().is_none()
                && square.best_move().is_none()
                && square.play(SquareMove::Add).is_none()
        );
        assert_eq!((square.moves().count(), Square::TABLE.line(&square).count()), (0, 0));
    }
}

#[test]
#[should_panic(expected = "this `Square` has no outcome")]
fn outcome_panics_with_the_games_name() {
    let _ = Square { n: 2 }.outcome();
}

#[test]
fn a_table_outlives_its_params_and_its_iterators_outlive_the_position() {
    let table = GrowingHeap::solve(GrowingHeap::PARAMS.with_adds(&Vec::from([2])).with_factors(&[])).unwrap();
    let moves = table.moves(&GrowingHeap { stones: 1 });
    assert!(moves.eq([GrowingHeapMove::Add { amount: 2 }]));
    assert_eq!(
        std::thread::spawn(move || table.outcome(&GrowingHeap { stones: 1 })).join().unwrap(),
        Some(by_parity(23))
    );
}

#[game(runtime_only, params(size: u64), moves(Down if a > 0 => a -= 1))]
struct Vast {
    #[range(0..4)]
    a: u8,
    #[range(0..size)]
    b: u64,
}

#[test]
fn limits_are_errors_that_say_how_to_raise_them() {
    let error = Vast::solve(VastParams { size: 1 << 40 }).unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::PositionLimit);
    assert!(
        error.to_string().contains("the widest field, `b`")
            && error.to_string().contains("`Solver::max_positions`"),
        "{error}"
    );
    let climb = |limit| {
        Solver::new()
            .max_positions(limit)
            .solve::<Climb>(ClimbParams { top: 99 })
            .map(|table| table.len())
            .map_err(|error| error.kind())
    };
    assert_eq!([climb(100), climb(99)], [Ok(100), Err(SolveErrorKind::PositionLimit)]);
    let kind =
        |size| Solver::new().max_positions(u64::MAX).solve::<Vast>(VastParams { size }).unwrap_err().kind();
    assert_eq!(
        [1 << 58, 0, u64::MAX].map(kind),
        [SolveErrorKind::OutOfMemory, SolveErrorKind::Empty, SolveErrorKind::Evaluation]
    );
}

#[test]
fn progress_is_reported_and_ends_complete() {
    let mut reports = Vec::new();
    Solver::new()
        .on_progress(|progress| reports.push((progress.done, progress.total)))
        .solve::<Climb>(ClimbParams { top: 19_999 })
        .unwrap();
    assert!(reports.iter().any(|&(done, total)| done > 0 && total.is_none()));
    assert_eq!(reports.last(), Some(&(20_000, Some(20_000))));
}

/// Each move goes far out in its own direction, so the keys are repacked for one misfit after another.
#[game(
    start(Self { x: 0, y: 0, z: 0, moves: 0 }),
    moves(
        Right if moves < 3 => { x += 1 << 30; moves += 1; },
        Down if moves < 3 => { y -= 1 << 30; moves += 1; },
        Up if moves < 3 => { z += 1 << 30; moves += 1; },
    ),
)]
#[derive(Debug, PartialEq)]
struct Spread {
    x: i64,
    y: i64,
    z: i64,
    moves: u8,
}

#[game(
    start(Self { x: 0, y: 0 }),
    moves(Right if x + y == 0 => x = 1 << 40, Left if x + y == 0 => y = -(1 << 40)),
)]
struct Fork {
    x: i64,
    y: i64,
}

#[game(start(Self { x: 3, y: 4 }), moves(Stay => {}))]
#[derive(Debug, PartialEq)]
struct Still {
    x: u8,
    y: u8,
}

#[test]
fn a_table_may_hold_one_explored_position() {
    assert_eq!(Still::TABLE.iter().collect::<Vec<_>>(), [(Still { x: 3, y: 4 }, Outcome::Draw)]);
    assert_eq!(Still { x: 3, y: 0 }.try_outcome(), None);
}

#[test]
fn explored_positions_may_spread_over_all_of_their_types() {
    assert_eq!((Spread::POSITIONS, Fork::POSITIONS), (1 + 3 + 6 + 10, 3));
    assert!(Spread::TABLE.iter().all(|(spread, outcome)| outcome == by_parity(3 - u32::from(spread.moves))));
    assert!(Spread::TABLE.iter().map(|(at, _)| (at.x, at.y, at.z)).is_sorted());
    assert!(Spread::solve().unwrap().iter().eq(Spread::TABLE.iter()));
}

#[test]
fn a_jump_to_any_of_a_million_squares_is_not_tried_square_by_square() {
    #[foregone::game(runtime_only, moves(Jump(to: u32 in at + 1..1_100_000) => at = to))]
    struct Token {
        #[range(0..1_100_000)]
        at: u32,
    }
    let table = Token::solve().unwrap();
    assert_eq!(table.outcome(&Token { at: 0 }), Some(foregone::Outcome::Win { plies: 1 }));
    assert_eq!(table.outcome(&Token { at: 1_099_999 }), Some(foregone::Outcome::Loss { plies: 0 }));
}
