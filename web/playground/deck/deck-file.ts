// Changes to a deck's YAML that leave its comments and the rest of its keys as they are.

import { type Document, isMap, isScalar, isSeq, type Pair, parseDocument, YAMLMap, YAMLSeq } from "yaml";
import { stemOf } from "../keeping/work.ts";

export type Setting = string | number | boolean | string[];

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
    this.#document = parseDocument(text);
    if (this.#document.errors.length > 0 || !isMap(this.#document.contents)) {
      throw new Error("The switches cannot follow this deck's file. Change it under Code.");
    }
  }

  get text(): string {
    return this.#document.toString({ lineWidth: 0 }).replace(/^(mods|without): \[ (.*) \]$/gm, "$1: [$2]");
  }

  get #root(): YAMLMap {
    return this.#document.contents as YAMLMap;
  }

  get(key: string): string | undefined {
    const value = pairOf(this.#root, key)?.value;
    return isScalar(value) && value.value !== null ? String(value.value) : undefined;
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

  #list(key: string): string[] {
    const value = pairOf(this.#root, key)?.value;
    const items = isSeq(value) ? value.items.map(String) : (this.get(key) ?? "").split(",");
    return items.flatMap((item) => item.trim() || []);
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
    const node = this.#document.createNode(value);
    return node instanceof YAMLSeq ? Object.assign(node, { flow: true }) : node;
  }

  #put(map: YAMLMap, key: string, value: Setting | YAMLMap): void {
    const node = value instanceof YAMLMap ? value : this.#node(value);
    const pair = pairOf(map, key);
    if (!pair) map.add(this.#document.createPair(key, node));
    else pair.value = Object.assign(node as object, { comment: (pair.value as YAMLMap | null)?.comment });
  }

  #mapAt(map: YAMLMap, key: string, flow: boolean): YAMLMap {
    const known = pairOf(map, key)?.value;
    if (isMap(known)) return known;
    const made = Object.assign(new YAMLMap(), { flow });
    this.#put(map, key, made);
    return made;
  }

  #remove(map: YAMLMap, key: string): void {
    map.items = map.items.filter((pair) => bare(pair.key) !== bare(key));
  }
}
