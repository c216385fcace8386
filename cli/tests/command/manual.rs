//! The console examples in the manual print what it says they do. A line of `...` stands for any lines.

use crate::text;

#[test]
fn console_examples() {
    let pages = [
        include_str!("../../../README.md"),
        include_str!("../../../docs/chance.md"),
        include_str!("../../../docs/cli.md"),
        include_str!("../../../docs/exam.ru.md"),
        include_str!("../../../docs/scores.md"),
    ]
    .concat()
    .replace("\r\n", "\n");
    let examples: Vec<_> = pages
        .split("```console\n$ foregone ")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().split_once('\n').unwrap())
        .collect();
    assert!(examples.len() >= 10);
    for (line, shown) in examples {
        let printed = text(line);
        let is_same = if shown.contains("...\n") {
            shown.split("...\n").all(|part| printed.contains(part))
        } else {
            printed == shown
        };
        assert!(is_same, "foregone {line}\n{printed}");
    }
}

#[test]
fn the_picture_is_current() {
    let drawn = text(r#"plot --moves "+1 *2" --end >=24 --start K,S --format svg"#);
    assert!(
        drawn == include_str!("../../../docs/two-heaps.svg").replace("\r\n", "\n"),
        "draw it again with the command in docs/cli.md"
    );
}

/// An interactive bash expands `!` even between double quotes.
#[test]
fn no_quoted_argument_has_an_exclamation_mark() {
    for page in [include_str!("../../../docs/cli.md"), include_str!("../../../docs/exam.ru.md")] {
        let mut quoted = page.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        assert_eq!(quoted.find(|text| text.replace("!=", "").contains('!')), None);
    }
}

/// Outside double quotes cmd.exe drops `^`, and it and bash read other signs for themselves.
#[test]
fn no_example_has_a_sign_that_a_shell_would_take() {
    for page in [include_str!("../../../docs/cli.md"), include_str!("../../../docs/exam.ru.md")] {
        for line in page.lines().filter(|line| line.starts_with("$ foregone ")) {
            let mut bare = line.split('"').step_by(2);
            assert!(!bare.any(|text| text.contains(['^', '*', '<', '&', '(', '!', '\''])), "{line}");
        }
    }
}
