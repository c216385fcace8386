use foregone::game;

#[game(params(goal = 3), moves(Add => n += 1), ends(n >= goal => LastMoverWins))]
struct Untyped {
    #[range(0..9)]
    n: u8,
}

#[game(params(goal: u8 = 3); moves(Take(k in 1..3) if n >= k => n -= k))]
struct Semicolon {
    #[range(0..9)]
    n: u8,
}

#[game(moves(Take(k: 1..=2) if n >= k => n -= k))]
struct Colon {
    #[range(0..9)]
    n: u8,
}

#[game(params(list: &[u8] = &[1], pair: [f32; 2] = [1.0, 2.0]), moves(Pass => {}))]
struct Array {
    on: bool,
}

// None of these uses adds an error.
fn main() {
    let _ = (Untyped::solve(UntypedParams { goal: 4 }), Untyped::PARAMS.with_goal(5), UntypedMove::Add);
    let _ = (SemicolonMove::Take { k: 1 }, Semicolon::PARAMS.goal, ColonMove::Take { k: 1 });
    let _ = Array::solve(ArrayParams { pair: [3.0, 4.0], ..Default::default() });
}
