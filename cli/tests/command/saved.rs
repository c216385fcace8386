//! `--save` and `--table`.

use super::scratch_crate::ScratchCrate;
use super::{assert_fails, file, text};
use std::path::{Path, PathBuf};

const HEAP: &str = "#[foregone::game(
    params(goal: u32 = 46),
    moves(AddOne => stones += 1, AddThree => stones += 3, Double => stones *= 2),
    ends(stones >= goal => LastMoverWins),
)]
pub struct Heap {
    #[range(1..goal)]
    pub stones: u32,
}";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Saves the game of `flags`, and gives the path of the file in quotes.
fn saved(name: &str, flags: &str) -> String {
    let table = file(name, "");
    text(&format!("solve {flags} --save {table}"));
    table
}

#[test]
fn commands_say_the_same_from_a_saved_table() {
    let games = [file("saved_same.rs", HEAP), r#"--moves "+1 +3 *2" --end ">=46""#.into()];
    for game in games {
        let table = saved("same.fgt", &format!("{game} --at 3"));
        let commands = [
            "solve --at 18 --where loses()",
            "solve --format csv",
            "tree --at 18",
            "plot",
            "exam --range 1<=S<=45 --format csv",
        ];
        for command in commands {
            assert_eq!(
                text(&format!("{command} {game} --table {table}")),
                text(&format!("{command} {game}"))
            );
        }
    }
}

#[test]
fn a_table_brings_its_params_and_nothing_is_solved() {
    let game = file("saved_params.rs", HEAP);
    let table = saved("params.fgt", &format!("{game} --set goal=5000"));
    let expected = text(&format!("solve {game} --set goal=5000"));
    assert_eq!(text(&format!("solve {game} --table {table} --max-positions 1")), expected);
    assert_eq!(text(&format!("solve {game} --table {table} --set goal=5000")), expected);
}

#[test]
fn a_game_that_splits_saves_its_grundy_values() {
    const KAYLES: &str = "core/src/games/impartial.rs --game Kayles";
    let table = saved("kayles.fgt", KAYLES);
    assert_eq!(text(&format!("grundy {KAYLES} --table {table}")), text(&format!("grundy {KAYLES}")));
}

#[test]
fn a_wrong_table_is_refused_with_the_reason() {
    let game = file("saved_wrong.rs", HEAP);
    let other = file("saved_other.rs", HEAP.replace("+= 3", "+= 4"));
    let table = saved("wrong.fgt", &game);
    let bytes = std::fs::read(path("wrong.fgt")).unwrap();
    let cut = file("cut.fgt", &bytes[..bytes.len() - 1]);
    let longer = file("longer.fgt", [&bytes, &b"\n"[..]].concat());
    assert_fails(
        1,
        &format!(
            "solve {other} --table {table} ~ was solved for other rules
            solve {game} --table {table} --set goal=47 ~ another value of `goal`
            solve {game} --table {cut} ~ is cut off
            solve {game} --table {longer} ~ is damaged
            solve {game} --table {game} ~ is not a saved table
            grundy {game} --table {table} ~ another kind of value
            solve --moves +1 --end >=9 --table {table} ~ give the same shorthand"
        ),
    );
    assert_fails(
        2,
        &format!(
            "solve {game} --start 5 --save {table} ~ `--save` does not go with `--start`
            solve {game} --check-symmetry --table {table} ~ give it to `solve --save`
            solve {game} --start 5 --table {table} ~ `--start` cannot narrow it
            solve {game} --save {game} ~ is not a table, and would be lost
            solve {game} --save new/ ~ folder
            solve {game} --table missing.fgt ~ cannot read missing.fgt"
        ),
    );
    assert_eq!(std::fs::read_to_string(path("saved_wrong.rs")).unwrap(), HEAP);
}

#[test]
fn saving_makes_folders_follows_links_and_replaces_tables() {
    let folder = path("made");
    drop(std::fs::remove_dir_all(&folder));
    let save = |goal: u32, name: &str| {
        let game = format!("solve --moves +1 --end >={goal}");
        text(&format!("{game} --save \"{}\"", folder.join(name).display()));
        text(&format!("{game} --table \"{}\"", folder.join(name).display()));
    };
    save(9, "tables/heap.fgt");
    save(10, "tables/heap.fgt");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("elsewhere/heap.fgt", folder.join("link.fgt")).unwrap();
        save(9, "link.fgt");
        assert!(folder.join("link.fgt").is_symlink() && folder.join("elsewhere/heap.fgt").is_file());
    }
}

#[test]
fn the_exam_refuses_a_start_that_the_table_lacks() {
    let game = file(
        "saved_even.rs",
        "#[game(start(Self { n: 20 }), moves(Take if n > 1 => n -= 2))] struct Even { n: u8 }",
    );
    let table = saved("even.fgt", &game);
    assert_fails(1, &format!("exam {game} --range 1<=S<=20 --table {table} ~ is not in the table"));
}

#[cfg(unix)]
#[test]
fn a_save_that_is_killed_half_way_leaves_the_old_file() {
    use std::os::unix::process::ExitStatusExt;

    saved("killed.fgt", "--moves +1 --end >=9");
    let old = std::fs::read(path("killed.fgt")).unwrap();
    // The system kills a process that writes past this limit, of at most 1,024 bytes.
    let script =
        r#"ulimit -c 0; ulimit -f 1; exec "$0" solve --moves "+1 *2" --end ">=300" --start K,S --save "$1""#;
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_foregone")]).arg(path("killed.fgt")).output().unwrap();
    assert!(output.status.signal().is_some(), "{output:?}");
    assert_eq!(std::fs::read(path("killed.fgt")).unwrap(), old);
}

#[test]
fn a_crate_without_std_reads_what_the_command_saves() {
    saved("outside.fgt", &file("saved_outside.rs", HEAP));
    let table = path("outside.fgt");
    let game = HEAP.replace("game(", &format!("game(table = {table:?},"));
    let library = format!(
        "#![no_std]
        {game}
        const _: () = assert!(matches!(Heap {{ stones: 22 }}.outcome(), foregone::Outcome::Loss {{ plies: 2 }}));
        pub fn opening() -> Option<HeapMove> {{
            let table = foregone::Table::<Heap>::from_bytes(include_bytes!({table:?})).ok()?;
            table.has_params(Heap::PARAMS).then(|| table.best_move(&Heap {{ stones: 11 }}))?
        }}"
    );
    let main = r#"fn main() { print!("{:?}", reads_saved::opening()); }"#;
    let manifest = "[dependencies]\nforegone = { path = {core}, default-features = false }";
    let outside =
        ScratchCrate::new("reads_saved", 2024, manifest, &[("lib.rs", &library), ("main.rs", main)]);
    assert_eq!(outside.cargo("run"), "Some(Double)");
}

#[test]
fn a_table_is_refused_once_an_enum_outside_the_game_has_other_discriminants() {
    let rules = "enum Step { Short = 1, Long = 2 }
        #[game(moves(Take if n >= step as u8 => n -= step as u8))]
        struct Heap { #[range(0..=200)] n: u8, #[values(Short, Long)] step: Step }";
    let game = file("saved_cast.rs", rules);
    let table = saved("cast.fgt", &game);
    assert_eq!(text(&format!("solve {game} --table {table}")), text(&format!("solve {game}")));
    let other = file("saved_recast.rs", rules.replace("= 2", "= 3"));
    assert_fails(1, &format!("solve {other} --table {table} ~ was solved for other rules"));
}
