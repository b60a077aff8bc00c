//! The text format of a pack. Each line of a file is prefixed with `|`, so that it stays readable.

use std::collections::{BTreeMap, BTreeSet};

use super::Pack;
use crate::deck::find::kind::{FileKind, is_named_like_a_pack};
use crate::deck::find::spec::DeckSpec;
use crate::deck::limits::{MAX_PACK_BYTES, MAX_PACK_LINKS};
use crate::deck::stored::bundle::{Bundle, FileLink};
use crate::deck::stored::removed;
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::{case_folded, is_portable, is_rooted};
use crate::text::{Problem, Result, Source, digest_of};

pub const PACK: OutputKind =
    OutputKind { noun: "an unedited pack", recognise, barred_endings: SOURCE_ENDINGS };

/// Format 2 adds the kinds `spreadsheet` and `language`. A pack with neither is written as format 1, which more releases open.
const FORMAT: u64 = 2;
const FORMAT_KEY: &str = "wildcraft_pack:";
const FOLDERS: [&str; 4] = ["decks", "mods", "art", "bundled"];
const HEADING: &str = "# A card game in one file. `wildcraft play FILE` plays it.
# To change it, unpack it with `wildcraft new --from FILE`.
";

/// By its name or by its text, since mail may rename it.
pub fn is_pack(source: &Source) -> bool {
    is_named_like_a_pack(&source.name) || format_of(&source.text).is_some()
}

fn format_of(text: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(FORMAT_KEY))?.trim().parse().ok()
}

/// The lines that count, each with its number. Mail may add empty lines, and spaces at their ends.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
}

fn digest<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    digest_of(&lines.map(str::trim_end).collect::<Vec<_>>().join("\n"))
}

/// An edited pack holds somebody's work, so it is never overwritten. Comments are outside the digest, and
/// are compared separately.
fn recognise(text: &str) -> FileMatch {
    if format_of(text).is_some_and(|format| format > FORMAT) {
        return FileMatch::Newer;
    }
    let lines: Vec<&str> = lines_of(text).map(|(_, line)| line).collect();
    let is_intact = lines
        .split_last()
        .is_some_and(|(last, rest)| last.trim_end() == format!("check: {}", digest(rest.iter().copied())));
    let mut comments = text.lines().filter(|line| line.starts_with('#'));
    FileMatch::own_if(
        is_intact && comments.all(|comment| HEADING.lines().any(|line| line == comment.trim_end())),
    )
}

impl Pack {
    pub fn text(&self) -> Result<String> {
        let Bundle { files, links } = &self.bundle;
        let uses = |from: Option<usize>| -> String {
            let line = |link: &FileLink| {
                let stored = (link.kind, &link.reference, &files[link.to].name);
                format!("uses: {}\n", serde_json::to_string(&stored).unwrap_or_default())
            };
            links.iter().filter(|link| link.from == from).map(line).collect()
        };
        let format =
            if links.iter().any(|link| matches!(link.kind, FileKind::Spreadsheet | FileKind::Language)) {
                FORMAT
            } else {
                1
            };
        let mut text = format!("{HEADING}{FORMAT_KEY} {format}\ndeck: {}\n{}", self.spec, uses(None));
        for (number, file) in files.iter().enumerate() {
            text += &format!("\nfile: {}\n{}", file.name, uses(Some(number)));
            for line in file.text.lines() {
                text.extend([if line.is_empty() { "|" } else { "| " }, line, "\n"]);
            }
        }
        text += &format!("\ncheck: {}\n", digest(lines_of(&text).map(|(_, line)| line)));
        if text.len() as u64 > MAX_PACK_BYTES {
            let message = format!("the pack would take more than the limit of {} MB", MAX_PACK_BYTES >> 20);
            return Err(Problem::load(message).help("make the pictures smaller"));
        }
        // Check that it reads back: a setting with a line break in it would not.
        Self::read(&Source::new("the pack", &text))
            .map_err(|problem| problem.within("it cannot be packed"))?;
        Ok(text)
    }

    pub fn parse(source: &Source) -> Result<Self> {
        Self::read(source).map_err(|problem| problem.within(format!("cannot open {}", source.name)))
    }

    fn read(source: &Source) -> Result<Self> {
        match format_of(&source.text) {
            Some(1..=FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                let message =
                    format!("it has format {newer}, and this wildcraft reads up to format {FORMAT}");
                return Err(Problem::load(message).help("open it with a newer wildcraft"));
            }
            _ => return Err(Problem::load("it is not a pack").help("`wildcraft pack DECK` makes one")),
        }
        let damaged = |cause: &str| Problem::load(cause).help("ask for it again, as an attachment");
        // A greeting may stand before it, and a signature after.
        let lines: Vec<_> =
            lines_of(&source.text).skip_while(|(_, line)| !line.starts_with(FORMAT_KEY)).collect();
        let end = lines.iter().position(|(_, line)| line.starts_with("check:"));
        let end = end.ok_or_else(|| damaged("it is cut off before its end"))?;
        let mut reader = PackReader::default();
        for &(number, line) in &lines[1..end] {
            reader.take(line).map_err(|problem| problem.at(source.location(number, 1)))?;
        }
        if lines[end].1["check:".len()..].trim() != digest(lines[..end].iter().map(|(_, line)| *line)) {
            return Err(damaged("it has been damaged or changed since it was packed")
                .help("to change a pack, unpack it with `wildcraft new --from FILE`, and pack it again"));
        }
        reader.finish()
    }
}

#[derive(Default)]
struct PackReader {
    spec: Option<DeckSpec>,
    files: Vec<Source>,
    places: BTreeSet<String>,
    /// Each with the index of the file that it belongs to. Targets are resolved at the end, since they may
    /// come later.
    uses: Vec<(Option<usize>, (FileKind, String, String))>,
}

impl PackReader {
    fn take(&mut self, line: &str) -> Result<()> {
        let stray = || Problem::load("this line is not as it was packed");
        if let Some(text) = line.strip_prefix('|') {
            let file = self.files.last_mut().ok_or_else(stray)?;
            file.text.extend([text.strip_prefix(' ').unwrap_or(text), "\n"]);
            return Ok(());
        }
        match line.trim_end().split_once(": ").ok_or_else(stray)? {
            ("deck", spec) => self.spec = Some(DeckSpec::parse(spec)?),
            ("file", name) => self.start_file(name)?,
            ("uses", link) => {
                let link = serde_json::from_str(link).map_err(|_| stray())?;
                self.uses.push((self.files.len().checked_sub(1), link));
            }
            _ => return Err(stray()),
        }
        if self.files.len().max(self.uses.len()) > MAX_PACK_LINKS {
            return Err(Problem::load(format!("it names more than {MAX_PACK_LINKS} files")));
        }
        Ok(())
    }

    /// Unpacking relies on these checks to stay inside its folder.
    fn start_file(&mut self, name: &str) -> Result<()> {
        if !name.split('/').all(is_portable) {
            return Err(Problem::load(format!("`{name}` is not a name that is safe on every computer")));
        }
        if !name.split_once('/').is_some_and(|(folder, _)| FOLDERS.contains(&folder)) {
            return Err(Problem::load(format!("`{name}` is in none of a pack's folders")));
        }
        if !self.places.insert(case_folded(name)) {
            return Err(Problem::load(format!("two of its files are named `{name}`")));
        }
        self.files.push(Source::new(name, ""));
        Ok(())
    }

    fn finish(self) -> Result<Pack> {
        let Self { spec, files, places, uses } = self;
        let mut folders =
            places.iter().flat_map(|place| place.match_indices('/').map(|(at, _)| &place[..at]));
        if let Some(both) = folders.find(|folder| places.contains(*folder)) {
            return Err(Problem::load(format!("`{both}` is both a file and a folder in it")));
        }
        let numbers: BTreeMap<&str, usize> = files.iter().map(|file| file.name.as_str()).zip(0..).collect();
        let mut links = Vec::new();
        for (from, (kind, reference, name)) in uses {
            // Once it is unpacked, the path would be followed.
            if is_rooted(&reference) {
                return Err(Problem::load(format!("`{reference}` is a path outside it")));
            }
            let to =
                *numbers.get(&*name).ok_or_else(|| Problem::load(format!("it lacks the file {name}")))?;
            if files[to].text.len() as u64 > kind.max_bytes(&name) {
                return Err(Problem::load(format!("its copy of {name} is too large")));
            }
            links.push(FileLink { kind, reference, from, to });
        }
        let mut spec = spec.ok_or_else(|| Problem::load("it names no deck"))?;
        let mut bundle = Bundle { files, links };
        let edition = removed::take_edition(&mut spec, &mut bundle);
        Ok(Pack { spec, bundle, edition })
    }
}
