//! The names and docs that each kind of value has in a game's API.

use foregone_engine::model::rules::ValueKind;

const OUTSIDE: &str = "it is illegal, or unfinished and outside the table";
const UNSOLVABLE: &str = "it is illegal, unfinished and outside the table, or a puzzle that cannot be solved";

/// How the API speaks of one kind of value.
pub struct Vocabulary {
    /// The constant that holds the table.
    pub constant: &'static str,
    pub table: &'static str,
    /// The game's function that solves it, and the method of `Solver` behind that.
    pub solvers: [&'static str; 2],
    /// The lookup, which is also the method of `Worth` that gives its result.
    pub getter: &'static str,
    /// The primitive type of that result, unless it is an `Outcome`.
    pub primitive: Option<&'static str>,
    /// Whether a move leads to one position for sure, so that there is `play`.
    pub is_certain: bool,
    /// Why a position may have no value.
    pub lacks: &'static str,
    pub noun: &'static str,
    pub meaning: &'static str,
    /// With none, the kind has neither `best_move` nor a `try_` lookup.
    pub best_move: Option<&'static str>,
}

impl Vocabulary {
    pub fn of(kind: ValueKind) -> Self {
        match kind {
            ValueKind::Outcome => Self {
                constant: "TABLE",
                table: "Table",
                solvers: ["solve", "solve"],
                getter: "outcome",
                primitive: None,
                is_certain: true,
                lacks: OUTSIDE,
                noun: "outcome",
                meaning: " The result of perfect play, for the player to move.",
                best_move: Some(
                    " The first move that wins soonest, keeps the draw or loses latest, if there is a move.",
                ),
            },
            ValueKind::Grundy => Self {
                constant: "GRUNDY",
                table: "GrundyTable",
                solvers: ["solve_grundy", "solve_grundy"],
                getter: "grundy",
                primitive: Some("u32"),
                is_certain: true,
                lacks: OUTSIDE,
                noun: "Grundy value",
                meaning: " The Grundy value: the size of the Nim heap that this position is worth in a sum.",
                best_move: None,
            },
            ValueKind::Score => Self {
                constant: "TABLE",
                table: "ScoreTable",
                solvers: ["solve", "solve_scores"],
                getter: "score",
                primitive: Some("i64"),
                is_certain: true,
                lacks: UNSOLVABLE,
                noun: "score",
                meaning: " What the player to move gains from here on, less what the opponent gains, under perfect play.",
                best_move: Some(
                    " The first move that realises the score, and makes progress where circling would forfeit it.",
                ),
            },
            ValueKind::Probability | ValueKind::ExpectedScore => Self {
                constant: "TABLE",
                table: "ChanceTable",
                solvers: ["solve", "solve_chances"],
                getter: "expected",
                primitive: Some("f64"),
                is_certain: false,
                lacks: UNSOLVABLE,
                noun: "expectation",
                meaning: " What the player to move can expect: the score if the game is `scored`, and else the chance of winning.",
                best_move: Some(
                    " The move with the greatest expectation, which never circles where that would forfeit it.",
                ),
            },
        }
    }
}
