//! `exam --text`. The reader itself is tested in `foregone-exam`.

use crate::{assert_fails, file, run_with, text};
use serde_json::{Value, json};

const TASK: &str = include_str!("../../../docs/task.ru.txt");

fn answered(task: &str) -> (i32, Value) {
    let (code, stdout, _) = run_with("exam --text - --format json", task);
    (code, serde_json::from_str(&stdout).unwrap())
}

// The game and its answers are those of the exam's demonstration paper of 2021.
#[test]
fn json_has_the_flags_and_each_answer() {
    let (code, printed) = answered(TASK);
    assert_eq!(code, 0);
    assert_eq!(
        printed["flags"],
        json!(["--moves", "+1 *2", "--end", ">=77", "--start", "7,S", "--range", "1<=S<=69"])
    );
    let field = |key| {
        printed["answers"].as_array().unwrap().iter().map(|answer| answer[key].clone()).collect::<Value>()
    };
    assert_eq!(field("task"), json!([19, 20, 21]));
    assert_eq!(field("where"), json!(["some_move(wins_in(1))", "wins_in(2)", "loses_in(2)"]));
    assert_eq!(field("answer"), json!([[18], [31, 34], [30]]));
    assert_eq!(field("start"), json!(["7,S", "7,S", "7,S"]));
}

#[test]
fn with_no_question_the_standard_sets_are_given() {
    let (code, printed) = answered(TASK.split("19.").next().unwrap());
    assert_eq!(code, 0);
    assert_eq!(printed["sets"]["wins_in(2)"], json!([31, 34]));
}

#[test]
fn what_is_not_understood_exits_with_1() {
    let (code, printed) = answered(&TASK.replace("два значения", "два забавных значения"));
    assert_eq!(code, 1);
    assert_eq!(printed["answers"][1]["answer"], Value::Null);
    assert_eq!(printed["answers"][2]["answer"], json!([30]));

    let (code, stdout, stderr) =
        run_with("exam --text - --lang ru", &format!("{TASK} Удваивать можно один раз."));
    assert!(code == 1 && stdout.is_empty(), "{stdout}");
    assert!(stderr.contains("«Удваивать можно один раз.»") && stderr.contains("Понятая часть"), "{stderr}");
}

#[test]
fn files_as_people_save_them() {
    let utf16: Vec<u8> = format!("\u{feff}{TASK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(text(&format!("exam --text {}", file("utf16.txt", utf16))).contains("20: 31 34"));
    for encoding in [encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R] {
        let plain = TASK.replace('≤', "<=").replace('≥', ">=").replace(['–', '—', '−'], "-");
        let legacy = file("legacy.txt", encoding.encode(&plain).0);
        assert!(text(&format!("exam --text {legacy}")).contains("20: 31 34"), "{encoding:?}");
    }
    let long = file("long.txt", TASK.repeat(200));
    let huge = file("huge.txt", TASK.repeat(2000));
    assert_fails(
        1,
        &format!(
            "exam --text {long} ~ longer than 128 KiB
            exam --text {huge} ~ longer than 128 KiB
            exam --text - ~ no Russian text"
        ),
    );
    assert_fails(
        2,
        "exam --text docs/task.ru.txt --start 5,S ~ --start
        exam --text docs/task.ru.txt --format csv ~ table and json
        exam --text missing.txt ~ missing.txt",
    );
}

#[test]
fn the_manual_shows_the_task_that_it_answers() {
    assert!(include_str!("../../../docs/exam.ru.md").contains(TASK));
}
