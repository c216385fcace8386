use foregone_rules::syntax;

const HEAP: &str = "#[game(
    params(goal: u32 = 46),
    moves(Add => stones += 1, Double => match stones { 0 => { stones = 1 } _ => stones *= 2 }),
    ends(stones >= goal => LastMoverWins),
)]
struct Heap { #[range(1..goal)] stones: u32 }";

fn fingerprint(text: &str) -> u64 {
    let source = syntax::find_games(text.parse().unwrap()).remove(0);
    syntax::parse(source.attribute, source.item).unwrap().fingerprint()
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
    assert_eq!(fingerprint(HEAP), super::documented::checksum(text.as_bytes()));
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
