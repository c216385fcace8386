//! The rule language, sentence by sentence, in both back ends. Refusals are tested in `rules/tests`.

mod modules;

use foregone::{Outcome, SolveErrorKind, game};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    X,
    O,
}

/// Asserts that each expression is true at compile time and at run time, where `seven` is a field.
macro_rules! holds {
    ($($test:ident: $condition:expr;)*) => {$(
        #[test]
        fn $test() {
            #[game(
                params(list: &[u8] = &[3, 1, 2], rows: &[&[i8]] = &[&[], &[-1, 5]], text: &[u8] = b"ab", on: bool = true),
                helpers(
                    fn doubled(mut values: [i64; 2]) -> [i64; 2] { for i in 0..2 { values[i] *= 2; } values }
                    fn first_over(values: &[u8], least: u8) -> i64 { for &value in values { if value > least { return value; } } -1 }
                    fn wins() -> i64 { seven + 1 }
                ),
                moves(Never if false => {}),
                ends($condition => Draw),
            )]
            struct Probe {
                #[range(7..=7)]
                seven: u8,
                #[values(O)]
                mark: Mark,
                #[values(X, Empty, O)]
                other: Mark,
            }
            let probe = Probe { seven: 7, mark: Mark::O, other: Mark::Empty };
            assert_eq!(probe.outcome(), Outcome::Draw);
            assert_eq!(Probe::solve(Probe::PARAMS).unwrap().outcome(&probe), Some(Outcome::Draw));
        }
    )*};
}

holds! {
    sums_and_products_are_exact: seven - 9 == -2 && seven * 1000 == 7000 && i8::MIN == -128;
    integers_have_their_widths: !seven == 248 && seven << 6 == 192 && (seven - 7).trailing_zeros() == 8 && u64::MAX >> (seven + 56) == 1;
    mixed_widths_have_none: !seven == -8 && !seven & 0x1ffi64 == 504 && (seven << 6) + 1i64 == 449 && u64::MAX > i64::MAX;
    division_truncates_and_shifts_round_down: -seven / 2 == -3 && -seven % 2 == -1 && -seven >> 1 == -4 && -1 << 63 == i64::MIN;
    integer_methods: (-seven).div_euclid(2) == -4 && (-seven).rem_euclid(2) == 1 && (-seven).div_ceil(2) == -3 && seven.div_ceil(2) == 4
        && seven.pow(2) == 49 && (seven - 8).pow(1001) == -1 && seven.isqrt() == 2 && seven.count_ones() == 3 && (seven + 1).trailing_zeros() == 3;
    casts: (seven > 1) as u8 + on as i64 == 2 && seven as i8 == 7 && b'a' == 97 && 0xf_u8 == 15;
    logic_without_shortcuts: (seven == 7) & on && (on ^ (seven == 1)) && false < on;
    lists: list.len() == 3 && rows[0].is_empty() && rows[1][0] == -1 && text[1] == b'b' && list.contains(&2) && !list.contains(&seven);
    reductions: list.iter().sum::<u8>() == 6 && list.product() == 6 && list.iter().copied().max() == 3 && rows.iter().map(|row| row.len()).min() == 0;
    adapters: (0..=seven).rev().step_by(3).map(|n| n * n).filter(|n| *n > 1).sum() == 65 && (seven..0).count() == 0 && (0..seven).step_by(2).len() == 4;
    open_ranges_contain: (5..).contains(&seven) && !(..seven).contains(&seven) && (i64::MIN..=i64::MAX).contains(&seven);
    arrays: [[seven, 1], [2, 3]][1] == [2, 3] && [seven; 20] != [1; 20] && [[seven; 2]; 2].contains(&[7, 7]) && b"xy"[seven - 6] == b'y';
    arrays_are_values: { let a = [seven, 1]; let mut b = a; b[0] = 0; a[0] == 7 && doubled(a) == [14, 2] && a[1] == 1 };
    sort_and_swap: { let mut a = [seven, -1, 3, 3, 0]; a.sort(); a.swap(0, 4); let mut b = [[1, 2], [3, 4]]; b.swap(0, 1); a == [7, 0, 3, 3, -1] && b[0] == [3, 4] };
    rows_sort_by_their_first_difference: { let mut a = [[seven, 1], [2, 9], [7, 0], [2, 9]]; a.sort(); a == [[2, 9], [2, 9], [7, 0], [7, 1]] };
    long_rows_sort_too: { let mut a = [[seven; 20]; 2]; a[1][18] = 0; a[1][19] = 9; a.sort(); a[0][18] == 0 && a[1] == [7; 20] };
    lists_equal_arrays_and_lists: list == [3, 1, seven - 5] && [3, 1, 2] == list && list != [3, 1] && [3, 1, 2, 0] != list && list != [3, 1, 7]
        && rows[1] == rows[1] && rows[0] != rows[1] && rows[1] != rows[0] && text == b"ab";
    a_loop_sees_the_array_as_it_began: { let mut a = [1, 2, 3]; let mut sum = 0; for x in a { a[2] = 9; sum += x; } sum == 6 };
    operands_go_from_left_to_right: { let mut n = seven; n + { n = 1; n } == 8 };
    labelled_loops: { let mut n = 0; 'rows: for a in 0..seven { for b in 0..seven { if b > a { continue 'rows; } if a == 3 { break 'rows; } n += 1; } } n == 6 };
    early_returns: first_over(list, 2) == 3 && first_over(list, 3) == -1;
    matching: (match seven { ..0 | 100.. => 0, n @ 0..=9 if n % 2 == 0 => 1, n => n }) == 7 && matches!(other, Mark::Empty | Mark::X) && !matches!(seven, 0..7);
    else_if_chains: (if seven < 3 { 0 } else if seven < 7 { 1 } else if seven < 9 { 2 } else { 3 }) == 2;
    variants_compare_across_fields: mark == Mark::O && mark != other && [mark, other] == [Mark::O, Mark::Empty];
    locals_shadow_fields_and_params: { let seven = 1; let list = seven + 1; (0..3).any(|on| on == list) };
    widths: seven.leading_zeros() == 5 && seven.wrapping_sub(8) == 255 && (seven as i8).saturating_mul(-20) == -128 && (seven as u64).checked_sub(8).is_none()
        && (seven as u64).leading_zeros() == 61 && (seven as u64).checked_mul(1 << 62).is_none();
    options_of_variants: { let held = [Some(mark), None]; held.contains(&None) && held[0].is_some_and(|mark| mark != other) };
    an_extreme_is_a_value_or_an_option: list.iter().max() == 3 && list.iter().max() == Some(&3) && rows[0].iter().min().is_none() && { let least = list.iter().min(); least + 1 == 2 };
    a_mutable_binding: match seven { mut n @ 1.. => { n += 1; n == 8 } _ => false };
    strings: "ab".as_bytes() == text && "ab".bytes().all(|byte| byte.is_ascii_lowercase()) && "é".len() == 2;
    a_helper_shadows_a_query: wins() == 8;
}

/// Asserts that solving each expression faults with a message that holds the text.
macro_rules! faults {
    ($($test:ident: $value:expr => $text:literal;)*) => {$(
        #[test]
        fn $test() {
            #[game(runtime_only, params(list: &[u8] = &[3, 1]), moves(Never if false => {}), legal($value != 12345))]
            struct Probe {
                #[range(7..=7)]
                seven: u8,
            }
            let error = Probe::solve(Probe::PARAMS).unwrap_err();
            assert_eq!(error.kind(), SolveErrorKind::Evaluation);
            assert_eq!(error.to_string(), concat!("at `Probe { seven: 7 }`, ", $text));
        }
    )*};
}

faults! {
    overflow: i64::MAX + seven => "`9223372036854775807 + 7` overflows `i64`";
    division_by_zero: 1 % (seven - 7) => "`1 % 0` divides by zero";
    lost_bits: seven << 61 => "`7 << 61` loses bits or reaches the sign bit, in text that mixes widths; give its integers one type, as in `k as u64`";
    wide_shift: 1 >> (seven + 57) => "`1 >> 64` shifts by an amount outside 0..64";
    negative_exponent: 2.pow(-seven) => "`2.pow(-7)` has a negative exponent";
    negative_root: (-seven).isqrt() => "`(-7).isqrt()` is the root of a negative number";
    zero_step: (0..3).step_by(seven - 7).count() => "`step_by(0)` needs a step of 1 or more";
    empty_maximum: list.iter().filter(|&&n| n > seven).max() => "`max` is taken of an empty sequence";
    narrowing_cast: (seven * 40) as u8 => "280 does not fit `u8` in this `as`";
    bad_index_in_legal: list[-seven] => "index -7 is out of bounds for `list`, whose length is 2";
    unused_value: { let _ = 1 / (seven - 7); 0 } => "`1 / 0` divides by zero";
}

#[game(
    moves(Take(count in [2, 2]) if stones >= count => stones -= count, Never(count in 1..1) => stones -= count),
    stuck(stones == 1 => Draw),
    answers(
        OPEN = stones < 4,
        TWO_MOVES = count_moves(true) == 2 && stones < 4,
        VACUOUS = some_move(every_move(false)),
        HALVED = { let before = stones; some_move(Take, some_move(stones * 2 == before)) },
        NEVER = some_move(Never, true),
        SOON = wins_within(2) && !wins_in(1) || loses_within(1) && lasts(2),
        DRAWN = draws() && is_start() && !is_over(),
    ),
)]
struct Pairs {
    #[range(0..9)]
    stones: u8,
}

#[test]
fn stuck_positions_and_queries() {
    let stones = |answer: &[Pairs]| answer.iter().map(|pairs| pairs.stones).collect::<Vec<_>>();
    assert_eq!([0, 1].map(|stones| Pairs { stones }.outcome()), [Outcome::Loss { plies: 0 }, Outcome::Draw]);
    assert_eq!([stones(&Pairs::OPEN), stones(&Pairs::TWO_MOVES), stones(&Pairs::VACUOUS)], [[2, 3]; 3]);
    assert_eq!(
        [stones(&Pairs::HALVED), stones(&Pairs::NEVER), stones(&Pairs::SOON), stones(&Pairs::DRAWN)],
        [vec![8], vec![], vec![4, 6], vec![3, 5, 7]]
    );
}

#[game(
    moves(Score if left > 0 => { play_again(); left -= 1; }, Pass if left > 0 => left = 0),
    ends(left == 0 && turn == Mark::O => Wins(Mark::X)),
    stuck(_ => Wins(turn)),
)]
#[derive(Debug, PartialEq)]
struct Bonus {
    #[turn(O, X)]
    turn: Mark,
    #[range(0..3)]
    left: u8,
}

#[test]
fn play_again_keeps_the_turn_and_runs_the_rest_of_the_body() {
    let bonus = Bonus { turn: Mark::X, left: 2 };
    assert_eq!(bonus.play(BonusMove::Score), Some(Bonus { turn: Mark::X, left: 1 }));
    assert_eq!(bonus.play(BonusMove::Pass), Some(Bonus { turn: Mark::O, left: 0 }));
    assert_eq!((Bonus::first_position().turn, bonus.outcome()), (Mark::O, Outcome::Win { plies: 1 }));
    assert_eq!(Bonus { turn: Mark::O, left: 2 }.outcome(), Outcome::Loss { plies: 2 });
}

#[game(
    moves(Triple => n *= 3),
    ends(n >= 10 => LastMoverWins),
    legal(n != 2),
    start(Self { n } for n in 1..=4, Self { n: 3 }, Self { n: 20 }),
    answers(STARTS = is_start()),
)]
struct Starts {
    #[range(1..10)]
    n: u8,
}

#[test]
fn starts_merge_and_finished_positions_join_the_table() {
    assert!(Starts::TABLE.iter().map(|(start, _)| start.n).eq([1, 3, 4, 9, 12, 20, 27]));
    assert_eq!(Starts::STARTS.map(|start| start.n), [1, 3, 4]);
}

#[game(
    solitaire,
    moves(Take if n >= 2 && n != 5 => n -= 2, Stall if n == 5 => {}),
    ends(n == 0 => Solved, n == 8 => Failed),
    answers(IN_TWO = wins_in(2)),
)]
struct Puzzle {
    #[range(0..9)]
    n: u8,
}

#[test]
fn solitaire_counts_every_move() {
    let shown = [4, 3, 7, 8].map(|n| Puzzle { n }.outcome().to_string());
    assert_eq!(shown, ["win in 2 plies", "loss in 1 ply", "draw", "loss in 0 plies"]);
    assert_eq!(Puzzle::IN_TWO.map(|puzzle| puzzle.n), [4]);
}

#[game(
    params(floor: &[u8] = b"..#."),
    moves(
        Back(by in 1..=2) => at -= by,
        // Neither the range nor the second part of the guard is evaluated where it would divide by zero.
        Hop(by in 1..=1 / at) if at > 0 => at -= by,
        Skip(by in 1..=at.min(1)) if 3 / at == 1 => at -= 3 * by,
    ),
    legal(at >= 0 && floor[at] != b'#'),
)]
struct Walker {
    #[range(0..floor.len())]
    at: u8,
}

#[test]
fn legal_comes_before_the_type_and_guards_protect_their_binders() {
    let moves = |at| Walker { at }.moves().map(|choice| choice.to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!([0, 1, 2, 3].map(moves), ["", "Back(1) Hop(1)", "", "Back(2) Skip(1)"]);
    assert_eq!((Walker::POSITIONS, Walker::solve(Walker::PARAMS).unwrap().len()), (3, 3));
}

#[game(
    start(Self { row: [Mark::X, Mark::O, Mark::X], spare: Mark::Empty }),
    moves(Sort if row[0] == Mark::X => row.sort()),
)]
struct Row {
    #[values(O, X)]
    row: [Mark; 3],
    #[values(Empty, X, O)]
    spare: Mark,
}

#[test]
fn variants_are_ordered_as_their_attribute_lists_them() {
    assert!(
        Row::TABLE
            .iter()
            .map(|(position, _)| position.row)
            .eq([[Mark::O, Mark::X, Mark::X], [Mark::X, Mark::O, Mark::X]])
    );
    assert_eq!(Row { row: [Mark::Empty; 3], spare: Mark::Empty }.try_outcome(), None);
}

#[game(runtime_only, params(case: u8), moves(Pass(by: u8 in [256 * (case == 0) as i64]) => turn_like = spare))]
struct Careless {
    #[values(X, O)]
    turn_like: Mark,
    #[values(X, O, Empty)]
    spare: Mark,
}

#[test]
fn binders_and_variants_must_fit() {
    let error = |case| Careless::solve(CarelessParams { case }).unwrap_err().to_string();
    assert!(
        error(0).ends_with("in `Pass`, the binder `by` becomes 256, which does not fit `u8`"),
        "{}",
        error(0)
    );
    assert!(
        error(1)
            .ends_with("`Pass(0)` makes `turn_like` Mark::Empty, which the field's attribute does not list"),
        "{}",
        error(1)
    );
}

#[game(start(Self { top: 0 }), moves(Take(k in [i64::MIN, -3 << 60]) if top == 0 => top = (k.unsigned_abs() >> 60) as u8))]
struct Magnitude {
    top: u8,
}

#[test]
fn the_least_integer_has_an_unsigned_abs() {
    assert!(Magnitude::TABLE.iter().map(|(position, _)| position.top).eq([0, 3, 8]));
}
