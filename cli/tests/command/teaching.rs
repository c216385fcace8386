//! `--explain`, `--python`, `variants`, and a pasted task for the other commands.

use crate::{assert_fails, file, json, run_with, text};

const TASK: &str = "--text docs/task.ru.txt";
const FLAGS: &str = r#"--moves "+1 *2" --end >=77"#;

#[test]
fn a_pasted_task_is_drawn_and_played_as_its_flags_are() {
    // 30 is the published answer to the last question.
    assert_eq!(text(&format!("tree {TASK}")), text(&format!("tree {FLAGS} --at 7,30")));
    assert_eq!(text(&format!("tree {TASK} --at 14,31")), text(&format!("tree {FLAGS} --at 14,31")));
    assert_eq!(text(&format!("plot {TASK}")), text(&format!("plot {FLAGS} --start 7,S --range 1..69")));
    assert_eq!(run_with(&format!("play {TASK}"), "1\n"), run_with(&format!("play {FLAGS} --at 7,30"), "1\n"));
}

#[test]
fn a_seed_gives_the_same_variants_in_every_format() {
    let line = format!("variants {TASK} --count 2 --seed 5");
    let sheet = json(&line);
    let variant = &sheet["variants"][1];
    let task = variant["text"].as_str().unwrap();
    assert!(text(&line).contains(task));
    let read = json(&format!("exam --text {}", file("variant.txt", task)));
    let answers = read["answers"].as_array().unwrap().iter().map(|answer| &answer["answer"]);
    assert!(answers.eq(variant["answers"].as_array().unwrap()));

    let html = text(&format!("{line} --format html")).replace('\u{a0}', " ");
    let (tasks, keys) = html.split_once(r#"<section class="keys">"#).unwrap();
    assert!(tasks.contains(task.lines().next().unwrap()));
    assert!(keys.contains(&format!("<tr><th>2<td>{}<td>", variant["answers"][0][0])));
}

#[test]
fn what_cannot_be_done_is_named() {
    assert_fails(
        2,
        &format!(
            "exam {TASK} --explain --python ~ --python
            exam {TASK} --explain --format json ~ --format
            variants examples/tic_tac_toe.rs ~ or a heap game in shorthand
            variants {TASK} --count 0 ~ from 1 to 200
            variants {FLAGS} --start 7,30 ~ one unknown
            play --text - ~ must be in a file"
        ),
    );
    let ending = "--moves +1 --end-if \"stones.count_ones() == 5\" --range 1..30";
    assert_fails(1, &format!("variants {ending} ~ cannot be made\nexam {ending} --python ~ no short form"));
}
