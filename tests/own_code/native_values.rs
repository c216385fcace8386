//! `native` with scores and chance.

use foregone::game;

#[game(
    native,
    scored,
    params(row: &[i32]),
    start(Self { from: 0, to: row.len() }),
    moves(
        First if self.from < self.to => { gain(row[self.from].into()); self.from += 1; },
        Last if self.from < self.to => { self.to -= 1; [i64::from(row[self.to])].into_iter().for_each(gain); },
    ),
)]
#[derive(Clone)]
struct Coins {
    from: usize,
    to: usize,
}

#[test]
fn gains_add_up() {
    // The first player takes 30 and then 80, against 90 and 10.
    let table = Coins::solve(CoinsParams { row: &[10, 80, 90, 30] }).unwrap();
    assert_eq!(table.score(&Coins { from: 0, to: 4 }), Some(10));
    assert_eq!(table.best_move(&Coins { from: 0, to: 4 }), Some(CoinsMove::Last));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Player {
    A,
    B,
}

#[game(
    native,
    scored,
    moves(Take => { self.left -= 1; gain(1); if self.left == 2 { play_again(); } }),
    ends(self.left == 0 => Score(Player::A, 100)),
)]
#[derive(Clone)]
struct Prize {
    #[range(1..=3)]
    left: u8,
    #[turn(A, B)]
    turn: Player,
}

#[test]
fn a_score_may_name_its_player() {
    let table = Prize::solve().unwrap();
    assert_eq!(table.score(&Prize { left: 3, turn: Player::A }), Some(1 + 1 - 1 + 100));
    assert_eq!(table.score(&Prize { left: 3, turn: Player::B }), Some(1 + 1 - 1 - 100));
}

#[game(
    native,
    params(goal: u8 = 10),
    moves(
        Roll(chance die: u8 in 1..=6) => if die == 1 { self.pass(0) } else { self.at_stake += die; play_again() },
        Hold if self.at_stake > 0 => self.pass(self.at_stake),
    ),
    ends(self.mine + self.at_stake >= goal => NextMoverWins),
)]
#[derive(Clone)]
struct Pig {
    #[range(0..goal)]
    mine: u8,
    #[range(0..goal)]
    theirs: u8,
    #[range(0..goal)]
    at_stake: u8,
}

impl Pig {
    fn pass(&mut self, banked: u8) {
        *self = Self { mine: self.theirs, theirs: self.mine + banked, at_stake: 0 };
    }
}

#[test]
fn pig_to_two_has_its_closed_form() {
    // Any roll but 1 wins, so p = 5/6 + (1 - p)/6.
    let table = Pig::solve(Pig::PARAMS.with_goal(2)).unwrap();
    let start = Pig { mine: 0, theirs: 0, at_stake: 0 };
    assert!((table.expected(&start).unwrap() - 6.0 / 7.0).abs() < 1e-9);
    let results: Vec<_> =
        table.results(&start, PigMove::Roll).map(|it| (it.drawn[0], it.kept_turn)).collect();
    assert_eq!(results, [(1, false), (2, true), (3, true), (4, true), (5, true), (6, true)]);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Ball {
    Green,
    Black,
    White,
}

#[game(
    native,
    solitaire,
    scored,
    start(Self { is_done: false }),
    moves(Draw(stake in [1, 4], chance ball: Ball in [Ball::Green, Ball::Black, Ball::White]) => {
        self.is_done = true;
        match ball {
            Ball::Green => { weight(0); gain(1000); }
            Ball::Black => gain(-stake),
            Ball::White => { weight(3); gain(stake); }
        }
    }),
    ends(self.is_done => Solved),
)]
#[derive(Clone)]
struct Urn {
    is_done: bool,
}

#[test]
fn weights_shape_a_draw_of_any_type() {
    let table = Urn::solve().unwrap();
    let start = Urn { is_done: false };
    let [low, high] = [1, 4].map(|stake| UrnMove::Draw { stake });
    assert!(table.rated(&start).eq([(low, Some(0.5)), (high, Some(2.0))]));
    assert!(table.moves(&start).eq([low, high]));
    assert!(table.results(&start, high).map(|it| (it.drawn[0], it.probability)).eq([(1, 0.25), (2, 0.75)]));
}
