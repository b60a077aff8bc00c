//! `wildcraft translate`, and what `check` says of a language.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use crate::cli::args::load_argument;
use crate::cli::terminal::{say, survive_closed_stdout};
use crate::deck::limits::MAX_DECK_BYTES;
use crate::deck::{FileKind, Rulebook};
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::{self, Disk, Files, Output};
use crate::language::{Language, PROGRAM_TEXTS, PoEntry, read_po};
use crate::text::{Problem, Result, Source, count, listed, normalize, one_line};

/// One that is there is only added to.
const CATALOGUE: OutputKind = OutputKind {
    noun: "a catalogue of translations",
    recognise: |text| FileMatch::own_if(read_po(&Source::new("", text)).is_ok()),
    barred_endings: SOURCE_ENDINGS,
};
/// Of the texts that are still English, so many of each file are quoted.
const MAX_QUOTED: usize = 8;
const MAX_QUOTED_LETTERS: usize = 60;

#[derive(Args)]
pub struct TranslateArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    deck: String,
    /// The language's code, as in pl or pt-BR; en, to change sentences in English
    language: String,
    /// The file to write, or to add to [default: LANGUAGE.po beside the deck]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

struct WantedText {
    entry: PoEntry,
    file: String,
    is_the_users: bool,
}

/// The deck's texts, and then the program's.
fn wanted(rules: &Rulebook) -> Result<Vec<WantedText>> {
    let of_deck = rules.texts().into_iter().map(|text| WantedText {
        entry: PoEntry { english: text.english, ..PoEntry::default() },
        file: text.file.rsplit('/').next().unwrap_or_default().to_owned(),
        is_the_users: !text.is_bundled,
    });
    let of_program =
        read_po(&Source::new("", PROGRAM_TEXTS))?.into_iter().filter(|it| !it.english.is_empty());
    let of_program =
        of_program.map(|entry| WantedText { entry, file: "wildcraft".to_owned(), is_the_users: false });
    let mut keys = BTreeSet::new();
    Ok(of_deck.chain(of_program).filter(|it| keys.insert(it.entry.key())).collect())
}

fn known_translation(language: &Language, entry: &PoEntry) -> Option<String> {
    let of_a_name = || language.translated_name(&entry.english).filter(|_| entry.context.is_empty());
    language.entry(&entry.key()).map(str::to_owned).or_else(of_a_name)
}

pub fn translate(args: &TranslateArgs) -> Result<()> {
    survive_closed_stdout();
    let bundled = Language::of(&args.language)?;
    // The deck may name the file that is about to be written.
    let rules = load_argument(&args.deck)
        .or_else(|problem| load_argument(&format!("{}+language=en", args.deck)).map_err(|_| problem))?;
    let folder = rules.bundle.files.first().and_then(|deck| deck.path.as_deref()).map(files::folder_of);
    let usual = files::join(&folder.unwrap_or_default(), format!("{}.po", args.language));
    let path = args.out.clone().unwrap_or_else(|| usual.clone());
    let earlier = Disk.kind(&path).filter(|_| FileKind::Language.has_ending(&path));
    let earlier = earlier.map(|_| files::read_regular(&Disk, &path, MAX_DECK_BYTES)).transpose()?;
    let entries = earlier.as_ref().map(read_po).transpose()?.unwrap_or_default();
    let output = Output::check(&Disk, &path, &CATALOGUE)?;
    let name = one_line(&files::shown(&path));
    if output.is_a_file() && !FileKind::Language.has_ending(&path) {
        return Err(Problem::syntax(format!("a catalogue's name ends in `.po`, and {name} does not")));
    }
    let language = if rules.language().code() == bundled.code() { rules.language() } else { &bundled };
    let had: BTreeSet<String> = entries.iter().map(PoEntry::key).collect();
    let mut text =
        earlier.map_or_else(|| header(&args.language, language), |it| it.text.trim_end().to_owned() + "\n");
    let (mut added, mut blank) = (0, 0);
    for WantedText { mut entry, file, .. } in
        wanted(&rules)?.into_iter().filter(|it| !had.contains(&it.entry.key()))
    {
        entry.translation = known_translation(language, &entry).unwrap_or_default();
        (added, blank) = (added + 1, blank + usize::from(entry.translation.is_empty()));
        text += &format!("\n{}", entry.written(&file));
    }
    output.write(&Disk, &text)?;
    if output.is_a_file() {
        let done = if had.is_empty() { "Wrote" } else { "Added to" };
        say(format!("{done} {name}: {}, of which {blank} are to fill in.", count(added, "text")));
        let named = if path == usual { &args.language } else { &name };
        say(format!(
            "Give the deck the line `language: {named}`. `wildcraft check` names what is still English."
        ));
    }
    Ok(())
}

fn header(code: &str, language: &Language) -> String {
    let mut notes = vec![
        "Write each translation between the quotes after `msgstr`. An empty one stays as it was.".to_owned(),
        "Names in {braces} and commands in `backticks` stay as they are.".to_owned(),
    ];
    if let Some(plurals) = language.plurals() {
        let forms: Vec<String> =
            plurals.examples().map(|numbers| format!("for {}", listed(numbers, "or"))).collect();
        notes.push(format!("A word that follows a number is written {{count: {}}}.", forms.join(" | ")));
    }
    let notes: String = notes.iter().map(|note| format!("# {note}\n")).collect();
    format!(
        "{notes}msgid \"\"\nmsgstr \"\"\n\"Language: {code}\\n\"\n\"MIME-Version: 1.0\\n\"\n\
         \"Content-Type: text/plain; charset=UTF-8\\n\"\n\"Content-Transfer-Encoding: 8bit\\n\"\n"
    )
}

/// A warning for each file with texts that the deck's language lacks.
pub fn still_english(rules: &Rulebook) -> Vec<Problem> {
    let language = rules.language();
    if language.is_english() {
        return Vec::new();
    }
    let mut all = wanted(rules).unwrap_or_default();
    let words_of = |text: &str| -> Vec<String> {
        let outside_gaps = text.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
        outside_gaps
            .flat_map(|part| part.split(|it: char| !it.is_alphabetic()))
            .filter(|it| !it.is_empty())
            .map(normalize)
            .collect()
    };
    let english: BTreeSet<String> =
        all.iter().filter(|it| !it.is_the_users).flat_map(|it| words_of(&it.entry.english)).collect();
    // A deck that names its language may be written in it, and needs no translation of its own words.
    let is_english = |text: &str| {
        let words = words_of(text);
        !rules.is_in_own_language
            || 2 * words.iter().filter(|word| english.contains(*word)).count() > words.len()
    };
    all.retain(|it| {
        known_translation(language, &it.entry).is_none()
            && (!it.is_the_users || is_english(&it.entry.english))
    });
    let warning = |texts: &[WantedText]| {
        let quoted = texts.iter().take(MAX_QUOTED).map(|it| {
            match it.entry.english.char_indices().nth(MAX_QUOTED_LETTERS) {
                Some((end, _)) => format!("\"{}…\"", one_line(&it.entry.english[..end])),
                None => format!("\"{}\"", one_line(&it.entry.english)),
            }
        });
        let more = (texts.len() > MAX_QUOTED).then(|| format!("{} more", texts.len() - MAX_QUOTED));
        let (file, texts) = (&texts[0].file, listed(quoted.chain(more), "and"));
        Problem::load(format!(
            "still English in {file}: {texts}; `wildcraft translate DECK {}` lists them",
            language.code()
        ))
    };
    all.chunk_by(|one, next| one.file == next.file).map(warning).collect()
}
