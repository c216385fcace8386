//! Games from files, the formats of `solve`, and the limits.

use crate::{assert_fails, command, file, json, text};
use serde_json::json;

const HEAP: &str = "/// Куча.\n#[foregone::game(\n    params(goal: u32 = 46),\n    moves(A => n += 1, B => n += 3, C => n *= 2),\n    ends(n >= goal => LastMoverWins),\n)]\nstruct Heap {\n    #[range(1..goal)]\n    n: u32,\n}\n";

#[test]
fn tic_tac_toe_has_the_published_counts() {
    assert_eq!(json("solve examples/tic_tac_toe.rs")["positions"], 765);

    let example =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/tic_tac_toe.rs")).unwrap();
    let path = file("every_board.rs", example.replace("symmetry(dihedral(board)),", ""));
    let found =
        json(&format!("solve {path} --at [[X,O,Empty],[Empty,Empty,Empty],[Empty,Empty,Empty]],Mark::X"));
    assert_eq!(
        ["positions", "wins", "losses", "draws", "longest"].map(|key| found[key].as_u64().unwrap()),
        [5478, 2836, 1574, 1068, 5]
    );
    assert_eq!(found["wins_by_plies"], json!({"1": 2358, "3": 356, "5": 122}));
    assert_eq!(found["at"][0]["outcome"], json!({"result": "win", "plies": 5}));
    assert_eq!(found["at"][0]["line"].as_array().unwrap().len(), 5);
    assert!(
        text(&format!("solve {path} --format csv"))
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
fn the_trains_schedule_is_digits_and_nothing_else() {
    let train =
        "solve core/src/games/train.rs --set cars=3 --set stowaway=2 --set controller=1 --set to_head=false";
    let in_a_file = format!("\"schedule=@{}", &file("schedule.txt", "0001\r\n")[1..]);
    for schedule in ["schedule=0001", "schedule=[48,48,48,49]", &in_a_file] {
        assert!(
            text(&format!("{train} --set {schedule} --at 0,2,1,false,Stowaway")).contains("loss in 4 plies")
        );
    }
    assert_fails(
        1,
        &format!(
            "{train} --set schedule=[0,0,1] ~ the digits 0 and 1
            {train} --set schedule=0021 ~ the digits 0 and 1
            {train} --set schedule=0010 ~ ends with 1"
        ),
    );
}

#[test]
fn an_attribute_that_means_nothing_is_refused() {
    let game = |above: &str, attribute: &str| {
        let rules =
            format!("{above} #[game(moves(A if on => on = false))] struct G {{ {attribute} on: bool }}");
        format!("solve {}", file("attribute.rs", rules))
    };
    let serde = "#[derive(serde::Serialize)]";
    for (above, attribute, message) in [
        ("", "#[trun]", "did you mean `#[turn]`?"),
        ("", "#[foregone::turn]", "did you mean `#[turn]`?"),
        ("#[derive(Debug)]", "#[player]", "unknown attribute `#[player]`"),
        (serde, "#[Turn]", "did you mean `#[turn]`?"),
        ("", "#[cfg_attr(all(), turn)]", "cannot see into"),
        ("#[turn]", "", "goes on a field"),
    ] {
        assert_fails(1, &format!("{} ~ {message}", game(above, attribute)));
    }
    for (above, attribute) in
        [(serde, "#[serde(skip)]"), ("", "#[allow(unused)] #[rustfmt::skip] /** On. */")]
    {
        assert_eq!(json(&game(above, attribute))["wins"], 1);
    }
    let inner =
        "#[game] mod m { struct Pit { #[rnage(0..3)] n: u8 } #[game(moves(A => {}))] struct G { pit: Pit } }";
    assert_fails(1, &format!("solve {} ~ did you mean `#[range]`?", file("inner_attribute.rs", inner)));
}

#[test]
fn json_tells_nested_options_apart() {
    let game = file("options.rs", "#[game(moves(A if false => {}))] struct G { slot: Option<Option<bool>> }");
    let found = json(&format!("solve {game} --at None --at Some(None) --at Some(Some(true))"));
    let slots = [0, 1, 2].map(|at| found["at"][at]["position"]["slot"].clone());
    assert_eq!(slots, [json!(null), json!({"Some": null}), json!(true)]);
}

#[test]
fn a_position_is_read_from_a_file() {
    let at = |contents: &str| format!("--moves -1..3 --at \"@{}", &file("heaps.txt", contents)[1..]);
    // The value of a heap is its size modulo 4.
    assert_eq!(json(&format!("grundy {}", at("5\r\n6\r\n8\r\n")))["at"][0]["grundy"], 1 ^ 2);
    assert_eq!(json(&format!("solve {}", at("8\n")))["at"][0]["outcome"]["result"], "loss");
    assert!(text(&format!("tree {}", at("3"))).contains("-3"));
    assert_fails(2, &format!("grundy {} ~ `1,250` on line 2", at("7\n1,250")));
    assert_fails(2, &format!("play {} ~ is empty", at("")));
}

#[test]
fn what_is_too_large_is_refused_before_any_solving() {
    // Solving would meet the limit on steps first.
    assert_fails(
        1,
        r#"solve --moves -1..3 --at 2147483644 --max-steps 9999 ~ more than 1073741824 positions
        plot --moves "+1 *2" --end >=9000 --start K,S --max-steps 9999 ~ squares
        plot --moves "+1 *2" --end >=20000 --start K,S --range 9000<=K<=19000 --range 1<=S<=9000 --no-repeat own --max-steps 9999 ~ squares"#,
    );
}

#[test]
fn threads_change_no_result() {
    let game = r#"solve --moves "+1 *2" --end >=300 --start K,S"#;
    assert_eq!(text(&format!("{game} --threads 1")), text(&format!("{game} --threads 3")));
    assert_fails(2, &format!("{game} --threads 0 ~ --threads"));
}

#[test]
fn a_module_gives_its_types_to_flags_and_json() {
    let path = file(
        "module.rs",
        "#[foregone::game] mod rules {
            const LAST: u8 = 2;
            #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
            enum Way { Up, Down }
            struct Lift { #[range(0..=LAST)] floor: u8, way: Option<Way> }
            #[game(
                params(stops: &str = \"\", step: (u8, bool) = (1, true)),
                moves(Go(way in [Way::Down]) if lift.floor >= step.0 + stops.len() => { lift.floor -= step.0; lift.way = Some(way); }),
            )]
            struct Shaft { lift: Lift, pair: (bool, bool) }
        }",
    );
    let at = "--at Lift{floor:2,way:None},(true,false)";
    let found = json(&format!("solve {path} {at}"));
    assert_eq!(found["positions"], 3 * 3 * 4);
    assert_eq!(found["at"][0]["position"], json!({"lift": {"floor": 2, "way": null}, "pair": [true, false]}));
    assert_eq!(found["at"][0]["outcome"], json!({"result": "loss", "plies": 2}));
    let output = command(&format!("solve {path} {at} --set step=(1,false)"))
        .args(["--set", "stops=\"x\""])
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("win in 1 ply"));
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
    let large = file("large.rs", vec![b' '; (4 << 20) + 1]);
    let deep = file(
        "deep.rs",
        format!("#[game(moves(A => {}{}))] struct G {{ n: bool }}", "(".repeat(99_999), ")".repeat(99_999)),
    );
    assert_fails(
        1,
        &format!(
            "solve {runaway} --max-steps 9000000 ~ look for a huge binder range or loop, or else raise the limit with --max-steps
            solve {endless} --max-steps 100000 ~ too many positions and moves
            solve {endless} --max-steps 2000000 ~ positions, with more to be found
            solve {heap} --max-steps 99999 --where (0..1<<50).any(|k|k%7>n+9) ~ look for a huge binder range or loop
            solve {endless} --max-positions 1000 ~ --max-positions
            solve {heap} --max-steps 100 ~ the limit of 100 steps
            solve {large} ~ the limit of 4 MiB
            solve {deep} ~ the limit of 128
            solve {cyclic} ~ has the cycle
            solve {mistyped} ~ expected `[bool; 2]`, found `[bool; 3]`
            solve Cargo.toml ~ error
            solve --moves +2 --end =9 ~ may grow without end
            exam --moves +1 --end >=999999999999 --where wins() ~ narrow it with --range
            exam --moves *2 --end >=999999999999 --format csv ~ to list"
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

#[test]
fn a_file_that_is_no_text_is_told_so() {
    let unmarked: Vec<u8> = HEAP.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_fails(1, &format!("solve {} ~ cannot be read as text", file("unmarked.rs", unmarked)));
}

#[test]
fn a_list_is_read_from_a_file() {
    let game = file(
        "takes.rs",
        "#[game(params(takes: &[u32] = &[1]), moves(Take(k in takes) if k <= n => n -= k))] struct G { #[range(0..=20)] n: u32 }",
    );
    let line = |contents: &[u8]| format!("solve {game} --set \"takes=@{}", &file("takes.txt", contents)[1..]);
    let utf16: Vec<u8> = "\u{feff}1 3 4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    // Taking 1, 3 or 4 loses at 0 and 2 modulo 7.
    for contents in [&b"1 3\n4\n"[..], b"[1,\r\n 3, 4]", b"1\t3, 4", &utf16] {
        assert_eq!(json(&line(contents))["losses"], 6);
    }
    for ambiguous in ["1,250", "3\n-2,500,000", "1,5\n2,5", "1\u{a0}250", "3;1\u{202f}250"] {
        assert_fails(2, &format!("{} ~ could be one number or several", line(ambiguous.as_bytes())));
    }
    for clear in ["[1,250]", "1, 250", "1,250,25", "1,25"] {
        assert_eq!(json(&line(clear.as_bytes()))["losses"], 11);
    }
    assert_fails(2, &format!("{} ~ is empty", line(b" \r\n")));
    assert_fails(2, &format!("{} ~ found `takes`", line(b"takes\n1 3")));
    assert_fails(2, &format!("{} ~ a blank between numbers", line(b"1-3")));
    assert_fails(2, &format!("{} ~ -3 does not fit `u32`", line(b"1 -3")));
    assert_fails(2, &format!("solve {game} --set takes=@missing.txt ~ cannot read missing.txt"));
}

#[test]
fn a_field_does_not_take_the_name_of_a_column() {
    let game = file(
        "columns.rs",
        "#[game(moves(A if result => result = false))] struct G { result: bool, grundy: bool }",
    );
    assert!(text(&format!("solve {game} --format csv")).starts_with("result.field,grundy,result,plies\n"));
    assert!(text(&format!("grundy {game} --format csv")).starts_with("result,grundy.field,grundy\n"));
}

#[test]
fn a_wide_position_must_fit_its_types_even_if_it_is_finished() {
    let game = file(
        "wide.rs",
        "#[game(start(Self { cells: [250; 12] }), moves(Add => cells[11] += 3), ends(cells[11] > 255 => Draw))]
        struct Wide { cells: [u8; 12] }",
    );
    assert_fails(1, &format!("solve {game} ~ makes `cells[11]` 256, which does not fit `u8`"));
}

#[test]
fn a_false_symmetry_is_found_unless_it_is_assumed() {
    let lopsided = |name, trust| {
        let text = format!(
            "#[game(symmetry({trust} Swap => (a, b) = (b, a)), moves(Never if false => {{}}), ends(a == 391 && b == 389 => Draw))] \
             struct G {{ #[range(0..400)] a: u16, #[range(0..400)] b: u16 }}"
        );
        file(name, &text)
    };
    assert_fails(1, &format!("solve {} ~ a: 391, b: 389", lopsided("lopsided.rs", "")));
    let assumed = lopsided("lopsided_assumed.rs", "assume");
    assert_eq!(json(&format!("solve {assumed}"))["positions"], 400 * 401 / 2);
    assert_fails(1, &format!("solve {assumed} --check-symmetry ~ a: 391, b: 389"));
}

/// The interpreter would need ten times these steps. A heap is lost where it is a multiple of 3.
#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn a_busy_game_goes_on_as_machine_code() {
    let busy = file(
        "busy.rs",
        "#[game(
            start(Self { n: 3000 }),
            moves(Take(k in 1..=2) if k <= n && (0..10_000).all(|i| i ^ n != -1) => n -= k),
        )] struct G { n: u32 }",
    );
    let solved = json(&format!("solve {busy} --max-steps 40000000"));
    assert_eq!((&solved["wins"], &solved["losses"]), (&2000.into(), &1001.into()));
}
