//! One description for each way that a search goes. Its params hold an [`Atlas`](super::atlas::Atlas).
//!
//! A position is a town and a `side` that means nothing, which gives keys several slots and the games a symmetry.

macro_rules! described {
    ($name:ident, $($clauses:tt)*) => {
        #[foregone::game(
            runtime_only,
            params(towns: &[[i64; 5]], roads: &[[i64; 3]]),
            helpers(
                fn ending() -> i64 { towns[town][0] }
                fn worth() -> i64 { towns[town][1] }
                fn first() -> i64 { towns[town][2] }
                fn end() -> i64 { towns[town][3] }
                fn hint() -> i64 { towns[town][4] }
            ),
            legal(ending() != 4 && sides[0] != sides[1]),
            $($clauses)*
        )]
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct $name {
            #[range(0..towns.len())]
            pub town: u16,
            pub sides: [bool; 2],
        }
    };
}

described! {
    Contest,
    moves(Go(road in first()..end()) => {
        town = roads[road][0];
        if road % 3 == 0 { sides.swap(0, 1); }
        if roads[road][2] == 1 { play_again(); }
    }),
    // A search merges by a body only far from the leaves.
    symmetry(assume Invert => sides = [!sides[0], !sides[1]]),
    ends(ending() == 1 => NextMoverWins, ending() == 2 => NextMoverLoses, ending() == 3 => Draw),
    stuck(town % 3 == 0 => NextMoverWins, town % 3 == 1 => Draw),
    guess(hint()),
}

// Only odd distances win here, and a search is told so.
described! {
    Race,
    moves(Go(road in first()..end()) => { town = roads[road][0]; if road % 2 == 0 { sides.swap(0, 1); } }),
    ends(ending() == 3 => Draw, ending() > 0 => LastMoverWins),
    stuck(_ => Draw),
    symmetry(assume any_order(sides)),
    guess(hint()),
}

described! {
    Misere,
    moves(Go(road in first()..end()) => town = roads[road][0]),
    ends(ending() > 0 => LastMoverLoses),
    symmetry(any_order(sides)),
}

described! {
    Maze,
    solitaire,
    moves(Go(road in first()..end()) => town = roads[road][0]),
    ends(ending() == 1 => Solved, ending() > 0 => Failed),
}

described! {
    GuidedMaze,
    solitaire,
    moves(Go(road in first()..end()) => { town = roads[road][0]; if road % 2 == 0 { sides.swap(0, 1); } }),
    ends(ending() == 1 => Solved, ending() > 0 => Failed),
    stuck(town % 2 == 0 => Solved),
    symmetry(assume any_order(sides)),
    at_least(hint()),
}

described! {
    Duel,
    scored,
    moves(Go(road in first()..end()) => {
        town = roads[road][0];
        gain(roads[road][1]);
        if roads[road][2] == 1 { play_again(); }
    }),
    ends(ending() > 0 => Score(worth())),
    guess(hint()),
}

described! {
    Errand,
    scored,
    solitaire,
    moves(Go(road in first()..end()) => { town = roads[road][0]; gain(roads[road][1]); }),
    ends(ending() == 1 => Score(worth()), ending() > 0 => Failed),
}

described! {
    GuidedErrand,
    scored,
    solitaire,
    moves(Go(road in first()..end()) => { town = roads[road][0]; gain(roads[road][1]); }),
    ends(ending() == 1 => Score(worth()), ending() > 0 => Failed),
    at_least(hint()),
}

// Its words show that nothing gains.
described! {
    Toll,
    scored,
    solitaire,
    moves(Go(road in first()..end()) => { town = roads[road][0]; if roads[road][1] != 0 { gain(-3); } if road % 5 == 0 { gain(-1); } }),
    ends(ending() == 1 => Solved, ending() > 0 => Failed),
}

#[foregone::game(
    native,
    params(towns: &[[i64; 5]], roads: &[[i64; 3]]),
    legal(towns[self.town as usize][0] != 4),
    moves(Go(road in towns[self.town as usize][2]..towns[self.town as usize][3]) => {
        self.town = roads[road as usize][0] as u16;
        if roads[road as usize][2] == 1 { play_again(); }
    }),
    ends(towns[self.town as usize][0] == 1 => NextMoverWins, towns[self.town as usize][0] > 0 => NextMoverLoses),
    guess(towns[self.town as usize][4]),
)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct NativeContest {
    #[range(0..towns.len())]
    pub town: u16,
    pub sides: [bool; 2],
}
