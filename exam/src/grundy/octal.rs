//! Octal games.
//!
//! Digit number `k` of the code says what taking `k` from a heap may leave: nothing if it has the bit 1, one
//! heap if it has the bit 2, and two heaps if it has the bit 4.

use crate::catalogue as say;
use crate::shorthand::USUAL_UP_TO;
use foregone_workbench::error::Parsed;
use foregone_workbench::error::in_flag;
use foregone_workbench::input::plain_signs;
use foregone_workbench::load::{Description, Notation, described};
use foregone_workbench::request::Words;
use foregone_workbench::{GameRequest, Loaded, Needs, Result};

/// A code such as `0.77`, as it is typed.
#[derive(Debug, Clone)]
pub struct OctalCode(pub String);

impl Notation for OctalCode {
    fn load(&self, request: &GameRequest, needs: &Needs) -> Result<Loaded> {
        let code = in_flag("--octal", &self.0, Octal::read(&self.0))?;
        let text = code.description(request.up_to.unwrap_or(USUAL_UP_TO));
        described(Description::emitted(&text), request, needs)
    }

    fn add_flags(&self, words: &mut Words) {
        words.add("--octal", [&self.0]);
    }

    fn json(&self) -> serde_json::Value {
        serde_json::json!({ "octal": self.0 })
    }
}

const MAX_DIGITS: usize = 64;

#[derive(Debug, Clone)]
pub struct Octal {
    /// From the digit before the point on, without trailing zeros.
    pub digits: Vec<u8>,
}

impl Octal {
    pub fn read(text: &str) -> Parsed<Self> {
        let text = plain_signs(text).trim().replace([',', '*'], ".");
        let Some((whole, fraction)) = text.split_once('.') else {
            return Err(say::octal_has_a_point());
        };
        let first = match whole {
            "" | "0" => 0,
            "4" => 4,
            _ => return Err(say::octal_first_digit()),
        };
        let rest = fraction
            .chars()
            .map(|digit| digit.to_digit(8).map(|digit| digit as u8).ok_or_else(|| say::not_octal(digit)));
        let mut digits = [Ok(first)].into_iter().chain(rest).collect::<Parsed<Vec<_>>>()?;
        digits
            .truncate(digits.iter().rposition(|&digit| digit != 0).ok_or_else(say::octal_without_moves)? + 1);
        if digits.len() > MAX_DIGITS { Err(say::octal_too_long(MAX_DIGITS)) } else { Ok(Self { digits }) }
    }

    /// The amounts whose digit has `bit`.
    pub fn amounts(&self, bit: u8) -> Vec<usize> {
        (0..self.digits.len()).filter(|&amount| self.digits[amount] & bit != 0).collect()
    }

    pub fn description(&self, largest: u32) -> String {
        let clear = self.amounts(1).into_iter().map(|k| format!("Clear{k} if stones == {k} => stones = 0"));
        let take = self.amounts(2).into_iter().map(|k| format!("Take{k} if stones > {k} => stones -= {k}"));
        let split = self.amounts(4).into_iter().map(|k| {
            format!("Split{k}(left in 1..=(stones - {k}) / 2) => split(Self {{ stones: left }}, Self {{ stones: stones - {k} - left }})")
        });
        let moves: String = clear.chain(take).chain(split).map(|line| format!("        {line},\n")).collect();
        let fraction: String = self.digits[1..].iter().map(u8::to_string).collect();
        format!(
            "use foregone::game;\n\n/// The octal game {}.{fraction}.\n#[game(\n    grundy,\n    params(largest: u32 = {largest}),\n    moves(\n{moves}    ),\n)]\n\
             #[derive(Debug, Clone, Copy, PartialEq, Eq)]\npub struct Heap {{\n    #[range(0..=largest)]\n    pub stones: u32,\n}}\n",
            self.digits[0],
        )
    }
}
