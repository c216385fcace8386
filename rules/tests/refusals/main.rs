//! Each mistake gets exactly one message, which says how to mend it. No input causes a panic.

mod fuzz;
mod modules;

use foregone_engine::solve::Strategy;
use foregone_rules::check::{Purpose, check};
use foregone_rules::diagnostic::Diagnostic;
use foregone_rules::game::Constant;
use foregone_rules::query::{Settings, Tables};
use foregone_rules::syntax::{self, Description};
use foregone_rules::vm::Program;

const HEAP: &str = "#[range(0..9)] n: u8";
const BOARD: &str = "#[values(Empty, X, O)] cells: [Mark; 2], #[turn(X, O)] turn: Mark";

/// What the macro would report, with small limits.
fn errors(description: Result<Description, Diagnostic>) -> Result<(), Vec<Diagnostic>> {
    let (game, _) = check(&description.map_err(|error| vec![error])?, Purpose::Macro)?;
    let Some(defaults) = game.params.iter().map(|param| param.default.as_ref()).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    let settings = Settings {
        max_positions: Some(300),
        max_steps: 100_000,
        strategy: Strategy::Eager,
        ..Settings::RUN_TIME
    };
    let program = Program::compile(&game);
    let mut tables = Tables::new(&game, &program, Constant::row(defaults).unwrap(), settings);
    let solved = tables.main_table().map(drop).and_then(|()| {
        (0..game.queries.len()).try_for_each(|query| tables.for_each_match(query, &mut |_, _| true))
    });
    solved.map_err(|failure| vec![tables.diagnose(&failure)])
}

fn messages(clauses: &str, fields: &str) -> Vec<String> {
    let found =
        errors(syntax::parse(clauses.parse().unwrap(), format!("struct G {{ {fields} }}").parse().unwrap()));
    found.err().into_iter().flatten().map(|error| error.message).collect()
}

/// Each line is a case, then ` ~ ` and a piece of its one message. `describe` gives its clauses and fields.
fn assert_refused(cases: &str, describe: impl Fn(&str) -> (String, String)) {
    assert_one_message(cases, |case| {
        let (clauses, fields) = describe(case);
        messages(&clauses, &fields)
    });
}

fn assert_one_message(cases: &str, messages: impl Fn(&str) -> Vec<String>) {
    let wrong = cases.lines().map(str::trim).filter(|line| !line.is_empty()).filter_map(|line| {
        let (case, expected) = line.split_once(" ~ ").unwrap();
        let messages = messages(case);
        (messages.len() != 1 || !messages[0].contains(expected)).then(|| format!("{line}\n    {messages:?}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn clauses() {
    let cases = r#"
        ends(n == 0 => Draw) ~ needs a `moves` clause
        move(A => {}) ~ did you mean `moves`?
        moves(A => {}), moves(B => {}) ~ `moves` is given twice
        moves(A => {}) ends(n == 0 => Draw) ~ expected `,` between clauses
        moves() ~ `moves` is empty
        moves(A => {}), solitaire(true) ~ `solitaire` is written like this
        moves(A => {}), max_positions = 0 ~ at least 1
        moves(A => {}), crate = "x" ~ without quotes
        moves(A => {}), legal(n > 1, n < 5) ~ join several with `&&`
        moves(A => {}), guess(n, 1) ~ `guess` takes one integer
        moves(A => {}), guess() ~ `guess` is empty
        moves(A => {}), guess(n > 1) ~ `bool`
        moves(A => {}), at_least(n) ~ add the `solitaire` clause
        moves(A => {}); ends(n == 0 => Draw) ~ separated by commas
        moves(A(k: 1..=2) => n = k) ~ expected `in`
        moves(A => { #[cfg(test)] { n = 0; } }) ~ `#[cfg]` inside the rules
        moves(A => match n { #[cfg(test)] 0 => n = 1, _ => {} }) ~ `#[cfg]` inside the rules
        helpers(#[cfg_attr(test, inline)] fn f() -> i64 { 1 }), moves(A => n = 0) ~ `#[cfg]` inside the rules
        moves(A -> n = 0) ~ expected `=>`
        moves(A => n = 0; n = 1) ~ several statements go in a block
        moves(A if n > 0 and n < 5 => {}) ~ are written `&&`
        moves(A => { let x; if n > 1 { x = 2 } n = x; }) ~ `x`
        moves(A => stones -= 1) ~ such as `n`
        moves(A => { play_again; }) ~ write `play_again();`
        moves(A => {}), ends(n == 0 => Win) ~ the verdicts are
        moves(A => n = 0 B => n = 1) ~ expected `,`
        moves(A(k) => n = k) ~ expected `in`
        moves(A => {}, A => {}) ~ `A` is declared twice
        moves(A(n in 0..2) => n -= 1) ~ has the name of a field
        moves(A(k in 0..2, k in 0..2) => {}) ~ another binder
        moves(A(k in [[1, 2]]) => {}) ~ bind an index
        moves(A(k in 0..2) => k = 1) ~ the binder `k` cannot be assigned
        moves(A(k in 3) => n = k) ~ expected a range, an array or a list
        moves(A if n = 0 => {}) ~ to compare, write `==`
        moves(A => n + 1) ~ to change a field, assign it
        moves(A => { n - 1; }) ~ never used
        moves(A => {}), legal(return true) ~ `return` and `?` work only in
        moves(A => break) ~ inside a loop
        moves(A => loop {}) ~ the limit of 100000 steps
        moves(A => self.m = 0) ~ has no field `m`
        moves(A => { let k = 1; k = 2; }) ~ `let mut`
        moves(A => { let (a, b) = [1, 2]; n = a + b; }) ~ is for a tuple
        moves(A => { play_again(); }), ends(n == 0 => LastMoverWins) ~ `#[turn(A, B)]`
        moves(A => split(Self { n: 0 }, Self { n: 0 })) ~ needs the `grundy` clause
        grundy, moves(A => { split(Self { n: 0 }, Self { n: 0 }); n = 1; }) ~ last statement
        grundy, moves(A if n > 0 => split(Self { n: 0 })) ~ two or more
        grundy, moves(A if n > 0 => split(Self { n: 0 }, Self { n: n - 2 })) ~ makes `n` -1
        grundy, moves(A if n > 0 => split(Self { n: 0 }, Self { n })) ~ has the cycle
        grundy, moves(A if n > 0 => split(Self { n: 0 }, Self { n: 0 })), answers(A = wins_in(1)) ~ no meaning in a game with `split`
        grundy, moves(A => {}), stuck(_ => Draw) ~ but this one is `Draw`
        grundy, solitaire, moves(A => {}) ~ `grundy` is for two players
        params(p: u8), moves(A => {}) ~ needs a default
        params(p: u8 = 256), moves(A => n = p) ~ 256 does not fit `u8`
        params(p: u8 = GOAL), moves(A => n = p) ~ `#[game] mod rules { const GOAL
        params(p: u8 = 1 / 0), moves(A => n = p) ~ divides by zero
        params(p: [u8; 2] = [1]), moves(A => n = p[0]) ~ expected `[u8; 2]`
        params(p = 3), moves(A => n = p) ~ the param's type
        params(n: u8 = 1), moves(A => n = 0) ~ both a param and a field
        params(p: u8 = 1), moves(A => p = 0) ~ the param `p` cannot be assigned
        helpers(fn f() -> i64 { g() } fn g() -> i64 { f() }), moves(A => n = f()) ~ `f` calls `g` calls `f`; use a loop
        helpers(fn f() -> bool { n = 1; true }), moves(A if f() => {}) ~ only a move's body can call it
        helpers(fn f() { }), moves(A => n = f()) ~ found no value
        helpers(fn f(&self) { self.n = 1; }), moves(A => self.f()) ~ write `&mut self`
        helpers(const A: u8 = B; const B: u8 = A;), moves(M => n = A) ~ depends on itself
        native, moves(A((x, y): Pair in pairs()) => {}) ~ a tuple whose type is written out
        helpers(fn f(x: i64) -> i64 { x }), moves(A => n = f()) ~ takes 1 argument, not 0
        helpers(fn f() -> bool { n > 1; }), moves(A if f() => {}) ~ without `;`
        helpers(fn f() -> i64 { g() } fn g() -> i64 { n }), start(Self { n: f() }), moves(A => {}) ~ which reads fields
        start(Self { m: 1 }), moves(A => {}) ~ has no field `m`
        start(Self {}), moves(A => {}) ~ lacks `n`
        start(Self { n: s } for s in 0..3 if s > 1), moves(A => {}) ~ filter its values
        start(Self { n: 9 }), moves(A => {}) ~ in the start `G { n: 9 }`, `n` is 9, outside its range 0..=8
        start(Self { n: 1 }), legal(n != 1), moves(A => {}) ~ fails `legal`
        start(Self { n: s } for s in 0..0), moves(A => {}) ~ the table is empty
        legal(false), moves(A => {}) ~ the table is empty
        moves(A => {}), ends(n == 0 => Solved) ~ add the `solitaire` clause
        solitaire, moves(A => {}), ends(n == 0 => Draw) ~ `Draw` is for two players
        moves(A => {}), ends(n == 0 => Wins(n)) ~ needs a field that says who moves
        moves(A => {}), ends(wins() => Draw) ~ only in `answers`
        moves(A => {}), answers(TABLE = wins()) ~ part of the generated API
        moves(Add => {}), answers(X = some_move(Ad, wins())) ~ did you mean `Add`?
        moves(A => {}), answers(X = grundy() == 0) ~ needs the `grundy` clause
        runtime_only, moves(A => {}), answers(X = wins()) ~ `runtime_only` leaves out
        moves(A if (0..99999).all(|k| k >= 0) => {}) ~ the limit of 100000 steps
        moves(A if (0..1000).all(|k| (k + n).isqrt() >= 0) => {}) ~ the limit of 100000 steps
    "#;
    assert_refused(cases, |clauses| (clauses.into(), HEAP.into()));
}

#[test]
fn expressions() {
    let cases = r#"
        n ~ compare it, as in `x != 0`
        n + true > 0 ~ convert it with `as i64`
        GOAL > n || GOAL < n ~ declare it in `params`
        is_prime(n) ~ declare it in `helpers`
        is_even(n) && is_even(n + 1) ~ with `native`
        pow(n, 2) > 0 ~ it is a method
        Vec::new().is_empty() ~ the rules do not allocate
        (0..n).collect::<Vec<_>>().len() > 0 ~ the rules do not allocate
        n > 1.5 ~ no fractions
        n < 18446744073709551616 ~ does not fit
        n as f64 > 0 ~ `f64` is not a type
        n.pwo(2) > 0 ~ did you mean `pow`?
        (1 << n).leading_zeros() > 0 ~ say it with `as`
        n.frobnicate() > 0 ~ no method `frobnicate` in the rule language; it has
        (n - 1).saturating_sub(1) > 0 ~ -1 does not fit `u8` as an operand of `saturating_sub`
        n.checked_sub(1).unwrap() > 0 ~ `unwrap` is called on `None`
        { assert!(n > 0, "no stones"); true } ~ no stones
        n > 0 || unreachable!() ~ `unreachable!` is reached
        [n].iter().position(|x| x == 1) == 0 ~ wrap it in `Some(…)`
        (0..n).map(|x| x) == 0 ~ end it with `sum`
        (0..).rev().count() == 0 ~ cannot be run backwards
        { let Some(x) = n.checked_sub(1); x > 0 } ~ does not cover `None`
        { let Some(x) = n.checked_sub(1) else { }; x > 0 } ~ must not go on
        (0..n).any(|a, b| true) ~ closure of 1 parameter
        [true].iter().sum() == 0 ~ `filter(…).count()`
        { let mut s = 0; (0..n).map(|x| { s += x; s }).zip(0..2).count() > 0 } ~ use a `for` loop
        [n, 1][n..1].is_empty() ~ starts at 2
        [n] == [n, n] ~ expected `[u8; 1]`, found `[u8; 2]`
        [0; n][0] == 0 ~ a constant cannot depend on the field `n`
        [0; 5000][0] == 0 ~ at most 4096
        (n, 1).2 == 1 ~ has no field `2`
        match n { 0 => true, 1..=254 => false } ~ `255` is not covered
        match n { 0 => true, _ if n > 0 => false } ~ not exhaustive
        match n { LIMIT => true, _ => false } ~ would match everything
        if n > 0 { true } ~ needs an `else`
        match (n > 0, n > 1) { (true, _) => true, (_, true) => false } ~ `(false, false)` is not covered
        vec![n].len() > 0 ~ with `native`
    "#;
    assert_refused(cases, |condition| (format!("moves(A => {{}}), legal({condition})"), HEAP.into()));
}

#[test]
fn enums() {
    let cases = "
        moves(A => cells[0] = X) ~ write the variant as `Mark::X`
        moves(A => cells[0] = Mark::Emtpy) ~ did you mean `Empty`?
        moves(A => cells[0] = Marc::X) ~ did you mean `Mark`?
        moves(A => cells[0] = 1) ~ expected `Mark`, found an integer
        moves(A => turn = Mark::X) ~ flips by itself
        moves(A if cells[0] < turn => {}) ~ has no order
        moves(A(mark in [Mark::X]) => cells[mark] = mark) ~ convert it with `as i64`
        moves(A if match cells[0] { Mark::X => true, Mark::O => false } => {}) ~ `Mark::Empty` is not covered
        moves(A => {}), ends(true => Wins(Mark::Empty)) ~ `Mark::Empty` is not a player
        moves(A => {}), ends(true => Wins(cells[0])) ~ `Wins` is given `Mark::Empty`
        moves(A => { play_again(); }), ends(true => LastMoverWins) ~ name the winner with `Wins(…)`
        moves(A => { play_again(); }), answers(X = wins_in(1)) ~ `lasts(plies)`
        solitaire, moves(A => {}) ~ no meaning in `solitaire`
        grundy, moves(A => {}) ~ has a `#[turn]` field
    ";
    assert_refused(cases, |clauses| (clauses.into(), BOARD.into()));
}

#[test]
fn sorting_needs_one_order() {
    let fields = "#[values(X, O)] left: [Mark; 2], #[values(O, X)] right: [Mark; 2]";
    let cases = "moves(A => { let mut copy = right; copy.sort(); right = copy; }) ~ in different orders";
    assert_refused(cases, |clauses| (clauses.into(), fields.into()));
}

#[test]
fn fields() {
    let cases = "
        n: u8 ~ `n` needs a range
        n: Mark ~ `#[values(…)]`
        #[range(0..9)] n: u128 ~ at most 64 bits
        #[range(0..9)] n: Count ~ write an alias out
        #[range(0..9)] n: [u8; SIZE] ~ `#[game] mod rules { const SIZE
        n: Option<u8> ~ `n` needs a range
        n: char ~ use `u8`
        #[range(0..9)] n: [u8; 0] ~ at least one element
        #[range(0..9)] n: Vec<u8> ~ use an array
        #[range(0..9)] n: &'static [u8] ~ cannot be a reference
        #[range(0, 9)] n: u8 ~ takes a range
        #[range(0..)] n: u8 ~ both its ends
        #[range(0..2)] n: bool ~ needs no attribute
        #[range(5..5)] n: u8 ~ the range of `n` is empty
        #[range(0..=300)] n: u8 ~ does not fit `u8`
        #[range(0..9)] n: u8, #[range(0..n)] m: u8 ~ cannot depend on the field `n`
        #[range(0..9)] #[range(0..9)] n: u8 ~ keep one
        #[range(0..3)] n: u8, #[range(0..16)] board: [u8; 40] ~ the widest field, `board`
        #[values(A, A)] n: Mark ~ listed twice
        #[values(Mark::A)] n: Mark ~ bare variant names
        #[turn(A, B, C)] n: Mark ~ exactly two
        #[turn(A, B)] n: bool ~ needs an enum
        #[turn(A, B)] n: Mark, #[turn(A, B)] m: Mark ~ only one field
        #[cfg(test)] n: bool ~ `#[cfg]`
    ";
    assert_refused(cases, |fields| ("moves(A => {})".into(), fields.into()));
}

#[test]
fn deep_input_is_refused_before_it_is_parsed() {
    let nested = [
        "(#)", "[#][0]", "{#}", "!#", "-#", "&#", "return #", "|x| #", "n = #", "if # {} ", "n as A<#", "..#",
    ];
    for form in nested {
        let (before, after) = form.split_once('#').unwrap();
        let found = messages(
            &format!("moves(A => {}n{})", format!("{before} ").repeat(5000), after.repeat(5000)),
            HEAP,
        );
        assert!(found.len() == 1 && found[0].contains("the limit of 128"), "{form}: {found:?}");
    }
    for link in [" + 1", " || n > 1", ".abs()", "[0]", " as u8", "?", "()"] {
        let found = messages(&format!("moves(A => n = n{})", link.repeat(1025)), HEAP);
        assert!(found.len() == 1 && found[0].contains("the limit of 1024"), "{link}: {found:?}");
    }
}

#[test]
fn scores_and_chance() {
    let cases = "
        moves(A => gain(1)) ~ add the `scored` clause
        moves(A => {}), ends(n == 0 => Score(1)) ~ add the `scored` clause
        scored, moves(A if { gain(1); true } => {}) ~ in a move's body
        scored, moves(A => {}), ends(n == 0 => NextMoverWins) ~ names a winner
        scored, moves(A => {}), ends(n == 0 => if n > 1 { Score(1) } else { Wins(1) }) ~ names a winner
        scored, moves(A => {}), ends(n == 0 => Score(true)) ~ expected an integer
        scored, moves(A => {}), ends(n == 0 => Score(1, 2)) ~ needs a field that says who moves
        scored, moves(A => {}), ends(n == 0 => Score) ~ as in `Score(n)`
        scored, moves(A => {}), ends(n == 0 => Score(1 / n)) ~ at `G { n: 0 }`, `1 / 0` divides by zero
        scored, solitaire, moves(A => {}), ends(n == 0 => Draw) ~ is for two players
        scored, grundy, moves(A if n > 0 => n -= 1) ~ is `scored`
        scored, moves(A => gain(-1)) ~ `A` loses 1 on the cycle `G { n: 0 }` -> `G { n: 0 }`
        scored, solitaire, moves(A if n == 1 => { gain(1); n = 2; }, B if n == 2 => { gain(-9); n = 1; }) ~ `A` gains 1 on the cycle
        scored, moves(A if n > 0 => { gain(i64::MAX); gain(1); n = 0; }) ~ overflows `i64`
        scored, moves(A => {}), answers(X = wins_in(1)) ~ has no distances
        scored, moves(A => {}), answers(X = expected_above(1, 2)) ~ for games of chance
        scored, moves(A => {}), answers(score = wins()) ~ part of the generated API
        moves(A => {}), answers(X = score() > 0) ~ needs the `scored` clause
        moves(A => {}), ends(n == 0 => if n > 1 { Draw }) ~ needs an `else`
        moves(A => {}), ends(n == 0 => if n > 1 { Draw } else { 3 }) ~ unknown verdict
        moves(A => {}), ends(n == 0 => {}) ~ must end with a verdict
        grundy, moves(A if n > 0 => { n -= 1; play_again(); }) ~ take turns
        grundy, moves(A if n > 0 => n -= 1), ends(n == 0 => NextMoverWins) ~ every ending
        moves(A(chance d in 0..2) if d > 0 => {}) ~ the guard cannot see `d`
        moves(A(chance d in 0..2, k in 0..2) => {}) ~ come last
        moves(A(k in 0..2, chance k in 0..2) => {}) ~ another binder
        moves(A(k in 0..2) => weight(k)) ~ this move draws none
        grundy, moves(A(chance d in 0..2) if n > 0 => n = 0) ~ without chance
        precision = 1e-3, moves(A => {}) ~ every value is exact
        precision = 0, moves(A(chance d in 0..2) => {}) ~ above 0
        moves(A(chance d in 0..n) if n < 2 => n = 5) ~ from `G { n: 0 }`, in `A`, nothing can be drawn
        moves(A(chance d in 0..2) => weight(0)) ~ the total `weight` is 0
        moves(A(chance d in 0..2) => weight(d - 1)) ~ in `A` drawing 0, `weight(-1)` is negative
        moves(A(chance d in 0..2) => weight(i64::MAX)) ~ overflows `i64`
        legal(n != 3), moves(A(chance d in 1..3) if n == 1 => n += d) ~ `A` drawing 2 leads to `G { n: 3 }`, which fails `legal`
        moves(A(chance d in 0..2) if n < 2 => n = d) ~ can together make play endless
        scored, solitaire, moves(A(chance d in 0..2) if n < 2 => { gain(2 * d - 1); n = d; }) ~ repeat that for ever
        moves(A(chance d in 0..2) if n > 0 => n = 0), answers(X = wins()) ~ in a game of chance
        moves(A(chance d in 0..2) if n > 0 => n = 0), answers(X = expected_above(1, 0)) ~ denominator 0
    ";
    assert_refused(cases, |clauses| (clauses.into(), HEAP.into()));
}
