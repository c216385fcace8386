//! One description for each kind of value. Its params hold a [`Map`](super::map::Map), so the same emitted code
//! and the same text play any of them.

/// Declares the game `$name`, and gives it its own text.
macro_rules! described {
    ($name:ident, $($clauses:tt)*) => {
        described! {
            @with $name,
            runtime_only,
            params(inside: u8, towns: &[&[i64]], roads: &[&[i64]]),
            helpers(
                fn ending() -> i64 { towns[town][0] }
                fn end_of_roads() -> i64 { towns[town][2] + towns[town][3] }
            ),
            legal(ending() != 4),
            $($clauses)*
        }
    };
    (@with $name:ident, $($clauses:tt)*) => {
        #[foregone::game($($clauses)*)]
        #[derive(Debug, Clone, Copy)]
        pub struct $name {
            #[range(0..inside)]
            pub town: u8,
        }

        impl $name {
            pub const TEXT: &str = stringify!(#[game($($clauses)*)] struct $name { #[range(0..inside)] town: u8 });
        }
    };
}

described! {
    Duel,
    scored,
    moves(Go(road in towns[town][2]..end_of_roads()) => {
        town = roads[road][0];
        gain(roads[road][2] - 1);
        gain(1);
        if roads[road][3] == 1 { play_again(); }
    }),
    ends(ending() > 0 => if ending() == 1 { Score(towns[town][1]) } else { Draw }),
}

described! {
    Puzzle,
    start(Self { town: first } for first in 0..inside),
    scored,
    solitaire,
    moves(Go(road in towns[town][2]..end_of_roads()) => { town = roads[road][0]; gain(roads[road][2]); }),
    ends(ending() > 0 => match towns[town][1] { _ if ending() == 2 => Failed, 0 => Solved, worth => Score(worth) }),
}

described! {
    Race,
    start(Self { town: first } for first in 0..inside),
    moves(Go(road in towns[town][2]..end_of_roads(), chance at in (0..roads[road].len()).step_by(4)) => {
        town = roads[road][at];
        weight(roads[road][at + 1]);
        if roads[road][at + 3] == 1 { play_again(); }
    }),
    ends(ending() == 1 => NextMoverWins, ending() == 2 => NextMoverLoses, ending() == 3 => Draw),
}

described! {
    Patience,
    solitaire,
    moves(Go(road in towns[town][2]..end_of_roads(), chance way in 0..roads[road].len() / 4, chance twice in 1..=2) => {
        weight(roads[road][4 * way + 1]);
        weight(twice);
        town = roads[road][4 * way];
    }),
    ends(ending() == 1 => Solved, ending() == 2 => Failed),
}

described! {
    Wager,
    scored,
    moves(Go(road in towns[town][2]..end_of_roads(), chance at in (0..12).filter(|at| at % 4 == 0)) if road >= 0 => {
        weight(if at < roads[road].len() { roads[road][at + 1] } else { 0 });
        town = roads[road][at];
        gain(roads[road][at + 2]);
        if roads[road][at + 3] == 1 { play_again(); }
    }),
    ends(ending() > 0 => Score(towns[town][1])),
}

described! {
    Errand,
    start(Self { town: first } for first in 0..inside),
    scored,
    solitaire,
    moves(Go(road in towns[town][2]..end_of_roads(), chance at in (0..roads[road].len()).step_by(4)) => {
        gain(roads[road][at + 2]);
        weight(roads[road][at + 1]);
        town = roads[road][at];
    }),
    ends(ending() == 1 => Score(towns[town][1]), ending() == 2 => Failed),
}
