use super::Quantifier;
use foregone_rules::diagnostic::plain;
use syn::Expr;

/// The functions that a pupil's queries are made of.
pub const FUNCTIONS: [&str; 12] = [
    "wins",
    "loses",
    "draws",
    "is_over",
    "wins_in",
    "loses_in",
    "wins_within",
    "loses_within",
    "lasts",
    "some_move",
    "every_move",
    "count_moves",
];

/// A call of one of those, in a game for two. A distance is `None` unless it is written as a number.
pub enum Call<'a> {
    IsOver,
    Lasts(Option<u64>),
    /// The player to move wins, or loses, within `plies`; and if `is_exact`, not a move sooner.
    Decided {
        is_win: bool,
        plies: Option<u64>,
        is_exact: bool,
    },
    Moves {
        quantifier: Quantifier,
        only: Option<String>,
        query: &'a Expr,
    },
}

impl<'a> Call<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let Expr::Call(call) = expr else { return None };
        let count = call.args.first().and_then(literal);
        let decided = |is_win: bool, is_exact| {
            let plies = count.map(|moves| 2 * moves + u64::from(!is_win));
            Some(Self::Decided { is_win, plies, is_exact })
        };
        let moves = |quantifier| {
            let only = if call.args.len() > 1 { Some(name(&call.args[0])?) } else { None };
            Some(Self::Moves { quantifier, only, query: call.args.last()? })
        };
        match name(&call.func)?.as_str() {
            "is_over" => Some(Self::IsOver),
            "lasts" => Some(Self::Lasts(count)),
            "wins" | "wins_within" => decided(true, false),
            "loses" | "loses_within" => decided(false, false),
            "wins_in" => decided(true, true),
            "loses_in" => decided(false, true),
            "some_move" => moves(Quantifier::Some),
            "every_move" => moves(Quantifier::Every),
            "count_moves" => moves(Quantifier::Count),
            _ => None,
        }
    }
}

fn name(expr: &Expr) -> Option<String> {
    let Expr::Path(path) = expr else { return None };
    path.path.segments.last().map(|last| plain(&last.ident))
}

/// The value of an integer literal, if twice that fits the rules' integers.
pub fn literal(expr: &Expr) -> Option<u64> {
    let Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) = expr else { return None };
    number.base10_parse().ok().filter(|&value| value < 1 << 62)
}
