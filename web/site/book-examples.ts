// Makes, for each example in the book, a folder's worth of files in which it can be played.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stemOf } from "../playground/keeping/names.ts";
import { USUAL_PLAYERS, type Work } from "../playground/keeping/work.ts";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

export interface Example {
  /** From `book/src`, as in `recipes/ask.md`. */
  page: string;
  /** What the comment above the block says, as in `mods/tnt.rhai`. */
  source: string;
  work: Work;
}

interface Block {
  source: string;
  text: string;
}

/** What a mod is dealt into. */
interface Setting {
  base?: string;
  players?: number;
  /** Mods without which the example would do nothing. */
  beside?: string[];
  /** Entries for the deck's `cards`. */
  cards?: string[];
}

const EXAMPLES = "book/examples";
/** Their parts have nothing to do with each other, so each is a mod of its own. */
const SAMPLERS = ["hook-samples", "declarations"];
/** For the mods that have no test to say it, and for which `classic` alone will not do. */
const SETTINGS: Record<string, Setting> = {
  "forbid-color": {
    base: "president",
    cards: ["{ rank: joker, wild: true, count: 2, properties: { height: 16 } }"],
  },
  "clearing-card": { base: "president" },
  "equal-ranks": { base: "president" },
  jokers: { base: "president" },
  "lasting-pass": { base: "president" },
  revolution: { base: "president" },
  "see-through": { base: "palace" },
  "seven-or-lower": { base: "palace" },
  "scorer-of": { beside: ["mercy"] },
  "shows-hand": { beside: ["teams"] },
};
/** Bundled mods that are parts for cards, with a deck that has such a card. */
const PARTS: Record<string, string> = {
  "draw-color": "decks/flip.yaml",
  "not-on-itself": "decks/mau-mau.yaml",
};
const PLAYERS: Record<string, number> = { "decks/party.yaml": 6 };

function read(path: string): string {
  return readFileSync(join(REPOSITORY, path), "utf8").replace(/^.*ANCHOR(_END)?: .*\n/gm, "");
}

/** The deck's own test, or the mod's, with its snapshot and the set-up that it names. */
function testOf(name: string): { files: Work["files"]; base?: string; players?: number } {
  const [test, snapshot] = [`tests/${name}.wc`, `tests/${name}.snap`];
  if (!existsSync(join(REPOSITORY, EXAMPLES, test))) return { files: {} };
  const commands = read(`${EXAMPLES}/${test}`);
  return {
    files: { [test]: commands, [snapshot]: read(`${EXAMPLES}/${snapshot}`) },
    base: /^deck ([\w-]+)/m.exec(commands)?.[1],
    players: Number(/^players (\d+)/m.exec(commands)?.[1] ?? USUAL_PLAYERS),
  };
}

function withMod(name: string, script: string): Work {
  const { files, ...tested } = testOf(name);
  const setting: Setting = { ...tested, ...SETTINGS[name] };
  const lines = [
    `name: ${name.charAt(0).toUpperCase()}${name.slice(1).replaceAll("-", " ")}`,
    `extends: ${setting.base ?? "classic"}`,
    `mods: [${[...(setting.beside ?? []), name].join(", ")}]`,
  ];
  if (setting.cards) lines.push("cards:", ...setting.cards.map((card) => `  - ${card}`));
  const [deck, open] = ["decks/my-deck.yaml", `mods/${name}.rhai`];
  return {
    deck: stemOf(deck),
    files: { [deck]: `${lines.join("\n")}\n`, [open]: script, ...files },
    players: setting.players ?? USUAL_PLAYERS,
    open,
  };
}

/** Where the files that an example deck's `mods` name would be, from `book/examples`. */
function modsOf(deck: string): string[] {
  const names = /^mods: \[(.*)\]$/m.exec(read(`${EXAMPLES}/${deck}`))?.[1]?.split(", ") ?? [];
  return names.map((name) => (name.startsWith("./") ? `decks/${basename(name)}` : `mods/${name}.rhai`));
}

function withExampleDeck(deck: string): Work {
  const own = [deck, ...modsOf(deck)].filter((path) => existsSync(join(REPOSITORY, EXAMPLES, path)));
  const test = testOf(stemOf(deck));
  const files = Object.fromEntries(own.map((path) => [path, read(`${EXAMPLES}/${path}`)]));
  return {
    deck: stemOf(deck),
    files: { ...files, ...test.files },
    players: test.players ?? USUAL_PLAYERS,
    open: deck,
  };
}

/** The deck is copied with the mod, since a bundled deck would keep to the bundled mod. */
function withBundledDeck(deck: string, open: string): Work {
  const files = { [deck]: read(deck), [open]: read(open) };
  return { deck: stemOf(deck), files, players: PLAYERS[deck] ?? USUAL_PLAYERS, open };
}

/** `game` is the bundled deck that the block's page is about, if it is about one. */
function workFor({ source, text }: Block, game: string | undefined): Work | undefined {
  const [file = "", part = ""] = source.split(":");
  const name = stemOf(file);
  const inExamples = file.slice(`${EXAMPLES}/`.length);
  switch (`${dirname(file)}/*${extname(file)}`) {
    case "decks/*.yaml":
      return withBundledDeck(file, file);
    case "mods/*.rhai": {
      const deck = game ?? PARTS[name];
      return deck ? withBundledDeck(deck, file) : withMod(name, read(file));
    }
    case `${EXAMPLES}/mods/*.rhai`:
      return SAMPLERS.includes(name) ? withMod(part.replaceAll("_", "-"), text) : withMod(name, read(file));
    case `${EXAMPLES}/decks/*.yaml`:
      return withExampleDeck(inExamples);
    case `${EXAMPLES}/decks/*.rhai`: {
      const decks = readdirSync(join(REPOSITORY, EXAMPLES, "decks")).map((entry) => `decks/${entry}`);
      const deck = decks.find((path) => modsOf(path).includes(inExamples));
      if (!deck) throw new Error(`no example deck loads ${file}`);
      return { ...withExampleDeck(deck), open: inExamples };
    }
    case `${EXAMPLES}/tests/*.wc`: {
      const mod = `${EXAMPLES}/mods/${name}.rhai`;
      const hasMod = existsSync(join(REPOSITORY, mod));
      return {
        ...(hasMod ? withMod(name, read(mod)) : withExampleDeck(`decks/${name}.yaml`)),
        open: inExamples,
      };
    }
    default:
      return undefined;
  }
}

export function workOfSource(source: string, game: string | undefined): Work | undefined {
  return workFor({ source, text: "" }, game);
}

function blocksOf(page: string): Block[] {
  const markdown = readFileSync(join(REPOSITORY, "book/src", page), "utf8");
  const found = markdown.matchAll(/^<!-- (\S+) -->\n```\w+\n(.*?\n)```$/gms);
  return [...found].map(([, source = "", text = ""]) => ({ source, text }));
}

/** Every example that gets a "Try it" link, page by page. */
export function listExamples(): Example[] {
  const entries = readdirSync(join(REPOSITORY, "book/src"), { recursive: true, encoding: "utf8" });
  const pages = entries.filter((entry) => entry.endsWith(".md")).map((entry) => entry.replaceAll("\\", "/"));
  return pages.sort().flatMap((page) => {
    const blocks = blocksOf(page);
    const game = blocks.find((block) => block.source.startsWith("decks/"))?.source;
    return blocks.flatMap((block) => {
      const work = workFor(block, game);
      return work ? [{ page, source: block.source, work }] : [];
    });
  });
}
