//! One spelling for what Word, PDFs and web pages spell in many ways.

use unicode_normalization::UnicodeNormalization;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// What stays of formulas, of bold type and of Word's second-level bullet. The longer of two spellings comes first.
const MARKUP: [(&str, &str); 11] = [
    ("\\leqslant", "≤"),
    ("\\geqslant", "≥"),
    ("\\leq", "≤"),
    ("\\geq", "≥"),
    ("\\le", "≤"),
    ("\\ge", "≥"),
    ("\\(", ""),
    ("\\)", ""),
    ("**", " "),
    ("=<", "≤"),
    ("\no\t", "\n•"),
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
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{301}' => {}
            '\u{2010}' | '\u{2011}' => text.push('-'),
            '\u{2012}'..='\u{2015}' | '−' | '⎯' | '─' | '\u{f02d}' => text.push('–'),
            // The private characters are those of Word's Symbol and Wingdings fonts.
            '⩽' | '≦' | '\u{f0a3}' => text.push('≤'),
            '⩾' | '≧' | '\u{f0b3}' => text.push('≥'),
            '■'..='◿' | '‣' | '·' | '✓' | '✔' | '❖' | '➢' | '➤' | '⁃' => text.push('•'),
            '\u{f0b7}' | '\u{f0a7}' | '\u{f0d8}' | '\u{f0fc}' | '\u{f076}' => text.push('•'),
            '×' | '∙' | '⋅' => text.push('*'),
            '№' => text.push('#'),
            other => text.push(other),
        }
    }
    let text: String = text.nfkc().collect();
    // An address has dots and words of its own, which must not be taken for the text's.
    let is_address = |word: &str| ["http://", "https://", "www."].iter().any(|start| word.starts_with(start));
    let words = text.split_inclusive(char::is_whitespace);
    let text: String = words
        .flat_map(|word| if is_address(word) { ["www", &word[word.trim_end().len()..]] } else { [word, ""] })
        .collect();
    MARKUP.iter().fold(text, |text, (written, plain)| text.replace(written, plain))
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
