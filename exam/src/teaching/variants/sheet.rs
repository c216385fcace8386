//! Writes variants out. The tasks are in Russian, so their headings are too.

use super::{Sheet, Variant};
use foregone_workbench::Text;
use foregone_workbench::output::style::BOLD;
use std::io::{self, Write};

const HEAD: &str = r#"<!doctype html>
<html lang="ru">
<meta charset="utf-8">
<title>Теория игр: варианты</title>
<style>
@page { size: A4; margin: 15mm 18mm }
body { max-width: 174mm; margin: auto; font: 11pt/1.3 "Times New Roman", "Liberation Serif", serif }
h2 { margin: 0 0 2mm; font-size: 13pt }
p { margin: 0 0 1.5mm }
.variant { padding: 4mm 0; border-bottom: 1px dashed #888; break-inside: avoid }
.blank { white-space: nowrap }
.keys { padding-top: 4mm; break-before: page }
table { border-collapse: collapse }
th, td { padding: 1mm 5mm; border: 1px solid #888; text-align: center }
</style>"#;

/// Keeps a sign of comparison with its numbers, and a number with its noun.
fn as_html(text: &str) -> String {
    let mut html = String::new();
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        html += &word.replace('&', "&amp;").replace('<', "&lt;");
        let is_sign = |word: &str| ["≤", "≥", "+"].contains(&word);
        let holds_on = is_sign(word) || word.ends_with(|last: char| last.is_ascii_alphanumeric());
        match words.peek() {
            Some(next)
                if holds_on
                    || is_sign(next)
                    || next.starts_with(|first: char| first.is_ascii_alphanumeric()) =>
            {
                html.push('\u{a0}')
            }
            Some(_) => html.push(' '),
            None => {}
        }
    }
    html
}

impl Variant {
    fn keys(&self) -> impl Iterator<Item = String> {
        self.answers.iter().map(|numbers| Text::join(numbers, " ").ru)
    }
}

impl Sheet {
    /// The tasks, and below them all the keys.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (variant, number) in self.variants.iter().zip(1..) {
            writeln!(out, "{BOLD}Вариант {number}{BOLD:#}\n{}\n", variant.text)?;
        }
        writeln!(out, "{BOLD}Ответы{BOLD:#}")?;
        for (variant, number) in self.variants.iter().zip(1..) {
            let keys = self.labels.iter().zip(variant.keys()).map(|(label, key)| format!("{label}: {key}"));
            writeln!(out, "Вариант {number}. {}", keys.collect::<Vec<_>>().join("; "))?;
        }
        Ok(())
    }

    /// In the form that the manual describes.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    /// A sheet to print and cut up. No variant is split between pages, and the keys begin a page of their own.
    pub fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEAD}")?;
        for (variant, number) in self.variants.iter().zip(1..) {
            writeln!(out, "<section class=\"variant\">\n<h2>Вариант {number}</h2>")?;
            let mut lines = variant.text.lines();
            writeln!(out, "<p>{}</p>", as_html(lines.next().unwrap_or_default()))?;
            for (label, question) in lines.filter_map(|line| line.split_once(". ")) {
                let blank = "<span class=\"blank\">Ответ: __________</span>";
                writeln!(out, "<p><b>{}.</b> {} {blank}</p>", as_html(label), as_html(question))?;
            }
            writeln!(out, "</section>")?;
        }
        let heads: String =
            self.labels.iter().map(|label| format!("<th>Задание {}", as_html(label))).collect();
        writeln!(
            out,
            "<section class=\"keys\">\n<h2>Ответы</h2>\n<table>\n<thead><tr><th>Вариант{heads}\n<tbody>"
        )?;
        for (variant, number) in self.variants.iter().zip(1..) {
            let cells: String = variant.keys().map(|key| format!("<td>{}", key.replace(' ', "; "))).collect();
            writeln!(out, "<tr><th>{number}{cells}")?;
        }
        writeln!(out, "</table>\n</section>\n</html>")
    }
}
