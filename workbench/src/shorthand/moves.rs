//! `--moves`.

use crate::input::Scanner;

const FORM: &str = "write for example --moves \"+1 -3 *2 /3\"";
const TIMES: [&str; 5] = ["*", "x", "X", "х", "Х"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Down,
    Up,
    /// The move is available only where the result is whole.
    Exact,
}

/// What a move does to one heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// Any amount from the first to the second.
    Add(i64, i64),
    Take(i64, i64),
    Scale {
        times: i64,
        over: i64,
        rounding: Rounding,
    },
}

/// The digits that follow the next sign.
fn digits_after(scanner: &Scanner) -> String {
    scanner.rest().chars().skip(1).take_while(char::is_ascii_digit).collect()
}

fn amount(scanner: &mut Scanner, sign: &str) -> Result<i64, String> {
    let is_decimal = scanner.rest().trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with('.');
    let advice = if is_decimal { "; a fraction is written *3/2" } else { "" };
    match scanner.number(false).map_err(|problem| problem + advice)? {
        Some(whole) if scanner.raw_rest().starts_with(',') && !digits_after(scanner).is_empty() => {
            let next = digits_after(scanner);
            Err(format!(
                "`{sign}{whole},{next}` could be a fraction or two moves; a fraction is written *3/2, and each move has its sign"
            ))
        }
        Some(amount) if amount <= u32::MAX.into() => Ok(amount),
        Some(amount) => Err(format!("{amount} is too large for a move; the most is {}", u32::MAX)),
        None => Err(format!("{}; {FORM}", scanner.expected(&format!("a number after `{sign}`")))),
    }
}

fn amounts(scanner: &mut Scanner, sign: &str) -> Result<(i64, i64), String> {
    let least = amount(scanner, sign)?;
    let most = if scanner.eat_dots() {
        scanner.eat(&[sign]);
        amount(scanner, "..")?
    } else {
        least
    };
    if least > most {
        return Err(format!(
            "`{sign}{least}..{most}` is empty; put the smaller amount first, as in {sign}{most}..{least}"
        ));
    }
    let next = digits_after(scanner);
    if next.is_empty() && scanner.raw_rest().starts_with(['-', '/']) {
        return Err(format!("put a space or a comma between moves; {FORM}"));
    }
    if scanner.raw_rest().starts_with('-') {
        return Err(format!(
            "`{sign}{most}-{next}` could be a range or two moves; write {sign}{most}..{next} or \"{sign}{most} -{next}\""
        ));
    }
    if scanner.raw_rest().starts_with('/') {
        return Err(format!(
            "`{sign}{most}/{next}` could be a part of the heap or two moves; for a part, write what remains (taking a third is *2/3), \
             and for two moves \"{sign}{most} /{next}\""
        ));
    }
    // Taking or adding nothing is never available, so a range begins at 1.
    if most == 0 {
        Err(format!("`{sign}0` changes nothing, so it is never available"))
    } else {
        Ok((least.max(1), most))
    }
}

fn rounding(scanner: &mut Scanner, usual: Rounding) -> Rounding {
    let words: [(&[&str], _); 3] = [
        (&["up", "вверх"], Rounding::Up),
        (&["down", "вниз"], Rounding::Down),
        (&["exact", "точно"], Rounding::Exact),
    ];
    words.into_iter().find(|(words, _)| scanner.eat_word(words)).map_or(usual, |(_, rounding)| rounding)
}

impl Step {
    pub fn read_all(text: &str) -> Result<Vec<Self>, String> {
        let (mut scanner, mut steps) = (Scanner::new(text), Vec::new());
        loop {
            while scanner.eat(&[",", ";"]) || scanner.eat_word(&["or", "или"]) {}
            if scanner.is_done() || scanner.rest() == "." {
                return if steps.is_empty() { Err(format!("there are no moves; {FORM}")) } else { Ok(steps) };
            }
            let step = Self::read(&mut scanner).map_err(|problem| match std::path::Path::new(text).exists() {
                true => format!("this is a file's name, which the shell puts in place of an unquoted *; {FORM}, with the quotes"),
                false => problem,
            })?;
            if steps.contains(&step) {
                return Err(format!("`{}` is listed twice", step.sign(None)));
            }
            steps.push(step);
        }
    }

    fn read(scanner: &mut Scanner) -> Result<Self, String> {
        let (times, over, usual) = if scanner.eat(&["+"]) {
            return amounts(scanner, "+").map(|(least, most)| Self::Add(least, most));
        } else if scanner.eat(&["-"]) {
            return amounts(scanner, "-").map(|(least, most)| Self::Take(least, most));
        } else if scanner.eat(&["**", "^"]) {
            return Err(
                "shorthand has no powers; print a description with --emit, and add the move to that".into()
            );
        } else if scanner.eat(&TIMES) {
            if scanner.is_at_operator() {
                return Err(format!("a move is a sign and a number, with no letter for the heap; {FORM}"));
            }
            let times = amount(scanner, "*")?;
            (times, Self::denominator(scanner, times)?, Rounding::Exact)
        } else if scanner.eat(&["//", "/", ":"]) {
            (1, amount(scanner, "/")?, Rounding::Down)
        } else if let Some(number) = scanner.clone().number(false)? {
            return Err(format!(
                "`{number}` lacks a sign; write +{number} to add or -{number} to take, and * or / to multiply or divide"
            ));
        } else {
            return Err(format!("{}; {FORM}", scanner.expected("+, -, * or /")));
        };
        let rounding = rounding(scanner, usual);
        match (times, over) {
            (_, 0) => Err("a heap cannot be divided by 0".into()),
            _ if times == over => {
                Err("multiplying or dividing by 1 changes nothing, so it is never available".into())
            }
            _ if scanner.raw_rest().starts_with(['+', '-']) => {
                Err("a product or quotient with + or - right after it could be one move or two; put a space between moves, \
                     and write a move such as 2x+1 in the description that --emit prints".into())
            }
            _ if scanner.rest().starts_with("..") => {
                Err("only + and - take a range; list the others one by one, as in \"*2 *3\"".into())
            }
            (_, 1) => Ok(Self::Scale { times, over, rounding: Rounding::Exact }),
            _ => Ok(Self::Scale { times, over, rounding }),
        }
    }

    /// The 3 of `*2/3`. In `*2 /3` the division is a move of its own.
    fn denominator(scanner: &mut Scanner, times: i64) -> Result<i64, String> {
        if scanner.raw_rest().starts_with(['/', ':']) {
            scanner.eat(&["//", "/", ":"]);
            return amount(scanner, "/");
        }
        match scanner
            .rest()
            .strip_prefix("/ ")
            .map(|rest| rest.trim_start().chars().take_while(char::is_ascii_digit).collect::<String>())
        {
            Some(over) => Err(format!(
                "`*{times} / {over}` could be one move or two; write *{times}/{over} or \"*{times}, /{over}\""
            )),
            None => Ok(1),
        }
    }

    pub fn grows(&self) -> bool {
        match *self {
            Self::Add(..) => true,
            Self::Take(..) => false,
            Self::Scale { times, over, .. } => times > over,
        }
    }

    /// The move in shorthand, with the amount that was chosen from its range.
    pub fn sign(&self, chosen: Option<i64>) -> String {
        match *self {
            Self::Add(least, most) | Self::Take(least, most) => {
                let amount = chosen
                    .or((least == most).then_some(least))
                    .map_or(format!("{least}..{most}"), |amount| amount.to_string());
                format!("{}{amount}", if self.grows() { '+' } else { '-' })
            }
            Self::Scale { times, over: 1, .. } => format!("*{times}"),
            Self::Scale { times, over, rounding } => {
                let suffix = match (rounding, times) {
                    (Rounding::Up, _) => "up",
                    (Rounding::Down, 1) => "",
                    (Rounding::Down, _) => "down",
                    (Rounding::Exact, 1) => "exact",
                    (Rounding::Exact, _) => "",
                };
                if times == 1 { format!("/{over}{suffix}") } else { format!("*{times}/{over}{suffix}") }
            }
        }
    }

    /// What the move can make of `heap`.
    pub fn results(&self, heap: i128) -> impl Iterator<Item = i128> {
        let (least, most) = match *self {
            Self::Add(least, most) => (heap.saturating_add(least.into()), heap.saturating_add(most.into())),
            Self::Take(least, most) => ((heap - i128::from(most)).max(0), heap - i128::from(least)),
            Self::Scale { times, over, rounding: Rounding::Exact }
                if heap.saturating_mul(times.into()) % i128::from(over) != 0 =>
            {
                (1, 0)
            }
            Self::Scale { .. } => (self.furthest(heap), self.furthest(heap)),
        };
        (least..=most).filter(move |&result| result != heap)
    }

    /// The furthest that the move could take `heap`, were it always available. It never falls as `heap` rises.
    pub fn furthest(&self, heap: i128) -> i128 {
        match *self {
            Self::Add(_, most) => heap.saturating_add(most.into()),
            Self::Take(_, most) => (heap - i128::from(most)).max(0),
            Self::Scale { times, over, rounding } => {
                let upwards = if rounding == Rounding::Up { over - 1 } else { 0 };
                heap.saturating_mul(times.into()).saturating_add(upwards.into()) / i128::from(over)
            }
        }
    }

    /// A size from which on every heap allows the move, if there is one.
    pub fn available_from(&self) -> Option<i64> {
        match *self {
            Self::Add(..) => Some(0),
            Self::Take(least, _) => Some(least),
            Self::Scale { over: 1, .. } => Some(1),
            Self::Scale { rounding: Rounding::Exact, .. } => None,
            Self::Scale { over, .. } => Some(over),
        }
    }
}
