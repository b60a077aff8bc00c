//! The sheet as text and as Markdown.

use super::{Body, Entry, Sheet};
use crate::text::{table, wrap};

fn entry_text(entry: &Entry) -> String {
    format!("{}\n{}", entry.title, wrap(&entry.paragraphs.join("\n"), 2)).trim_end().to_owned() + "\n"
}

impl Sheet {
    pub fn text(&self) -> String {
        let mut parts = vec![self.title.clone()];
        parts.extend(self.description.iter().map(|paragraph| wrap(paragraph, 0)));
        for section in &self.sections {
            let body = match &section.body {
                Body::List(items) => items.iter().map(|item| format!("-{}\n", &wrap(item, 2)[1..])).collect(),
                Body::Entries(entries) => entries.iter().map(entry_text).collect(),
                Body::Table { header, rows } => {
                    table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows.clone(), header.len())
                }
            };
            parts.push(format!("{}\n{}", section.heading.to_uppercase(), body.trim_end()));
        }
        parts.join("\n\n") + "\n"
    }

    pub fn markdown(&self) -> String {
        let row = |cells: &Vec<String>| {
            cells.iter().map(|cell| format!("| {} ", escape(cell))).collect::<String>() + "|"
        };
        let mut parts = vec![format!("# {}", escape(&self.title))];
        parts.extend(self.description.iter().map(|paragraph| escape(paragraph)));
        for section in &self.sections {
            parts.push(format!("## {}", escape(&section.heading)));
            match &section.body {
                Body::List(items) => {
                    parts.push(
                        items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n"),
                    );
                }
                Body::Entries(entries) => {
                    for entry in entries {
                        parts.push(format!("### {}", escape(&entry.title)));
                        parts.extend(entry.paragraphs.iter().map(|paragraph| escape(paragraph)));
                    }
                }
                Body::Table { header, rows } => {
                    let head = [row(header), "|---".repeat(header.len()) + "|"];
                    parts.push(head.into_iter().chain(rows.iter().map(row)).collect::<Vec<_>>().join("\n"));
                }
            }
        }
        parts.join("\n\n") + "\n"
    }
}

/// Keeps a user's text from being read as Markdown or HTML. Code in backticks is left as code.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '\\' | '*' | '[' | ']' | '|' | '#' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
