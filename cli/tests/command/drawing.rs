//! Trees and plots.

use crate::{assert_fails, text};

const HEAP: &str = r#"--moves "+1 +3 *2" --end >=46"#;

/// The texts of a picture, which must be well-formed.
fn labels(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}

#[test]
fn a_tree_has_one_move_for_the_winner_and_all_of_the_losers() {
    // Petya has 3 moves from 20. After two Vanya wins at once; after the third he moves to 22, where Petya has 3 again.
    let tree = text(&format!("tree {HEAP} --at 20"));
    assert_eq!(
        [
            tree.matches("Petya: ").count(),
            tree.matches("Vanya: ").count(),
            tree.matches("  Vanya wins").count()
        ],
        [6, 6, 5]
    );
    let dot = text(&format!("tree {HEAP} --at 20 --format dot"));
    assert_eq!((dot.matches(" -> ").count(), dot.contains(r#"n0 -> n1 [label="Petya: +1""#)), (12, true));
    let svg = labels(&text(&format!("tree {HEAP} --at 20 --format svg --lang ru")));
    assert_eq!(svg.iter().filter(|label| label.starts_with("Ваня: ")).count(), 6);
}

#[test]
fn a_tree_names_the_players_of_the_game_and_works_where_it_is_infinite() {
    assert!(text("tree core/src/games/train.rs --set cars=2 --set stowaway=1").contains("Controller: Walk"));
    assert!(text(r#"tree --moves "+1 *2" --end =42 --at 21"#).ends_with("Petya: *2 → 42  Petya wins\n"));
}

#[test]
fn a_tree_refuses_a_draw_and_stops_at_its_limit() {
    assert_fails(
        1,
        &format!(
            "tree examples/tic_tac_toe.rs ~ is a draw\ntree {HEAP} --at 20 --max-nodes 12 ~ --max-nodes"
        ),
    );
    assert_eq!(text(&format!("tree {HEAP} --at 20 --max-nodes 13")).lines().count(), 14);
}

#[test]
fn a_plot_counts_the_winners_own_moves() {
    let strip = labels(&text(&format!("plot {HEAP} --format svg")));
    let under = |heap: &str| strip[strip.iter().position(|label| label == heap).unwrap() + 1].as_str();
    assert_eq!(["18", "21", "22", "23"].map(under), ["−2", "+2", "−1", "+1"]);
    assert!(text("plot --octal 0.77 --up-to 11").contains("  0  1  2  3  1  4  3  2  1  4  2  6\n"));
}

#[test]
fn signs_stay_text_and_a_large_grid_stays_small() {
    let grid = labels(&text(
        r#"plot --moves "-1 /2" --end <9 --start K,S --range K<=12 --range S<=12 --format svg"#,
    ));
    assert_eq!(grid[0], "-1 /2, < 9: who wins");
    let large = text(r#"plot --moves "+1 *2" --end >=500 --start K,S --format svg"#);
    assert!(
        large.len() < 200_000
            && labels(&large).contains(&"the player to move wins with their Nth move".to_owned())
    );
    assert!(
        text(r#"plot --moves "+1 *2" --end >=500 --start K,S"#)
            .lines()
            .all(|line| line.chars().count() <= 110)
    );
    assert_fails(1, "plot examples/tic_tac_toe.rs ~ one or two integers");
}

#[test]
fn pictures_are_ascii_and_name_their_image_for_old_viewers() {
    let large = text(r#"plot --moves "+1 *2" --end >=200 --start K,S --format svg --lang ru"#);
    assert!(large.is_ascii() && text(&format!("tree {HEAP} --at 20 --format svg --lang ru")).is_ascii());
    let document = roxmltree::Document::parse(&large).unwrap();
    assert!(document.descendants().any(|node| node.has_attribute(("http://www.w3.org/1999/xlink", "href"))));
}
