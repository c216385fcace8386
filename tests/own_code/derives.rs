//! The clause `derive`.

use foregone::game;

#[game(
    derive(FromStr, PartialOrd, Ord, Debug),
    moves(Take(heap: u8 in 0..2, k in -1..=2) if k > 0 && k <= heaps[heap] => heaps[heap] -= k, TakeAll => heaps = [0, 0]),
)]
struct Heaps {
    #[range(0..3)]
    heaps: [u8; 2],
}

#[test]
fn from_str_is_the_inverse_of_display() {
    for choice in [HeapsMove::TakeAll, HeapsMove::Take { heap: 255, k: i64::MIN }] {
        assert_eq!(choice.to_string().parse(), Ok(choice));
    }
    assert_eq!(" Take( 1,-2 )\r\n".parse(), Ok(HeapsMove::Take { heap: 1, k: -2 }));
    for wrong in [
        "",
        "Take",
        "Take(1)",
        "Take(1 2)",
        "Take(1, 2, 3)",
        "Take(256, 1)",
        "Take(1, 2",
        "TakeAll()",
        "take",
        "é(",
    ] {
        let error = wrong.parse::<HeapsMove>().unwrap_err();
        assert_eq!(error.to_string(), "expected a move: `Take(heap, k)` or `TakeAll`");
    }
}

#[test]
fn other_derives_go_on_the_moves() {
    assert!(Heaps { heaps: [2, 2] }.moves().is_sorted());
}
