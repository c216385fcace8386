use foregone::{ChanceTable, Game, SolveErrorKind, Solver, game};

#[track_caller]
fn assert_within_error<G: Game>(table: &ChanceTable<G>, position: &G, exact: f64) {
    let found = table.expected(position).unwrap();
    assert!(
        (found - exact).abs() <= table.error() + 1e-13 * exact.abs().max(1.0),
        "{found} should be {exact}"
    );
}

/// Pig with a coin.
#[game(
    params(goal: u8 = 2),
    start(Self { mine: 0, theirs: 0, at_stake: 0 }),
    moves(
        Flip(chance heads in 0..=1) => if heads == 1 {
            at_stake += 1;
            play_again();
        } else {
            (mine, theirs, at_stake) = (theirs, mine, 0);
        },
        Hold if at_stake > 0 => (mine, theirs, at_stake) = (theirs, mine + at_stake, 0),
    ),
    ends(mine + at_stake >= goal => NextMoverWins),
    answers(NOT_AHEAD = at_stake == 0 && !expected_above(4, 7)),
)]
#[derive(Debug, Clone, Copy, PartialEq)]
struct Piglet {
    mine: u8,
    theirs: u8,
    at_stake: u8,
}

const START: Piglet = Piglet { mine: 0, theirs: 0, at_stake: 0 };

/// OEIS A387261 has the numerators.
#[test]
fn the_bound_is_true_at_every_precision() {
    for (goal, exact) in (1..).zip([2.0 / 3.0, 4.0 / 7.0, 6.0 / 11.0, 2236.0 / 4165.0, 1026.0 / 1925.0]) {
        for precision in [0.5, 1e-3, 1e-9, 1e-12, 1e-15] {
            let table =
                Solver::new().precision(precision).solve_chances::<Piglet>(PigletParams { goal }).unwrap();
            assert!(table.error() <= precision);
            assert_within_error(&table, &START, exact);
        }
    }
    for precision in [0.0, -1.0, f64::NAN] {
        let refusal = Solver::new().precision(precision).solve_chances::<Piglet>(Piglet::PARAMS).unwrap_err();
        assert_eq!(refusal.kind(), SolveErrorKind::Precision);
    }
}

#[test]
fn const_solved_and_saved_tables_are_the_same() {
    const _: () = assert!(START.expected() > 0.571 && matches!(START.best_move(), Some(PigletMove::Flip)));
    let solved = Piglet::solve(Piglet::PARAMS).unwrap();
    assert!(solved.to_bytes() == Piglet::TABLE.to_bytes());
    let loaded = ChanceTable::<Piglet>::from_vec(solved.to_bytes()).unwrap();
    assert!(loaded.iter().eq(Piglet::TABLE.iter()) && loaded.error() == solved.error());
    // Exactly 4/7 is not above 4/7, however it was rounded.
    assert_eq!(Piglet::NOT_AHEAD, [START, Piglet { theirs: 1, ..START }]);
}

/// Draw from an urn without putting back. A red ball gains 2, a black one costs 1, and one may stop.
#[game(
    scored,
    solitaire,
    moves(
        Stop => { red = 0; black = 0; },
        Draw(chance is_red in 0..=1) => if is_red == 1 {
            weight(red);
            gain(2);
            red -= 1;
        } else {
            weight(black);
            gain(-1);
            black -= 1;
        },
    ),
    ends(red + black == 0 => Solved),
)]
#[derive(Debug, Clone, Copy, PartialEq)]
struct Urn {
    #[range(0..4)]
    red: u8,
    #[range(0..4)]
    black: u8,
}

#[test]
fn results_are_the_possible_combinations() {
    let urn = Urn { red: 1, black: 3 };
    let results: Vec<_> = Urn::TABLE.results(&urn, UrnMove::Draw).collect();
    assert!(results.iter().map(|result| (result.probability, result.gain)).eq([(0.75, -1), (0.25, 2)]));
    assert!(
        results[1].drawn == [1] && results[1].kept_turn && results[1].position == Urn { red: 0, black: 3 }
    );
    assert_eq!(Urn::TABLE.results(&Urn { red: 0, black: 3 }, UrnMove::Draw).count(), 1);
    assert!(Urn::TABLE.results(&urn, UrnMove::Stop).map(|result| result.drawn.len()).eq([0]));
    assert_eq!(Urn::TABLE.results(&Urn { red: 0, black: 0 }, UrnMove::Stop).count(), 0);
    // Drawing until the red ball comes costs 1.5 on average.
    assert!(Urn::TABLE.rated(&urn).eq([(UrnMove::Stop, Some(0.0)), (UrnMove::Draw, Some(0.5))]));
    assert_eq!(Urn::TABLE.error(), 0.0);
}

/// The chain of Haddad and Monmege, "Reachability in MDPs: Refining Convergence of Value Iteration" (2014), with
/// a choice of odds in the middle.
#[game(
    solitaire,
    runtime_only,
    params(arm: u16, tenths: &[u8]),
    moves(
        Enter(odds in tenths, chance tenth in 0..10) if at == arm => at += if tenth < odds { -1 } else { 1 },
        Toss(chance heads in 0..=1) if at != arm => at = if heads == 1 { at + (at - arm).signum() } else { arm },
    ),
    ends(at == 0 => Solved, at == 2 * arm => Failed),
)]
struct Arms {
    #[range(0..=2 * arm)]
    at: u16,
}

#[test]
fn slow_chains_are_solved_or_refused_but_never_guessed() {
    let solve = |arm, tenths| Arms::solve(ArmsParams { arm, tenths });
    assert_within_error(&solve(100, &[7]).unwrap(), &Arms { at: 100 }, 0.7);
    let table = solve(30, &[7, 9, 9, 8]).unwrap();
    assert_within_error(&table, &Arms { at: 30 }, 0.9);
    assert_eq!(table.best_move(&Arms { at: 30 }), Some(ArmsMove::Enter { odds: 9 }));
    // The choices differ by less than an `f64` can hold, and then the way out is less likely than one can say.
    assert_eq!(solve(70, &[7, 9]).unwrap().best_move(&Arms { at: 70 }), Some(ArmsMove::Enter { odds: 9 }));
    assert_within_error(&solve(1200, &[7]).unwrap(), &Arms { at: 1200 }, 0.7);
    assert_eq!(solve(200, &[7, 9]).unwrap_err().kind(), SolveErrorKind::Precision);
}

/// A gambler who wants to reach `goal`, and may wait. With `cost` each bet is paid for, and ruin ends play too.
#[game(
    scored,
    solitaire,
    runtime_only,
    params(goal: u16, most: u16, wins_in_ten: u8, cost: u8),
    moves(
        Wait => {},
        Bet(stake in 1..=money.min(goal - money).min(most), chance wins in 0..=1) => {
            weight(if wins == 1 { wins_in_ten } else { 10 - wins_in_ten });
            gain(-cost);
            money += if wins == 1 { stake } else { -stake };
        },
    ),
    ends(money == 0 => Solved, money == goal => Score(1 - cost)),
)]
struct Gambler {
    #[range(0..=goal)]
    money: u16,
}

#[test]
fn the_gambler_has_the_closed_forms() {
    let solve = |goal, most, wins_in_ten, cost| {
        Gambler::solve(GamblerParams { goal, most, wins_in_ten, cost }).unwrap()
    };
    // Against the odds bold play is best. At fair odds all bets tie, and with them timid play is best.
    assert_within_error(&solve(32, 32, 4, 0), &Gambler { money: 24 }, 0.4 + 0.6 * 0.4);
    assert_within_error(&solve(32, 32, 5, 0), &Gambler { money: 7 }, 7.0 / 32.0);
    let ratio: f64 = 4.0 / 6.0;
    assert_within_error(
        &solve(32, 32, 6, 0),
        &Gambler { money: 3 },
        (1.0 - ratio.powi(3)) / (1.0 - ratio.powi(32)),
    );

    let walk = solve(1000, 1, 5, 1);
    assert_within_error(&walk, &Gambler { money: 300 }, -300.0 * 700.0);
    assert!((1..1000).all(|money| walk.best_move(&Gambler { money }) == Some(GamblerMove::Bet { stake: 1 })));
}

/// Each move gains 1 for its maker, and ends play once in `odds` times.
#[game(
    scored,
    runtime_only,
    params(odds: i64),
    moves(Take(chance is_last in 0..=1) => {
        weight(if is_last == 1 { 1 } else { odds - 1 });
        gain(1);
        step = if is_last == 1 { 3 } else { (step + 1) % 3 };
    }),
    ends(step == 3 => Draw),
)]
struct Seesaw {
    #[range(0..3)]
    step: u8,
}

#[test]
fn gains_that_cancel_over_a_long_game_keep_their_digits() {
    // x = 1 - (1 - 1/odds) x
    let odds = 1_000_000_007;
    let table = Seesaw::solve(SeesawParams { odds }).unwrap();
    assert_within_error(&table, &Seesaw { step: 0 }, 1.0 / (2.0 - 1.0 / odds as f64));
}

/// The dice of a gambler's ruin win once in 6 throws, or five times. Far from ruin both are worth 1 in an `f64`.
macro_rules! ruin {
    ($name:ident, $($clauses:tt)*) => {
        #[game(
            solitaire,
            params(goal: u16 = 50),
            moves(
                Bad(chance die in 0..6) => cash = if die < 1 { cash + 1 } else { cash - 1 },
                Good(chance die in 0..6) => cash = if die < 5 { cash + 1 } else { cash - 1 },
            ),
            ends(cash == goal => Solved, cash == 0 => Failed),
            $($clauses)*
        )]
        struct $name {
            #[range(0..=goal)]
            cash: u16,
        }
    };
}

ruin!(Ruin,);
ruin!(SavedRuin, table = "tests/values/ruin.fgt");

#[test]
fn the_best_move_is_known_where_the_values_are_level() {
    const _: () = assert!(matches!(Ruin { cash: 40 }.best_move(), Some(RuinMove::Good)));
    for goal in [50, 70, 2000] {
        let solved = Ruin::solve(RuinParams { goal }).unwrap();
        let loaded = ChanceTable::<Ruin>::from_vec(solved.to_bytes()).unwrap();
        for table in [solved, loaded] {
            assert_within_error(&table, &Ruin { cash: 2 }, 1.0 - 1.0 / 25.0);
            assert!((1..goal).all(|cash| table.best_move(&Ruin { cash }) == Some(RuinMove::Good)));
        }
    }
}

/// The file is in format 1, whose values favour neither die. Never write it again.
#[test]
fn a_table_without_best_moves_is_solved_again() {
    const _: () = assert!(matches!(SavedRuin { cash: 40 }.best_move(), Some(SavedRuinMove::Good)));
    let file = include_bytes!("ruin.fgt");
    for table in [ChanceTable::<Ruin>::from_bytes(file), ChanceTable::from_bytes_trusted(file)] {
        let table = table.unwrap();
        assert!((1..50).all(|cash| table.best_move(&Ruin { cash }) == Some(RuinMove::Good)));
    }
}

/// The same ruin on either side of 0, where the good die is another move, and has other weights.
#[game(
    solitaire,
    runtime_only,
    symmetry(Flip => at = -at),
    moves(Lean(way in [-1, 1], chance is_with in 0..=1) => {
        weight((1 + 4 * is_with) * (3 + way));
        at += way * (2 * is_with - 1);
    }),
    ends(at.abs() == 60 => Solved, at == 0 => Failed),
)]
struct Plank {
    #[range(-60..=60)]
    at: i8,
}

#[test]
fn a_recorded_move_is_found_in_every_member_of_a_class() {
    let table = Plank::solve().unwrap();
    for at in (-59..60_i8).filter(|&at| at != 0) {
        assert_eq!(table.best_move(&Plank { at }), Some(PlankMove::Lean { way: at.signum().into() }));
    }
}

/// Two players pull a rope, and what is pulled in counts. The one who is behind is too weak to pull as hard.
#[game(
    scored,
    runtime_only,
    moves(Pull(odds in [1, 5], chance die in 0..6) if odds == 1 || lead > 0 => {
        let pulled = if die < odds { 1 } else { -1 };
        gain(pulled);
        lead = -(lead + pulled);
    }),
    ends(lead.abs() == 200 => Draw),
)]
struct Rope {
    #[range(-200..=200)]
    lead: i16,
}

#[test]
fn two_players_are_solved_where_gains_cancel_on_the_way() {
    let table = Rope::solve().unwrap();
    assert_within_error(&table, &Rope { lead: 150 }, 50.0);
    assert!((1..200).all(|lead| table.best_move(&Rope { lead }) == Some(RopeMove::Pull { odds: 5 })));
}

/// Each toss costs 1, and tails start the run of heads again. One may also go to jail, where the same is far dearer.
#[game(
    scored,
    solitaire,
    runtime_only,
    params(fine: i64, can_return: bool),
    moves(
        Offend if !is_jailed => is_jailed = true,
        Toss(chance heads in 0..=1) => {
            gain(if is_jailed { -fine } else { -1 });
            run = heads * (run + 1);
            is_jailed &= !can_return || heads == 1;
        },
    ),
    ends(run == 4 => Solved),
)]
struct Jail {
    #[range(0..=4)]
    run: u8,
    is_jailed: bool,
}

#[test]
fn a_penalty_that_is_never_paid_loosens_nothing() {
    for fine in [1_000, 1 << 40, 1 << 57] {
        for can_return in [false, true] {
            let table = Jail::solve(JailParams { fine, can_return }).unwrap();
            assert!(table.error() <= 1e-9);
            // A run of n heads takes 2ⁿ⁺¹ - 2 tosses.
            assert_within_error(&table, &Jail { run: 0, is_jailed: false }, -30.0);
        }
    }
}

/// A walk in a cube, until it meets a face. Each step costs 1, and the face pays the square of the distance from 0.
#[game(
    scored,
    solitaire,
    runtime_only,
    params(half: i8),
    moves(Step(chance axis in 0..3, chance way in [-1, 1]) => { gain(-1); at[axis] += way; }),
    ends(at.iter().any(|along| along.abs() == half) => Score(at.iter().map(|along| along * along).sum())),
)]
struct Cube {
    #[range(-half..=half)]
    at: [i8; 3],
}

/// That square grows by 1 a step on average, so each position is worth its own.
#[test]
fn a_slow_cycle_too_tangled_to_eliminate_is_solved() {
    let table = Cube::solve(CubeParams { half: 9 }).unwrap();
    for (cube, _) in table.iter() {
        assert_within_error(&table, &cube, cube.at.iter().map(|&along| f64::from(along).powi(2)).sum());
    }
}

/// A fair walk along a corridor, three squares wide, from which there is a way out at either end.
#[game(
    solitaire,
    runtime_only,
    params(length: i32),
    moves(Step(chance way in [-1, 1], chance lane in 0..3) => (along, across) = (along + way, lane)),
    ends(along == length => Solved, along == 0 => Failed),
)]
struct Corridor {
    #[range(0..=length)]
    along: i32,
    #[range(0..3)]
    across: i32,
}

#[test]
fn a_walk_of_a_million_moves_is_solved() {
    let table = Corridor::solve(CorridorParams { length: 2000 }).unwrap();
    for (at, _) in table.iter() {
        assert_within_error(&table, &at, f64::from(at.along) / 2000.0);
    }
}
