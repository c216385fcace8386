//! The figures of a whole table.

use crate::catalogue as say;
use crate::text::Text;
use crate::wording::Wording;
use foregone_engine::Outcome;
use foregone_engine::model::rules::ValueKind;
use foregone_engine::table::RawTable;
use foregone_engine::value::{Cell, Worth};
use serde::Serialize;
use serde_json::{Value, json};

/// How the values of a table are spread.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    positions: u64,
    /// Outcomes are counted by their distance.
    wins_by_plies: Vec<u64>,
    losses_by_plies: Vec<u64>,
    /// Draws, or puzzles that cannot be solved.
    without_magnitude: u64,
    /// The least and the greatest of any other values.
    extremes: Option<(Worth, Worth)>,
}

/// One line of a summary.
#[derive(Debug, Clone, Serialize)]
pub struct Figure {
    /// Its heading in CSV.
    pub key: &'static str,
    pub name: Text,
    pub value: String,
}

impl Summary {
    /// `None` if a distance is longer than any line can be, as only in a forged file.
    pub fn of(kind: ValueKind, table: &RawTable) -> Option<Self> {
        let mut scan = table.scan();
        let mut summary = Self::default();
        // Neighbours are mostly equal, so they are counted together.
        let mut last = Cell::ABSENT;
        let mut repeats = 0;
        for cell in (0..table.cells.count()).map(|place| scan.cell(place)) {
            if cell != last {
                summary.add(Worth::read(kind, last), std::mem::take(&mut repeats), table.len)?;
                last = cell;
            }
            repeats += 1;
        }
        summary.add(Worth::read(kind, last), repeats, table.len)?;
        Some(summary)
    }

    fn add(&mut self, worth: Option<Worth>, count: u64, max_plies: usize) -> Option<()> {
        let Some(worth) = worth else { return Some(()) };
        self.positions += count;
        match worth {
            Worth::Unsolvable | Worth::Outcome(Outcome::Draw) => self.without_magnitude += count,
            Worth::Outcome(outcome) => {
                let plies =
                    outcome.plies().map(|plies| plies as usize).filter(|&plies| plies <= max_plies)?;
                let by_plies =
                    if outcome.is_win() { &mut self.wins_by_plies } else { &mut self.losses_by_plies };
                by_plies.resize(by_plies.len().max(plies + 1), 0);
                by_plies[plies] += count;
            }
            _ => match self.extremes.get_or_insert((worth, worth)) {
                (least, _) if worth < *least => *least = worth,
                (_, greatest) if worth > *greatest => *greatest = worth,
                _ => {}
            },
        }
        Some(())
    }

    /// For people.
    pub fn figures(&self, wording: Wording) -> Vec<Figure> {
        let count = |key, name, count: u64| Figure { key, name, value: count.to_string() };
        let mut figures = vec![count("positions", say::count_of_positions(), self.positions)];
        match wording.kind {
            ValueKind::Grundy => {}
            ValueKind::Outcome if wording.solitaire => {
                let solvable = self.wins_by_plies.iter().sum();
                figures.extend([
                    count("solvable", say::count_of_solvable(), solvable),
                    count("unsolvable", say::count_of_unsolvable(), self.positions - solvable),
                    count("longest", say::longest(), self.wins_by_plies.len().saturating_sub(1) as u64),
                ]);
            }
            ValueKind::Outcome => figures.extend([
                count("wins", say::count_of_wins(), self.wins_by_plies.iter().sum()),
                count("losses", say::count_of_losses(), self.losses_by_plies.iter().sum()),
                count("draws", say::count_of_draws(), self.without_magnitude),
                count("longest", say::longest(), self.longest()),
            ]),
            _ => {
                let lacking = Some(self.without_magnitude).filter(|&lacking| lacking > 0);
                let (least, greatest) = self.extremes.unzip();
                let others = [
                    ("without_value", say::count_without_value(), lacking.map(|lacking| lacking.to_string())),
                    ("least", say::least_value(), least.and_then(|least| wording.number(least))),
                    (
                        "greatest",
                        say::greatest_value(),
                        greatest.and_then(|greatest| wording.number(greatest)),
                    ),
                    ("error", say::error_bound(), wording.error.map(rounded_up)),
                ];
                figures.extend(
                    others
                        .into_iter()
                        .filter_map(|(key, name, value)| Some(Figure { key, name, value: value? })),
                );
            }
        }
        figures
    }

    /// The greatest distance in plies.
    fn longest(&self) -> u64 {
        self.wins_by_plies.len().max(self.losses_by_plies.len()).saturating_sub(1) as u64
    }

    pub(super) fn json(&self, wording: Wording) -> Value {
        let by_plies = |counts: &[u64]| -> Value {
            let occurring = counts.iter().enumerate().filter(|(_, count)| **count > 0);
            occurring.map(|(plies, &count)| (plies.to_string(), count)).collect()
        };
        if wording.kind == ValueKind::Outcome {
            return json!({
                "positions": self.positions,
                "wins": self.wins_by_plies.iter().sum::<u64>(),
                "losses": self.losses_by_plies.iter().sum::<u64>(),
                "draws": self.without_magnitude,
                "longest": self.longest(),
                "wins_by_plies": by_plies(&self.wins_by_plies),
                "losses_by_plies": by_plies(&self.losses_by_plies),
            });
        }
        let mut figures = json!({
            "positions": self.positions,
            "without_value": self.without_magnitude,
            "least": self.extremes.map(|(least, _)| wording.json(least)),
            "greatest": self.extremes.map(|(_, greatest)| wording.json(greatest)),
        });
        if let Some(error) = wording.error {
            figures["error"] = error.into();
        }
        figures
    }
}

/// A bound, to one digit that is no less.
fn rounded_up(error: f64) -> String {
    if error == 0.0 {
        return "0".into();
    }
    let unit = 10_f64.powf(error.log10().floor());
    format!("{:.0e}", (error / unit).ceil() * unit)
}
