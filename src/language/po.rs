//! Gettext's PO files. The crates for them name no line in an error, or panic on one.

use crate::text::{Problem, Result, Source, one_line};

#[derive(Default)]
pub struct PoEntry {
    pub context: String,
    pub english: String,
    /// Empty if there is none yet.
    pub translation: String,
    /// A translator's tool has marked it as needing work, so it is not used.
    pub is_fuzzy: bool,
    /// That of its `msgstr`.
    pub line: usize,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum PoField {
    Context,
    English,
    Translation,
}

impl PoEntry {
    fn field(&mut self, field: PoField) -> &mut String {
        match field {
            PoField::Context => &mut self.context,
            PoField::English => &mut self.english,
            PoField::Translation => &mut self.translation,
        }
    }

    /// As the code writes it: `[table] Draw`.
    pub fn key(&self) -> String {
        if self.context.is_empty() {
            self.english.clone()
        } else {
            format!("[{}] {}", self.context, self.english)
        }
    }

    /// With the file that it comes from.
    pub fn written(&self, file: &str) -> String {
        let quoted = |text: &str| {
            let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\t", "\\t")];
            format!(
                "\"{}\"",
                escapes.iter().fold(text.to_owned(), |text, (raw, safe)| text.replace(raw, safe))
            )
        };
        let context = if self.context.is_empty() {
            String::new()
        } else {
            format!("msgctxt {}\n", quoted(&self.context))
        };
        format!(
            "#: {}\n{context}msgid {}\nmsgstr {}\n",
            one_line(file),
            quoted(&self.english),
            quoted(&self.translation)
        )
    }
}

/// The header is the entry with no English.
pub fn read_po(source: &Source) -> Result<Vec<PoEntry>> {
    let (mut entries, mut last, mut is_fuzzy) = (Vec::<PoEntry>::new(), None, false);
    let mut start = 1;
    for (number, line) in (1..).zip(source.text.lines().map(str::trim)) {
        let fault = |message: &str| Problem::load(message).at(source.location(number, 1));
        if line.is_empty() || line.starts_with('#') {
            is_fuzzy =
                !line.starts_with("#~") && (is_fuzzy || line.starts_with("#,") && line.contains("fuzzy"));
            continue;
        }
        let (keyword, rest) =
            line.split_at(line.find(|it: char| it == '"' || it.is_whitespace()).unwrap_or(line.len()));
        let (field, follows) = match (keyword, last) {
            ("", Some(field)) => (field, true),
            ("msgctxt", _) => (PoField::Context, false),
            ("msgid", _) => (PoField::English, last == Some(PoField::Context)),
            ("msgstr", Some(PoField::English)) => (PoField::Translation, true),
            ("msgstr", _) => return Err(fault("this `msgstr` follows no `msgid`")),
            ("msgid_plural", _) => {
                let help = "write the forms in the sentence, as in `{count} {count: card | cards}`";
                return Err(fault("`msgid_plural` is not read").help(help));
            }
            _ => return Err(fault("a line starts with `msgctxt`, `msgid`, `msgstr`, a `\"` or a `#`")),
        };
        if !follows {
            if last.is_some_and(|last| last != PoField::Translation) {
                return Err(fault("the entry above this has no `msgstr`"));
            }
            entries.push(PoEntry { is_fuzzy: std::mem::take(&mut is_fuzzy), ..PoEntry::default() });
            start = number;
        }
        let text = unquoted(rest.trim()).map_err(fault)?;
        if let Some(entry) = entries.last_mut() {
            *entry.field(field) += &text;
            entry.line = if keyword == "msgstr" { number } else { entry.line };
        }
        last = Some(field);
    }
    match last {
        None | Some(PoField::Translation) => Ok(entries),
        Some(_) => Err(Problem::load("this entry has no `msgstr`").at(source.location(start, 1))),
    }
}

fn unquoted(text: &str) -> Result<String, &'static str> {
    let mut letters = text.strip_prefix('"').ok_or("the text must stand in straight quotes: \"…\"")?.chars();
    let mut plain = String::with_capacity(text.len());
    loop {
        plain.push(match letters.next().ok_or("the closing `\"` is missing")? {
            '"' if letters.as_str().is_empty() => return Ok(plain),
            '"' if !letters.as_str().contains('"') => return Err("nothing may follow the closing `\"`"),
            '"' => return Err("a `\"` inside a text is written `\\\"`"),
            '\\' => match letters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(letter @ ('"' | '\\')) => letter,
                _ => return Err("a `\\` inside a text is written `\\\\`"),
            },
            letter => letter,
        });
    }
}
