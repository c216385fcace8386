//! Mistakes that only solving finds in `native` rules. Each has a witness.

use foregone::{SolveErrorKind, game};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mark {
    Empty,
    X,
    O,
    Unlisted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Stride(u8);

#[game(
    native,
    params(mistake: u8),
    start(Self { at: 0, mark: Mark::X, turn: Mark::X }),
    moves(Walk(stride: Stride in [Stride(1), Stride(5)]) if self.at == 0 => match mistake {
        0 => self.at += stride.0,
        1 => self.mark = Mark::Unlisted,
        2 => { self.turn = Mark::O; play_again(); }
        _ => self.mark = Mark::Empty,
    }),
    ends(self.mark == Mark::Empty => Wins(self.mark)),
)]
#[derive(Clone)]
struct Path {
    #[range(0..3)]
    at: u8,
    #[values(Empty, X, O)]
    mark: Mark,
    #[turn(X, O)]
    turn: Mark,
}

#[test]
fn a_move_is_named_as_it_displays() {
    let expected = [
        (SolveErrorKind::OutOfRange, "`Walk(Stride(5))` makes `at` 5, outside its range 0..=2"),
        (SolveErrorKind::DoesNotFit, "in `Walk(Stride(1))`, a value does not fit its field"),
        (SolveErrorKind::Evaluation, "in `Walk(Stride(1))`, the body calls `play_again()` and also changes"),
        (SolveErrorKind::Evaluation, "a player that `#[turn]` does not list"),
    ];
    for ((kind, text), mistake) in expected.into_iter().zip(0..) {
        let error = Path::solve(PathParams { mistake }).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(text), "{error}");
    }
}

#[game(
    native,
    scored,
    params(factor: i64, amount: i64),
    moves(Toss(chance _side in 0..2) if !self.is_done => {
        self.is_done = true;
        weight(factor);
        gain(amount);
        gain(amount);
    }),
)]
#[derive(Clone)]
struct Toss {
    is_done: bool,
}

#[test]
fn weights_and_gains_are_checked() {
    let expected = [
        (-1, 0, "negative"),
        (0, 0, "total `weight` is 0"),
        (i64::MAX, 0, "overflows"),
        (1, i64::MAX, "overflows"),
    ];
    for (factor, amount, text) in expected {
        let error = Toss::solve(TossParams { factor, amount }).unwrap_err();
        assert_eq!(error.kind(), SolveErrorKind::Evaluation, "{error}");
        assert!(error.to_string().contains(text) && error.to_string().contains("`Toss`"), "{error}");
    }
}

#[game(native, moves(Step => if self.n == 7 { panic!("the user's own") } else { self.n = 0 }))]
#[derive(Clone)]
struct Panicking {
    #[range(0..100_000)]
    n: u32,
}

#[test]
#[should_panic(expected = "the user's own")]
fn a_panic_reaches_the_caller_from_any_thread() {
    let _ = Panicking::solve();
}
