//! Games in a `#[game]` module, and tuples, `Option`s and structs in every part of a game.

use foregone::{ChanceTable, Outcome, ScoreTable, SolveErrorKind, Table, game};

#[game]
mod shelf {
    pub const LAST: u8 = SLOTS as u8 - 1;
    const SLOTS: usize = 2;
    type Count = u8;

    /// No game names this, so it may be anything.
    #[cfg(any())]
    const ABSENT: f64 = 0.5;

    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Size {
        Small = 1,
        Large = 5,
    }

    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Jar {
        pub size: Size,
        #[range(1..=most)]
        pub sweets: Count,
    }

    /// Eat from one jar, which goes once it is empty: Nim, with heaps of `sweets`.
    #[game(
        derive(FromStr),
        params(most: Count = LAST + 2, spare: Option<Jar> = None, label: &str = "jars"),
        moves(
            Eat(at: usize in 0..SLOTS, (size, count) in [(Size::Small, 1u8), (Size::Large, 2)], rest in [true, false])
                if jars[at].is_some_and(|jar| jar.size == size) && rest && count == 1 && label.len() == 4 => {
                let Some(jar) = &mut jars[at] else { unreachable!() };
                jar.sweets -= count;
                if jar.sweets == 0 {
                    jars[at] = spare;
                }
            },
            Take(jar in jars.into_iter().flatten(), keeps in [None, Some(Size::Small)]) if jar.size as u8 == 5 && keeps.is_none() => {
                *jars.iter_mut().find(|other| **other == Some(jar)).unwrap() = None;
            },
        ),
    )]
    #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Shelf {
        pub jars: [Option<Jar>; SLOTS],
    }
}

use shelf::{Jar, Shelf, ShelfMove, Size};

#[test]
fn ranges_reach_inside_a_field_and_none_comes_first() {
    let positions: Vec<Shelf> = Shelf::TABLE.iter().map(|(shelf, _)| shelf).collect();
    assert_eq!(positions.len(), 7 * 7);
    assert!(positions.is_sorted() && positions[0] == Shelf { jars: [None; 2] });
    assert_eq!(Shelf::solve(Shelf::PARAMS.with_most(1)).unwrap().len(), 3 * 3);
    assert!(Shelf::solve(Shelf::PARAMS).unwrap().iter().eq(Shelf::TABLE.iter()));
}

#[test]
fn enums_and_structs_serve_as_binders() {
    // A small jar lasts a move for each sweet, and a large one goes at once.
    for (shelf, outcome) in Shelf::TABLE.iter() {
        let moves = |jar: &Jar| if jar.size == Size::Small { u32::from(jar.sweets) } else { 1 };
        let plies: u32 = shelf.jars.iter().flatten().map(moves).sum();
        assert_eq!((outcome.plies(), outcome.is_win()), (Some(plies), plies % 2 == 1));
    }
    let jar = Jar { size: Size::Large, sweets: shelf::LAST };
    let shelf = Shelf { jars: [Some(Jar { size: Size::Small, sweets: 2 }), Some(jar)] };
    let moves = [
        ShelfMove::Eat { at: 0, size: Size::Small, count: 1, rest: true },
        ShelfMove::Take { jar, keeps: None },
    ];
    assert!(shelf.moves().eq(moves));
    assert_eq!(
        moves.map(|choice| choice.to_string()),
        ["Eat(0, Small, 1, true)", "Take(Jar { size: Large, sweets: 1 }, None)"]
    );
}

#[test]
fn from_str_reads_every_kind_of_binder() {
    let jar = Jar { size: Size::Small, sweets: 200 };
    let moves = [
        ShelfMove::Eat { at: 9, size: Size::Large, count: 0, rest: false },
        ShelfMove::Take { jar, keeps: None },
        ShelfMove::Take { jar, keeps: Some(Size::Large) },
    ];
    for choice in moves {
        let text = choice.to_string();
        assert_eq!(text.parse(), Ok(choice));
        assert_eq!(text.replace(' ', "").parse(), Ok(choice));
        assert!((0..text.len()).all(|len| text[..len].parse::<ShelfMove>().is_err()));
    }
    assert!("Eat(0, Huge, 1, true)".parse::<ShelfMove>().is_err());
}

#[test]
fn a_saved_table_keeps_params_of_every_type() {
    let params = Shelf::PARAMS.with_spare(Some(Jar { size: Size::Large, sweets: 1 })).with_label("pots");
    let table = Shelf::solve(params).unwrap();
    let loaded = Table::<Shelf>::from_vec(table.to_bytes()).unwrap();
    assert!(loaded.iter().eq(table.iter()));
    assert!(
        loaded.has_params(params)
            && !loaded.has_params(params.with_label("pans"))
            && !loaded.has_params(params.with_spare(None))
    );
    // The spare jar takes one more move.
    let shelf = Shelf { jars: [None, Some(Jar { size: Size::Small, sweets: 1 })] };
    assert_eq!(loaded.outcome(&shelf), Some(Outcome::Loss { plies: 2 }));
    assert_eq!(loaded.line(&shelf).count(), 2);
}

#[game]
mod purses {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum Coin {
        Penny = 1,
        Dime = 10,
    }

    /// Players take whole purses, so the first takes the best and the third best.
    #[game(
        scored,
        symmetry(any_order(purses)),
        moves(Take(at in 0..3) if purses[at].is_some() => {
            let (coin, count) = purses[at].take().unwrap();
            gain(coin as u8 * count);
        }),
    )]
    #[derive(Debug, PartialEq)]
    pub struct Purses {
        #[range(1..=2)]
        pub purses: [Option<(Coin, u8)>; 3],
    }

    #[game(
        solitaire,
        scored,
        start(Self { drawn: None }),
        moves(Draw(chance (coin, count) in [(Coin::Penny, 3), (Coin::Dime, 1)]) => { weight(count); drawn = Some(coin); }),
        ends(drawn.is_some() => Score(drawn.unwrap() as i64)),
    )]
    pub struct Bag {
        pub drawn: Option<Coin>,
    }
}

use purses::{Bag, Coin, Purses};

#[test]
fn symmetry_and_scores_take_any_element() {
    // Multisets of 3 from 5 kinds.
    assert_eq!(Purses::POSITIONS, 35);
    let position = Purses { purses: [Some((Coin::Dime, 1)), Some((Coin::Penny, 2)), Some((Coin::Dime, 2))] };
    assert_eq!(position.score(), 20 - 10 + 2);
    assert_eq!(position.best_move(), Some(purses::PursesMove::Take { at: 2 }));
    let loaded = ScoreTable::<Purses>::from_vec(Purses::solve().unwrap().to_bytes()).unwrap();
    assert!(loaded.iter().eq(Purses::TABLE.iter()));
}

#[test]
fn a_tuple_can_be_drawn() {
    let start = Bag { drawn: None };
    let solved: ChanceTable<Bag> = Bag::solve().unwrap();
    for expected in [start.expected(), solved.expected(&start).unwrap()] {
        assert!((expected - (3.0 * 1.0 + 10.0) / 4.0).abs() < 1e-9);
    }
}

#[game]
mod own_rules {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum Heap {
        Left,
        Right,
    }

    #[game(
        native,
        derive(FromStr),
        start(Self { heaps: (left, right) } for (left, right): (u8, u8) in [(2, 2), (2, 3)]),
        moves(
            Take((heap, count): (Heap, u8) in self.takes()) => match heap {
                Heap::Left => self.heaps.0 -= count,
                Heap::Right => self.heaps.1 -= count,
            },
            Never((_, (low, high)) in [(0, (1, 2))], whole: ([u8; 2], (bool,)) in [([0; 2], (true,))]) if low > high => {},
        ),
    )]
    #[derive(Clone)]
    pub struct Nim {
        pub heaps: (u8, u8),
    }

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Order {
        pub heap: Option<Heap>,
        pub sizes: [i8; 2],
    }

    /// Is won if the rules see the params as they are written in `expected`.
    #[game(
        native,
        params(expected: &str, heap: Heap, orders: &[Order], grid: [[bool; 2]; 2], nested: (u8, Option<&[&str]>, Option<Order>)),
        moves(Never if false => {}),
        ends(format!("{heap:?} {orders:?} {grid:?} {nested:?}") == expected => NextMoverWins),
    )]
    #[derive(Clone)]
    pub struct Echo {
        pub on: bool,
    }

    impl Nim {
        fn takes(&self) -> Vec<(Heap, u8)> {
            let left = (1..=self.heaps.0).map(|count| (Heap::Left, count));
            left.chain((1..=self.heaps.1).map(|count| (Heap::Right, count))).collect()
        }
    }
}

#[test]
fn a_native_binder_takes_a_tuple_apart() {
    use own_rules::{Heap, Nim, NimMove};
    let table = Nim::solve().unwrap();
    assert!(table.iter().all(|(nim, outcome)| outcome.is_loss() == (nim.heaps.0 == nim.heaps.1)));
    assert_eq!(table.best_move(&Nim { heaps: (2, 3) }), Some(NimMove::Take { heap: Heap::Right, count: 1 }));
    for choice in [
        NimMove::Take { heap: Heap::Left, count: 2 },
        NimMove::Never { low: -1, high: 1 << 40, whole: ([1, 2], (false,)) },
    ] {
        assert_eq!(choice.to_string().parse(), Ok(choice));
    }
}

#[test]
fn native_rules_see_params_of_every_type() {
    use own_rules::{Echo, EchoParams, Heap, Order};
    let orders = &[Order { heap: None, sizes: [-1, 2] }, Order { heap: Some(Heap::Right), sizes: [3, 4] }];
    let grid = [[true, false], [false, false]];
    for (heap, nested) in
        [(Heap::Left, (7, None, Some(orders[1]))), (Heap::Right, (0, Some(&["é", ""][..]), None))]
    {
        let expected = &format!("{heap:?} {orders:?} {grid:?} {nested:?}");
        let table = Echo::solve(EchoParams { expected, heap, orders, grid, nested }).unwrap();
        let loaded = Table::<Echo>::from_vec(table.to_bytes()).unwrap();
        assert_eq!(
            [table, loaded].map(|table| table.outcome(&Echo { on: true })),
            [Some(Outcome::Win { plies: 0 }); 2]
        );
    }
}

#[game(
    runtime_only,
    params(last: i64),
    moves(Count if !is_done => {
        let mut turns = 0;
        while turns < last {
            turns += 1;
        }
        is_done = true;
    }),
)]
struct Counter {
    is_done: bool,
}

#[test]
fn a_loop_may_turn_two_to_the_24_times() {
    assert!(Counter::solve(CounterParams { last: 1 << 24 }).is_ok());
    let error = Counter::solve(CounterParams { last: (1 << 24) + 2 }).unwrap_err();
    assert_eq!(error.kind(), SolveErrorKind::Evaluation);
}

#[game(
    helpers(
        fn min(a: i64, b: i64) -> i64 { a + b }
        fn take(count: i64) -> i64 { count - 1 }
        fn gain() -> i64 { 1 }
    ),
    moves(Down(chance in [1]) if at > 0 => { let swap = take(min(chance, gain())); at -= swap; }),
)]
struct OwnNames {
    #[range(0..4)]
    at: u8,
}

#[test]
fn a_helper_or_a_variable_hides_a_built_in() {
    assert_eq!(OwnNames { at: 3 }.outcome(), Outcome::Win { plies: 3 });
}

#[game]
#[deny(unused)]
mod ferry {
    use Bank::{East, West};
    use Cargo::*;
    use core::cmp::{self, min};

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum Cargo {
        Wolf,
        Goat,
        Cabbage,
    }

    impl Cargo {
        const COUNT: usize = Self::ALL.len();
        /// Each eats the next.
        const ALL: [Self; 3] = [Self::Wolf, Self::Goat, Self::Cabbage];
    }

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum Bank {
        West,
        East,
    }

    #[game(
        solitaire,
        start(Self::START),
        legal(Cargo::ALL.windows(2).all(|pair| banks[pair[0] as usize] != banks[pair[1] as usize] || banks[pair[0] as usize] == boat)),
        moves(Row(load in [None, Some(Wolf), Some(Goat), Some(Cabbage)]) if load.is_none_or(|load| banks[load as usize] == boat) => {
            boat = match boat { Ferry::HOME => East, East => West };
            if let Some(load) = load {
                banks[cmp::max(0, min(load as usize, 2))] = boat;
            }
        }),
        ends(!banks.contains(&Self::HOME) => Solved),
    )]
    pub struct Ferry {
        boat: Bank,
        banks: [Bank; Cargo::COUNT],
    }

    impl Ferry {
        const HOME: Bank = Bank::West;
        pub const START: Self = Self { boat: Self::HOME, banks: [Self::HOME; Cargo::COUNT] };
    }
}

#[test]
fn the_constants_of_an_impl_are_seen_and_imports_count_as_used() {
    // Alcuin's river takes seven crossings.
    assert_eq!(ferry::Ferry::START.outcome(), Outcome::Win { plies: 7 });
}

#[game]
mod cards {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub enum Card {
        Joker,
        Pips(u8),
    }

    /// The top eight bits are the cards.
    #[derive(Debug, Clone, Copy)]
    pub struct Hand(pub u64);

    impl Iterator for Hand {
        type Item = u32;
        fn next(&mut self) -> Option<Self::Item> {
            let lowest = self.0.trailing_zeros();
            self.0 &= self.0.checked_sub(1)?;
            Some(lowest)
        }
    }

    trait Worth {
        fn pips(&self) -> u8;
        fn is_odd(&self) -> bool {
            self.pips() % 2 == 1
        }
    }

    impl Worth for Card {
        fn pips(&self) -> u8 {
            if let Self::Pips(pips) = self { *pips } else { 1 }
        }
    }

    static FULL: Hand = Hand(u64::MAX << 56);

    fn card(bit: u32) -> Card {
        if bit == 63 { Card::Joker } else { Card::Pips(bit as u8 - 55) }
    }

    /// Cards are played odd and even by turns.
    #[game(
        start(Self { hand: FULL, top: None }),
        moves(Lay(bit: u32 in self.hand.filter(|&bit| self.allows(bit))) => *self = self.after(bit)),
        ends(let Some(Card::Joker) = top => LastMoverLoses),
    )]
    #[derive(Debug, Clone, Copy)]
    pub struct Pile {
        pub hand: Hand,
        pub top: Option<Card>,
    }

    impl Pile {
        pub fn allows(&self, bit: u32) -> bool {
            self.top.is_none_or(|top| top.is_odd() != card(bit).is_odd())
        }

        pub fn after(self, bit: u32) -> Self {
            Self { hand: Hand(self.hand.0 & !(1 << bit)), top: Some(card(bit)) }
        }
    }
}

#[test]
fn the_rules_call_the_functions_that_the_program_calls() {
    use cards::{Card, Pile, PileMove};
    fn wins(pile: Pile) -> bool {
        pile.top == Some(Card::Joker)
            || pile.hand.filter(|&bit| pile.allows(bit)).any(|bit| !wins(pile.after(bit)))
    }
    let table = Pile::solve().unwrap();
    assert!(table.len() > 100 && table.iter().any(|(pile, _)| pile.hand.0 == u64::MAX << 56));
    for (pile, outcome) in table.iter() {
        assert_eq!((outcome.is_win(), pile.outcome()), (wins(pile), outcome), "{pile:?}");
        assert!(pile.moves().all(|PileMove::Lay { bit }| pile.allows(bit)));
    }
}
