// Generated from the Rust types by `UPDATE_PROTOCOL=1 cargo test --lib typescript`.

/** Which answer goes with which request. The `type` is not sent. */
export type AnswerByType = { "type": "files", "answer": null } | { "type": "vet", "answer": null } | { "type": "import", "answer": string } | { "type": "vocabulary", "answer": Vocabulary } | { "type": "copy", "answer": TextFile } | { "type": "check", "answer": Array<Mark> } | { "type": "complete-test", "answer": Completions } | { "type": "form", "answer": Form } | { "type": "picture", "answer": string } | { "type": "drawing", "answer": string } | { "type": "example", "answer": string | null } | { "type": "script", "answer": Array<TextFile> } | { "type": "test", "answer": TestResult } | { "type": "suggest", "answer": Suggestions } | { "type": "simulate", "answer": string } | { "type": "report", "answer": Report } | { "type": "review", "answer": ReviewProgress } | { "type": "print", "answer": Printout } | { "type": "pack", "answer": string } | { "type": "unpack", "answer": Unpacked } | { "type": "upgrade", "answer": Upgrade } | { "type": "deal", "answer": News } | { "type": "resume", "answer": News } | { "type": "say", "answer": News } | { "type": "tick", "answer": News } | { "type": "line", "answer": LineNews } | { "type": "reload", "answer": News } | { "type": "complete", "answer": Completions };

export type Completions = {
/** The end of the line, which each word would replace. */
typed: string, words: Array<string>, };

export type Cure = {
/** As it would follow the deck and a `+`. */
setting: string,
/** Each key of that, with its value. */
changes: Array<[string, string]>,
/** With the cures of the worse findings too, as it was tried. */
deck: string,
/** The finding's figure with it, on fresh seeds. */
value: number | null, interval: [number, number] | null, };

export type DeckKey = {
/** The usual spelling first. */
names: Array<string>, help: string,
/** Those that it takes. */
words: Array<string>, };

export type Evidence = { players: number, rounds: number, value: number, interval: [number, number], };

/** A number's `value` is `null` where cards of one name differ in it. */
export type Field = { "kind": "switch", value: string, } | { "kind": "number", value: string | null, least: number, most: number, } | { "kind": "text", value: string, } | { "kind": "list", value: string, } | { "kind": "choice", words: Array<string>, value: string, };

export type FileKind = "deck" | "mod" | "import" | "picture";

export type Form = { name: string,
/** A code such as `de`. */
language: string,
/** The codes of those that are bundled. */
languages: Array<string>,
/** The translations of the card maker's words. */
texts: { [key in string]: string },
/** Each of `colors`, for people. */
colorLabels: Array<string>,
/** The deck's own file, unless that is bundled. */
file: string | null,
/** The deck that it extends. */
parent: string | null, seats: Array<number>, handSize: Field, target: Field, colors: Array<string>, cards: Array<FormCard>, mods: Array<FormMod>, };

/** One kind of card, in all its colours. */
export type FormCard = {
/** For each of `names`: as the log has it, and for people. */
labels: Array<[string, string]>,
/** What `options` calls it. */
key: string, title: string, text: string,
/** What commands call one of them. */
name: string,
/** And all of them. */
names: Array<string>, hasColor: boolean, count: Field, points: Field, mods: Array<string>, };

export type FormMod = { name: string, title: string, about: string, group: ModGroup, isLoaded: boolean,
/** It is in the deck's `mods`, and not only on a card. */
isListed: boolean,
/** It is written from sentences in the deck's file. */
isSentence: boolean,
/** `null` for a bundled one, and for sentences. */
path: string | null, needs: Array<string>, conflicts: Array<string>, options: Array<FormOption>, };

export type FormOption = { name: string, help: string, field: Field, };

/** What a word's value can be, besides the words of a menu. */
export type Free = "none" | "number" | "text" | "comparison" | "cards" | "colors" | "step";

/** What the page needs to know of a game, since it does not read the record. */
export type GameSummary = { deck: string, players: Array<string>, seed: string, bots: Array<string>, moves: number,
/** The commands that a replay under an edit could not make. */
cutOff: Array<string>, };

export type Grammar = {
/** `when`, `if`, `who`, `does` and `for`, and those that slots name. */
menus: { [key in string]: Array<Word> }, };

export type HelpEntry = { name: string, usage: string, help: string, };

export type HookHelp = { name: string, parameter: string, fields: Array<string>, };

/** The arguments of `wildcraft compare`. */
export type Job = { decks: Array<string>, players: number, games: number, playsMatches: boolean, bot: string, vary: Array<string>, targets: Array<string>, };

export type KeyHelp = { deck: Array<DeckKey>, card: Array<DeckKey>, back: Array<DeckKey>, zone: Array<DeckKey>, };

export type Layout = "duplex" | "folded" | "stickers" | "inserts";

export type LineNews = { printed: Array<Run>, refusal: Problem | null, hasMoved: boolean, trouble: Trouble | null,
/** For the table, each as the JSON of a `FromRoom`. */
letters: Array<string>,
/** SVGs by key, whenever the table is sent a deck. */
pictures: { [key in string]: string },
/** When a `tick` next has anything to do. */
wake: number | null, game: GameSummary, record: Patch | null,
/** Whose move a bare command would be. */
mover: string | null,
/** How a replay went. */
remark?: string | null,
/** The branch that holds the game as it was, if a replay went differently. */
oldLine?: number | null, written?: { [key in string]: string }, };

export type Location = { file: string, line: number, column: number, };

/** Lines and columns count letters, from 1. */
export type Mark = { severity: Severity, line: number, column: number, message: string, help: Array<string>, };

export type ModGroup = "house-rule" | "card" | "other";

/** A game by its set-up and its first commands. Format 1 of links and stores kept games so. */
export type NewGame = { deck: string,
/** Their names, or just their number. */
players: Array<string>,
/** As text, since it can be too large for JavaScript's numbers. */
seed: string, bots: Array<string>, moves: Array<string>, };

/** The state of the game after a request. */
export type News = { trouble: Trouble | null,
/** For the table, each as the JSON of a `FromRoom`. */
letters: Array<string>,
/** SVGs by key, whenever the table is sent a deck. */
pictures: { [key in string]: string },
/** When a `tick` next has anything to do. */
wake: number | null, game: GameSummary, record: Patch | null,
/** Whose move a bare command would be. */
mover: string | null,
/** How a replay went. */
remark?: string | null,
/** The branch that holds the game as it was, if a replay went differently. */
oldLine?: number | null, written?: { [key in string]: string }, };

/** Keep this many lines, and put these after them. */
export type Patch = { kept: number,
/** Without their line breaks. */
lines: Array<string>, };

export type PrintJob = { deck: string,
/** As `--only` takes them. */
only: Array<string>, notIn: string | null, size: string, paper: string, layout: Layout,
/** Of the backs, in millimetres to the right and down. */
offset: [number, number], hasBleed: boolean, hasBacks: boolean, hasRules: boolean, savesInk: boolean, };

export type Printout = { html: string, told: string, cards: number, };

export type Problem = { message: string, help: Array<string>, place: Location | null, report: Array<Run>, };

export type Reply = { "answer": unknown } | { "problem": Problem };

export type Report = { html: string,
/** As `compare --json` gives them. */
figures: unknown,
/** Sentences under headings. */
conclusions: Array<[string, Array<string>]>,
/** The choices that `random` made blindly. */
blind: Array<string>, };

export type Request = { "type": "files", files: { [key in string]: string }, } | { "type": "vet", files: { [key in string]: string }, } | { "type": "import", path: string, base64: string, } | { "type": "vocabulary", } | { "type": "copy", kind: FileKind, name: string, } | { "type": "check", deck: string, path: string, } | { "type": "complete-test", path: string, before: string, } | { "type": "form", deck: string, } | { "type": "picture", deck: string, card: string, } | { "type": "drawing", name: string, } | { "type": "example", deck: string, rule: string, } | { "type": "script", deck: string, rule: string, } | { "type": "test", path: string, } | { "type": "suggest", deck: string, } | { "type": "simulate", job: Job, from: number, to: number, } | { "type": "report", job: Job, games: number, tallies: Array<string>, } | { "type": "review", deck: string, } | { "type": "print" } & PrintJob | { "type": "pack", deck: string, } | { "type": "unpack", name: string, base64: string, } | { "type": "upgrade", deck: string, game?: NewGame, } | { "type": "deal", game: NewGame, now: number, } | { "type": "resume", record: string, deck?: string, now: number, } | { "type": "say", message: string, now: number, } | { "type": "tick", now: number, } | { "type": "line", text: string, now: number, } | { "type": "reload", now: number, } | { "type": "complete", line: string, };

export type ReviewFinding = { kind: string, about: string,
/** It is not in the deck as it stands, and shows once the cures before it are made. */
after_cures: boolean, summary: string, evidence: Array<Evidence>,
/** The same in words. */
grounds: string | null, watch: string | null, cure: Cure | null,
/** The cure in words, or why there is none. */
advice: string, };

export type Review = { deck: string,
/** The bundled deck that it began from. */
against: string | null, tables: Array<number>, seed: number,
/** All of it in a sentence. */
summary: string,
/** The worst first. */
findings: Array<ReviewFinding>,
/** The deck with every cure, as it was tried. */
cured_deck: string | null, how_it_plays: Array<string>, not_judged: Array<string>, interrupted: boolean, };

/** A review after one more stage. It is asked for again until none is left. */
export type ReviewProgress = { found: Review,
/** What the next stage does. */
next: string | null, html: string, };

/** Text in one style, as a terminal would show it. */
export type Run = { text: string,
/** In the 256-colour palette. */
color: number | null, bold: boolean, dim: boolean, };

export type ScriptHelp = { declarations: Array<HelpEntry>, answers: Array<HelpEntry>, game: Array<HelpEntry>, card: Array<HelpEntry>, hooks: Array<HookHelp>, handlerFields: Array<string>, };

export type Severity = "error" | "warning";

export type Slot = { free: Free, menu: string | null, least: number, most: number,
/** A good first value, in YAML. */
start: string, };

export type Suggested = { setting: string, story: string, purpose: string, test: TextFile, snapshot: TextFile, };

export type Suggestions = {
/** How many mods of their own the user has. */
mods: number, tests: Array<Suggested>, faults: Array<Problem>,
/** Each hook or branch that no game reached, with its place. */
unreached: Array<string>, };

export type TestResult = { old: string | null, new: string,
/** What accepting it would write. */
snapshot: TextFile, };

export type TextFile = { path: string, text: string, };

/** A mod's failure, for as long as the table shows it. */
export type Trouble = { problem: Problem,
/** It is of an edit, which the game has therefore not taken. */
isEdit: boolean, };

export type Unpacked = { deck: string, files: { [key in string]: string }, record: string | null, };

/** A work of format 1, without the keys that have been removed. */
export type Upgrade = { deck: string, files: { [key in string]: string }, record: string | null,
/** Why its game gave no record. */
failure: string | null, notes: Array<string>, };

export type Vocabulary = { script: ScriptHelp, keys: KeyHelp, sentences: Grammar, commands: Array<HelpEntry>, decks: Array<string>, mods: Array<string>, drawings: Array<string>, };

export type Word = { name: string,
/** The English of a text of the card maker. The word's value stands at `{value}`. */
label: string,
/** The same, where it is said of "you". */
labelForYou: string, slot: Slot | null,
/** The keys that can stand beside a verb. */
extras: Array<Word>,
/** Of an extra. */
isNeeded: boolean,
/** A verb that can hold always, or for a while. */
lasts: boolean,
/** A verb that can only hold always. */
isStanding: boolean,
/** If there are any, it makes sense only with these. */
whens: Array<string>, };
