//! Families of games that the arbitrary ones seldom fall into: puzzles whose moves can be undone, heaps with a
//! flag and a few cycles, wide boards, pieces on a ring, rows that fill up, and impartial games that split. Each has a model in plain Rust.

use crate::naive::{self, Node};
use crate::{Taken, analysis, cells, checked, compile, seeds};
use fastrand::Rng;
use foregone::Outcome;
use foregone_engine::solve::{FAST_PATHS, Strategy};
use foregone_rules::syntax;
use foregone_rules::vm::Program;
use std::collections::{BTreeMap, BTreeSet};

type Position = Vec<i64>;

const WON: Outcome = Outcome::Win { plies: 0 };
const LOST: Outcome = Outcome::Loss { plies: 0 };

/// A description, and the graph that it should have.
struct Model {
    clauses: String,
    fields: String,
    graph: BTreeMap<Position, Node<Position>>,
    /// Those that the table holds.
    positions: BTreeSet<Position>,
}

impl Model {
    /// The model of all that `roots` lead to. With ranges, only they are in the table.
    fn new(
        clauses: String,
        fields: String,
        roots: Vec<Position>,
        node: impl Fn(&[i64]) -> Node<Position>,
    ) -> Self {
        let mut graph = BTreeMap::new();
        let mut waiting = roots.clone();
        while let Some(position) = waiting.pop() {
            if let std::collections::btree_map::Entry::Vacant(entry) = graph.entry(position) {
                let node = match node(entry.key()) {
                    Node::Open(moves) if moves.is_empty() => Node::Over(LOST),
                    node => node,
                };
                if let Node::Open(moves) = entry.insert(node) {
                    waiting.extend(moves.iter().map(|(next, _)| next.clone()));
                }
            }
        }
        let has_start = clauses.contains("start(");
        let positions = if has_start { graph.keys().cloned().collect() } else { roots.into_iter().collect() };
        Self { clauses, fields, graph, positions }
    }

    fn describe(&self, more: &str) -> String {
        format!(
            "#[foregone::game({} {more})] #[derive(Debug)] pub struct G {{ {} }}",
            self.clauses, self.fields
        )
    }
}

/// Sorting by swaps. Some have a rotation too, which no one move undoes, and tiles so large that keys take two words.
fn puzzle(rng: &mut Rng) -> Model {
    let len = rng.usize(3..=5);
    let scale = if rng.u8(..3) == 0 { 1 << 20 } else { 1 };
    let goal: Position = (0..len as i64).map(|tile| tile * scale).collect();
    let swaps: Vec<[usize; 2]> = (1..len).map(|cell| [rng.usize(..cell), cell]).collect();
    let rotates = rng.u8(..3) == 0;
    let mut start = goal.clone();
    rng.shuffle(&mut start);
    let mut moves: String =
        swaps.iter().map(|[left, right]| format!("Swap{right} => tiles.swap({left}, {right}),")).collect();
    if rotates {
        moves += "Rotate => { tiles.swap(0, 1); tiles.swap(1, 2); }";
    }
    let clauses = format!(
        "solitaire, start(Self {{ tiles: {start:?} }}), moves({moves}), ends(tiles == {goal:?} => Solved),"
    );
    Model::new(clauses, format!("tiles: [i32; {len}]"), vec![start], |tiles| {
        if tiles == goal {
            return Node::Over(WON);
        }
        let after = |swaps: &[[usize; 2]]| {
            let mut next = tiles.to_vec();
            swaps.iter().for_each(|&[left, right]| next.swap(left, right));
            (next, true)
        };
        let rotated = rotates.then(|| after(&[[0, 1], [1, 2]]));
        Node::Open(swaps.chunks(1).map(after).chain(rotated).collect())
    })
}

/// Two heaps and a flag after them, with a move back at one position or along one row.
fn heaps(rng: &mut Rng) -> Model {
    let goal = rng.i64(6..24);
    let add = rng.i64(1..4);
    let back = rng.i64(0..3);
    let spot = [rng.i64(back..4), rng.i64(0..goal / 2)];
    let is_row = rng.u8(..4) == 0;
    let has_start = rng.u8(..3) == 0;
    let clauses = format!(
        "moves(A => a += 1, B => {{ b += {add}; flag = !flag; }}, Double if flag && b > 0 => b *= 2, \
         Back if a == {} && ({is_row} || b == {}) => a -= {back}), ends(a + b >= {goal} => LastMoverWins), {}",
        spot[0],
        spot[1],
        if has_start { "start(Self { a: 0, b: 0, flag: false })," } else { "" },
    );
    let fields = format!("#[range(0..{goal})] a: i32, #[range(0..{goal})] b: i32, flag: bool");
    let combinations = if has_start { 1 } else { goal * goal * 2 };
    let roots = (0..combinations).map(|place| vec![place / 2 / goal, place / 2 % goal, place % 2]).collect();
    Model::new(clauses, fields, roots, |position| {
        let &[a, b, flag] = position else { unreachable!() };
        if a + b >= goal {
            return Node::Over(LOST);
        }
        let mut moves = vec![[a + 1, b, flag], [a, b + add, 1 - flag]];
        moves.extend((flag == 1 && b > 0).then_some([a, 2 * b, flag]));
        moves.extend((a == spot[0] && (is_row || b == spot[1])).then_some([a - back, b, flag]));
        Node::Open(moves.into_iter().map(|next| (next.to_vec(), false)).collect())
    })
}

/// Many cells, of which a move changes one or two. Counters go down, and may pass one on to another cell.
fn wide_board(rng: &mut Rng) -> Model {
    let len = rng.usize(22..36);
    let mut start = vec![0; len];
    let spots = [rng.usize(..len), rng.usize(..len), len - 1];
    spots.iter().for_each(|&spot| start[spot] = rng.i64(1..4));
    let [from, to] = [spots[0], rng.usize(..len)];
    let clauses = format!(
        "start(Self {{ cells: {start:?} }}), moves(Take(at in 0..{len}) if cells[at] > 0 => cells[at] -= 1, \
         Pass if cells[{from}] > 0 => {{ cells[{from}] -= 1; cells[{to}] += 1; }}),"
    );
    Model::new(clauses, format!("cells: [u8; {len}]"), vec![start], |cells| {
        let after = |taken: usize, given: Option<usize>| {
            let mut next = cells.to_vec();
            next[taken] -= 1;
            given.into_iter().for_each(|given| next[given] += 1);
            (next, false)
        };
        let takes = (0..len).filter(|&at| cells[at] > 0).map(|at| after(at, None));
        Node::Open(takes.chain((cells[from] > 0).then(|| after(from, Some(to)))).collect())
    })
}

/// Each move fills a cell with 1 or 2, and one of those keeps the turn. Two like neighbours end the game, either way.
fn filling_row(rng: &mut Rng) -> Model {
    let len = rng.usize(4..=5);
    let again = rng.i64(1..=2);
    let [winning, losing] = if rng.bool() { [1, 2] } else { [2, 1] };
    let banned = rng.usize(..len);
    let clauses = format!(
        "start(Self {{ cells: [0; {len}] }}), legal(cells[{banned}] != 2), \
         helpers(fn has_pair(mark: u8) -> bool {{ (1..{len}).any(|at| cells[at - 1] == mark && cells[at] == mark) }}), \
         moves(Put(at in 0..{len}, mark in 1..=2) if cells[at] == 0 \
             => {{ cells[at] = mark; if mark == {again} {{ play_again(); }} }}), \
         ends(has_pair({winning}) => NextMoverWins, has_pair({losing}) => NextMoverLoses),"
    );
    Model::new(clauses, format!("cells: [u8; {len}]"), vec![vec![0; len]], |cells| {
        let has_pair = |mark| cells.windows(2).any(|pair| pair == [mark; 2]);
        if has_pair(winning) || has_pair(losing) {
            return Node::Over(if has_pair(winning) { WON } else { LOST });
        }
        let puts = (0..len).filter(|&at| cells[at] == 0).flat_map(|at| [(at, 1), (at, 2)]);
        let after = |(at, mark)| {
            let mut next = cells.to_vec();
            next[at] = mark;
            (next, mark == again)
        };
        Node::Open(puts.filter(|&put| put != (banned, 2)).map(after).collect())
    })
}

/// A few pieces step round a ring, in an array or on a bitboard. In some games one far arrangement loses a piece.
fn pieces(rng: &mut Rng) -> Model {
    let is_bitboard = rng.bool();
    let len = rng.usize(11..=13);
    let step = rng.usize(1..=2);
    let first = if is_bitboard { vec![1, 1, 0, 1] } else { vec![2, 0, 1] };
    let rotated = |by: usize| {
        let mut cells = [first.clone(), vec![0; len - first.len()]].concat();
        cells.rotate_right(by);
        cells
    };
    let slots = |cells: Vec<i64>| {
        if is_bitboard { vec![cells.iter().rev().fold(0, |bits, cell| bits << 1 | cell)] } else { cells }
    };
    let [start, goal, trap] = [0, len - 1, len / 2].map(|by| slots(rotated(by)));
    let may_lose = rng.bool();
    let to = format!("((at + {step}) % {len})");
    let (field, moves) = if is_bitboard {
        let moves = format!(
            "if cells[0] >> at & 1 == 1 && cells[0] >> {to} & 1 == 0 => cells[0] ^= 1 << at | 1 << {to}, \
             Lose if {may_lose} && cells == {trap:?} => cells[0] ^= 1 << {}",
            len / 2
        );
        ("cells: [u32; 1]".to_string(), moves)
    } else {
        let moves = format!(
            "if cells[at] != 0 && cells[{to}] == 0 => cells.swap(at, {to}), \
             Lose if {may_lose} && cells == {trap:?} => cells[{}] = 0",
            len / 2
        );
        (format!("cells: [u8; {len}]"), moves)
    };
    let clauses = format!(
        "start(Self {{ cells: {start:?} }}), moves(Step(at in 0..{len}) {moves}), \
         ends(cells == {goal:?} => LastMoverWins),"
    );
    Model::new(clauses, field, vec![start], |position| {
        if position == goal {
            return Node::Over(LOST);
        }
        let cell = |at| if is_bitboard { position[0] >> at & 1 } else { position[at] };
        let after = |from: usize, to: Option<usize>| {
            let mut cells: Vec<_> = (0..len).map(cell).collect();
            to.into_iter().for_each(|to| cells[to] = cell(from));
            cells[from] = 0;
            (slots(cells), false)
        };
        let free = (0..len).filter(|&at| cell(at) != 0 && cell((at + step) % len) == 0);
        let lost = (may_lose && position == trap).then(|| after(len / 2, None));
        Node::Open(free.map(|at| after(at, Some((at + step) % len))).chain(lost).collect())
    })
}

/// Holds every path to the naive solver on one game, and counts the paths that were taken.
pub fn check_outcomes(seed: u64, taken: &mut Taken) {
    let rng = &mut Rng::with_seed(seed);
    let model = [puzzle, heaps, puzzle, heaps, wide_board, filling_row, pieces][seed as usize % 7](rng);
    let text = model.describe("");
    let outcomes = naive::solve(&model.graph);
    let expected: Vec<_> = model.positions.iter().map(|at| (at.clone(), Some(outcomes[at]))).collect();
    let compiled = compile(&text);
    let others = [Strategy::Plain, Strategy::Auto, Strategy::Eager];
    for strategy in FAST_PATHS.iter().copied().map(Strategy::EagerOnly).chain(others) {
        let mut analysis = analysis(&compiled, strategy);
        assert_eq!(cells(&mut analysis).unwrap(), expected, "{strategy:?}, seed {seed}\n{text}");
        if let Strategy::EagerOnly(_) = strategy {
            *taken.entry(analysis.fast_path).or_insert(0) += 1;
        }
    }
}

/// A query, and whether it holds at a position of a solved model.
struct Query {
    text: String,
    holds: Box<Test>,
}

type Test = dyn Fn(&Solved<'_>, &Position) -> bool;

struct Solved<'a> {
    model: &'a Model,
    outcomes: BTreeMap<Position, Outcome>,
}

impl Query {
    fn new(text: String, holds: impl Fn(&Solved<'_>, &Position) -> bool + 'static) -> Self {
        Self { text, holds: Box::new(holds) }
    }

    fn of_outcome(text: String, holds: impl Fn(Outcome) -> bool + 'static) -> Self {
        Self::new(text, move |solved, at| holds(solved.outcomes[at]))
    }

    fn random(rng: &mut Rng, depth: u32) -> Self {
        let k = rng.u32(1..4);
        match rng.u8(..if depth == 0 { 7 } else { 13 }) {
            0 => Self::of_outcome("wins()".into(), Outcome::is_win),
            1 => Self::of_outcome("draws()".into(), Outcome::is_draw),
            2 => Self::of_outcome(format!("lasts({k})"), move |o| o.plies() == Some(k)),
            3 => {
                Self::of_outcome(format!("wins_in({k})"), move |o| o.is_win() && o.winner_moves() == Some(k))
            }
            4 => Self::of_outcome(format!("loses_within({k})"), move |o| {
                o.is_loss() && o.winner_moves() <= Some(k)
            }),
            5 => Self::of_outcome("is_over()".into(), |o| o.plies() == Some(0)),
            6 => Self::new(format!("(b > {k})"), move |_, at| at[1] > k.into()),
            7 | 8 => {
                let [left, right] = [(); 2].map(|()| Self::random(rng, depth - 1));
                Self::new(format!("({} && !{})", left.text, right.text), move |solved, at| {
                    (left.holds)(solved, at) && !(right.holds)(solved, at)
                })
            }
            kind => {
                let inner = Self::random(rng, depth - 1);
                let text = match kind {
                    9 | 10 => format!("some_move({})", inner.text),
                    11 => format!("every_move({})", inner.text),
                    _ => format!("(count_moves({}) == {k})", inner.text),
                };
                Self::new(text, move |solved, at| {
                    let moves =
                        if let Node::Open(moves) = &solved.model.graph[at] { &moves[..] } else { &[] };
                    let count = moves.iter().filter(|(next, _)| (inner.holds)(solved, next)).count();
                    match kind {
                        9 | 10 => count > 0,
                        11 => count == moves.len(),
                        _ => count == k as usize,
                    }
                })
            }
        }
    }

    /// The unfinished positions of the table where it holds.
    fn matches(&self, model: &Model) -> Vec<Position> {
        let solved = Solved { model, outcomes: naive::solve(&model.graph) };
        let open = model.positions.iter().filter(|at| matches!(model.graph[*at], Node::Open(_)));
        open.filter(|at| (self.holds)(&solved, at)).cloned().collect()
    }
}

#[test]
fn queries_agree_with_their_definitions() {
    let mut matched = 0;
    for seed in seeds(0..60) {
        let rng = &mut Rng::with_seed(seed);
        let model = heaps(rng);
        let query = Query::random(rng, 2);
        let (mut game, mut symbols) = checked(&model.describe(""));
        let number =
            symbols.add_query(&mut game, &syntax::parse_query(query.text.parse().unwrap()).unwrap()).unwrap();
        let program = Program::compile(&game);
        let compiled = (game, program);
        let mut found = Vec::new();
        let visited = analysis(&compiled, Strategy::Auto).for_each_match(number, &mut |_, position| {
            found.push(position.to_vec());
            true
        });
        visited.unwrap();
        assert_eq!(found, query.matches(&model), "seed {seed}: {}\n{}", query.text, model.describe(""));
        matched += usize::from(!found.is_empty());
    }
    assert!(matched >= 20, "only {matched} queries hold anywhere");
}

/// A game on one heap: each move takes an amount and leaves so many heaps. Its values are those of the heaps from 0.
struct Impartial {
    text: String,
    /// `None` for a heap that is not in the table.
    values: Vec<Option<u32>>,
}

impl Impartial {
    fn new(rng: &mut Rng) -> Self {
        let largest = rng.usize(4..20);
        let banned = rng.usize(1..2 * largest + 2);
        let banned = if banned == largest { largest + 1 } else { banned };
        let has_start = rng.bool();
        let rules: Vec<[usize; 2]> = (0..rng.u8(1..4)).map(|_| [rng.usize(1..4), rng.usize(1..=3)]).collect();
        let moves = rules.iter().enumerate().map(|(number, [take, parts])| match parts {
            1 => format!("M{number} if n >= {take} => n -= {take},"),
            2 => format!(
                "M{number}(i in 0..=n - {take}) => split(Self {{ n: i }}, Self {{ n: n - {take} - i }}),"
            ),
            _ => format!(
                "M{number}(i in 0..=n - {take}, j in 0..=n - {take} - i) \
                 => split(Self {{ n: i }}, Self {{ n: j }}, Self {{ n: n - {take} - i - j }}),"
            ),
        });
        let text = format!(
            "#[foregone::game(grundy, legal(n != {banned}), moves({}), {})] \
             #[derive(Debug)] pub struct G {{ #[range(0..={largest})] pub n: i32 }}",
            moves.collect::<String>(),
            if has_start { format!("start(Self {{ n: {largest} }})") } else { String::new() },
        );
        let results = |heap: usize| {
            let rests = rules.iter().filter_map(|&[take, parts]| Some(ways(heap.checked_sub(take)?, parts)));
            rests.flatten().filter(|parts| !parts.contains(&banned)).collect::<Vec<_>>()
        };
        let mut is_listed = vec![!has_start; largest + 1];
        is_listed[largest] = true;
        for heap in (0..=largest).rev() {
            if is_listed[heap] {
                results(heap).concat().into_iter().for_each(|part| is_listed[part] = true);
            }
        }
        let mut values: Vec<u32> = Vec::new();
        for heap in 0..=largest {
            let sums: Vec<u32> = results(heap)
                .iter()
                .map(|parts| parts.iter().fold(0, |sum, &part| sum ^ values[part]))
                .collect();
            values.push((0..).find(|value| !sums.contains(value)).unwrap());
        }
        let values = (0..=largest).map(|heap| (is_listed[heap] && heap != banned).then_some(values[heap]));
        Self { text, values: values.collect() }
    }
}

/// Every way to lay `stones` out in so many heaps.
fn ways(stones: usize, heaps: usize) -> Vec<Vec<usize>> {
    if heaps == 1 {
        return vec![vec![stones]];
    }
    let with_first =
        |first| ways(stones - first, heaps - 1).into_iter().map(move |rest| [vec![first], rest].concat());
    (0..=stones).flat_map(with_first).collect()
}

#[test]
fn grundy_values_agree_with_their_definition() {
    for seed in seeds(0..100) {
        let game = Impartial::new(&mut Rng::with_seed(seed));
        let compiled = compile(&game.text);
        for strategy in [Strategy::Plain, Strategy::Eager] {
            let mut analysis = analysis(&compiled, strategy);
            let values: Vec<_> =
                (0..game.values.len() as i64).map(|n| analysis.grundy(&[n]).unwrap()).collect();
            assert_eq!(values, game.values, "seed {seed}\n{}", game.text);
        }
    }
}

/// A module with games of these families, whose `check` holds their expansions to the models.
pub fn expansions() -> String {
    let mut modules = String::new();
    let mut calls = String::new();
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let impartial = Impartial::new(rng);
        let model = heaps(rng);
        let query = Query::random(rng, 2);
        modules += &format!(
            "mod impartial{seed} {{ {} pub fn check() {{
                let solved = foregone::Solver::new().solve_grundy::<G>(()).unwrap();
                for (n, value) in (0..).zip({:?}) {{
                    assert_eq!([G::GRUNDY.grundy(&G {{ n }}), solved.grundy(&G {{ n }})], [value; 2]);
                }}
            }} }}
            mod heaps{seed} {{ {} pub fn check() {{
                let found: Vec<_> = G::FOUND.iter().map(|g| vec![g.a, g.b, g.flag as i32]).collect();
                assert_eq!(format!(\"{{found:?}}\"), \"{:?}\");
            }} }}\n",
            impartial.text,
            impartial.values,
            model.describe(&format!("answers(FOUND = {})", query.text)),
            query.matches(&model),
        );
        calls += &format!("impartial{seed}::check(); heaps{seed}::check();");
    }
    format!("#[allow(unused)] mod more {{ {modules} pub fn check() {{ {calls} }} }}\n")
}
