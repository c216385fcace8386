//! Games on a board whose moves take any amount along a line, with all that can cut a line into pieces.

use crate::naive::{self, Node};
use crate::{Taken, analysis, cells, compile, seeds};
use fastrand::Rng;
use foregone::Outcome;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::solve::Strategy;
use foregone_engine::value::Worth;
use std::collections::{BTreeMap, BTreeSet};

/// `a`, `b` and `flag`.
type Position = [i64; 3];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Outcomes,
    Margins,
    Puzzle,
}

struct Board {
    kind: Kind,
    sizes: [i64; 2],
    list: Vec<i64>,
    /// A square is blocked where `3 * a + b` is a multiple of this.
    blocked: i64,
    /// A square on which the game is over, as it is off the board.
    hole: [i64; 2],
    slides: Vec<Slide>,
    start: Option<Position>,
}

struct Slide {
    way: [i64; 2],
    /// Which of the arms of `amounts`, `gain` and `keeps_turn` it has.
    forms: [u8; 3],
    flips: bool,
}

impl Slide {
    /// How far it can go on the board, as text and at `at`.
    fn reach(&self, board: &Board, at: Position) -> (String, i64) {
        let limits = [0, 1].into_iter().filter(|&axis| self.way[axis] != 0).map(|axis| {
            let (name, last) = (["a", "b"][axis], board.sizes[axis] - 1);
            match self.way[axis] {
                -1 => (name.to_owned(), at[axis]),
                1 => (format!("({last} - {name})"), last - at[axis]),
                -2 => (format!("({name} / 2)"), at[axis] / 2),
                _ => (format!("(({last} - {name}) / 2)"), (last - at[axis]) / 2),
            }
        });
        limits.reduce(|one, other| (format!("{}.min({})", one.0, other.0), one.1.min(other.1))).unwrap()
    }

    /// The binder and the guard, and the amounts that they give at `at`.
    fn amounts(&self, board: &Board, at: Position) -> (String, Vec<i64>) {
        let (text, reach) = self.reach(board, at);
        let upto = |last: i64| Vec::from_iter(1..=last);
        let jump = board.list[at[0] as usize].abs() + at[1] % 3;
        match self.forms[0] {
            0 => (format!("k in 1..={text}.min(6))"), upto(reach.min(6))),
            1 => (format!("k in (1..={text}).rev())"), upto(reach)),
            2 => (format!("k in 1..40) if k <= {text}"), upto(reach)),
            3 => (format!("k in 1..={text} + 3)"), upto(reach + 3)),
            4 => (
                format!("k in 1..={text}) if k != 6 && k != b"),
                upto(reach).into_iter().filter(|&k| k != 6 && k != at[1]).collect(),
            ),
            5 => (format!("k in 1..={text}.min(list[a as usize].abs() + b % 3))"), upto(reach.min(jump))),
            6 => (format!("k in (1..={text}).step_by(2))"), (1..=reach).step_by(2).collect()),
            7 => (format!("k in (1..30).take_while(|&k| k <= {text}))"), upto(reach)),
            8 => (format!("k in 1..={text}) if 2 * k > {text}"), (reach / 2 + 1..=reach).collect()),
            9 => (
                format!("k in 1..={text}, _spare in 0..2) if k % 3 != 0 || k < a"),
                upto(reach).into_iter().filter(|&k| k % 3 != 0 || k < at[0]).collect(),
            ),
            _ => (format!("k in 1..={text})"), upto(reach)),
        }
    }

    fn gain(&self, board: &Board, [a, b, _]: Position, k: i64) -> (String, i64) {
        let item = |index: i64| board.list[index as usize];
        let [down, across] = self.way;
        let next = (format!("list[(a + {down} * k + 6) as usize]"), item(a + down * k + 6));
        match self.forms[1] {
            0 => ("k".into(), k),
            1 => ("b - 3 * k".into(), b - 3 * k),
            2 => next,
            3 => (format!("list[b as usize] - 2 * {} + k", next.0), item(b) - 2 * next.1 + k),
            4 => (format!("list[(b + {across} * k + 6) as usize]"), item(b + across * k + 6)),
            5 => ("list[k as usize]".into(), item(k)),
            6 => (format!("{}.max(list[k as usize])", next.0), next.1.max(item(k))),
            7 => ("k * b".into(), k * b),
            _ => ("-1".into(), -1),
        }
    }

    fn keeps_turn(&self, k: i64) -> (&'static str, bool) {
        match self.forms[2] {
            0 => ("play_again();", true),
            1 => ("if k > 5 { play_again(); }", k > 5),
            _ => ("", false),
        }
    }
}

impl Board {
    fn new(kind: Kind, rng: &mut Rng) -> Self {
        let sizes = [rng.i64(2..16), rng.i64(2..16)];
        let signs = [(); 2].map(|()| if rng.bool() { 1 } else { -1 });
        let mut slides = Vec::new();
        for _ in 0..rng.usize(1..4) {
            let ways = [[1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [0, 2], [1, 0], [0, -1]];
            // The last can close a cycle, on which nothing may be gained.
            let way = ways[rng.usize(..if kind == Kind::Outcomes { 8 } else { 7 })];
            let forms = [rng.u8(..14), rng.u8(..9), if kind == Kind::Puzzle { 2 } else { rng.u8(..8) }];
            slides.push(Slide { way: [way[0] * signs[0], way[1] * signs[1]], forms, flips: rng.bool() });
        }
        let list = (0..32).map(|_| rng.i64(-12..=12)).collect();
        let hole = sizes.map(|size| rng.i64(0..size));
        let mut board = Self { kind, sizes, list, blocked: rng.i64(3..60), hole, slides, start: None };
        let far = [0, 1].map(|axis| if signs[axis] > 0 { rng.i64(0..2) } else { sizes[axis] - 1 });
        board.start = Some([far[0], far[1], 0]).filter(|&start| rng.bool() && board.is_legal(start));
        board
    }

    fn describe(&self) -> String {
        let Self { kind, sizes: [rows, columns], list, blocked, hole: [row, column], .. } = self;
        let mut moves = String::new();
        for (number, slide) in self.slides.iter().enumerate() {
            let [down, across] = slide.way;
            let gain = if *kind == Kind::Outcomes {
                String::new()
            } else {
                format!("gain({});", slide.gain(self, [0; 3], 0).0)
            };
            moves += &format!(
                "M{number}({} => {{ {gain} a += {down} * k; b += {across} * k; flag ^= {}; {} }},",
                slide.amounts(self, [0; 3]).0,
                slide.flips,
                slide.keeps_turn(0).0,
            );
        }
        let [clauses, off, hole] = match kind {
            Kind::Outcomes => ["", "NextMoverWins", "Draw"],
            Kind::Margins => ["scored,", "Score(a - 2 * b)", "Score(5)"],
            Kind::Puzzle => ["scored, solitaire,", "if a < 0 { Failed } else { Score(b) }", "Solved"],
        };
        let start = self
            .start
            .map_or(String::new(), |[a, b, _]| format!("start(Self {{ a: {a}, b: {b}, flag: false }}),"));
        format!(
            "#[foregone::game({clauses} {start} params(list: &[i64] = &{list:?}), legal((3 * a + b + 1) % {blocked} != 0), moves({moves}),
                ends(a < 0 || b < 0 || a >= {rows} || b >= {columns} => {off}, a == {row} && b == {column} => {hole}))]
             pub struct G {{ #[range(0..{rows})] a: i64, #[range(0..{columns})] b: i64, flag: bool }}"
        )
    }

    fn is_legal(&self, [a, b, _]: Position) -> bool {
        (3 * a + b + 1) % self.blocked != 0
    }

    fn is_off(&self, at: Position) -> bool {
        (0..2).any(|axis| !(0..self.sizes[axis]).contains(&at[axis]))
    }

    /// Those of the table.
    fn positions(&self) -> BTreeSet<Position> {
        let [rows, columns] = self.sizes;
        let Some(start) = self.start else {
            let all =
                (0..2 * rows * columns).map(|place| [place / 2 / columns, place / 2 % columns, place % 2]);
            return all.filter(|&at| self.is_legal(at)).collect();
        };
        let mut reached = BTreeSet::new();
        let mut waiting = vec![start];
        while let Some(at) = waiting.pop() {
            if reached.insert(at) && !self.is_off(at) && at[..2] != self.hole {
                waiting.extend(self.moves(at).into_iter().map(|(next, ..)| next));
            }
        }
        reached
    }

    /// Each result, with its gain and whether the turn is kept.
    fn moves(&self, at: Position) -> Vec<(Position, i64, bool)> {
        let mut moves = Vec::new();
        for slide in &self.slides {
            for k in slide.amounts(self, at).1 {
                let next =
                    [at[0] + slide.way[0] * k, at[1] + slide.way[1] * k, at[2] ^ i64::from(slide.flips)];
                if self.is_legal(next) {
                    moves.push((
                        next,
                        slide.gain(self, at, k).1,
                        self.kind == Kind::Puzzle || slide.keeps_turn(k).1,
                    ));
                }
            }
        }
        moves
    }

    fn score(&self, at: Position, known: &mut BTreeMap<Position, Option<i64>>) -> Option<i64> {
        let [a, b, _] = at;
        let is_puzzle = self.kind == Kind::Puzzle;
        if self.is_off(at) {
            return if is_puzzle { Some(b).filter(|_| a >= 0) } else { Some(a - 2 * b) };
        }
        if [a, b] == self.hole {
            return Some(if is_puzzle { 0 } else { 5 });
        }
        if !known.contains_key(&at) {
            let totals = self.moves(at).into_iter().filter_map(|(next, gain, keeps_turn)| {
                self.score(next, known).map(|score| if keeps_turn { gain + score } else { gain - score })
            });
            let best = totals.max();
            known.insert(at, if is_puzzle { best } else { best.or(Some(0)) });
        }
        known[&at]
    }
}

const STRATEGIES: [Strategy; 2] = [Strategy::EagerOnly("lines"), Strategy::Auto];

/// Holds the path to the naive solver on one game, and counts it if it was taken.
pub fn check_outcomes(seed: u64, taken: &mut Taken) {
    let board = Board::new(Kind::Outcomes, &mut Rng::with_seed(seed));
    let mut graph = BTreeMap::new();
    for at in board.positions().into_iter().filter(|&at| !board.is_off(at)) {
        let moves =
            Vec::from_iter(board.moves(at).into_iter().map(|(next, _, keeps_turn)| (next, keeps_turn)));
        let off = moves.iter().filter(|(next, _)| board.is_off(*next));
        graph.extend(off.map(|&(next, _)| (next, Node::Over(Outcome::Win { plies: 0 }))));
        let node = match moves[..] {
            _ if at[..2] == board.hole => Node::Over(Outcome::Draw),
            [] => Node::Over(Outcome::Loss { plies: 0 }),
            _ => Node::Open(moves),
        };
        graph.insert(at, node);
    }
    let outcomes = naive::solve(&graph);
    let expected = Vec::from_iter(board.positions().into_iter().map(|at| (at.to_vec(), Some(outcomes[&at]))));
    let text = board.describe();
    let compiled = compile(&text);
    for strategy in STRATEGIES {
        let mut analysis = analysis(&compiled, strategy);
        assert_eq!(cells(&mut analysis).unwrap(), expected, "{strategy:?}, seed {seed}\n{text}");
        *taken.entry(analysis.fast_path).or_insert(0) += 1;
    }
}

#[test]
fn scores_along_lines_agree_with_minimax() {
    for seed in seeds(0..200) {
        let kind = if seed % 2 == 0 { Kind::Margins } else { Kind::Puzzle };
        let board = Board::new(kind, &mut Rng::with_seed(seed));
        let text = board.describe();
        let compiled = compile(&text);
        let mut known = BTreeMap::new();
        for strategy in STRATEGIES {
            let mut analysis = analysis(&compiled, strategy);
            assert_eq!(analysis.main_table().unwrap().len, board.positions().len(), "seed {seed}\n{text}");
            for at in board.positions() {
                let expected = board.score(at, &mut known).map_or(Worth::Unsolvable, Worth::Score);
                let found = analysis.worth(ValueKind::Score, &at).unwrap();
                assert_eq!(found, Some(expected), "{at:?}, {strategy:?}, seed {seed}\n{text}");
            }
        }
    }
}

/// Wythoff showed that the lost positions are ⌊nφ⌋ and ⌊nφ²⌋.
#[test]
fn the_path_is_chosen_however_the_amounts_are_written() {
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    for moves in [
        "A(k in 1..=a) => a -= k, B(k in 1..=b) => b -= k, Both(k in 1..=a.min(b)) => { a -= k; b -= k; }",
        "A(to in 0..a) => a = to, B(to: usize in 0..b) => b = to, Both(k in 1..200) if k <= a && k <= b => { a -= k; b -= k; }",
        "Queen(k in 1..=a.max(b), (x, y) in [(1, 0), (0, 1), (1, 1)]) if k * x <= a && k * y <= b => (a, b) = (a - k * x, b - k * y)",
    ] {
        for (ty, start) in [("u8", ""), ("i32", "start(Self { a: 149, b: 149 }),"), ("usize", "")] {
            let moves = moves.replace("usize", ty);
            let text = format!(
                "#[game({start} moves({moves}))] struct G {{ #[range(0..150)] a: {ty}, #[range(0..150)] b: {ty} }}"
            );
            let compiled = compile(&text);
            let mut analysis = analysis(&compiled, Strategy::Auto);
            for (a, b) in (0..150).flat_map(|b| (0..=b).map(move |a| (a, b))) {
                let is_lost = a == ((b - a) as f64 * golden) as i64;
                assert_eq!(analysis.outcome(&[a, b]).unwrap().map(Outcome::is_loss), Some(is_lost), "{text}");
            }
            assert_eq!(analysis.fast_path, Some("lines"), "{text}");
        }
    }
}
