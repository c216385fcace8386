//! Random games, as descriptions and as data for the naive solver.

use crate::terms::{MARKS, Scope, Source, Term, apply, assign, both, constant, local, slot, source, term};
use crate::wider::{NONE, ROTATE};
use fastrand::Rng;

pub struct Field {
    pub name: &'static str,
    ty: &'static str,
    attribute: String,
    /// The values of each element in the table's order, and those that its type holds.
    pub values: Vec<i64>,
    pub fits: Vec<i64>,
    pub len: usize,
}

pub struct Move {
    pub binders: Vec<Source>,
    /// The parts of the guard, each with whether it uses no binder.
    pub guard: Vec<(Term, bool)>,
    pub body: Vec<Term>,
}

#[derive(Clone)]
pub enum Verdict {
    Plain(&'static str),
    Wins(Term),
}

#[derive(Default)]
pub struct RandomGame {
    pub fields: Vec<Field>,
    pub moves: Vec<Move>,
    pub legal: Option<Term>,
    pub ends: Vec<(Term, Verdict)>,
    pub stuck: Vec<(Term, Verdict)>,
    pub starts: Vec<Vec<i64>>,
    pub solitaire: bool,
    /// The slot of the turn, and the two players.
    pub turn: Option<(usize, [i64; 2])>,
    plays_again: bool,
    scope: Scope,
}

impl Field {
    pub fn show(&self, value: i64) -> String {
        match self.ty {
            "Mark" => format!("Mark::{}", MARKS[value as usize]),
            "Option<u8>" if value == NONE => "None".into(),
            "Option<u8>" => format!("Some({value})"),
            "bool" => (value == 1).to_string(),
            _ => value.to_string(),
        }
    }
}

impl RandomGame {
    /// A third are arbitrary, a third linear like heap games, and a third count their moves, which makes layers.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let family = seed % 3;
        let mut game = Self { solitaire: rng.u8(..6) == 0, ..Self::default() };
        let size = if family != 1 {
            rng.i64(2..6)
        } else if rng.u8(..30) == 0 {
            600
        } else {
            rng.i64(3..30)
        };
        game.add_fields(rng, family, size);
        game.scope.helper = Some(game.scope.inner().integer(rng, 2));
        match family {
            1 => game.add_linear_rules(rng, size),
            _ => game.add_arbitrary_rules(rng, size, family == 2),
        }
        if rng.u8(..3) == 0 {
            game.stuck = vec![(game.scope.boolean(rng, 1), game.verdict(rng))];
        }
        if family == 2 || rng.u8(..5) == 0 {
            let start =
                |rng: &mut Rng| {
                    game.slots()
                        .map(|field| {
                            if field.name == "age" {
                                0
                            } else {
                                field.values[rng.usize(..field.values.len())]
                            }
                        })
                        .collect()
                };
            game.starts = (0..rng.u8(1..5)).map(|_| start(rng)).collect();
        }
        game
    }

    /// An integer that may read the position and `v0`.
    pub fn cell(&self, rng: &mut Rng) -> Term {
        self.scope.inner().integer(rng, 3)
    }

    /// The field of each slot.
    pub fn slots(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().flat_map(|field| std::iter::repeat_n(field, field.len))
    }

    fn add_field(&mut self, name: &'static str, ty: &'static str, values: Vec<i64>, len: usize) -> usize {
        let names = || values.iter().map(|&code| MARKS[code as usize]).collect::<Vec<_>>().join(", ");
        let (attribute, fits) = match (name, ty) {
            ("turn", _) => (format!("#[turn({})]", names()), values.clone()),
            (_, "Mark") => (format!("#[values({})]", names()), values.clone()),
            (_, "Option<u8>") => ("#[range(0..=1)]".into(), Vec::new()),
            (_, "bool") => (String::new(), values.clone()),
            _ => (
                format!("#[range({}..={})]", values[0], values[values.len() - 1]),
                if ty == "u8" { (0..256).collect() } else { Vec::new() },
            ),
        };
        let first = self.slots().count();
        self.fields.push(Field { name, ty, attribute, values, fits, len });
        first
    }

    fn add_fields(&mut self, rng: &mut Rng, family: u64, size: i64) {
        let mut marks = vec![0, 1, 2];
        if rng.u8(..3) == 0 && size < 100 {
            rng.shuffle(&mut marks);
            let at = self.add_field("mark", "Mark", marks.clone(), 1);
            self.scope.marks.push(("mark", at));
            rng.shuffle(&mut marks);
            if !self.solitaire && rng.u8(..4) != 0 {
                let at = self.add_field("turn", "Mark", marks[..2].to_vec(), 1);
                self.scope.marks.push(("turn", at));
                (self.turn, self.plays_again) = (Some((at, [marks[0], marks[1]])), rng.bool());
            }
        }
        if family != 1 && rng.u8(..3) == 0 {
            self.scope.cells = Some(self.add_field("cells", "[u8; 3]", vec![0, 1], 3));
            self.fields.last_mut().unwrap().fits = (0..256).collect();
        }
        if rng.u8(..4) == 0 {
            self.scope.flag = Some(self.add_field("flag", "bool", vec![0, 1], 1));
        }
        match rng.u8(..5) {
            0 if family != 1 => {
                self.scope.held = Some(self.add_field("held", "Option<u8>", vec![NONE, 0, 1], 1))
            }
            1 if family != 1 => self.scope.spot = Some(self.add_field("spot", "(i64, i64)", vec![0, 1], 2)),
            _ => {}
        }
        if family == 2 {
            self.add_field("age", "u8", (0..8).collect(), 1);
        }
        for name in &["a", "b"][rng.usize(..2)..] {
            let ty = if family == 1 || rng.bool() { "i64" } else { "u8" };
            let size = if *name == "a" { size.min(if size > 100 { 2 } else { 9 }) } else { size };
            let at = self.add_field(name, ty, (0..size).collect(), 1);
            self.scope.integers.push((name, at));
        }
    }

    fn verdict(&self, rng: &mut Rng) -> Verdict {
        match self.turn {
            _ if self.solitaire => Verdict::Plain(["Solved", "Solved", "Failed"][rng.usize(..3)]),
            _ if rng.u8(..6) == 0 => Verdict::Plain("Draw"),
            Some(_) if rng.u8(..12) == 0 => Verdict::Wins(slot("mark", 0)),
            Some((_, players)) if self.plays_again || rng.bool() => {
                let player = players[rng.usize(..2)];
                Verdict::Wins(term(format!("Mark::{}", MARKS[player as usize]), move |_| Some(player)))
            }
            _ => Verdict::Plain(["LastMoverWins", "LastMoverWins", "LastMoverLoses"][rng.usize(..3)]),
        }
    }

    fn add_move(&mut self, rng: &mut Rng, binders: Vec<Source>, guard: Vec<Term>, mut body: Vec<Term>) {
        if self.plays_again && rng.u8(..3) == 0 {
            let again = term("play_again();", |env| {
                env.plays_again = true;
                Some(0)
            });
            body.insert(0, again);
        }
        let is_early = |part: &Term| {
            !binders.is_empty() && (0..binders.len()).all(|number| !part.text.contains(&format!("v{number}")))
        };
        let guard = guard.into_iter().map(|part| (part.clone(), is_early(&part))).collect();
        self.moves.push(Move { binders, guard, body });
    }

    fn add_arbitrary_rules(&mut self, rng: &mut Rng, size: i64, is_layered: bool) {
        let age = self.slots().position(|field| field.name == "age").map(|at| (slot("age", at), at));
        for _ in 0..rng.u8(1..4) {
            let mut scope = self.scope.clone();
            let mut binders = Vec::new();
            for _ in 0..rng.u8(..3) {
                binders.push(scope.source(rng, 1));
                scope = scope.inner();
            }
            // A comparison on top, so that the guard's parts are the ones listed here.
            let part = |rng: &mut Rng| apply(scope.boolean(rng, 2), "==", term("true", |_| Some(1)));
            let mut guard: Vec<Term> = (0..rng.u8(..3)).map(|_| part(rng)).collect();
            let mut body: Vec<Term> = (0..rng.u8(1..3)).map(|_| scope.statement(rng, 2, size)).collect();
            if let Some((value, at)) = age.clone().filter(|_| is_layered) {
                guard.push(apply(value.clone(), "<", constant(5)));
                body.push(assign(
                    "age",
                    at,
                    apply(value, "+", constant(if rng.u8(..12) == 0 { 2 } else { 1 })),
                ));
            }
            self.add_move(rng, binders, guard, body);
        }
        let rare = |rng: &mut Rng| both(self.scope.boolean(rng, 2), self.scope.boolean(rng, 1));
        self.legal = (rng.u8(..3) == 0).then(|| apply(rare(rng), "==", term("false", |_| Some(0))));
        self.ends = (0..rng.u8(..3)).map(|_| (rare(rng), self.verdict(rng))).collect();
    }

    fn add_linear_rules(&mut self, rng: &mut Rng, size: i64) {
        let heaps = self.scope.integers.clone();
        let grows = rng.bool();
        let heap = |rng: &mut Rng| heaps[rng.usize(..heaps.len())];
        for _ in 0..rng.u8(1..5) {
            let ((name, at), (other, other_at)) = (heap(rng), heap(rng));
            let binders = if rng.bool() { vec![source("1..=2", |_| Some(vec![1, 2]))] } else { Vec::new() };
            let amount = if binders.is_empty() { constant(rng.i64(1..4)) } else { local(0) };
            let value = slot(name, at);
            let other = slot(other, other_at);
            let step = match rng.u8(..8) {
                0 | 1 => apply(other, "+", amount),
                2 => apply(apply(other, "abs_diff", constant(size / 3)), "max", amount),
                3 if rng.u8(..4) == 0 => {
                    Scope { locals: binders.len(), ..self.scope.clone() }.integer(rng, 1)
                }
                _ => amount,
            };
            let mut body = vec![assign(name, at, apply(value.clone(), if grows { "+" } else { "-" }, step))];
            if let (Some(&(name, at)), 0) = (heaps.get(1).filter(|_| name == "a"), rng.u8(..3)) {
                body.push(assign(name, at, apply(constant(size - 1), "-", slot(name, at))));
            }
            let guard = (0..rng.u8(..4) / 2)
                .map(|_| apply(value.clone(), ["<", "!=", ">="][rng.usize(..3)], constant(rng.i64(0..size))));
            let guard = guard.collect();
            self.add_move(rng, binders, guard, body);
        }
        for (name, at) in heaps.clone() {
            let value = slot(name, at);
            let size = self.slots().nth(at).unwrap().values.len() as i64;
            let beyond = if grows {
                apply(value, ">=", constant(size - rng.i64(0..2)))
            } else {
                apply(value, "<", constant(rng.i64(0..2)))
            };
            match rng.u8(..12) {
                0 => {}
                1..4 if self.legal.is_none() => {
                    self.legal = Some(apply(beyond, "==", term("false", |_| Some(0))))
                }
                _ => self.ends.push((beyond, self.verdict(rng))),
            }
        }
    }

    /// A position as messages write it.
    pub fn show(&self, position: &[i64]) -> String {
        let mut values = position.iter();
        let fields = self.fields.iter().map(|field| {
            let shown = values
                .by_ref()
                .take(field.len)
                .map(|&value| field.show(value))
                .collect::<Vec<_>>()
                .join(", ");
            if field.ty.starts_with('(') {
                format!("{}: ({shown})", field.name)
            } else if field.len > 1 {
                format!("{}: [{shown}]", field.name)
            } else {
                format!("{}: {shown}", field.name)
            }
        });
        format!("G {{ {} }}", fields.collect::<Vec<_>>().join(", "))
    }

    /// The description, with `extra` among its clauses.
    pub fn describe(&self, extra: &str) -> String {
        let join = |terms: &mut dyn Iterator<Item = &Term>, by| {
            terms.map(|term| term.text.as_str()).collect::<Vec<_>>().join(by)
        };
        let moves = self.moves.iter().enumerate().map(|(number, choice)| {
            let binders: Vec<String> = choice
                .binders
                .iter()
                .enumerate()
                .map(|(at, source)| format!("v{at} in {}", source.text))
                .collect();
            let guard = if choice.guard.is_empty() {
                String::new()
            } else {
                format!("if {}", join(&mut choice.guard.iter().map(|(part, _)| part), " && "))
            };
            format!(
                "        M{number}({}) {guard} => {{ {} }},\n",
                binders.join(", "),
                join(&mut choice.body.iter(), " ")
            )
        });
        let arms = |arms: &[(Term, Verdict)]| -> String {
            let arm = |(test, verdict): &(Term, Verdict)| match verdict {
                Verdict::Plain(name) => format!("{} => {name}, ", test.text),
                Verdict::Wins(player) => format!("{} => Wins({}), ", test.text, player.text),
            };
            arms.iter().map(arm).collect()
        };
        let starts: Vec<String> =
            self.starts.iter().map(|start| format!("{} for once in 0..1", self.show(start))).collect();
        let clauses = [
            "params(bias: i8 = 2, list: &[u8] = &[2, 0, 1]),".to_owned(),
            format!(
                "helpers(fn helper(v0: i64) -> i64 {{ {} }} {ROTATE}),",
                self.scope.helper.as_ref().unwrap().text
            ),
            format!("moves(\n{}    ),", moves.collect::<String>()),
            format!("ends({}), stuck({}),", arms(&self.ends), arms(&self.stuck)),
            self.legal.as_ref().map_or(String::new(), |legal| format!("legal({}),", legal.text)),
            if starts.is_empty() { String::new() } else { format!("start({}),", starts.join(", ")) },
            format!("{}{extra}", if self.solitaire { "solitaire, " } else { "" }),
        ];
        let fields = self
            .fields
            .iter()
            .map(|field| format!("    {} {}: {},\n", field.attribute, field.name, field.ty));
        format!(
            "#[foregone::game(\n    {}\n)]\n#[derive(Debug)]\npub struct G {{\n{}}}\n",
            clauses.join("\n    "),
            fields.collect::<String>()
        )
    }
}
