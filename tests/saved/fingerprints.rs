use foregone_rules::syntax;

const HEAP: &str = "#[game(
    params(goal: u32 = 46),
    moves(Add => stones += 1, Double => match stones { 0 => { stones = 1 } _ => stones *= 2 }),
    ends(stones >= goal => LastMoverWins),
)]
struct Heap { #[range(1..goal)] stones: u32 }";

fn fingerprint(text: &str) -> u64 {
    let source = syntax::find_games(text.parse().unwrap()).remove(0);
    source.parse().unwrap().fingerprint(&[]).current
}

/// Whether replacing `from` by `to` changes the fingerprint of `text`.
fn changes(text: &str, [from, to]: [&str; 2]) -> bool {
    assert!(text.contains(from), "{from}");
    fingerprint(&text.replacen(from, to, 1)) != fingerprint(text)
}

#[test]
fn it_is_the_checksum_of_the_documented_text() {
    let text = "# [ range ( 1 . . goal ) ] stones : u32\n\
        goal : u32\n\
        ends ( stones > = goal = > LastMoverWins )\n\
        moves ( Add = > stones + = 1 , Double = > match stones { 0 = > { stones = 1 } _ = > stones * = 2 } )\n";
    let both = syntax::find_games(HEAP.parse().unwrap()).remove(0).parse().unwrap().fingerprint(&[]);
    assert_eq!(both.first, super::documented::checksum(text.as_bytes()));
    assert_eq!(both.current, super::documented::checksum(format!("2\n{text}").as_bytes()));
}

#[test]
fn it_ignores_all_that_is_no_rule() {
    let edits = [
        ["= 46", "= 47"],
        [" = 46", ""],
        ["Add =>", "/// Adds.\n Add /* one */\r\n=>"],
        ["goal: u32", "/** The goal. */ r#goal: u32"],
        ["stones = 1 }", "stones = 1 },"],
        ["*= 2 })", "*= 2, },)"],
        ["LastMoverWins),", "LastMoverWins)"],
        ["struct Heap", "#[derive(Clone)] pub(crate) struct Pile"],
        ["stones: u32 }", "#[allow(unused)] pub stones: u32, }"],
        ["params(", "stuck(), answers(LOST = loses()), max_positions = 5, max_steps = 9, params("],
        ["params(", "table = \"a.fgt\", compact, non_exhaustive, crate = ::other, derive(FromStr), params("],
        ["params(", "runtime_only, precision = 1e-3, params("],
    ];
    for edit in edits {
        assert!(!changes(HEAP, edit), "{edit:?}");
    }
    let ends = "ends(stones >= goal => LastMoverWins),";
    assert_eq!(
        fingerprint(&HEAP.replace(ends, "").replace("params(", &format!("{ends} params("))),
        fingerprint(HEAP)
    );
}

#[test]
fn it_covers_every_rule() {
    let clauses = [
        "grundy",
        "native",
        "scored",
        "solitaire",
        "legal(stones != 3)",
        "stuck(_ => Draw)",
        "start(Self { stones: 1 })",
        "helpers(fn one() -> i64 { 1 })",
        "symmetry(Same => {})",
    ];
    for clause in clauses {
        assert!(changes(HEAP, ["params(", &format!("{clause}, params(")]), "{clause}");
    }
    let edits = [
        ["goal: u32", "goal: u64"],
        ["= 46", "= 46, spare: u8 = 0"],
        ["+= 1", "+= 2"],
        ["Add", "Plus"],
        ["Wins", "Loses"],
        ["1..goal", "1..=goal"],
        ["stones: u32", "stones: u16"],
    ];
    for edit in edits {
        assert!(changes(HEAP, edit), "{edit:?}");
    }
}

#[test]
fn it_ignores_whether_a_symmetry_is_assumed() {
    let text = HEAP.replace("params(", "symmetry(Same => {}, any_order(row), Also => {}), params(");
    for entry in ["Same", "any_order", "Also"] {
        assert!(!changes(&text, [entry, &format!("assume {entry}")]), "{entry}");
    }
}

#[test]
fn it_covers_what_the_rules_use_of_their_module() {
    let module = "#[game] mod rules {
        #[derive(Default)] #[repr(u8)] enum Mode { #[default] Long, Short }
        use Mode::Long as Usual;
        use std::fmt;
        static STEP: u8 = 1;
        fn double(n: u8) -> u8 { n * 2 }
        fn main() { run(7) }
        impl Mode { fn bonus(self) -> u8 { 3 } fn greet() -> u8 { 4 } }
        impl Neg for Mode { fn neg(self) -> u8 { 5 } }
        impl fmt::Display for Mode { fn fmt() { 6 } }
        #[game(moves(Add if mode == Usual => n += double(STEP) + mode.bonus()))]
        struct Heap { #[range(0..9)] n: u8, mode: Mode }
    }";
    let rules = [
        ["#[default] Long, Short", "Long, #[default] Short"],
        ["repr(u8)", "repr(i8)"],
        ["Long as", "Short as"],
        ["= 1;", "= 2;"],
        ["n * 2", "n * 3"],
        ["{ 3 }", "{ 0 }"],
        ["{ 5 }", "{ 0 }"],
    ];
    for edit in rules {
        assert!(changes(module, edit), "{edit:?}");
    }
    for edit in [["std::fmt", "core::fmt"], ["run(7)", "run(8)"], ["{ 4 }", "{ 0 }"], ["{ 6 }", "{ 0 }"]] {
        assert!(!changes(module, edit), "{edit:?}");
    }
}
