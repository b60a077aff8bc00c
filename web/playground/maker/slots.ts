// The menus for a word and for the value that it takes.

import type { Slot, Word } from "../core/protocol.ts";
import type { Child } from "../ui/dom.ts";
import { asWritten, type Choice, chip, type Part, plainWords, typedChip } from "./chips.ts";
import { cardKinds, readPhrase, stepOf, TURN, type Words, writePhrase } from "./grammar.ts";
import { capital, colorLabel, msg, t } from "./language.ts";
import { get, isSameWord, type Keys, listOf, type Value, withKeys } from "./values.ts";

/** A longer range of numbers is typed. */
const MAX_LISTED = 60;
const COMPARISON = /^(\d+)(?: or (more|fewer|less))?$/i;
const REMOVE = msg("✕ Take this out");

type Put<T = Value> = (value: T) => void;

export function removal(choose: () => void): Choice {
  return { words: t(REMOVE), choose };
}

/** A word's label in a menu, where it has no value yet. */
export function gapped(label: string): string {
  return t(label, { value: "…" });
}

/** For one step, with its `when` and its subject. */
export class Slots {
  constructor(
    private readonly words: Words,
    private readonly when: string,
    private readonly isYou = false,
  ) {}

  /** The word's label around its value. `choices` are what could stand in the word's place. */
  phrase(
    part: Part,
    name: string,
    word: Word,
    value: Value | undefined,
    choices: Choice[],
    put: Put,
  ): Child[] {
    const label = t(this.#label(word), {}, { value: typeof value === "string" ? value : "" });
    const [before = "", after = ""] = (part === "when" ? capital(label) : label)
      .split("{value}")
      .map((it) => it.trim());
    const menu = (shown: string, isTwin = false) =>
      choices.length > 1 ? chip(part, name, shown, choices, isTwin) : plainWords(shown);
    return [
      before && menu(before),
      ...(word.slot ? this.#value(word.slot, value ?? "", put) : []),
      // A last noun, as in "2 cards", is nothing to choose.
      after && (!before ? menu(after) : after.includes(" ") ? menu(after, true) : plainWords(after)),
    ];
  }

  /** A value that is one of a menu's words. `others` are further choices. */
  oneOf(part: Part, name: string, offered: Word[], written: Value, put: Put, others: Choice[] = []): Child[] {
    const phrase = readPhrase(offered, written);
    const start = (word: Word) =>
      part === "when" ? this.words.when(word, phrase) : this.words.phrase(word, this.when);
    const own = offered.map((word) =>
      this.choice(part, word, word === phrase?.word, () => put(writePhrase(start(word)))),
    );
    const choices = part === "value" ? [...others, ...own] : [...own, ...others];
    if (!phrase) return [chip(part, name, asWritten(written), choices)];
    return this.phrase(part, name, phrase.word, phrase.value, choices, (value) =>
      put(writePhrase({ ...phrase, value })),
    );
  }

  choice(part: Part, word: Word, isChosen: boolean, choose: () => void): Choice {
    const words = gapped(this.#label(word));
    return { words: part === "when" ? capital(words) : words, isChosen, choose };
  }

  /** A step's verb with its extras. */
  verb(name: string, offered: Word[], step: Keys, put: Put<Keys>): Child[] {
    const { words, when } = this;
    const verb = words.verbOf(step);
    const choices = offered.map((other) => ({
      ...this.choice("does", other, other === verb, () => put(words.withVerb(step, other, when))),
      ...(offered.some(({ lasts }) => lasts !== other.lasts) && {
        group: other.lasts ? t("For a while") : t("At once"),
      }),
    }));
    if (!verb) return [chip("does", name, t("does what?"), choices)];
    const keyed = (part: Part, name: string, word: Word, choices: Choice[]) =>
      this.phrase(part, name, word, get(step, word.name), choices, (value) =>
        put(withKeys(step, { [word.name]: value })),
      );
    const extra = (word: Word) => {
      const stay = this.choice("more", word, true, () => {});
      const remove = removal(() => put(withKeys(step, { [word.name]: undefined })));
      return keyed("more", gapped(word.label), word, word.isNeeded ? [] : [stay, remove]);
    };
    return [
      ...keyed("does", name, verb, choices),
      ...verb.extras.filter((word) => get(step, word.name) !== undefined).flatMap(extra),
    ];
  }

  /** The extras that the step could still be given. */
  additions(step: Keys, put: Put<Keys>): Choice[] {
    const { words, when } = this;
    const lacking = words
      .extras(words.verbOf(step), when)
      .filter(({ name }) => get(step, name) === undefined);
    return lacking.map((word) =>
      this.choice("more", word, false, () => put({ ...step, ...words.key(word, when) })),
    );
  }

  #label({ label, labelForYou }: Word): string {
    return this.isYou ? labelForYou : label;
  }

  #value(slot: Slot, value: Value, put: Put): Child[] {
    const offered = this.words.offered(slot.menu, this.when);
    const [, number, bound = ""] = COMPARISON.exec(typeof value === "string" ? value : "") ?? [];
    if (slot.free === "cards" || slot.free === "colors") return this.#cards(slot, offered, value, put);
    if (slot.free === "text" && typeof value === "string")
      return [typedChip(t("In your words"), value, "text", put)];
    if (slot.free === "step") return this.#innerSteps(value, put);
    if (slot.free === "number") return this.#number(slot, offered, value, put);
    if (slot.free === "comparison" && number) {
      const bounds = ["", "more", "fewer"];
      const own = bound.toLowerCase().replace("less", "fewer");
      const write = (number: Value, bound: string) => put(bound ? `${number} or ${bound}` : number);
      const said = (bound: string) =>
        bound === "more" ? t("or more") : bound ? t("or fewer") : t("exactly");
      const choices = bounds.map((bound) => ({
        words: said(bound),
        isChosen: bound === own,
        choose: () => write(number, bound),
      }));
      return [
        ...this.#number(slot, [], number, (number) => write(number, own)),
        chip("value", t("More or fewer"), said(own), choices),
      ];
    }
    const reset = { words: slot.start, choose: () => put(slot.start) };
    return this.oneOf("value", t("Which"), offered, value, put, offered.length > 0 ? [] : [reset]);
  }

  #number({ least, most }: Slot, offered: Word[], value: Value, put: Put): Child[] {
    if (most - least > MAX_LISTED && offered.length === 0 && typeof value === "string")
      return [typedChip(t("How many"), value, "number", put)];
    const numbers = Array.from({ length: most - least + 1 }, (_, at) => `${least + at}`);
    const choices = numbers.map((words) => ({ words, isChosen: words === value, choose: () => put(words) }));
    return this.oneOf("value", t("How many"), offered, value, put, choices);
  }

  #innerSteps(value: Value, put: Put): Child[] {
    const inner = new Slots(this.words, TURN, this.isYou);
    const verbs = this.words.offered("does", TURN).filter(({ lasts }) => !lasts);
    return listOf(value).flatMap((step, at) => [
      plainWords(at > 0 ? t("and") : ""),
      ...inner.verb(t("Or else what"), verbs, stepOf(step), (step) =>
        put(Array.isArray(value) ? value.with(at, step) : step),
      ),
    ]);
  }

  #cards({ free }: Slot, offered: Word[], value: Value, put: Put): Child[] {
    const kinds = cardKinds(value);
    const write = (kinds: string[][]) => {
      const items = kinds.filter((kind) => kind.length > 0).map((kind) => kind.join(" and "));
      put(items.length > 1 ? items : (items[0] ?? ""));
    };
    const names = this.#names(free, offered);
    const colors = this.words.form.colors;
    const fresh = (like: string) => {
      const unused = names.filter(({ name }) => !kinds.flat().includes(name));
      const group = names.find(({ name }) => name === like)?.group;
      return (unused.find((other) => other.group === group) ?? unused[0])?.name;
    };
    const menu = (kind: string[], row: number) => (written: string, at: number) => {
      const known = names.find(({ name }) => isSameWord(name, written));
      const become = (...names: string[]) => write(kinds.with(row, kind.toSpliced(at, 1, ...names)));
      // Among colours, a word of the menu stands alone.
      const isAlone = (name: string) => free === "colors" && !colors.includes(name);
      const another = !isAlone(written) && fresh(written);
      const narrower =
        free === "cards" && !kind.some((name) => colors.includes(name)) ? colors[0] : fresh("");
      const choices: (Choice | false | undefined | "")[] = [
        another && { words: t("+ or another…"), choose: () => write(kinds.toSpliced(row + 1, 0, [another])) },
        free === "cards" &&
          narrower && { words: t("+ that is also…"), choose: () => become(written, narrower) },
        kinds.flat().length > 1 && removal(() => become()),
        ...names.map((it) => ({
          ...it,
          isChosen: it === known,
          choose: () => (isAlone(it.name) ? put(it.name) : become(it.name)),
        })),
      ];
      const label = free === "cards" ? t("Which cards") : t("Which colour");
      return [
        plainWords(at > 0 ? t("that is also") : row > 0 ? t("or") : ""),
        chip(
          "value",
          label,
          known?.words ?? written,
          choices.filter((it) => !!it),
        ),
      ];
    };
    return kinds.flatMap((kind, row) => kind.flatMap(menu(kind, row)));
  }

  #names(free: Slot["free"], offered: Word[]): { name: string; words: string; group: string }[] {
    const { form, card } = this.words;
    const cards = free === "cards" ? form.cards.filter(({ key }) => key !== card) : [];
    const named = (name: string) =>
      /^(8|11$|18$|[aeio])/i.test(name) ? t("an {name}", { name }) : t("a {name}", { name });
    const color = (name: string) => {
      const colour = colorLabel(form, name);
      if (free !== "cards") return colour;
      return /^[aeio]/.test(colour) ? t("an {colour} card", { colour }) : t("a {colour} card", { colour });
    };
    const colored = cards.filter(({ hasColor }) => hasColor);
    return [
      ...offered.map(({ name, label }) => ({ name, words: t(label), group: t("Kinds") })),
      ...form.colors.map((name) => ({ name, words: color(name), group: t("Colours") })),
      ...cards.map(({ key, title }) => ({ name: key, words: named(title), group: t("Cards") })),
      ...colored.flatMap((card) =>
        card.names.map((name, at) => ({
          name,
          words: named(card.labels[at]?.[1] ?? name),
          group: t("Cards in one colour"),
        })),
      ),
    ];
  }
}
