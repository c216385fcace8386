//! `--after`: a position that is given by the moves that lead to it.

use super::Session;
use crate::analysis::Successor;
use crate::catalogue as say;
use crate::error::{Result, in_flag, usage};
use crate::input::squeezed;
use crate::text::Text;

/// An error lists no more of the available moves than this.
const MAX_LISTED: usize = 12;

impl Session<'_> {
    /// The position of each `--at`, after the moves of `--after`. If there are only moves, they begin at the opening.
    pub fn read_positions(&mut self, at: &[String]) -> Result<Vec<Vec<i64>>> {
        if at.is_empty() && self.loaded.request.after.is_some() {
            return Ok(vec![self.root(None)?]);
        }
        at.iter().map(|text| self.root(Some(text))).collect()
    }

    /// The position of `--at` or else the opening, after the moves of `--after`.
    pub fn root(&mut self, at: Option<&str>) -> Result<Vec<i64>> {
        let position = match at {
            Some(text) => self.read_position(text)?,
            None => self.opening()?.map_or_else(|| usage(self.no_only_start()), Ok)?,
        };
        self.play_after(position)
    }

    /// Makes the moves of `--after`. `parts` is a position, or the parts of a sum side by side, and then each move is
    /// made in the first that has it.
    pub fn play_after(&mut self, mut parts: Vec<i64>) -> Result<Vec<i64>> {
        let Some(text) = self.loaded.request.after.as_deref() else { return Ok(parts) };
        let width = self.schema.width();
        let mut rest = squeezed(&text.replace(';', " "));
        let mut made = 0;
        while !rest.is_empty() {
            made += 1;
            let mut available = Vec::new();
            for (part, position) in parts.chunks(width).enumerate() {
                let steps = self.ask(|analysis| analysis.successors(position))?;
                available.extend(steps.into_iter().map(|step| (part, self.label(&step), step)));
            }
            // One label may begin another, as `+1` does `+1 to the second`. Of equal ones, the first counts.
            let named = available
                .iter()
                .filter_map(|(part, label, step)| Some((after_label(&rest, label)?, part, step)));
            let problem = match named.min_by_key(|(left, ..)| left.len()) {
                Some((.., step)) if step.stakes.drawn > 0 => {
                    say::move_is_left_to_chance(made, self.label(step))
                }
                Some((left, part, step)) => {
                    parts.splice(part * width..(part + 1) * width, step.position.iter().copied());
                    rest = squeezed(left);
                    continue;
                }
                None => not_available(made, &available),
            };
            return in_flag("--after", text, Err(problem));
        }
        Ok(parts)
    }
}

/// What is left of `moves`, if they begin with `label` in either language.
fn after_label<'m>(moves: &'m str, label: &Text) -> Option<&'m str> {
    let rests = [&label.en, &label.ru].into_iter().filter_map(|label| moves.strip_prefix(&squeezed(label)));
    rests.filter(|rest| rest.is_empty() || rest.starts_with(' ')).min_by_key(|rest| rest.len())
}

/// Says that the move with this `number` is none of the `available` ones.
fn not_available(number: usize, available: &[(usize, Text, Successor)]) -> Text {
    let mut labels: Vec<Text> = available.iter().map(|(_, label, _)| label.clone()).collect();
    labels.dedup();
    if labels.len() > MAX_LISTED {
        labels.truncate(MAX_LISTED);
        labels.push(Text::of("…"));
    }
    if labels.is_empty() {
        say::play_is_over_before(number)
    } else {
        say::move_is_not_available(number, Text::join(&labels, ", "))
    }
}
