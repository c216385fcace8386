//! The rules as they were understood, in words.

use super::moves::Rounding;
use super::{Measure, Shorthand, Step};
use crate::args::Whose;
use crate::input::{Relation, Term};
use crate::language::Language;

impl Step {
    fn in_words(&self, language: Language) -> String {
        match *self {
            Self::Add(least, most) | Self::Take(least, most) => {
                let verb = if self.grows() {
                    language.pick("add", "добавить")
                } else {
                    language.pick("take", "убрать")
                };
                if least == most {
                    format!("{verb} {least}")
                } else {
                    language.pick(format!("{verb} {least} to {most}"), format!("{verb} от {least} до {most}"))
                }
            }
            Self::Scale { times, over, rounding } => {
                let (multiply, divide) =
                    language.pick(("multiply by", "divide by"), ("умножить на", "разделить на"));
                let how = match rounding {
                    _ if over == 1 => return format!("{multiply} {times}"),
                    Rounding::Down => language.pick("rounding down", "с округлением вниз"),
                    Rounding::Up => language.pick("rounding up", "с округлением вверх"),
                    Rounding::Exact => {
                        language.pick("only if the result is whole", "только если результат целый")
                    }
                };
                if times == 1 {
                    format!("{divide} {over} ({how})")
                } else {
                    format!("{multiply} {times}/{over} ({how})")
                }
            }
        }
    }
}

impl Shorthand {
    /// A sentence for each rule.
    pub fn in_words(&self, language: Language) -> Vec<String> {
        let steps =
            language.alternatives(&self.steps.iter().map(|step| step.in_words(language)).collect::<Vec<_>>());
        let mut lines = vec![match self.heaps {
            1 => language.pick(format!("One heap. A move: {steps}."), format!("Одна куча. Ход: {steps}.")),
            heaps => language.pick(
                format!("{heaps} heaps. A move changes one of them: {steps}."),
                format!(
                    "{heaps} {}. Ход меняет одну из них: {steps}.",
                    if heaps < 5 { "кучи" } else { "куч" }
                ),
            ),
        }];
        lines.extend(self.no_repeat.map(|whose| {
            match whose {
                Whose::Own => language.pick(
                    "A player may not repeat their own last move.",
                    "Нельзя повторять свой предыдущий ход.",
                ),
                Whose::Opponent => language.pick(
                    "A player may not repeat the opponent's last move.",
                    "Нельзя повторять последний ход соперника.",
                ),
            }
            .to_owned()
        }));
        lines.extend(self.end_in_words(language));
        if self.can_be_stuck() {
            let result = if self.last_mover_loses {
                language.pick("wins", "выигрывает")
            } else {
                language.pick("loses", "проигрывает")
            };
            lines.push(format!(
                "{} {result}.",
                language.pick("A player with no move", "Тот, у кого нет хода,")
            ));
        }
        lines
    }

    fn end_in_words(&self, language: Language) -> Option<String> {
        let (end, goal) = (self.end?, self.end?.goal);
        let subject = match end.measure {
            _ if self.heaps == 1 => language.pick("the heap is", "камней в куче"),
            Measure::Total => language.pick("the total is", "камней в сумме"),
            Measure::Any => language.pick("any one heap is", "камней хотя бы в одной куче"),
            Measure::Product => {
                language.pick("the product of the heaps is", "произведение количеств камней в кучах")
            }
        };
        let comparison = match end.relation {
            Relation::AtLeast => language.pick(format!("{goal} or more"), format!("не меньше {goal}")),
            Relation::Above => language.pick(format!("more than {goal}"), format!("больше {goal}")),
            Relation::AtMost => language.pick(format!("{goal} or less"), format!("не больше {goal}")),
            Relation::Below => language.pick(format!("less than {goal}"), format!("меньше {goal}")),
            Relation::Equal if goal == Term::number(0) => "0".into(),
            Relation::Equal => language.pick(
                format!("exactly {goal} (passing it ends nothing)"),
                format!("ровно {goal} (перескочить можно)"),
            ),
        };
        let result = match self.lose_above {
            _ if self.last_mover_loses => language.pick("loses", "проигрывает").to_owned(),
            Some(most) => language.pick(
                format!("wins, but loses if the total is above {most}"),
                format!(
                    "выигрывает, но проигрывает, если камней{} больше {most}",
                    if self.heaps == 1 { "" } else { " в сумме" }
                ),
            ),
            None => language.pick("wins", "выигрывает").to_owned(),
        };
        Some(language.pick(
            format!("Play ends when {subject} {comparison}. Whoever moved last {result}."),
            format!("Игра кончается, когда {subject} {comparison}. Сделавший последний ход {result}."),
        ))
    }
}
