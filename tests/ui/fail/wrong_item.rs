use foregone::game;

#[game(moves(Pass => {}))]
enum NotAStruct {
    Only,
}

#[game(moves(Pass => {}))]
struct Generic<T> {
    value: T,
}

#[game(moves(Pass => {}))]
struct Tuple(#[range(0..3)] u8);

#[game(moves(Pass => {}))]
struct Conditional {
    #[cfg(debug_assertions)]
    on: bool,
}

// The items are still there.
fn main() {
    let _ = (NotAStruct::Only, Generic { value: 1 }.value, Tuple(1).0);
}
