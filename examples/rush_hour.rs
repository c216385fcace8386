//! Rush Hour, with levels that are read at run time.
//!
//! ```text
//! cargo run --example rush_hour -- levels.txt
//! ```
//!
//! A level is a line of 36 letters, row by row: one letter for each car, `A` for the red one, and `.` for a free cell.

use foregone::game;
use std::error::Error;
use std::process::ExitCode;
use traffic::{Car, RushHour, RushHourMove, RushHourParams, SIZE};

#[game]
mod traffic {
    pub const SIZE: usize = 6;
    pub const MAX_CARS: usize = 18;

    /// A car as a level sets it up.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Car {
        pub letter: u8,
        pub is_across: bool,
        /// Its row if it lies across, and otherwise its column.
        pub lane: usize,
        pub len: usize,
        pub offset: usize,
    }

    /// The level that the command and the page solve when they are given none.
    pub const EASY_LEVEL: &[Car] = &[
        Car { letter: b'A', is_across: true, lane: 2, len: 2, offset: 1 },
        Car { letter: b'B', is_across: true, lane: 0, len: 2, offset: 0 },
        Car { letter: b'C', is_across: false, lane: 5, len: 3, offset: 0 },
        Car { letter: b'D', is_across: false, lane: 0, len: 3, offset: 1 },
        Car { letter: b'E', is_across: false, lane: 3, len: 3, offset: 1 },
        Car { letter: b'F', is_across: false, lane: 0, len: 2, offset: 4 },
        Car { letter: b'G', is_across: true, lane: 4, len: 2, offset: 4 },
        Car { letter: b'H', is_across: true, lane: 5, len: 3, offset: 2 },
    ];

    /// Slide cars along their lanes, until the first of them reaches the right edge.
    #[game(
        runtime_only,
        solitaire,
        params(cars: &[Car] = EASY_LEVEL),
        start(Self::new(cars)),
        moves(
            Slide(car: usize in 0..cars.len(), to: usize in 0..=SIZE - cars[car].len) if self.can_slide(cars, car, to)
                => offsets[car] = to,
        ),
        ends(offsets[0] + cars[0].len == SIZE => Solved),
        show(grid(SIZE, SIZE, |row, column| {
            let covers = |at: usize| cars[at].cells(offsets[at], offsets[at]) >> (row * SIZE + column) & 1 == 1;
            (0..cars.len()).find(|&at| covers(at)).map(|at| cars[at].letter as char)
        })),
    )]
    pub struct RushHour {
        /// How far along its lane each car stands.
        pub offsets: [usize; MAX_CARS],
    }

    impl Car {
        /// The cells that it covers while it slides from `first` to `last`, a bit for each.
        fn cells(self, first: usize, last: usize) -> u64 {
            let cell =
                |along| if self.is_across { self.lane * SIZE + along } else { along * SIZE + self.lane };
            (first..last + self.len).map(|along| 1 << cell(along)).sum()
        }
    }

    impl RushHour {
        pub fn new(cars: &[Car]) -> Self {
            Self { offsets: std::array::from_fn(|at| cars.get(at).map_or(0, |car| car.offset)) }
        }

        fn can_slide(&self, cars: &[Car], car: usize, to: usize) -> bool {
            let from = self.offsets[car];
            let swept = cars[car].cells(from.min(to), from.max(to));
            let is_clear =
                |other: usize| cars[other].cells(self.offsets[other], self.offsets[other]) & swept == 0;
            from != to && (0..cars.len()).all(|other| other == car || is_clear(other))
        }
    }
}

const LEVELS: &str = "\
BB...CD..E.CDAAE.CD..E..F...GGF.HHH.
GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.
";

/// The cars of a level, the red one first.
fn read_cars(level: &str) -> Result<Vec<Car>, String> {
    if level.len() != SIZE * SIZE || !level.bytes().all(|cell| cell == b'.' || cell.is_ascii_uppercase()) {
        return Err(format!("a level is {} capital letters and dots", SIZE * SIZE));
    }
    let mut cars = Vec::new();
    for letter in (b'A'..=b'Z').filter(|letter| level.as_bytes().contains(letter)) {
        let cells: Vec<usize> = (0..level.len()).filter(|&at| level.as_bytes()[at] == letter).collect();
        let row = cells[0] / SIZE;
        let column = cells[0] % SIZE;
        let len = cells.len();
        let is_line = |gap: usize| len > 1 && cells.windows(2).all(|pair| pair[1] - pair[0] == gap);
        cars.push(if is_line(1) && column + len <= SIZE {
            Car { letter, is_across: true, lane: row, len, offset: column }
        } else if is_line(SIZE) {
            Car { letter, is_across: false, lane: column, len, offset: row }
        } else {
            return Err(format!("the car `{}` is not two or more cells in a line", char::from(letter)));
        });
    }
    match cars.first() {
        Some(Car { letter: b'A', is_across: true, .. }) => Ok(cars),
        _ => Err("a level needs the red car, `A`, lying across".into()),
    }
}

/// A shortest solution. A move such as `B+2` slides that car two cells right or down.
fn solve(level: &str) -> Result<Option<Vec<String>>, Box<dyn Error>> {
    let cars = read_cars(level)?;
    let table = RushHour::solve(RushHourParams { cars: &cars })?;
    let mut board = RushHour::new(&cars);
    if !table.outcome(&board).is_some_and(|outcome| outcome.is_win()) {
        return Ok(None);
    }
    let mut slides = Vec::new();
    for (RushHourMove::Slide { car, to }, after) in table.line(&board) {
        slides.push(format!("{}{:+}", char::from(cars[car].letter), to as i64 - board.offsets[car] as i64));
        board = after;
    }
    Ok(Some(slides))
}

fn run() -> Result<(), Box<dyn Error>> {
    let levels = match std::env::args().nth(1) {
        Some(path) => std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?,
        None => LEVELS.into(),
    };
    for (level, number) in levels.trim_start_matches('\u{feff}').split_whitespace().zip(1..) {
        match solve(level).map_err(|error| format!("level {number}: {error}"))? {
            Some(slides) => println!("Level {number} takes {} moves: {}", slides.len(), slides.join(" ")),
            None => println!("Level {number} cannot be solved."),
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

#[test]
fn the_hardest_level_takes_its_published_51_moves() {
    assert_eq!(solve(LEVELS.lines().last().unwrap()).unwrap().map(|slides| slides.len()), Some(51));
}

#[test]
fn the_default_cars_are_those_of_the_first_level() {
    assert_eq!(RushHourParams::default().cars, read_cars(LEVELS.lines().next().unwrap()).unwrap());
}

#[test]
fn a_level_may_be_blocked_or_misdrawn() {
    let level = |row: &str| format!("{}{row}{}", ".".repeat(12), ".".repeat(18));
    assert_eq!(solve(&level("AA....")).unwrap().unwrap(), ["A+4"]);
    assert_eq!(solve(&level("AA..BB")).unwrap(), None);
    for wrong in ["A.A...", "BB....", "AA...é", "AA"] {
        assert!(solve(&level(wrong)).is_err(), "{wrong}");
    }
}
