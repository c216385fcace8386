//! Random expressions from `grammar.txt` or `typed.txt`.

use fastrand::Rng;

/// One line of the grammar.
struct Form {
    kind: char,
    may_panic: bool,
    text: &'static str,
}

pub struct Grammar(Vec<Form>);

impl Grammar {
    /// The forms in `text`, less those that are marked with `excluded`.
    pub fn read(text: &'static str, excluded: char) -> Self {
        let lines = text.lines().filter(|line| line.len() > 2 && !line.starts_with('#'));
        let lines = lines.filter(|line| !line[1..].starts_with(excluded));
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
            'U' | 'B' | 'M' | 'N' | 'X' | 'C' => format!("{inner} as i64"),
            'Q' => format!("{inner}.map_or(-999, |n| n as i64)"),
            'R' => format!("{inner}.iter().fold(1i64, |y, &x| y.rotate_left(7) ^ x as i64)"),
            'D' => format!("{inner}.worth() as i64"),
            'O' => format!("{inner}.unwrap_or(-999)"),
            'P' => format!("let pair = {inner}; 100 * pair.0 + pair.1"),
            'T' => format!("let spot = {inner}; 100 * spot.x + spot.y"),
            'A' | 'L' => format!("{inner}.iter().fold(1i64, |y, x| (31 * y + x) % 100003)"),
            _ => format!("{inner}.fold(1i64, |y, x| (31 * y + x) % 100003)"),
        }
    }

    fn any(&self, kind: char, rng: &mut Rng, depth: u8, may_panic: bool) -> String {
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
