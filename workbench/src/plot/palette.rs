//! Colours. Wins are light blues and losses dark oranges, so they differ in both hue and lightness for
//! every common kind of colour blindness, and in print.

use super::Cell;

/// Red, green and blue.
pub type Rgb = [u8; 3];

const WINS: [Rgb; 2] = [[222, 238, 250], [96, 165, 222]];
const LOSSES: [Rgb; 2] = [[214, 96, 0], [110, 40, 0]];
const GRUNDY: [Rgb; 2] = [[222, 238, 250], [8, 60, 120]];

/// Shades run from the least number of a picture to its greatest.
pub struct Palette {
    greatest: u32,
}

impl Palette {
    pub fn of(cells: &[Cell]) -> Self {
        let number = |cell: &Cell| {
            if let Cell::Win(number) | Cell::Loss(number) | Cell::Grundy(number) = cell { *number } else { 0 }
        };
        Self { greatest: cells.iter().map(number).max().unwrap_or(0).max(2) }
    }

    pub fn greatest(&self) -> u32 {
        self.greatest
    }

    /// On a log scale, since most distances are short.
    fn shade(&self, [near, far]: [Rgb; 2], number: u32) -> Rgb {
        let share = f64::from(number.max(1)).ln() / f64::from(self.greatest).ln();
        std::array::from_fn(|channel| {
            (f64::from(near[channel]) * (1.0 - share) + f64::from(far[channel]) * share).round() as u8
        })
    }

    pub fn fill(&self, cell: Cell) -> Rgb {
        match cell {
            Cell::Absent => [255, 255, 255],
            Cell::Over => [244, 244, 244],
            Cell::Draw => [150, 150, 150],
            Cell::Win(moves) => self.shade(WINS, moves),
            Cell::Loss(moves) => self.shade(LOSSES, moves),
            Cell::Grundy(0) => LOSSES[0],
            Cell::Grundy(value) => self.shade(GRUNDY, value),
        }
    }

    /// Black or white, whichever reads on the fill.
    pub fn ink(&self, cell: Cell) -> Rgb {
        let [red, green, blue] = self.fill(cell).map(u32::from);
        if 299 * red + 587 * green + 114 * blue > 135_000 { [0; 3] } else { [255; 3] }
    }
}
