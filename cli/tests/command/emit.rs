//! What `--emit` prints compiles under the macro, and gives the same answers there.

use crate::scratch_crate::ScratchCrate;
use crate::{json, text};

const GAMES: [&str; 14] = [
    r#"--moves "+1 +3 *2" --end >=46"#,
    r#"--moves "-1 /2exact *2/3" --end <=9"#,
    r#"--moves "-2..4 /3up *2/5down" --end <7 --start 5,S --range 1..40"#,
    r#"--moves "+1..2 +2 *3/2up" --end any>12 --start K,S --no-repeat own"#,
    r#"--moves "+2 *2" --end product>=60 --start 3,S --lose-above 25"#,
    r#"--moves "+2 -1 *0" --end >=15 --no-repeat opponent"#,
    r#"--moves "-2 -5" --last-mover-loses --range 1..30"#,
    r#"--moves "-1 /2" --end =3 --start K,S --range K<=9 --range S<=9"#,
    r#"--moves "+3 +13" --end >=40 --start 2,S,2*S"#,
    r#"--moves "+other&+other +1@smaller *2.5@larger" --end >=40 --start 3,S --no-repeat own"#,
    r#"--moves "-1..2&/1.5 -1..99@first" --end <=4 --lose-if first==0 --start K,S --range K+S<=14"#,
    r#"--moves "+1 *3" --end-if stones>=40 --only-to "stones % 2 == 1 || stones < 9""#,
    r#"--moves "-2 -5" --lose-if stones==1 --range 1..30"#,
    r#"--moves "+1 *2" --end >=2^5 --end-if stones==17"#,
];

#[test]
fn emitted_games_compile_and_agree() {
    let mut modules = String::new();
    let mut prints = String::new();
    let mut expected = String::new();
    for (number, game) in GAMES.iter().enumerate() {
        let name = if game.contains("--start") { "Heaps" } else { "Heap" };
        let [exam, solve] = ["exam", "solve"].map(|command| text(&format!("{command} {game} --emit")));
        modules += &format!("pub mod exam{number} {{ {exam} }}\npub mod solve{number} {{ {solve} }}\n");
        let sets = json(&format!("exam {game}"));
        let counts = json(&format!("solve {game}"));
        let value = if game.contains("K,S") {
            "[p.first, p.second]"
        } else if name == "Heaps" {
            "p.second"
        } else {
            "p.stones"
        };
        for (query, answer) in [
            ("wins_in(1)", "WINS_IN_1"),
            ("loses_in(2)", "LOSES_IN_2"),
            ("some_move(wins_in(1))", "SOME_MOVE_WINS_IN_1"),
        ] {
            prints += &format!("println!(\"{{:?}}\", exam{number}::{name}::{answer}.map(|p| {value}));\n");
            expected += &format!("{}\n", sets["sets"][query]);
        }
        let table = format!("solve{number}::{name}::TABLE");
        prints += &format!(
            "println!(\"{{}},{{}}\", {table}.len(), {table}.iter().filter(|(_, outcome)| outcome.is_win()).count());\n"
        );
        expected += &format!("{},{}\n", counts["positions"], counts["wins"]);
    }
    modules += &format!(
        "pub mod infinite {{ {} }}\npub mod octal {{ {} }}\n",
        text(r#"exam --moves "+1 *2" --end =42 --emit"#),
        text("grundy --octal 4.137 --up-to 60 --emit")
    );
    prints += "println!(\"{:?}\", octal::Heap::GRUNDY.iter().map(|(_, value)| value).collect::<Vec<_>>());";
    expected += &format!("{}\n", json("grundy --octal 4.137 --up-to 60")["grundy"]);
    let program = format!("{modules}fn main() {{\n{prints}}}\n");
    let output = ScratchCrate::new(
        "emitted",
        2024,
        "[dependencies]\nforegone = { path = {core} }",
        &[("main.rs", &program)],
    )
    .cargo("run");
    assert_eq!(output.replace(' ', ""), expected);
}
