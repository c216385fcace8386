//! Random expressions from `grammar.txt`.

use fastrand::Rng;

/// One line of the grammar.
struct Form {
    kind: char,
    may_panic: bool,
    text: &'static str,
}

pub struct Grammar(Vec<Form>);

impl Grammar {
    pub fn read() -> Self {
        let lines =
            include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let forms = lines.map(|line| {
            let (head, text) = line.split_once(' ').unwrap();
            Form { kind: head.chars().next().unwrap(), may_panic: head.ends_with('!'), text }
        });
        Self(forms.collect())
    }

    /// An `i64`. Consecutive seeds go through all the forms, each of which is then near the top.
    pub fn integer(&self, seed: u64) -> String {
        let rng = &mut Rng::with_seed(seed);
        let forms: Vec<&Form> = self.0.iter().filter(|form| form.text.contains('$')).collect();
        let form = forms[seed as usize % forms.len()];
        let depth = rng.u8(1..=2);
        let inner = self.filled(form.text, rng, depth, true);
        match form.kind {
            'I' => inner,
            'U' | 'B' | 'M' => format!("{inner} as i64"),
            'O' => format!("{inner}.unwrap_or(-999)"),
            'P' => format!("let pair = {inner}; 100 * pair.0 + pair.1"),
            'T' => format!("let spot = {inner}; 100 * spot.x + spot.y"),
            'A' | 'L' => format!("{inner}.iter().fold(1i64, |y, x| (31 * y + x) % 100003)"),
            _ => format!("{inner}.fold(1i64, |y, x| (31 * y + x) % 100003)"),
        }
    }

    fn any(&self, kind: char, rng: &mut Rng, depth: u8, may_panic: bool) -> String {
        if kind == 'W' {
            return by_width(rng);
        }
        let suits = |form: &&Form| {
            form.kind == kind && (may_panic || !form.may_panic) && (depth > 0 || !form.text.contains('$'))
        };
        let form = rng.choice(Vec::from_iter(self.0.iter().filter(suits))).unwrap();
        self.filled(form.text, rng, depth.saturating_sub(1), may_panic)
    }

    fn filled(&self, form: &str, rng: &mut Rng, depth: u8, may_panic: bool) -> String {
        // rustc warns of a label that shadows another, whatever is allowed.
        let form = form.replace("'label", &format!("'label{depth}"));
        let mut form = form.as_str();
        let mut text = String::new();
        while let Some((before, hole)) = form.split_once('$') {
            let is_lazy = hole.starts_with('$');
            let mut rest = hole.trim_start_matches('$').chars();
            text += before;
            text += &self.any(rest.next().unwrap(), rng, depth, may_panic && !is_lazy);
            form = rest.as_str();
        }
        text + form
    }
}

/// A method that depends on a width, on operands near the ends of their type. A `u64` is left out: the rules lack its top bit.
pub fn by_width(rng: &mut Rng) -> String {
    let ty = rng.choice(["u8", "i8", "u16", "i16", "u32", "i32", "i64"]).unwrap();
    let near_zero = if ty.starts_with('i') { "-1" } else { "3" };
    let edges = format!("[{ty}::MIN, {ty}::MAX, {near_zero}, {ty}::MAX / 2 + 1, 2, {ty}::MIN + 1, 0]");
    let [left, right] =
        ["a", "b"].map(|name| format!("({edges}[({name} + {}) as usize % 7] as {ty})", rng.u8(2..9)));
    let exponent = format!("((b + 2) * {}) as u32", rng.u8(1..14));
    let (operation, argument) = match rng.u8(..9) {
        0 => return format!("{left}.leading_zeros()"),
        1 => ("pow", exponent),
        2 => return format!("{left}.wrapping_{}({exponent})", rng.choice(["shl", "shr"]).unwrap()),
        3 => return format!("{left}.checked_{}({right}).unwrap_or(77)", rng.choice(["div", "rem"]).unwrap()),
        4 => return format!("{left}.wrapping_neg()"),
        _ => (rng.choice(["add", "sub", "mul"]).unwrap(), right),
    };
    match rng.u8(..3) {
        0 => format!("{left}.checked_{operation}({argument}).unwrap_or(77)"),
        1 => format!("{left}.saturating_{operation}({argument})"),
        _ => format!("{left}.wrapping_{operation}({argument})"),
    }
}
