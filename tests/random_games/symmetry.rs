//! Random games that are symmetric by construction, or very nearly, against classes listed by brute force.
//!
//! A move changes the cells of one pattern, and the patterns are closed under the group.

use crate::naive::{self, Node};
use crate::scratch_crate::ScratchCrate;
use fastrand::Rng;
use foregone::Outcome;
use std::collections::{BTreeMap, BTreeSet};

const CELLS: usize = 6;
const VALUES: u8 = 3;

/// Cell `i` of an image is cell `permutation[i]` of the board.
type Permutation = [usize; CELLS];
type Board = [u8; CELLS];

/// Entries of the clause for `board: [[u8; 2]; 3]`, each with permutations that generate it.
const ENTRIES: [(&str, &[Permutation]); 7] = [
    ("dihedral(board)", &[[4, 5, 2, 3, 0, 1], [1, 0, 3, 2, 5, 4]]),
    ("mirror(board)", &[[4, 5, 2, 3, 0, 1]]),
    ("any_order(board)", &[[2, 3, 0, 1, 4, 5], [2, 3, 4, 5, 0, 1]]),
    ("Sides => for row in 0..3 { board[row].swap(0, 1); }", &[[1, 0, 3, 2, 5, 4]]),
    ("Roll => { board.swap(0, 1); board.swap(1, 2); }", &[[2, 3, 4, 5, 0, 1]]),
    // These two look at the values, so they are run rather than read off as permutations.
    ("Ends => if board[0] != board[2] { board.swap(0, 2); }", &[[4, 5, 2, 3, 0, 1]]),
    (
        "Sums => for row in 0..3 { let sum = board[row][0] + board[row][1]; board[row] = [sum - board[row][0], sum - board[row][1]]; }",
        &[[1, 0, 3, 2, 5, 4]],
    ),
];

struct SymmetricGame {
    entries: Vec<usize>,
    /// The cells that each move changes.
    patterns: Vec<Board>,
    /// Whether a cell at 0 goes round to the top, which makes cycles.
    wraps: bool,
    goal: u8,
    start: Option<Board>,
}

fn grid(board: &Board) -> String {
    format!("{:?}", board.as_chunks::<2>().0)
}

fn all_boards() -> impl Iterator<Item = Board> {
    let digit = |code: u32, cell: usize| (code / u32::from(VALUES).pow((CELLS - 1 - cell) as u32) % 3) as u8;
    (0..u32::from(VALUES).pow(CELLS as u32)).map(move |code| std::array::from_fn(|cell| digit(code, cell)))
}

impl SymmetricGame {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let entries = BTreeSet::from([seed as usize % ENTRIES.len(), rng.usize(..ENTRIES.len())]);
        let mut game = Self {
            entries: entries.into_iter().collect(),
            patterns: Vec::new(),
            wraps: rng.bool(),
            goal: rng.u8(..4),
            start: rng.bool().then(|| std::array::from_fn(|_| rng.u8(1..VALUES))),
        };
        let mut pattern = || {
            let sure = rng.usize(..CELLS);
            std::array::from_fn(|cell| u8::from(cell == sure || rng.u8(..5) == 0))
        };
        let patterns: BTreeSet<_> =
            [pattern(), pattern()].iter().flat_map(|board| game.class(board)).collect();
        game.patterns = patterns.into_iter().collect();
        if rng.u8(..5) == 0 {
            game.patterns.remove(0);
        }
        game
    }

    fn class(&self, board: &Board) -> BTreeSet<Board> {
        let mut members = BTreeSet::new();
        let mut pending = vec![*board];
        while let Some(member) = pending.pop() {
            if members.insert(member) {
                let generators = self.entries.iter().flat_map(|&entry| ENTRIES[entry].1);
                pending.extend(generators.map(|permutation| permutation.map(|cell| member[cell])));
            }
        }
        members
    }

    fn least(&self, board: &Board) -> Board {
        *self.class(board).first().unwrap()
    }

    fn is_over(&self, board: &Board) -> bool {
        board.iter().sum::<u8>() == self.goal
    }

    /// Each available pattern by its number, with what it leads to.
    fn moves(&self, board: &Board) -> Vec<(usize, Board)> {
        let is_available =
            |pattern: &Board| self.wraps || (0..CELLS).all(|cell| board[cell] >= pattern[cell]);
        let patterns = self.patterns.iter().enumerate().filter(|(_, pattern)| is_available(pattern));
        let played =
            |pattern: &Board| std::array::from_fn(|cell| (board[cell] + VALUES - pattern[cell]) % VALUES);
        patterns.filter(|_| !self.is_over(board)).map(|(number, pattern)| (number, played(pattern))).collect()
    }

    fn describe(&self, extra: &str) -> String {
        let entries: Vec<_> = self.entries.iter().map(|&entry| ENTRIES[entry].0).collect();
        let patterns: Vec<_> = self.patterns.iter().map(|pattern| format!("&{pattern:?}")).collect();
        let start = self.start.map(|board| format!("start(Self {{ board: {} }}),", grid(&board)));
        format!(
            "#[foregone::game({extra} {} symmetry({}), params(patterns: &[&[u8]] = &[{}]),
                moves(M(at: u8 in 0..patterns.len()) if {} || (0..6).all(|c| board[c / 2][c % 2] >= patterns[at][c])
                    => for c in 0..6 {{ board[c / 2][c % 2] = (board[c / 2][c % 2] + 3 - patterns[at][c]) % 3; }}),
                ends((0..6).map(|c| board[c / 2][c % 2]).sum::<u8>() == {} => LastMoverLoses))]
            pub struct G {{ #[range(0..3)] pub board: [[u8; 2]; 3] }}\n",
            start.unwrap_or_default(),
            entries.join(", "),
            patterns.join(", "),
            self.wraps,
            self.goal,
        )
    }

    /// The least members of the table's classes.
    fn classes(&self) -> BTreeSet<Board> {
        let mut pending: Vec<_> = self.start.map_or_else(|| all_boards().collect(), |start| vec![start]);
        let mut found = BTreeSet::new();
        while let Some(board) = pending.pop() {
            let least = self.least(&board);
            if found.insert(least) {
                pending.extend(self.moves(&least).into_iter().map(|(_, next)| next));
            }
        }
        found
    }

    fn is_true(&self, classes: &BTreeSet<Board>) -> bool {
        let reached = |board: &Board| {
            let mut reached: Vec<_> = self.moves(board).iter().map(|(_, next)| self.least(next)).collect();
            reached.sort_unstable();
            reached
        };
        classes.iter().all(|least| self.class(least).iter().all(|member| reached(member) == reached(least)))
    }

    /// What the harness must print of a table, or `None` if the symmetry is false.
    fn expected(&self) -> Option<Vec<String>> {
        let classes = self.classes();
        if !self.is_true(&classes) {
            return None;
        }
        let members: BTreeSet<_> = classes.iter().flat_map(|least| self.class(least)).collect();
        let node = |board: &Board| match self.moves(board) {
            _ if self.is_over(board) => Node::Over(Outcome::Win { plies: 0 }),
            moves if moves.is_empty() => Node::Over(Outcome::Loss { plies: 0 }),
            moves => Node::Open(moves.into_iter().map(|(_, next)| (next, false)).collect()),
        };
        let outcomes =
            naive::solve(&members.iter().map(|board| (*board, node(board))).collect::<BTreeMap<_, _>>());
        let lookups = all_boards().map(|board| {
            let outcome =
                outcomes.get(&board).copied().or(self.is_over(&board).then_some(Outcome::Win { plies: 0 }));
            let is_best =
                |next| outcomes.contains_key(&board) && Some(naive::after(outcomes[&next], false)) == outcome;
            let best = self.moves(&board).into_iter().find(|&(_, next)| is_best(next));
            format!("{} {outcome:?} {:?}", grid(&board), best.map(|(number, _)| format!("M({number})")))
        });
        Some(classes.iter().map(grid).chain(lookups).collect())
    }
}

const HARNESS: &str = r#"
use foregone::{Game, Solver, Table};
type Grid = [[u8; 2]; 3];

fn dump<G: Game>(table: &Table<G>, make: fn(Grid) -> G, read: fn(G) -> Grid) {
    table.iter().for_each(|(least, _)| println!("{:?}", read(least)));
    for code in 0..729u32 {
        let board = [0, 2, 4].map(|row| [0, 1].map(|column| (code / 3u32.pow(5 - row - column) % 3) as u8));
        let best = table.best_move(&make(board)).map(|choice| choice.to_string());
        println!("{board:?} {:?} {best:?}", table.outcome(&make(board)));
    }
}

fn solve<G: Game>(params: G::Params<'_>, make: fn(Grid) -> G, read: fn(G) -> Grid) {
    match Solver::new().solve::<G>(params) {
        Ok(table) => dump(&table, make, read),
        Err(error) => println!("{:?}", error.kind()),
    }
}
"#;

/// The `const` tables come from the interpreter, and the solved ones from emitted code.
#[test]
fn classes_and_lookups_agree_with_brute_force() {
    let mut program = HARNESS.to_owned();
    let mut calls = String::new();
    let mut expected = Vec::new();
    let mut false_ones = 0;
    for seed in crate::seeds(0..14) {
        let game = SymmetricGame::new(seed);
        let lines = game.expected();
        let accessors = format!("|board| g{seed}::G {{ board }}, |game| game.board");
        program += &format!(
            "pub mod g{seed} {{ {} }}\n",
            game.describe(if lines.is_some() { "" } else { "runtime_only," })
        );
        calls += &format!("solve::<g{seed}::G>(g{seed}::G::PARAMS, {accessors});\n");
        let Some(lines) = lines else {
            false_ones += 1;
            expected.push((seed, "Symmetry".to_owned()));
            continue;
        };
        calls += &format!("dump(g{seed}::G::TABLE, {accessors});\n");
        expected.extend(lines.iter().chain(&lines).map(|line| (seed, line.clone())));
    }
    assert!(false_ones > 0, "some symmetries must be false");
    program += &format!("fn main() {{\n{calls}}}\n");
    let manifest = "[dependencies]\nforegone = { path = {core} }";
    let output =
        ScratchCrate::new("random-symmetries", 2024, manifest, &[("main.rs", &program)]).cargo("run");
    for (line, (seed, expected)) in output.lines().zip(&expected) {
        assert_eq!(line, expected, "seed {seed}\n{}", SymmetricGame::new(*seed).describe(""));
    }
    assert_eq!(output.lines().count(), expected.len());
}
