//! The questions of a variant, in Russian. Whatever has no wording here is `None`.

use crate::statement::{Fold, Form, Pick, Requirement, Side, Win};
use foregone_workbench::input::{Ranges, Term};

const CARDINALS: [&str; 3] = ["два", "три", "четыре"];
/// The stems of «первым» and «первого».
const ORDINALS: [&str; 7] = ["перв", "втор", "трет", "четвёрт", "пят", "шест", "седьм"];

/// «вторым», or with `is_genitive` «второго».
fn ordinal(number: i64, is_genitive: bool) -> Option<String> {
    let ending = match (number, is_genitive) {
        (3, false) => "ьим",
        (3, true) => "ьего",
        (_, false) => "ым",
        (_, true) => "ого",
    };
    Some(format!("{}{ending}", ORDINALS.get(usize::try_from(number - 1).ok()?)?))
}

/// By the winner's move of this number.
fn by_move(last: i64) -> Option<String> {
    Some(match last {
        1 => "первым ходом".into(),
        2 => "первым или вторым ходом".into(),
        _ => format!("не позднее {} хода", ordinal(last, true)?),
    })
}

/// The player's name, the same in the genitive, and the opponent's in the genitive.
fn names(side: Side) -> [&'static str; 3] {
    if side == Side::First {
        ["Петя", "Пети", "Вани"]
    } else {
        ["Ваня", "Вани", "Пети"]
    }
}

fn forced(Win { side, first, last }: Win) -> Option<String> {
    let [_, of_winner, of_loser] = names(side);
    Some(match (side, first, last) {
        (Side::First, 1, Some(1)) => "Петя может выиграть за один ход".into(),
        (Side::Second, 0, Some(0)) => "Ваня выигрывает, не сделав ни одного хода, при любой игре Пети".into(),
        (Side::Second, 1, Some(1)) => {
            "Петя не может выиграть за один ход, но при любом ходе Пети Ваня выигрывает своим первым ходом"
                .into()
        }
        (Side::First, 2, Some(2)) => {
            "Петя не может выиграть за один ход, но может выиграть своим вторым ходом при любой игре Вани"
                .into()
        }
        _ => {
            let mut text = match last {
                Some(last) => format!(
                    "у {of_winner} есть стратегия, позволяющая выиграть {} при любой игре {of_loser}",
                    by_move(last)?
                ),
                None => format!("у {of_winner} есть выигрышная стратегия"),
            };
            if first > 1 {
                text += &format!(
                    ", но нет стратегии, позволяющей гарантированно выиграть {}",
                    by_move(first - 1)?
                );
            }
            text
        }
    })
}

fn required(requirement: Requirement) -> Option<String> {
    Some(match requirement {
        Requirement::Forced(win) => forced(win)?,
        Requirement::Denied(Win { side, last: None, .. }) => {
            format!("у {} нет выигрышной стратегии", names(side)[1])
        }
        Requirement::Denied(Win { side, last: Some(last), .. }) => {
            format!("{} не может гарантированно выиграть {}", names(side)[0], by_move(last)?)
        }
        Requirement::Possible { side, at } => {
            let [winner, _, of_loser] = names(side);
            format!(
                "{winner} может выиграть своим {} ходом после неудачного хода {of_loser}",
                ordinal(at, false)?
            )
        }
        Requirement::WinningMoves { count: 1, .. } => "у Пети есть ровно один выигрышный ход".into(),
        Requirement::WinningMoves { count, .. } => {
            format!("у Пети есть ровно {} выигрышных хода", CARDINALS.get(usize::try_from(count - 2).ok()?)?)
        }
        _ => return None,
    })
}

/// The question about the starts in `ranges` that meet `requirements`.
pub fn question(requirements: &[Requirement], form: &Form, ranges: &Ranges) -> Option<String> {
    let conditions: Vec<String> =
        requirements.iter().map(|&requirement| required(requirement)).collect::<Option<_>>()?;
    let condition = conditions.join(", и при этом ");
    let letter = match (&ranges.each[..], form.terms()) {
        ([only], terms) if terms == [Term::bare(only.name)] => only.name.to_string(),
        ([one, other], terms) if terms.is_empty() => {
            return Some(format!(
                "Сколько существует пар ({}, {}), при которых {condition}?",
                one.name, other.name
            ));
        }
        ([one, other], terms) if terms == [one.name, other.name].map(Term::bare) => {
            format!("{} + {}", one.name, other.name)
        }
        _ => return None,
    };
    let cardinal = |count: usize| CARDINALS.get(count.checked_sub(2)?);
    let wanted = match (form.fold, form.pick) {
        (Some(Fold::Count), _) => {
            return Some(format!("Сколько существует значений {letter}, при которых {condition}?"));
        }
        (Some(Fold::Sum), Pick::All) => {
            return Some(format!("Найдите сумму всех значений {letter}, при которых {condition}."));
        }
        (_, Pick::All) => "все значения".into(),
        (_, Pick::Just(1)) => "значение".into(),
        (_, Pick::Least(1)) => "наименьшее значение".into(),
        (_, Pick::Greatest(1)) => "наибольшее значение".into(),
        (_, Pick::Just(count)) => format!("{} значения", cardinal(count)?),
        (_, Pick::Least(count)) => format!("{} наименьших значения", cardinal(count)?),
        (_, Pick::Greatest(count)) => format!("{} наибольших значения", cardinal(count)?),
        (_, Pick::LeastAndGreatest) => "наименьшее и наибольшее значения".into(),
        (_, Pick::GreatestAndLeast) => "наибольшее и наименьшее значения".into(),
    };
    let is_single = matches!(form.pick, Pick::Just(1) | Pick::Least(1) | Pick::Greatest(1));
    let writing = match form.fold {
        _ if is_single => "",
        Some(Fold::Sum) => " В ответе запишите их сумму.",
        Some(Fold::Product) => " В ответе запишите их произведение.",
        Some(Fold::Difference) => " В ответе запишите их разность.",
        _ if form.is_descending() => " Запишите их в порядке убывания.",
        _ => " Запишите их в порядке возрастания.",
    };
    Some(format!(
        "Найдите {wanted} {letter}, при {} {condition}.{writing}",
        if is_single { "котором" } else { "которых" }
    ))
}
