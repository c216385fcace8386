//! One spelling for what Word, PDFs and web pages spell in many ways.

use unicode_normalization::UnicodeNormalization;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// What stays of formulas, of markup and of Word's second-level bullet. The longer of two spellings comes first.
const MARKUP: [(&str, &[&str]); 7] = [
    ("≤", &["\\leqslant", "\\leq", "\\le", "=<", "&le;"]),
    ("≥", &["\\geqslant", "\\geq", "\\ge", "&ge;"]),
    ("<", &["\\lt", "&lt;"]),
    (">", &["\\gt", "&gt;"]),
    ("–", &["&mdash;", "&ndash;", "&minus;"]),
    (" ", &["\\(", "\\)", "**", "`", "&nbsp;"]),
    ("\n•", &["\no\t", "<li>"]),
];

pub fn cleaned(pasted: &str) -> String {
    let mut text = String::with_capacity(pasted.len());
    let mut characters = pasted.chars().peekable();
    let mut is_in_power = false;
    while let Some(character) = characters.next() {
        // Normalising would turn 10⁹ into 109.
        let is_raised = SUPERSCRIPTS.contains(character);
        if is_raised && !is_in_power {
            text.push('^');
        }
        is_in_power = is_raised;
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => text.push('\n'),
            '\u{ad}' | '¬' if matches!(characters.peek(), Some('\r' | '\n')) => text.push('-'),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0f}' | '\u{301}' => {}
            '\u{2010}' | '\u{2011}' => text.push('-'),
            '\u{2012}'..='\u{2015}' | '−' | '⎯' | '─' | '\u{f02d}' => text.push('–'),
            // The private characters are those of Word's Symbol and Wingdings fonts.
            '⩽' | '≦' | '\u{f0a3}' => text.push('≤'),
            '⩾' | '≧' | '\u{f0b3}' => text.push('≥'),
            // These are not bullets: they compute, or they cross out.
            '✕'..='✘' | '❌' | '❎' | '➕'..='➗' | '⛔' | '🚫' => text.push(character),
            '■'..='➿' | '\u{1f300}'..='\u{1faff}' | '‣' | '·' | '⁃' => text.push('•'),
            '\u{f0b7}' | '\u{f0a7}' | '\u{f0d8}' | '\u{f0fc}' | '\u{f076}' => text.push('•'),
            '×' | '∙' | '⋅' => text.push('*'),
            '№' => text.push('#'),
            other => text.push(other),
        }
    }
    let text: String = text.nfkc().collect();
    // An address has dots and words of its own, which must not be taken for the text's.
    let is_address =
        |word: &str| ["http://", "https://", "www.", "]("].iter().any(|part| word.contains(part));
    let words = text.split_inclusive(char::is_whitespace);
    let mut text: String = words
        .flat_map(|word| if is_address(word) { ["www", &word[word.trim_end().len()..]] } else { [word, ""] })
        .collect();
    for (plain, spellings) in MARKUP {
        text = spellings.iter().fold(text, |text, written| text.replace(written, plain));
    }
    without_echoes(&if text.contains("</") { without_tags(&text) } else { text })
}

fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text += &match piece.split_once('>') {
            Some(("p" | "/p" | "br" | "br/" | "br /", rest)) => format!("\n{rest}"),
            Some(("sup", rest)) => format!("^{rest}"),
            Some((tag, rest))
                if tag.starts_with(|first: char| first == '/' || first.is_ascii_lowercase()) =>
            {
                rest.into()
            }
            _ => format!("<{piece}"),
        };
    }
    text
}

/// A page's formula is copied twice: a symbol to a line, and then as it is shown.
fn without_echoes(text: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for line in text.split_inclusive('\n') {
        let is_symbol = |line: &&&str| line.trim().chars().count() <= 12 && !line.trim().contains(' ');
        let symbols = lines.iter().rev().take(40).take_while(is_symbol).count();
        let is_echoed = |from: &usize| {
            let formula: String = lines[*from..].iter().map(|symbol| symbol.trim()).collect();
            let rest = line
                .strip_prefix(&formula)
                .filter(|_| formula.contains(|it: char| it.is_ascii_alphanumeric()));
            rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        if let Some(from) = (lines.len() - symbols..lines.len()).find(is_echoed) {
            lines.truncate(from);
            lines.last_mut().into_iter().for_each(|last| *last = last.trim_end_matches('\n'));
        }
        lines.push(line);
    }
    lines.concat()
}

/// The Cyrillic letter, in lower case, that a Latin one may stand in for.
pub fn cyrillic_twin(latin: char) -> Option<char> {
    const TWINS: [(&str, char); 13] = [
        ("Aa", 'а'),
        ("B", 'в'),
        ("Eeë", 'е'),
        ("Kk", 'к'),
        ("M", 'м'),
        ("H", 'н'),
        ("Oo", 'о'),
        ("Pp", 'р'),
        ("Cc", 'с'),
        ("T", 'т'),
        ("Yy", 'у'),
        ("Xx", 'х'),
        ("u", 'и'),
    ];
    TWINS.iter().find(|(twins, _)| twins.contains(latin)).map(|(_, cyrillic)| *cyrillic)
}

/// The unknown that a lone letter may be.
pub fn unknown(letter: char) -> Option<char> {
    match letter {
        'К' => Some('K'),
        'М' => Some('M'),
        'Х' => Some('X'),
        'Ѕ' | 'С' => Some('S'),
        _ => letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase()),
    }
}
