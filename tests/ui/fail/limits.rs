use foregone::game;

#[game(moves(Pass => {}))]
struct TooWide {
    #[range(0..10)]
    small: u8,
    #[range(0..10)]
    board: [u8; 6],
}

#[game(max_positions = 500, start(Self { stones: 1 }), moves(Add => stones += 1))]
struct Endless {
    stones: u32,
}

#[game(moves(Pick(k in 0..1_000_000_000_000) if k == stones => {}))]
struct Runaway {
    #[range(0..2)]
    stones: u32,
}

#[game(moves(Down if stones > 0 => stones -= 1), answers(ALL = true))]
struct LongAnswer {
    #[range(0..=65_537)]
    stones: u32,
}

fn main() {}
