use foregone::{ScoreTable, SolveErrorKind, Solver, game};

/// Players take turns to move one token along the roads `[from, to, gain]`.
#[game(
    scored,
    params(roads: &[&[i64]] = &[&[0, 1, 0], &[1, 0, 0], &[0, 2, 5], &[3, 4, 0], &[4, 3, 0], &[3, 2, -4]]),
    moves(Go(road in 0..roads.len()) if roads[road][0] == town => { gain(roads[road][2]); town = roads[road][1]; }),
    answers(AHEAD = wins(), LEVEL = draws(), FAR_BEHIND = loses() && score() <= -5, CAN_END = some_move(is_over())),
)]
#[derive(Debug, Clone, Copy, PartialEq)]
struct Token {
    #[range(0..5)]
    town: u8,
}

#[test]
fn an_idle_cycle_is_left_by_whoever_gains_and_kept_by_whoever_would_pay() {
    const BEST: Option<TokenMove> = Token { town: 0 }.best_move();
    assert_eq!(BEST, Some(TokenMove::Go { road: 2 }));
    assert_eq!([0, 1, 2, 3, 4].map(|town| Token { town }.score()), [5, -5, 0, 0, 0]);
    assert!(Token::TABLE.rated(&Token { town: 0 }).map(|(_, total)| total).eq([Some(5), Some(5)]));
    assert!(Token::TABLE.line(&Token { town: 1 }).map(|(_, token)| token.town).eq([0, 2]));
    assert!(Token::TABLE.line(&Token { town: 3 }).map(|(_, token)| token.town).eq([4, 3]));
    assert_eq!(Token { town: 5 }.try_score(), None);
}

#[test]
fn queries_ask_for_the_score_and_its_sign() {
    assert_eq!(Token::AHEAD.map(|token| token.town), [0]);
    assert_eq!(Token::LEVEL.map(|token| token.town), [3, 4]);
    assert_eq!(Token::FAR_BEHIND.map(|token| token.town), [1]);
    assert_eq!(Token::CAN_END.map(|token| token.town), [0, 3]);
}

#[test]
fn a_saved_table_still_makes_progress() {
    let loaded = ScoreTable::<Token>::from_vec(Token::TABLE.to_bytes()).unwrap();
    assert_eq!(loaded.best_move(&Token { town: 0 }), Some(TokenMove::Go { road: 2 }));
    assert!(loaded.iter().eq(Token::TABLE.iter()));
}

#[test]
fn cycles_that_gain_and_totals_that_overflow_have_a_witness() {
    let error = |roads| Token::solve(TokenParams { roads }).unwrap_err();
    let cycle = error(&[&[0, 1, 0], &[1, 2, 0], &[2, 1, -3]]);
    assert_eq!(cycle.kind(), SolveErrorKind::Cycle);
    let shown =
        "`Go(2)` loses 3 on the cycle `Token { town: 2 }` -> `Token { town: 1 }` -> `Token { town: 2 }`";
    assert!(cycle.to_string().starts_with(shown), "{cycle}");

    for roads in [&[&[0, 1, 1 << 62][..], &[1, 2, -(1 << 62)]][..], &[&[0, 1, i64::MIN]]] {
        let overflow = error(roads);
        assert_eq!(overflow.kind(), SolveErrorKind::TotalOverflow);
        assert!(overflow.to_string().starts_with("from `Token { town: 0 }`, in `Go(0)`"), "{overflow}");
    }
    let table = Token::solve(TokenParams { roads: &[&[0, 1, i64::MAX - 3], &[2, 3, -i64::MAX]] }).unwrap();
    assert_eq!([0, 2].map(|town| table.score(&Token { town })), [Some(i64::MAX - 3), Some(-i64::MAX)]);
}

#[test]
fn other_kinds_of_value_are_unsupported() {
    let mut solver = Solver::new();
    let refusals = [
        solver.solve::<Token>(Token::PARAMS).map(drop),
        solver.solve_grundy::<Token>(Token::PARAMS).map(drop),
        solver.solve_chances::<Token>(Token::PARAMS).map(drop),
        solver.solve_scores::<Boxes>(()).map(drop),
        solver.solve_chances::<Boxes>(()).map(drop),
    ];
    assert_eq!(refusals.map(|refusal| refusal.unwrap_err().kind()), [SolveErrorKind::Unsupported; 5]);
}

/// Taking the last of an odd number wins. Whoever takes two moves again, with no field to say who that is.
#[game(
    moves(One if left > 0 => left -= 1, Two if left > 1 => { left -= 2; play_again(); }),
    ends(left == 0 => if is_misere { NextMoverWins } else { NextMoverLoses }),
)]
struct Boxes {
    #[range(0..6)]
    left: u8,
    is_misere: bool,
}

#[test]
fn the_next_mover_verdicts_need_no_turn_field() {
    // From an odd number, take twos and then the last. From 2, taking both leaves oneself to move at the end.
    let wins = |is_misere| [0, 1, 2, 3, 4].map(|left| Boxes { left, is_misere }.outcome().is_win());
    assert_eq!(wins(false), [false, true, false, true, false]);
    assert_eq!(wins(true), [true, false, true, false, true]);
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// Left adds to a sum and Right takes from it. After three moves it goes to Left.
#[game(
    scored,
    start(Self { sum: 0, moves_left: 3, turn: Side::Left }),
    moves(Change(by in 1..=3) => { sum += if turn == Side::Left { by } else { -by }; moves_left -= 1; }),
    ends(moves_left == 0 => Score(Side::Left, sum)),
)]
struct Tug {
    sum: i8,
    moves_left: u8,
    #[turn(Left, Right)]
    turn: Side,
}

#[test]
fn a_score_for_a_named_player_holds_outside_the_table_too() {
    assert_eq!(Tug { sum: 0, moves_left: 3, turn: Side::Left }.score(), 3);
    assert_eq!(Tug { sum: 100, moves_left: 0, turn: Side::Left }.score(), 100);
    assert_eq!(Tug { sum: 100, moves_left: 0, turn: Side::Right }.score(), -100);
}

/// Walk along a row for nothing, or pay to jump to a multiple. The last cell is the goal, and 0 a trap.
#[game(
    scored,
    solitaire,
    runtime_only,
    params(length: u32),
    start(Self { at: 1 }),
    moves(
        Back if at % 10 != 0 => at -= 1,
        On if at % 10 != 9 && at > 0 => at += 1,
        Cross if at % 10 == 9 => { gain(-7); at += 1; },
    ),
    ends(at == length => Score(1000)),
)]
struct Corridor {
    at: u32,
}

#[test]
fn a_long_puzzle_is_finished_by_its_best_moves_for_any_number_of_threads() {
    let solve = |threads| {
        Solver::new().threads(threads).solve_scores::<Corridor>(CorridorParams { length: 10_000 }).unwrap()
    };
    let table = solve(1);
    assert_eq!(table.score(&Corridor { at: 1 }), Some(1000 - 7 * 1000));
    assert_eq!(table.line(&Corridor { at: 1 }).take(20_000).count(), 9_999);
    assert_eq!((table.score(&Corridor { at: 0 }), table.best_move(&Corridor { at: 0 })), (None, None));
    assert_eq!(table.iter().count(), 10_001);
    assert!(table.to_bytes() == solve(3).to_bytes());
}

/// Move a token to any later square, and collect what is written there.
#[game(
    scored,
    runtime_only,
    params(prizes: &[i64]),
    moves(Jump(to: usize in at + 1..prizes.len()) => { gain(prizes[to]); at = to; }),
)]
struct Suffix {
    #[range(0..prizes.len())]
    at: usize,
}

/// It has 2 × 10¹⁰ moves, so trying each would never end.
#[test]
fn a_jump_to_any_later_square_is_one_step() {
    let prizes = Vec::from_iter((0..200_000_i64).map(|at| at * at % 100_003 - at));
    let table = Suffix::solve(SuffixParams { prizes: &prizes }).unwrap();
    let mut lead = prizes[prizes.len() - 1];
    for at in (0..prizes.len() - 1).rev() {
        assert_eq!(table.score(&Suffix { at }), Some(lead));
        lead = lead.max(prizes[at] - lead);
    }
}
