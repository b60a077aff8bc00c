//! What the playground asks, and what it is answered. Any text in it may be a stranger's.
//!
//! `web/protocol/playground.ts` is generated from these types, and names them without the ending `Json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::deck::{FileKind, Grammar, KeyHelp};
use crate::files::Patch;
use crate::lab::ReviewJson;
use crate::print::Layout;
use crate::room::Millis;
use crate::script::{HelpEntry, ScriptHelp};

/// Texts by path. A PNG or a JPEG is in base64.
pub type Texts = BTreeMap<String, String>;

/// Declares each request beside the type of its answer.
macro_rules! exchanges {
    ($($name:ident $fields:tt -> $answer:ty,)*) => {
        #[derive(Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Request"))]
        #[serde(tag = "type", rename_all = "kebab-case")]
        pub enum WorkshopRequest { $($name $fields,)* }

        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum WorkshopAnswer { $($name($answer),)* }

        /// Which answer goes with which request. The `type` is not sent.
        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(tag = "type", content = "answer", rename_all = "kebab-case")]
        #[expect(dead_code, reason = "only its TypeScript is used")]
        pub enum AnswerByType { $($name($answer),)* }
    };
}

exchanges! {
    Files { files: Texts } -> (),
    Vet { files: Texts } -> (),
    Import { path: String, base64: String } -> String,
    Vocabulary {} -> Box<VocabularyJson>,
    Copy { kind: FileKind, name: String } -> TextFile,
    Check { deck: String, path: String } -> Vec<MarkJson>,
    CompleteTest { path: String, before: String } -> CompletionsJson,
    Form { deck: String } -> Box<Form>,
    Picture { deck: String, card: String } -> String,
    Drawing { name: String } -> String,
    Example { deck: String, rule: String } -> Option<String>,
    Script { deck: String, rule: String } -> Vec<TextFile>,
    Test { path: String } -> TestResultJson,
    Suggest { deck: String } -> SuggestionsJson,
    Simulate { job: JobJson, from: u64, to: u64 } -> String,
    Report { job: JobJson, games: u64, tallies: Vec<String> } -> ReportJson,
    Review { deck: String } -> Box<ReviewProgress>,
    Print(PrintJobJson) -> Printout,
    Pack { deck: String } -> String,
    Unpack { name: String, base64: String } -> UnpackedJson,
    Upgrade { deck: String, #[cfg_attr(test, ts(optional))] game: Option<NewGame> } -> Upgrade,
    Deal { game: NewGame, now: Millis } -> News,
    Resume { record: String, #[cfg_attr(test, ts(optional))] deck: Option<String>, now: Millis } -> News,
    Say { message: String, now: Millis } -> News,
    Tick { now: Millis } -> News,
    Line { text: String, now: Millis } -> Box<LineNews>,
    Reload { now: Millis } -> News,
    Complete { line: String } -> CompletionsJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ReplyJson {
    Answer(#[cfg_attr(test, ts(type = "unknown"))] Box<WorkshopAnswer>),
    Problem(ProblemJson),
}

/// Text in one style, as a terminal would show it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunJson {
    pub text: String,
    /// In the 256-colour palette.
    pub color: Option<u8>,
    pub bold: bool,
    pub dim: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemJson {
    pub message: String,
    pub help: Vec<String>,
    pub place: Option<LocationJson>,
    pub report: Vec<RunJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LocationJson {
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// A game by its set-up and its first commands. Format 1 of links and stores kept games so.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NewGame {
    pub deck: String,
    /// Their names, or just their number.
    pub players: Vec<String>,
    /// As text, since it can be too large for JavaScript's numbers.
    pub seed: String,
    pub bots: Vec<String>,
    pub moves: Vec<String>,
}

/// What the page needs to know of a game, since it does not read the record.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GameSummary {
    pub deck: String,
    pub players: Vec<String>,
    pub seed: String,
    pub bots: Vec<String>,
    pub moves: usize,
    /// The commands that a replay under an edit could not make.
    pub cut_off: Vec<String>,
}

/// A mod's failure, for as long as the table shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Trouble {
    pub problem: ProblemJson,
    /// It is of an edit, which the game has therefore not taken.
    pub is_edit: bool,
}

/// The state of the game after a request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct News {
    pub trouble: Option<Trouble>,
    /// For the table, each as the JSON of a `FromRoom`.
    pub letters: Vec<String>,
    /// SVGs by key, whenever the table is sent a deck.
    pub pictures: BTreeMap<String, String>,
    /// When a `tick` next has anything to do.
    pub wake: Option<Millis>,
    pub game: GameSummary,
    pub record: Option<Patch>,
    /// Whose move a bare command would be.
    pub mover: Option<String>,
    /// How a replay went.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub remark: Option<Option<String>>,
    /// The branch that holds the game as it was, if a replay went differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub old_line: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub written: Option<Texts>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LineNews {
    #[serde(flatten)]
    pub news: News,
    pub printed: Vec<RunJson>,
    pub refusal: Option<ProblemJson>,
    pub has_moved: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CompletionsJson {
    /// The end of the line, which each word would replace.
    pub typed: String,
    pub words: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VocabularyJson {
    pub script: ScriptHelp,
    pub keys: KeyHelp,
    pub sentences: Grammar,
    pub commands: Vec<HelpEntry>,
    pub decks: Vec<&'static str>,
    pub mods: Vec<&'static str>,
    pub drawings: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TextFile {
    pub path: String,
    pub text: String,
}

/// Lines and columns count letters, from 1.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkJson {
    pub severity: Severity,
    pub line: usize,
    pub column: usize,
    pub message: String,
    pub help: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Form {
    pub name: String,
    /// A code such as `de`.
    pub language: String,
    /// The codes of those that are bundled.
    pub languages: Vec<String>,
    /// The translations of the card maker's words.
    pub texts: BTreeMap<String, String>,
    /// Each of `colors`, for people.
    pub color_labels: Vec<String>,
    /// The deck's own file, unless that is bundled.
    pub file: Option<String>,
    /// The deck that it extends.
    pub parent: Option<String>,
    pub seats: Vec<usize>,
    pub hand_size: FieldJson,
    pub target: FieldJson,
    pub colors: Vec<String>,
    pub cards: Vec<FormCard>,
    pub mods: Vec<FormMod>,
}

/// One kind of card, in all its colours.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormCard {
    /// For each of `names`: as the log has it, and for people.
    pub labels: Vec<[String; 2]>,
    /// What `options` calls it.
    pub key: String,
    pub title: String,
    pub text: String,
    /// What commands call one of them.
    pub name: String,
    /// And all of them.
    pub names: Vec<String>,
    pub has_color: bool,
    pub count: FieldJson,
    pub points: FieldJson,
    pub mods: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FormMod {
    pub name: String,
    pub title: String,
    pub about: String,
    pub group: ModGroup,
    pub is_loaded: bool,
    /// It is in the deck's `mods`, and not only on a card.
    pub is_listed: bool,
    /// It is written from sentences in the deck's file.
    pub is_sentence: bool,
    /// `null` for a bundled one, and for sentences.
    pub path: Option<String>,
    pub needs: Vec<String>,
    pub conflicts: Vec<String>,
    pub options: Vec<FormOption>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ModGroup {
    HouseRule,
    /// It brings a card of its own.
    Card,
    /// It was written for a game of another family, or for a card that it does not bring.
    Other,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormOption {
    pub name: String,
    pub help: String,
    pub field: FieldJson,
}

/// A number's `value` is `null` where cards of one name differ in it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum FieldJson {
    Switch { value: String },
    Number { value: Option<String>, least: i64, most: i64 },
    Text { value: String },
    List { value: String },
    Choice { words: Vec<String>, value: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestResultJson {
    pub old: Option<String>,
    pub new: String,
    /// What accepting it would write.
    pub snapshot: TextFile,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SuggestionsJson {
    /// How many mods of their own the user has.
    pub mods: usize,
    pub tests: Vec<SuggestedJson>,
    pub faults: Vec<ProblemJson>,
    /// Each hook or branch that no game reached, with its place.
    pub unreached: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SuggestedJson {
    pub setting: String,
    pub story: String,
    pub purpose: String,
    pub test: TextFile,
    pub snapshot: TextFile,
}

/// The arguments of `wildcraft compare`.
#[derive(Deserialize, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct JobJson {
    pub decks: Vec<String>,
    pub players: usize,
    pub games: u64,
    pub plays_matches: bool,
    pub bot: String,
    pub vary: Vec<String>,
    pub targets: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportJson {
    pub html: String,
    /// As `compare --json` gives them.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub figures: serde_json::Value,
    /// Sentences under headings.
    pub conclusions: Vec<(String, Vec<String>)>,
    /// The choices that `random` made blindly.
    pub blind: Vec<String>,
}

/// A review after one more stage. It is asked for again until none is left.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewProgress {
    pub found: ReviewJson,
    /// What the next stage does.
    pub next: Option<String>,
    pub html: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PrintJobJson {
    pub deck: String,
    /// As `--only` takes them.
    pub only: Vec<String>,
    pub not_in: Option<String>,
    pub size: String,
    pub paper: String,
    pub layout: Layout,
    /// Of the backs, in millimetres to the right and down.
    pub offset: [f32; 2],
    pub has_bleed: bool,
    pub has_backs: bool,
    pub has_rules: bool,
    pub saves_ink: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Printout {
    pub html: String,
    pub told: String,
    pub cards: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnpackedJson {
    pub deck: String,
    pub files: Texts,
    pub record: Option<String>,
}

/// A work of format 1, without the keys that have been removed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Upgrade {
    pub deck: String,
    pub files: Texts,
    pub record: Option<String>,
    /// Why its game gave no record.
    pub failure: Option<String>,
    pub notes: Vec<String>,
}
