//! Games from files, the formats of `solve`, and the limits.

use crate::{assert_fails, command, file, json, text};
use serde_json::json;

const HEAP: &str = "/// Куча.\n#[foregone::game(\n    params(goal: u32 = 46),\n    moves(A => n += 1, B => n += 3, C => n *= 2),\n    ends(n >= goal => LastMoverWins),\n)]\nstruct Heap {\n    #[range(1..goal)]\n    n: u32,\n}\n";

#[test]
fn tic_tac_toe_has_the_published_counts() {
    let found = json(
        "solve examples/tic_tac_toe.rs --at [[X,O,Empty],[Empty,Empty,Empty],[Empty,Empty,Empty]],Mark::X",
    );
    assert_eq!(
        ["positions", "wins", "losses", "draws", "longest"].map(|key| found[key].as_u64().unwrap()),
        [5478, 2836, 1574, 1068, 5]
    );
    assert_eq!(found["wins_by_plies"], json!({"1": 2358, "3": 356, "5": 122}));
    assert_eq!(found["at"][0]["outcome"], json!({"result": "win", "plies": 5}));
    assert_eq!(found["at"][0]["line"].as_array().unwrap().len(), 5);
    assert!(
        text("solve examples/tic_tac_toe.rs --format csv")
            .contains("\n\"[[X,X,X],[O,O,Empty],[Empty,Empty,Empty]]\",O,loss,0\n")
    );
}

#[test]
fn params_of_every_type_can_be_set() {
    let mouse = json(
        "solve examples/cat_and_mouse.rs --set graph=[[1,3],[0],[3],[0,2]] --at turn=Mouse,cat=2,mouse=1",
    );
    assert_eq!(mouse["at"][0]["outcome"], json!({"result": "win", "plies": 1}));
    let mut train = command(
        "solve core/src/games/train.rs --set cars=3 --set stowaway=2 --set controller=1 --set to_head=false --at 0,2,1,false,Stowaway",
    );
    let output = train.args(["--set", "schedule=b\"0001\""]).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("loss in 4 plies"));
}

#[test]
fn files_as_editors_save_them() {
    let wrapped = format!(
        "#!/usr/bin/env run\nmacro_rules! m {{ () => {{ #[game()] struct X; }} }}\nmod inner {{ fn f() {{ {HEAP} }} }}"
    );
    let utf16: Vec<u8> = format!("\u{feff}{HEAP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [b"// \xca\xf3\xf7\xe0\n", HEAP.as_bytes()].concat();
    for contents in [format!("\u{feff}{}", HEAP.replace('\n', "\r\n")).into(), wrapped.into(), utf16, legacy]
    {
        assert_eq!(
            text(&format!(
                "solve {} --set goal=47 --where loses_in(2) --format csv",
                file("saved.rs", contents)
            )),
            "n,result,plies\n19,loss,4\n21,loss,4\n"
        );
    }
}

#[test]
fn errors_show_the_source_line() {
    let (_, _, error) =
        crate::run_with(&format!("solve {}", file("short.rs", HEAP.replace("1..goal", "1..45"))), "");
    assert!(
        error.contains("`B` makes `n` 45")
            && error.contains("4 |     moves(A => n += 1,")
            && error.contains("^^^^^^^^^^^")
            && !error.contains('\u{1b}'),
        "{error}"
    );
}

#[test]
fn wrong_usage_is_told_apart_from_a_faulty_game() {
    let heap = file("usage.rs", HEAP);
    assert_fails(
        2,
        &format!(
            "solve no-such-file.rs ~ cannot read
            solve core/src/games/heaps.rs ~ choose a game
            solve core/src/games/heaps.rs --game TwoHeap ~ did you mean `TwoHeaps`?
            solve {heap} --set gaol=3 ~ did you mean `goal`?
            solve {heap} --set goal=-3 ~ -3 does not fit `u32`
            solve {heap} --at 1,2 ~ too many values
            solve {heap} --at 0 ~ outside the ranges
            exam {heap} ~ needs an upper bound"
        ),
    );
    let runaway = file(
        "runaway.rs",
        "#[game(moves(Pick(k in 0..1_000_000_000_000) => n = k % 2))] struct G { #[range(0..2)] n: u8 }",
    );
    let endless =
        file("endless.rs", "#[game(start(Self { n: 0 }), moves(Add => n += 1))] struct G { n: u64 }");
    let cyclic = file("cyclic.rs", "#[game(grundy, moves(Pass => {}))] struct G { on: bool }");
    let mistyped = file("mistyped.rs", "#[game(moves(A => on = [true; 3]))] struct G { on: [bool; 2] }");
    let (large, deep) = (
        file("large.rs", vec![b' '; (4 << 20) + 1]),
        file(
            "deep.rs",
            format!(
                "#[game(moves(A => {}{}))] struct G {{ n: bool }}",
                "(".repeat(99_999),
                ")".repeat(99_999)
            ),
        ),
    );
    assert_fails(
        1,
        &format!(
            "solve {runaway} ~ --max-steps
            solve {endless} --max-positions 1000 ~ --max-positions
            solve {heap} --max-steps 100 ~ the limit of 100 steps
            solve {large} ~ the limit of 4 MiB
            solve {deep} ~ the limit of 128
            solve {cyclic} ~ has the cycle
            solve {mistyped} ~ expected `[bool; 2]`, found `[bool; 3]`
            solve Cargo.toml ~ error
            solve --moves +1 --end =9 ~ may grow without end
            exam --moves +1 --end >=999999999999 ~ narrow it with --range"
        ),
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for line in [
        "solve --moves +1 --end >=200 --start K,S --format csv",
        "grundy --octal 0.77 --up-to 200000 --format json",
        "plot --moves +1 --end >=90 --start K,S",
    ] {
        let mut child = command(line).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}");
    }
}

#[test]
fn help_has_examples_and_completions_have_the_flags() {
    assert!(
        ["", "solve", "exam", "tree", "plot", "play", "grundy"]
            .iter()
            .all(|name| text(&format!("{name} --help")).contains("Examples:"))
    );
    assert!(text("completions bash").contains("--last-mover-loses"));
}
