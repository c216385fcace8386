//! Classes under `symmetry`, against published counts and closed forms, and the errors of a false one.

use foregone::{Game, Outcome, SolveError, SolveErrorKind, Solver, game};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    X,
    O,
}

#[game(
    symmetry(
        dihedral(board),
        Colours => {
            for cell in 0..9 {
                board[cell / 3][cell % 3] = other(board[cell / 3][cell % 3]);
            }
            turn = other(turn);
        },
    ),
    start(Self { board: [[Mark::Empty; 3]; 3], turn: Mark::X }),
    helpers(
        fn other(mark: Mark) -> Mark {
            match mark { Mark::Empty => Mark::Empty, Mark::X => Mark::O, Mark::O => Mark::X }
        }
        fn has_line(mark: Mark) -> bool {
            (0..3).any(|i| board[i] == [mark; 3] || board.iter().all(|row| row[i] == mark))
                || (0..3).all(|i| board[i][i] == mark)
                || (0..3).all(|i| board[i][2 - i] == mark)
        }
    ),
    moves(Put(row: u8 in 0..3, column: u8 in 0..3) if board[row][column] == Mark::Empty => board[row][column] = turn),
    ends(has_line(other(turn)) => LastMoverWins),
    stuck(_ => Draw),
    answers(OPENING = is_start()),
)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct TicTacToe {
    #[values(Empty, X, O)]
    board: [[Mark; 3]; 3],
    #[turn(X, O)]
    turn: Mark,
}

#[test]
fn tic_tac_toe_has_765_classes_and_either_player_may_begin() {
    const BEGUN_BY_O: TicTacToe = TicTacToe { board: [[Mark::Empty; 3]; 3], turn: Mark::O };
    const VALUE: Outcome = BEGUN_BY_O.outcome();
    assert_eq!(VALUE, Outcome::Draw);
    // OEIS A008907. Swapping the colours merges nothing, since the marks say who began.
    assert_eq!(TicTacToe::POSITIONS, 765);
    assert_eq!(TicTacToe::OPENING.len(), 1);
    assert_eq!(TicTacToe::TABLE.line(&BEGUN_BY_O).count(), 9);
}

/// Every class of matrices under swapping rows, swapping columns and transposing.
#[game(
    runtime_only,
    solitaire,
    symmetry(any_order(cells), dihedral(cells)),
    moves(Clear(row in 0..3, column in 0..3) if cells[row][column] => cells[row][column] = false),
    stuck(_ => Solved),
)]
struct Matrix {
    cells: [[bool; 3]; 3],
}

#[test]
fn orders_of_rows_and_turns_generate_orders_of_columns() {
    let table = Matrix::solve().unwrap();
    // 36 matrices up to the orders of rows and columns (OEIS A028657), of which 16 equal their transpose.
    assert_eq!(table.len(), (36 + 16) / 2);
    for bits in 0..512u32 {
        let cells = [0, 3, 6].map(|row| [0, 1, 2].map(|column| bits >> (row + column) & 1 == 1));
        assert_eq!(table.outcome(&Matrix { cells }), Some(Outcome::Win { plies: bits.count_ones() }));
    }
}

/// Kayles on a ring of pins, kept as a mask.
#[game(
    runtime_only,
    params(pins: u8, is_turned_well: bool),
    symmetry(Turn => standing = (standing >> 1) | if is_turned_well { (standing & 1) << (pins - 1) } else { 0 }),
    start(Self { standing: (1 << pins) - 1 }),
    moves(Knock(at in 0..pins) if standing >> at & 1 == 1 && standing.count_ones() + 2 > pins => standing ^= 1 << at),
)]
struct Ring {
    standing: u64,
}

#[test]
fn a_class_may_be_larger_than_a_lookup_first_makes_room_for() {
    let table = Ring::solve(RingParams { pins: 41, is_turned_well: true }).unwrap();
    // No pin down, one, or two at one of 20 distances.
    assert_eq!(table.len(), 22);
    for at in 0..41 {
        assert_eq!(
            table.outcome(&Ring { standing: ((1 << 41) - 1) ^ (1 << at) }),
            Some(Outcome::Win { plies: 1 })
        );
    }
}

fn refusal<G: Game>(solver: &mut Solver<'_>, params: G::Params<'_>) -> String {
    let error: SolveError = solver.solve::<G>(params).expect_err("the symmetry is false");
    assert_eq!(error.kind(), SolveErrorKind::Symmetry, "{error}");
    error.to_string()
}

#[test]
fn a_body_must_be_one_to_one() {
    let message = refusal::<Ring>(&mut Solver::new(), RingParams { pins: 5, is_turned_well: false });
    assert!(message.contains("`Turn` must be one-to-one") && message.contains("standing: 1 }"), "{message}");
}

#[game(
    runtime_only,
    symmetry(Next => count += 1),
    start(Self { count: 0 }),
    moves(Stay => {}),
)]
struct Endless {
    count: i64,
}

#[test]
fn a_class_that_never_closes_is_refused() {
    let message = refusal::<Endless>(&mut Solver::new(), ());
    assert!(message.contains("1024 members"), "{message}");
}

/// Two heaps, with one flaw of the chosen kind at one position.
#[game(
    runtime_only,
    params(largest: u16, flaw: u8, at: &[u16]),
    symmetry(any_order(heaps)),
    legal(flaw != 1 || heaps != at),
    moves(
        Take(heap in 0..2) if heaps[heap] > 0 => heaps[heap] -= 1,
        Clear if flaw == 2 && heaps == at => heaps = [0, 0],
        Divide if flaw == 3 && heaps == at => heaps[0] /= 0 * flaw,
    ),
    ends(flaw == 4 && heaps == at => Draw),
)]
struct Flawed {
    #[range(0..=largest)]
    heaps: [u16; 2],
}

#[test]
fn each_kind_of_flaw_is_found_at_either_member_and_shows_both() {
    for (flaw, cause) in [(1, "`legal`"), (2, "`Clear`"), (4, "verdict")] {
        for at in [[9, 9 + 21], [9 + 21, 9]] {
            let message = refusal::<Flawed>(&mut Solver::new(), FlawedParams { largest: 30, flaw, at: &at });
            // A position that is illegal also takes a move from its neighbours.
            let is_neighbour = flaw == 1 && message.contains("no move of the second");
            let shows = ["[9, 30]", "[30, 9]", cause].iter().all(|part| message.contains(part));
            assert!(shows || is_neighbour, "{message}");
        }
    }
    let message = refusal::<Flawed>(&mut Solver::new(), FlawedParams { largest: 30, flaw: 3, at: &[30, 9] });
    assert!(message.contains("divides by zero") && message.contains("[9, 30]"), "{message}");
}

#[test]
fn the_proof_reaches_the_last_class_unless_it_is_waived() {
    let params = FlawedParams { largest: 400, flaw: 2, at: &[400, 399] };
    let messages = [1, 3].map(|threads| refusal::<Flawed>(&mut Solver::new().threads(threads), params));
    assert!(messages[0].contains("[399, 400]"), "{}", messages[0]);
    assert_eq!(messages[0], messages[1]);
    assert_eq!(Solver::new().check_symmetry(false).solve::<Flawed>(params).unwrap().len(), 401 * 402 / 2);
}

#[test]
fn a_class_whose_least_member_alone_is_illegal_is_found() {
    // No move leads to a pair that holds the largest heap but from another such pair.
    let message =
        refusal::<Flawed>(&mut Solver::new(), FlawedParams { largest: 400, flaw: 1, at: &[399, 400] });
    assert!(message.contains("[400, 399]") && message.contains("`legal`"), "{message}");
}

/// Both heaps overshoot from the same position, with different verdicts.
#[game(
    runtime_only,
    symmetry(Swap => (first, second) = (second, first)),
    moves(First if first == second => first += 3, Second if first == second => second += 3),
    ends(first > 2 => LastMoverWins, second > 2 => Draw),
)]
struct Overshoot {
    #[range(0..=2)]
    first: u8,
    #[range(0..=2)]
    second: u8,
}

#[test]
fn finished_positions_beyond_the_ranges_must_agree_too() {
    let message = refusal::<Overshoot>(&mut Solver::new(), ());
    assert!(message.contains("verdict") && message.contains("first: 3, second: 0"), "{message}");
}

/// A move sorts the heaps, so its results are not images of each other, though their classes agree.
#[game(
    runtime_only,
    symmetry(any_order(heaps)),
    moves(Take(heap in 0..3, count in 1..=heaps[heap]) => { heaps[heap] -= count; heaps.sort(); }),
)]
struct Tidy {
    #[range(0..5)]
    heaps: [u8; 3],
}

#[test]
fn results_need_only_agree_by_their_classes() {
    for (Tidy { heaps: [a, b, c] }, outcome) in Tidy::solve().unwrap().iter() {
        assert_eq!(outcome.is_loss(), a ^ b ^ c == 0);
    }
}

macro_rules! twelve_heaps {
    ($name:ident, [$($clause:tt)*], $($range:meta)?) => {
        #[game(runtime_only, $($clause)*, moves(Take(heap in 0..12) if heaps[heap] > 0 => heaps[heap] -= 1))]
        struct $name {
            $(#[$range])?
            heaps: [u8; 12],
        }
    };
}
twelve_heaps!(Ranged, [symmetry(any_order(heaps))], range(0..6));
twelve_heaps!(Started, [symmetry(any_order(heaps)), start(Self { heaps: [5; 12] })],);
twelve_heaps!(Assumed, [symmetry(assume any_order(heaps))], range(0..6));

#[test]
fn a_proof_that_is_too_long_asks_for_assume() {
    assert!(refusal::<Ranged>(&mut Solver::new(), ()).contains("about 2176782336 positions")); // 6¹²
    assert!(refusal::<Started>(&mut Solver::new(), ()).contains("`assume`"));
    assert!(refusal::<Assumed>(&mut Solver::new().check_symmetry(true), ()).contains("do not ask"));
    assert_eq!(Assumed::solve().unwrap().len(), 6188); // 17 choose 5
}

#[game(
    runtime_only,
    symmetry(assume assume => (first, second) = (second, first)),
    moves(First if first > 0 => first -= 1, Second if second > 1 => second -= 2),
)]
struct Lopsided {
    #[range(0..100)]
    first: u8,
    #[range(0..100)]
    second: u8,
}

#[test]
fn an_assumed_symmetry_is_still_sampled() {
    assert!(refusal::<Lopsided>(&mut Solver::new(), ()).contains("no move of the second"));
}

#[game(
    symmetry(Swap => (first, second) = (second, first)),
    moves(AddFirst => first += 1, AddSecond => second += 1, DoubleFirst => first *= 2, DoubleSecond => second *= 2),
    ends(first + second >= 77 => LastMoverWins),
    answers(
        SECOND_IS_SEVEN = second == 7 && wins_in(2),
        EITHER_IS_SEVEN = (first == 7 || second == 7) && wins_in(2),
        BY_THE_FIRST = some_move(DoubleFirst, is_over()),
        BY_THE_SECOND = some_move(DoubleSecond, is_over()),
    ),
)]
struct Queried {
    #[range(1..77)]
    first: u32,
    #[range(1..77)]
    second: u32,
}

/// The demonstration exam of 2021 has the answer 31 and 34.
#[test]
fn a_query_sees_every_member_and_shows_the_least_that_fits() {
    let pair = |heaps: &Queried| (heaps.first, heaps.second);
    assert!(Queried::SECOND_IS_SEVEN.iter().map(pair).eq([(31, 7), (34, 7)]));
    assert!(Queried::EITHER_IS_SEVEN.iter().map(pair).eq([(7, 31), (7, 34)]));
    assert_eq!(Queried::BY_THE_FIRST.len(), Queried::BY_THE_SECOND.len());
    assert!(Queried::BY_THE_FIRST.iter().all(|heaps| 2 * heaps.first + heaps.second >= 77));
}
