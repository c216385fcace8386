//! Shadowed names, `macro_rules!`, raw identifiers and a re-exported crate.

#![allow(dead_code, non_camel_case_types, non_snake_case, unused_macros)]

mod facade {
    pub use foregone as solver;
}

mod shadowed {
    pub struct Option;
    pub struct Some;
    pub struct None;
    pub struct Ok;
    pub struct Err;
    pub struct Vec;
    pub struct From;
    pub struct Iterator;
    pub struct Default;
    pub struct Outcome;
    pub struct Position;
    pub struct Slots;
    pub struct i64;
    pub struct usize;
    pub struct bool;
    pub struct str;
    pub struct u32;
    pub enum Result {
        Move,
        Fault,
    }
    mod core {}
    mod std {}
    mod foregone {}
    macro_rules! panic { () => {}; }
    macro_rules! write { () => {}; }
    macro_rules! matches { () => {}; }
    pub const GOAL: u8 = 0;

    #[crate::facade::solver::game(
        crate = crate::facade::solver,
        params(GOAL: u8 = 6, row: &[u8] = &[1, 2]),
        moves(None(cursor in row) if cursor <= at => at -= cursor, Some if at == GOAL => at = 0),
    )]
    pub struct Game {
        #[turn(Move, Fault)]
        pub next: Result,
        #[range(0..=GOAL)]
        pub at: ::core::primitive::u32,
    }
}

// `$half` is one operand: with `3 + 4` the goal is 14, not 11.
macro_rules! race {
    ($vis:vis $name:ident, $field:ident: $ty:ty, $half:expr, $body:block, $verdict:expr, #[$range:meta]) => {
        #[foregone::game(moves(Step => $body), ends($field >= $half * 2 => $verdict))]
        $vis struct $name {
            #[$range]
            $field: $ty,
        }
    };
}
race!(pub Race, stones: u8, 3 + 4, { stones += 1 }, LastMoverWins, #[range(1..14)]);

macro_rules! countdown {
    ($name:ident, $($clause:meta),*) => {
        #[foregone::game($($clause,)* moves(Take if n > -3 => n -= 1))]
        struct $name {
            #[range(-3..7)]
            n: i8,
        }
    };
}
countdown!(Countdown, grundy, max_positions = 5 + 5, answers(LOST = loses()));

/// Each of these would turn a variable of the same name into a pattern.
#[allow(non_upper_case_globals)]
mod lower_case {
    macro_rules! constants {
        ($($name:ident)*) => { $(pub const $name: () = ();)* };
    }
    constants!(at next position value slots step choice cursor row params job visit formatter failure fault);
    constants!(outcome score cell schema attempt effect left right code index_0 k_2 turn_1 most binder_0 k f other state);
    pub static table: [u8; 2] = [0, 1];

    #[foregone::game(params(most: u8 = 2), moves(Take(k in 1..=most) if k <= n[0] => n[0] -= k))]
    pub struct Heap {
        #[range(0..10)]
        pub n: [u8; 1],
    }
}

#[foregone::game(
    params(r#ref: u8 = 3),
    helpers(fn r#move(r#fn: i64) -> bool { r#fn <= r#type }),
    moves(r#Take(r#in in 1..=r#ref) if r#move(r#in) => r#type -= r#in),
)]
struct r#Match {
    #[range(0..10)]
    r#type: u8,
}

fn main() {
    assert_eq!(Countdown::LOST.map(|lost| lost.n), [-1, 1, 3, 5]);
    assert!(lower_case::Heap { n: [9] }.outcome().is_loss());
    let six = shadowed::Game { next: shadowed::Result::Move, at: 6 };
    assert_eq!(six.best_move(), Some(shadowed::GameMove::Some));
    assert_eq!(Race { stones: 1 }.outcome().plies(), Some(13));
    assert_eq!(Match { r#type: 7 }.best_move().unwrap().to_string(), "Take(3)");
    let error = Match::solve(Match::PARAMS.with_ref(1)).map(|table| table.len());
    assert_eq!(error, Ok(10));
}
