//! All that a pupil can meet is in Russian too.

use crate::{run_with, text};

/// Words that no Russian message has, and hardly an English one lacks.
fn assert_russian(line: &str, printed: &str) {
    let english = ["the", "is", "a", "of", "to", "for", "be", "error", "usage", "default", "print", "values"];
    let mut words = printed.split([' ', '\n', ':', '[', ';', ',']);
    let found = words.find(|word| english.contains(&word.to_lowercase().as_str()));
    assert!(found.is_none() && printed.contains(['о', 'а']), "{line}: {found:?}\n{printed}");
}

#[test]
fn help() {
    for command in
        ["", "solve", "search", "exam", "variants", "tree", "plot", "play", "grundy", "completions"]
    {
        assert_russian(command, &text(&format!("{command} --help --lang ru")));
    }
}

#[test]
fn wrong_usage_and_refusals() {
    let lines = [
        "",
        "egzam",
        "exam",
        "exam --muves +1",
        "exam --moves",
        "exam --moves +1 --end",
        "exam --moves +1 --moves +2",
        "exam --moves +1 *2 --end >=9",
        "exam --moves +1 --octal 0.7",
        "exam --moves +1 --end >=9 --format xml",
        "exam --moves +1 --end >=9 --lose-above many",
        "exam --moves 1 --end >=9",
        "exam --moves +1 --end 9",
        "exam --moves +1 --end >=9 --start 7,,8",
        "exam --moves +1 --end >=9 --range 9..1",
        "exam --moves +1 --end >=9 --where win_in(1)",
        "exam --moves +1 --end >=9 --where wins_in(1",
        "exam --moves +1 --end >=9 --where \"wins() and stones > 1\"",
        "exam --moves +1 --end-if stones=3",
        "exam --moves -1 --end <=9 --where wins()",
        "exam --moves +1 --end >=999 --start 1,1 --max-steps 9",
        "exam --moves *4 --end =7 --start 2^62 --where wins_in(1)",
        "exam missing.rs",
        "tree --moves +1 --end >=99 --at 1 --max-nodes 3",
        "plot --moves +1 --end >=9 --start K,L,S",
        "grundy --moves \"+1 -1\" --end >=9",
    ];
    for line in lines {
        let (code, _, error) = run_with(&format!("{line} --lang ru"), "");
        assert!(matches!(code, 1 | 2) && error.starts_with("ошибка: "), "{line}\n{error}");
        assert_russian(line, &error);
    }
}

#[test]
fn results() {
    for line in [
        "solve --moves +1 --end >=9 --at 3 --where wins()",
        "grundy --octal 0.77 --at 3,4",
        "grundy --moves -1",
    ] {
        assert_russian(line, &text(&format!("{line} --lang ru")));
    }
}
