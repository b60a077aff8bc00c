// Changes to a deck's YAML that leave its comments and the rest of its keys as they are.

import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Pair,
  parseDocument,
  YAMLMap,
  YAMLSeq,
} from "yaml";
import { stemOf } from "../keeping/names.ts";

export type Setting = string | boolean | string[];

export type FileKind = "deck" | "mod" | "picture";
/** What a reference to a file becomes. `null` takes it out. */
export type Follow = (reference: string, kind: FileKind) => string | null;

/** It is read on the page's own thread. */
const MAX_LETTERS = 100_000;

/** The reader minds neither letter case nor hyphens. */
const bare = (name: unknown) =>
  String(name)
    .toLowerCase()
    .replace(/[-_\s]/g, "");

function pairOf(map: unknown, key: string): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => bare(pair.key) === bare(key)) : undefined;
}

export class DeckFile {
  #document: Document;

  constructor(text: string) {
    const unfit = new Error("The switches cannot follow this deck's file. Change it under Code.");
    if (text.length > MAX_LETTERS) throw unfit;
    // Every value stays the text that it is, as for the deck's own reader. Otherwise `+2` would become `2`.
    this.#document = parseDocument(text, { schema: "failsafe" });
    if (this.#document.errors.length > 0 || !isMap(this.#document.contents)) throw unfit;
  }

  get text(): string {
    return this.#document.toString({ lineWidth: 0 }).replace(/^(mods|without): \[ (.*) \]$/gm, "$1: [$2]");
  }

  get #root(): YAMLMap {
    return this.#document.contents as YAMLMap;
  }

  set(key: string, value: Setting): void {
    this.#put(this.#root, key, value);
  }

  /** `owner` is a mod or a card. */
  setOption(owner: string, name: string, value: Setting): void {
    this.#put(this.#mapAt(this.#mapAt(this.#root, "options", false), owner, true), name, value);
  }

  /** Without a name, all of the owner's. */
  clearOption(owner: string, name?: string): void {
    const options = pairOf(this.#root, "options")?.value;
    const own = pairOf(options, owner)?.value;
    if (!isMap(options) || !isMap(own)) return;
    own.items = own.items.filter((pair) => name !== undefined && bare(pair.key) !== bare(name));
    if (own.items.length === 0) this.#remove(options, owner);
    if (options.items.length === 0) this.#remove(this.#root, "options");
  }

  /** For a mod that is renamed. A card of its old name keeps its settings, unless they are among the mod's `names`. */
  moveOptions(from: string, to: string, names: string[] = []): void {
    const options = pairOf(this.#root, "options")?.value;
    const pair = pairOf(options, from);
    const own = pair?.value;
    if (!pair || !isMap(options) || !isMap(own) || from === to) return;
    const isOfCard = ({ key }: Pair) => ["count", "points"].includes(bare(key)) && !names.includes(bare(key));
    const moved = own.items.filter((pair) => !isOfCard(pair));
    if (moved.length === 0) return;
    own.items = own.items.filter(isOfCard);
    if (own.items.length === 0) this.#remove(options, from);
    const target = this.#mapAt(options, to, true);
    target.items.push(...moved);
  }

  /** Rewrites every name or path of a file. */
  followReferences(follow: Follow): void {
    this.#follow(this.#root, "extends", "deck", follow);
    for (const key of ["mods", "without"]) this.#follow(this.#root, key, "mod", follow);
    for (const side of [this.#root, pairOf(this.#root, "back")?.value]) {
      const cards = pairOf(side, "cards")?.value;
      if (!isSeq(cards)) continue;
      for (const card of cards.items.filter(isMap)) {
        this.#follow(card, "art", "picture", follow);
        const moves = ["mod", "mods"].flatMap((key) => this.#follow(card, key, "mod", follow));
        const options = pairOf(card, "options")?.value;
        if (!isMap(options)) continue;
        for (const [from, to] of moves) {
          const pair = pairOf(options, stemOf(from));
          if (to === null) this.#remove(options, stemOf(from));
          else if (pair) pair.key = this.#node(stemOf(to));
        }
        if (moves.length > 0 && options.items.length === 0) this.#remove(card, "options");
      }
    }
  }

  /** Gives the references that have changed, and what each became. */
  #follow(map: YAMLMap, key: string, kind: FileKind, follow: Follow): [string, string | null][] {
    const value = pairOf(map, key)?.value;
    const moves: [string, string | null][] = [];
    // Whether anything is left of it.
    const rewrite = (node: unknown): boolean => {
      if (!isScalar(node) || String(node).includes("\n")) return true;
      const old = kind === "mod" ? String(node).split(/\s*,\s*/) : [String(node)];
      const pairs = old.map((from): [string, string | null] => [from, follow(from, kind)]);
      if (pairs.every(([from, to]) => from === to)) return true;
      moves.push(...pairs.filter(([from, to]) => from !== to));
      node.value = pairs.flatMap(([, to]) => to ?? []).join(", ");
      return node.value !== "";
    };
    if (isSeq(value)) value.items = value.items.filter(rewrite);
    const isLeft = isSeq(value) ? value.items.length > 0 : rewrite(value);
    if (!isLeft && moves.length > 0) this.#remove(map, key);
    return moves;
  }

  /** The cards that a count of 0 has taken out, and that the deck therefore no longer tells of. */
  removedCards(): string[] {
    const options = pairOf(this.#root, "options")?.value;
    const owners = isMap(options) ? options.items : [];
    return owners
      .filter(({ value }) => String(pairOf(value, "count")?.value) === "0")
      .map(({ key }) => String(key));
  }

  addMod(name: string): void {
    if (!this.#strike("without", name)) this.#setList("mods", [...this.#list("mods"), name]);
  }

  /** One that this file does not list is inherited, and is left out by name. */
  removeMod(name: string): void {
    if (!this.#strike("mods", name)) this.#setList("without", [...this.#list("without"), name]);
    this.clearOption(name);
  }

  /** A value that is about to be changed in place, which one that other keys share cannot be. */
  #own(map: unknown, key: string): unknown {
    const value = pairOf(map, key)?.value;
    if (isAlias(value) || (isNode(value) && value.anchor))
      throw new Error(`\`${key}\` is shared by an anchor. Change it under Code.`);
    return value;
  }

  #list(key: string): string[] {
    const value = this.#own(this.#root, key);
    const items = isSeq(value) ? value.items.map(String) : String(value ?? "").split(",");
    return items.map((item) => item.trim()).filter((item) => !["", "~", "null"].includes(item));
  }

  /** Whether the list had it. */
  #strike(key: string, name: string): boolean {
    const others = this.#list(key).filter((item) => bare(stemOf(item)) !== bare(name));
    const had = others.length < this.#list(key).length;
    if (had) this.#setList(key, others);
    return had;
  }

  #setList(key: string, names: string[]): void {
    const list = pairOf(this.#root, key)?.value;
    if (names.length === 0) {
      this.#remove(this.#root, key);
    } else if (isSeq(list)) {
      // The nodes that stay keep their comments.
      list.items = names.map((name) => list.items.find((item) => String(item) === name) ?? this.#node(name));
    } else {
      this.#put(this.#root, key, names);
    }
  }

  #node(value: Setting): unknown {
    const node = this.#document.createNode(Array.isArray(value) ? value : String(value));
    return node instanceof YAMLSeq ? Object.assign(node, { flow: true }) : node;
  }

  #put(map: YAMLMap, key: string, value: Setting | YAMLMap): void {
    const node = value instanceof YAMLMap ? value : this.#node(value);
    const pair = pairOf(map, key);
    if (!pair) map.add(this.#document.createPair(key, node));
    else pair.value = Object.assign(node as object, { comment: (pair.value as YAMLMap | null)?.comment });
  }

  #mapAt(map: YAMLMap, key: string, flow: boolean): YAMLMap {
    const known = this.#own(map, key);
    if (isMap(known)) return known;
    const made = Object.assign(new YAMLMap(), { flow });
    this.#put(map, key, made);
    return made;
  }

  #remove(map: YAMLMap, key: string): void {
    const at = map.items.findIndex((pair) => bare(pair.key) === bare(key));
    if (at < 0) return;
    const [gone, next] = [map.items[at]?.key, map.items[at + 1]?.key];
    map.items.splice(at, 1);
    // Above the first key, a comment is the file's heading.
    if (at === 0 && isNode(gone) && isNode(next) && gone.commentBefore) {
      next.commentBefore = [gone.commentBefore, next.commentBefore].filter(Boolean).join("\n");
    }
  }
}
