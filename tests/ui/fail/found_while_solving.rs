use foregone::game;

#[game(moves(TakeOne if stones > 0 => stones -= 1, TakeThree if stones > 1 => stones -= 3))]
struct MissingGuard {
    #[range(0..=10)]
    r#stones: u32,
}

#[game(moves(Knock(at in 0..3) if pins[at] && pins[at + 1] => pins[at] = false))]
struct PastTheEnd {
    pins: [bool; 3],
}

#[game(moves(Add => stones += 1), ends(stones >= 46 => LastMoverWins))]
struct OneShort {
    #[range(1..45)]
    stones: u32,
}

#[game(grundy, moves(Flip => on = !on))]
struct Repeats {
    on: bool,
}

fn main() {}
