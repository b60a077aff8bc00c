// What the page asks of `src/workshop`, and is answered. All text in it may be a stranger's.

/** Texts by path. A PNG is in base64. */
export type Files = Readonly<Record<string, string>>;

/** Text as a terminal would colour it. `color` is a number of the 256-colour palette. */
export interface Run {
  text: string;
  color: number | null;
  bold: boolean;
  dim: boolean;
}

export interface Problem {
  message: string;
  help: string[];
  place: { file: string; line: number; column: number } | null;
  report: Run[];
}

/** A game by its set-up and its first commands. Format 1 of links and stores kept games so. */
export interface NewGame {
  deck: string;
  /** Their names, or just their number. */
  players: string[];
  seed: string;
  bots: string[];
  moves: string[];
}

/** A saved game with no pictures, as its lines. The page stores it, and does not read it. */
export type RecordLines = readonly string[];

/** Keep this many lines of the record, and put these after them. */
export interface Patch {
  kept: number;
  lines: string[];
}

export interface GameSummary {
  deck: string;
  players: string[];
  seed: string;
  bots: string[];
  moves: number;
  /** The commands that a replay under an edit could not make. */
  cutOff: string[];
}

/** A work of format 1, without the keys that have been removed. */
export interface Upgrade {
  deck: string;
  files: Files;
  record: string | null;
  /** Why its game gave no record. */
  failure: string | null;
  notes: string[];
}

/** A mod's failure, for as long as the table shows it. */
export interface Trouble {
  problem: Problem;
  /** It is of an edit, which the game has therefore not taken. */
  isEdit: boolean;
}

/** How the game stands after a request. */
export interface News {
  /** For the table, each as the JSON of a `FromRoom`. */
  letters: string[];
  /** SVGs by key, whenever a letter brings a deck. */
  pictures: Record<string, string>;
  /** When a `tick` next has anything to do. */
  wake: number | null;
  game: GameSummary;
  record: Patch | null;
  /** Whose move a bare command would be. */
  mover: string | null;
  trouble: Trouble | null;
  /** How a replay went. */
  remark?: string | null;
  /** The branch that holds the game as it was, if a replay went differently. */
  oldLine?: number | null;
  written?: Files;
}

export interface LineNews extends News {
  printed: Run[];
  refusal: Problem | null;
  hasMoved: boolean;
}

/** Each word would replace `typed`, which is the end of the line. */
export interface Completions {
  typed: string;
  words: string[];
}

export interface Entry {
  name: string;
  usage: string;
  help: string;
}

export interface DeckKey {
  /** The usual spelling first. */
  names: string[];
  help: string;
  words: string[];
}

export interface Vocabulary {
  script: {
    declarations: Entry[];
    answers: Entry[];
    game: Entry[];
    card: Entry[];
    hooks: { name: string; parameter: string; fields: string[] }[];
    handlerFields: string[];
  };
  keys: Record<"deck" | "card" | "back" | "zone", DeckKey[]>;
  commands: Entry[];
  decks: string[];
  mods: string[];
  drawings: string[];
}

/** Lines and columns count letters, from 1. */
export interface Mark {
  severity: "error" | "warning";
  line: number;
  column: number;
  message: string;
  help: string[];
}

/** `value` is `null` where cards of one name differ in it. */
export type Field = { value: string | null } & (
  | { kind: "switch" | "text" | "list" }
  | { kind: "number"; least: number; most: number }
  | { kind: "choice"; words: string[] }
);

/** One kind of card, in all its colours. */
export interface FormCard {
  /** What `options` calls it. */
  key: string;
  title: string;
  text: string;
  /** What commands call one of them. */
  name: string;
  /** And all of them. */
  names: string[];
  hasColor: boolean;
  count: Field;
  points: Field;
  mods: string[];
}

export interface FormMod {
  name: string;
  title: string;
  about: string;
  group: "house-rule" | "card" | "other";
  isLoaded: boolean;
  /** It is in the deck's `mods`, and not only on a card. */
  isListed: boolean;
  /** `null` for a bundled one. */
  path: string | null;
  needs: string[];
  conflicts: string[];
  options: { name: string; help: string; field: Field }[];
}

export interface Form {
  name: string;
  /** The deck's own file, unless that is bundled. */
  file: string | null;
  /** The deck that it extends. */
  parent: string | null;
  seats: number[];
  handSize: Field;
  target: Field;
  cards: FormCard[];
  mods: FormMod[];
}

export interface TestResult {
  old: string | null;
  new: string;
  snapshot: { path: string; text: string };
}

export interface Job {
  decks: string[];
  players: number;
  games: number;
  playsMatches: boolean;
  bot: string;
  vary: string[];
  targets: string[];
}

export interface Report {
  html: string;
  /** As `compare --json` gives them. */
  figures: unknown;
  verdicts: string[];
  /** The choices that `random` made blindly. */
  blind: string[];
}

export interface PrintJob {
  deck: string;
  only: string[];
  notIn: string | null;
  size: string;
  paper: string;
  hasBleed: boolean;
  hasBacks: boolean;
  hasRules: boolean;
  savesInk: boolean;
}

/** By the type of a request: its fields, and its answer. */
export interface Exchanges {
  files: [{ files: Files }, null];
  vet: [{ files: Files }, null];
  import: [{ path: string; base64: string }, string];
  vocabulary: [object, Vocabulary];
  copy: [{ kind: "deck" | "mod"; name: string }, { path: string; text: string }];
  check: [{ deck: string; path: string }, Mark[]];
  "complete-test": [{ path: string; before: string }, Completions];
  form: [{ deck: string }, Form];
  test: [{ path: string }, TestResult];
  simulate: [{ job: Job; from: number; to: number }, string];
  report: [{ job: Job; games: number; tallies: string[] }, Report];
  print: [PrintJob, { html: string; told: string }];
  pack: [{ deck: string }, string];
  unpack: [{ name: string; base64: string }, { deck: string; files: Files; record: string | null }];
  upgrade: [{ deck: string; game?: NewGame | undefined }, Upgrade];
  deal: [{ game: NewGame; now: number }, News];
  /** `deck` is what the files call the record's deck, if that has changed. */
  resume: [{ record: string; deck?: string | undefined; now: number }, News];
  say: [{ message: string; now: number }, News];
  tick: [{ now: number }, News];
  line: [{ text: string; now: number }, LineNews];
  reload: [{ now: number }, News];
  complete: [{ line: string }, Completions];
}

export type Reply = { answer: unknown } | { problem: Problem } | { crash: string };
