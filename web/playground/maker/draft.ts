// The card or rule in the maker. Each change is tried, and goes into the deck's file if the deck loads with it.

import type { Core } from "../core/core.ts";
import type { Files, Form } from "../core/protocol.ts";
import { removedCards } from "../deck/changes.ts";
import { type Changes, editDeck } from "../deck/references.ts";
import { SeatingError } from "../desk.ts";
import { textOf } from "../keeping/work.ts";
import type { Tools } from "../panes/pane.ts";
import { freeName, wantedRank, withTitle } from "./card-names.ts";
import { type EntryRef, readEntries, writeEntry } from "./entries.ts";
import { beside, deckFileOf, type Invention, inventionsIn, rankOf } from "./inventions.ts";
import { msg, t } from "./language.ts";
import { get, getText, isEqual, isKeys, type Keys, type Value, withKeys } from "./values.ts";

export const UNNAMED = msg("New card");
/** Beside the deck. The maker deletes no picture that is anywhere else. */
const PICTURES = "pictures/";

export class Draft {
  /** As the fields show it. */
  entry: Keys;
  /** Why the file does not have the last change. */
  problem: unknown = null;
  /** The card as it is printed. */
  svg: string | null = null;
  /** Of the last version that loaded. */
  invention: Invention | undefined;
  tried: { files: Files; form: Form };
  /** The deck without this card, if no other part of it needs the card. */
  others: Form | null = null;

  #isTouched = false;
  #isStale = false;
  #checking: Promise<void> | null = null;
  #picture: { ending: string; text: string } | null = null;
  #followsName = false;

  /** `fresh` is what it starts as if the file has no such item. */
  constructor(
    private readonly tools: Tools,
    private readonly core: Core,
    readonly ref: EntryRef,
    public form: Form,
    fresh: Keys,
    private readonly changed: () => void,
  ) {
    this.entry = this.stored ?? fresh;
    this.tried = { files: tools.desk.work.files, form };
    this.#check(() => this.#studyName());
  }

  get isCard(): boolean {
    return this.ref.list === "cards";
  }

  get isStored(): boolean {
    return this.stored !== undefined;
  }

  get isChecking(): boolean {
    return this.#checking !== null;
  }

  /** The fields have changes that `invention` does not tell of. */
  get isAhead(): boolean {
    return this.#isTouched && (this.isChecking || this.problem !== null);
  }

  /** It is no card of the deck that this one extends. */
  get isOwnCard(): boolean {
    return !this.others?.cards.some(({ key }) => key === this.invention?.card?.key);
  }

  /** The deck's `options` go before some of the numbers in its sentences. */
  get hasOptions(): boolean {
    const [options] = readEntries(this.#deck.text, "options");
    const mod = this.invention?.mod;
    const own = isKeys(options) && mod && get(options, mod.name);
    return isKeys(own) && !!mod?.options.some(({ name }) => get(own, name) !== undefined);
  }

  get #deck(): { path: string; text: string } {
    return deckFileOf(this.tools.desk, this.form);
  }

  get stored(): Keys | undefined {
    const entry = readEntries(this.#deck.text, this.ref.list)[this.ref.index];
    return isKeys(entry) ? entry : undefined;
  }

  edit(entry: Keys): void {
    if (get(entry, "art") !== get(this.entry, "art")) this.#picture = null;
    this.entry = entry;
    this.#isTouched = true;
    this.#check();
    this.changed();
  }

  /** `text` is as the work keeps a file with that ending. */
  setPicture(ending: string, text: string): void {
    this.#picture = { ending, text };
    this.edit(this.entry);
  }

  /** Writes it even if nothing was changed. Gives whether the file now has all of it. */
  async save(): Promise<boolean> {
    if (!this.#isTouched && !this.isStored) this.edit(this.entry);
    await this.settled();
    return this.problem === null;
  }

  async settled(): Promise<void> {
    while (this.#checking) await this.#checking;
  }

  /** One at a time. The changes that come meanwhile are tried together. */
  #check(first?: () => Promise<void>): void {
    this.#isStale = true;
    this.#checking ??= this.tools.desk.queueEdit(async () => {
      await first?.();
      while (this.#isStale) {
        this.#isStale = false;
        await this.#try().catch((error: unknown) => {
          this.problem = error;
        });
      }
      this.#checking = null;
      this.changed();
    });
  }

  /** A card's rank follows its name, unless something else knows it by that rank. */
  async #studyName(): Promise<void> {
    const { desk } = this.tools;
    const rank = rankOf(this.stored ?? {});
    if (!this.isCard) return;
    this.#followsName = rank === undefined;
    this.others = this.form;
    if (rank === undefined) return;
    const { path, text } = this.#deck;
    try {
      const files = desk.filesWith({ [path]: writeEntry(text, this.ref, undefined) });
      this.others = await this.core.ask("form", { deck: desk.work.deck }, files);
      const isNamed = Object.entries(files).some(([path, text]) => mayName(path) && text.includes(rank));
      this.#followsName = !isNamed && !this.others.cards.some(({ key }) => key === rank);
    } catch {
      this.others = null;
    }
  }

  #isTaken(rank: string): boolean {
    const { desk, vocabulary } = this.tools;
    const { cards = [], colors = [], mods = [] } = this.others ?? {};
    const words = Object.values(vocabulary.sentences.menus).flat();
    const cardWords = words.flatMap(({ slot }) =>
      slot?.free === "cards" ? (vocabulary.sentences.menus[slot.menu ?? ""] ?? []) : [],
    );
    return [
      ...cards.flatMap(({ key, names }) => [key, ...names]),
      ...colors,
      ...[...mods, ...cardWords].map(({ name }) => name),
      ...removedCards(desk),
    ].includes(rank);
  }

  /** The entry as it is written, and its picture's file. */
  #finished(): { entry: Keys; files: Changes } {
    let entry = this.entry;
    const typed = getText(entry, "title")?.trim();
    if (!this.isCard)
      return { entry: withKeys(entry, { name: getText(entry, "name")?.trim() || undefined }), files: {} };
    const stored = this.stored;
    if (typed !== undefined && typed !== getText(stored ?? {}, "title")) {
      const title = typed || t(UNNAMED);
      entry = withTitle(withKeys(entry, { title: stored && get(stored, "title") }), title);
      if (this.#followsName)
        entry = withKeys(entry, { rank: freeName(wantedRank(title), (rank) => this.#isTaken(rank)) });
    }
    if (!this.#picture) return { entry, files: {} };
    const { ending, text } = this.#picture;
    const old = getText(stored ?? {}, "art");
    const art = (name: string) => `${PICTURES}${name}.${ending}`;
    const isTaken = (name: string) =>
      textOf(this.tools.desk.work.files, beside(this.#deck.path, art(name))) !== undefined &&
      (art(name) !== old || this.#deck.text.split(old).length > 2);
    const path = art(freeName(wantedRank(rankOf(entry) ?? ""), isTaken));
    return { entry: withKeys(entry, { art: path }), files: { [beside(this.#deck.path, path)]: text } };
  }

  async #try(): Promise<void> {
    const { desk } = this.tools;
    const { deck, files: before, players } = desk.work;
    const [picture, isTouched] = [this.#picture, this.#isTouched];
    const { entry, files: added } = this.#finished();
    const changes = { ...changesFor(this.tools, this.form, this.ref, entry), ...added };
    const files = desk.filesWith(changes);
    const form = await this.core.ask("form", { deck }, files);
    if (!form.seats.includes(players)) throw new SeatingError(form.seats, players);
    const invention = inventionAt(files[this.#deck.path] ?? "", form, this.ref);
    // Something else has changed the work, or the picture has moved on.
    this.#isStale ||= before !== desk.work.files || picture !== this.#picture;
    if (isTouched && !this.#isStale) {
      if (!isEqual(files, before)) desk.write(changes);
      this.form = form;
      this.#picture = null;
      const made = ["rank", "index", "art"].map((key) => [key, get(entry, key)]);
      this.entry = withKeys(this.entry, Object.fromEntries(made));
    }
    Object.assign(this, { invention, tried: { files, form }, problem: null });
    if (invention?.card)
      this.svg = await this.core.ask("picture", { deck, card: invention.card.name }, files);
    this.changed();
  }
}

/** Scripts, tests and decks can name a card, but not pictures and snapshots. */
function mayName(path: string): boolean {
  return /\.(rhai|wc|ya?ml)$/i.test(path);
}

function inventionAt(deck: string, form: Form, ref: EntryRef): Invention | undefined {
  return inventionsIn(deck, form).find((other) => isEqual(other.ref, ref));
}

/** What writing an entry comes to, or with `undefined` removing it. `form` is of the files as they are. */
export function changesFor({ desk }: Tools, form: Form, ref: EntryRef, entry: Keys | undefined): Changes {
  const { path, text } = deckFileOf(desk, form);
  const { entry: stored, card, mod } = inventionAt(text, form, ref) ?? {};
  const old = isKeys(stored) ? stored : {};
  if (entry && isEqual(entry, stored)) return {};
  const differs = (...keys: string[]) =>
    keys.some((key) => !entry || !isEqual(get(entry, key), get(old, key)));
  const deck = editDeck(writeEntry(text, ref, entry), (file) => {
    // Settings under `options` would go before what has just been chosen, or name what is gone.
    for (const key of ["count", "points", "wild"])
      if (differs(key)) file.clearOption(card?.key ?? rankOf(old) ?? "", key);
    if (mod && differs("does", "when", "if", "unless", "name"))
      for (const { name } of mod.options) file.clearOption(mod.name, name);
    // A house rule with no name is called by its place, so those after a removed one move up.
    const later = inventionsIn(text, form).filter(
      (it) => it.ref.list === "house_rules" && it.ref.index > ref.index,
    );
    for (const { mod } of !entry && ref.list === "house_rules" ? later : [])
      if (mod?.isSentence)
        file.moveOptions(
          mod.name,
          mod.name.replace(/(?<=^rule-)\d+$/, (at) => `${+at - 1}`),
        );
  });
  const art = getText(old, "art") ?? "";
  const files = Object.entries(desk.filesWith({ [path]: deck }));
  const isUnused =
    art.startsWith(PICTURES) && !files.some(([path, text]) => mayName(path) && text.includes(art));
  return { [path]: deck, ...(isUnused && { [beside(path, art)]: null }) };
}

/** Only if the item is still `entry`, since a second click would otherwise take the next one. */
export function remove(tools: Tools, ref: EntryRef, entry: Value | undefined): Promise<void> {
  const { desk } = tools;
  return desk.queueEdit(async () => {
    const form = await desk.presentForm();
    if (!isEqual(readEntries(deckFileOf(desk, form).text, ref.list)[ref.index], entry)) return;
    await desk.writeIfSound(changesFor(tools, form, ref, undefined));
  });
}
