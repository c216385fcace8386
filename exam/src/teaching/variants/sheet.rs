//! Writes variants out. The tasks are in Russian, so their headings are too.

use super::Sheet;
use foregone_workbench::output::style::BOLD;
use std::io::{self, Write};

const HEAD: &str = r#"<!doctype html>
<html lang="ru">
<meta charset="utf-8">
<title>Теория игр: варианты</title>
<style>
@page { size: A4; margin: 12mm 15mm }
body { max-width: 180mm; margin: auto; font: 10.5pt/1.25 "Times New Roman", "Liberation Serif", serif }
h2 { margin: 0 0 2mm; font-size: 12pt }
.name { float: right }
p { margin: 0 0 1.5mm }
.variant { padding: 3mm 0; border-bottom: 1px dashed #888; break-inside: avoid }
.blank { white-space: nowrap }
.keys { padding-top: 4mm; break-before: page }
table { margin-bottom: 2mm; border-collapse: collapse }
th, td { padding: 1mm 5mm; border: 1px solid #888; text-align: center }
</style>"#;

const NAME: &str = r#"<p class="name">Фамилия, имя: ______________________________</p>"#;
const BLANK: &str = r#"<span class="blank">Ответ: __________</span>"#;

/// Keeps a sign with its numbers, and a number with its noun.
fn as_html(text: &str) -> String {
    let mut html = String::new();
    for word in text.replace('&', "&amp;").replace('<', "&lt;").split(' ') {
        let holds_on = html.ends_with(|last: char| last.is_ascii_alphanumeric() || "≤≥+".contains(last));
        html.extend((!html.is_empty()).then_some(if holds_on { '\u{a0}' } else { ' ' }));
        html += word;
    }
    html
}

impl Sheet {
    /// The tasks, and below them all the keys.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        for (variant, number) in self.variants.iter().zip(1..) {
            writeln!(out, "{BOLD}Вариант {number}{BOLD:#}\n{}\n", variant.text)?;
        }
        writeln!(out, "{BOLD}Ответы{BOLD:#} (набор вариантов № {})", self.seed)?;
        for (variant, number) in self.variants.iter().zip(1..) {
            let keys = self.labels.iter().zip(&variant.keys).map(|(label, key)| format!("{label}: {key}"));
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
    pub fn html(&self) -> String {
        let mut html = vec![HEAD.to_owned()];
        for (variant, number) in self.variants.iter().zip(1..) {
            html.push(format!("<section class=\"variant\">\n{NAME}\n<h2>Вариант {number}</h2>"));
            let mut lines = variant.text.lines();
            html.extend(lines.next().map(|rules| format!("<p>{}</p>", as_html(rules))));
            for (label, question) in lines.filter_map(|line| line.split_once(". ")) {
                html.push(format!("<p><b>{}.</b> {} {BLANK}</p>", as_html(label), as_html(question)));
            }
            html.push("</section>".into());
        }
        let heads: String =
            self.labels.iter().map(|label| format!("<th>Задание {}", as_html(label))).collect();
        html.push(format!(
            "<section class=\"keys\">\n<h2>Ответы</h2>\n<table>\n<thead><tr><th>Вариант{heads}\n<tbody>"
        ));
        for (variant, number) in self.variants.iter().zip(1..) {
            let cells: String = variant.keys.iter().map(|key| format!("<td>{}", as_html(key))).collect();
            html.push(format!("<tr><th>{number}{cells}"));
        }
        html.push(format!(
            "</table>\n<p><small>Набор вариантов № {}</small></p>\n</section>\n</html>\n",
            self.seed
        ));
        html.join("\n")
    }
}
