// A rule as sentences whose words are menus. Each change gives the whole rule anew, so what the
// menus do not know stays in it.

import type { Word } from "../core/protocol.ts";
import { button, type Child, h, type Tree } from "../ui/dom.ts";
import { asWritten, type Choice, chip, plainWords } from "./chips.ts";
import { ALWAYS, CONDITIONS, nameOf, readPhrase, stepOf, type Words, writePhrase } from "./grammar.ts";
import { msg, t } from "./language.ts";
import { gapped, removal, Slots } from "./slots.ts";
import { get, isEqual, isKeys, isSameWord, type Keys, listOf, type Value, withKeys } from "./values.ts";

const FRAME = ["when", "who", "for", ...CONDITIONS];
const CONDITION_WORDS = { if: msg("only if"), unless: msg("unless") };

type Put = (keys: Keys) => void;

/** `rule` is a house rule, or a card with its `does`. */
export function sentences(words: Words, rule: Keys, put: Put): Child[] {
  const steps = listOf(get(rule, "does")).filter((step) => !["", "~"].includes(step as string));
  const putSteps = (steps: Value[]) => put(withKeys(rule, { does: steps.length > 0 ? steps : undefined }));
  const row = (step: Value, at: number) => {
    const mayGo = steps.length > 1 || words.card !== null;
    const label = { "aria-label": t("Remove sentence {number}", { number: at + 1 }) };
    const drop = mayGo && button("✕", () => putSteps(steps.toSpliced(at, 1)), label, ".drop");
    const chips = stepChips(words, rule, stepOf(step), (step) => putSteps(steps.with(at, step)), drop);
    return h(
      "div.sentence",
      { role: "group", "aria-label": t("Sentence {number}", { number: at + 1 }) },
      chips,
    );
  };
  const add = () => {
    const last = steps.at(-1);
    if (last === undefined) return putSteps(words.firstSteps());
    const when = get(stepOf(last), "when") ?? words.impliedWhen(stepOf(last), rule);
    putSteps([...steps, withWhen(words, rule, words.firstStep(nameOf(when)), when, false)]);
  };
  const fitAll = (rule: Keys) => {
    const when = nameOf(words.impliedWhen({}, rule));
    const fit = (step: Value) => (isKeys(step) && !get(step, "when") ? words.fitted(step, when) : step);
    put(withKeys(words.fittedConditions(rule, when), { does: steps.map(fit) }));
  };
  return [
    words.card === null && heading(words, rule, fitAll),
    ...steps.map(row),
    h("div.line", {}, button(steps.length > 0 ? t("+ And then…") : t("+ Give it a rule"), add)),
  ];
}

/** The `when` and the conditions that a house rule has for all its steps. */
function heading(words: Words, rule: Keys, put: Put): Child {
  const written = get(rule, "when");
  const when = nameOf(words.impliedWhen({}, rule));
  const chips = [
    ...(written ? whenChips(words, written, (when) => put(withKeys(rule, { when }))) : []),
    ...conditions(words, rule, when, true, put),
  ];
  return chips.length > 0 && h("div.sentence", { role: "group", "aria-label": t("The whole rule") }, chips);
}

/** Its own value cannot be a word that depends on a `when`. */
function whenChips(words: Words, written: Value, put: (when: Value) => void): Child[] {
  return new Slots(words, ALWAYS).oneOf("when", t("When"), words.all("when"), written, put);
}

/** It is left unsaid where it is implied, unless it was said before. */
function withWhen(words: Words, rule: Keys, step: Keys, when: Value, wasSaid: boolean): Keys {
  if (!wasSaid && isEqual(when, words.impliedWhen(step, rule))) return withKeys(step, { when: undefined });
  return get(step, "when") === undefined ? { when, ...step } : withKeys(step, { when });
}

function stepChips(words: Words, rule: Keys, step: Keys, putStep: Put, drop: Child): Child[] {
  const said = get(step, "when");
  const written = said ?? words.impliedWhen(step, rule);
  const when = readPhrase(words.all("when"), written)?.word.name ?? nameOf(written);
  const putWhen = (step: Keys, when: Value) =>
    putStep(withWhen(words, rule, words.fitted(step, nameOf(when)), when, said !== undefined));
  const put = (step: Keys) => putWhen(step, written);
  const set = (key: string) => (value: Value | undefined) => put(withKeys(step, { [key]: value }));
  // With no `who`, it is the first word of that menu.
  const who = get(step, "who") ?? words.all("who")[0]?.name ?? "";
  const isYou = readPhrase(words.all("who"), who)?.word.label === "you";
  const [plain, slots] = [new Slots(words, when), new Slots(words, when, isYou)];
  const verb = words.verbOf(step);
  const [length, lengths] = [get(step, "for"), words.lengths(verb, when)];
  const known = [...FRAME, ...[verb, ...(verb?.extras ?? [])].map((word) => word?.name)];
  const unknown = Object.entries(step).filter(([key]) => !known.some((name) => isSameWord(name, key)));
  const lasting = (word: Word) => ({
    ...slots.choice("more", word, false, () => set("for")(writePhrase(words.phrase(word, when)))),
    group: t("For how long"),
  });
  const additions = [
    ...slots.additions(step, put),
    ...(length === undefined ? lengths.map(lasting) : []),
    ...newConditions(words, step, when, isYou, put),
  ];
  const hasOwnWhen = said !== undefined || words.card !== null || get(rule, "when") === undefined;
  return [
    ...(hasOwnWhen ? whenChips(words, written, (when) => putWhen(step, when)) : []),
    h("span.break", {}),
    ...plain.oneOf("who", t("Who"), words.offered("who", when), who, set("who")),
    ...slots.verb(t("Does what"), words.offered("does", when), step, put),
    ...(length === undefined
      ? []
      : slots.oneOf("more", t("For how long"), lengths, length, set("for"), [
          removal(() => set("for")(undefined)),
        ])),
    get(step, ...CONDITIONS) !== undefined && h("span.break", {}),
    ...conditions(words, step, when, isYou, put),
    ...unknown.map(([key, value]) => kept(key, value, () => set(key)(undefined))),
    h(
      "span.tail",
      {},
      additions.length > 0 && chip("more", t("Add to this sentence"), "+ more", additions),
      drop,
    ),
  ];
}

function kept(key: string, value: Value, remove: () => void): Tree {
  return chip("more", key, `${key}: ${asWritten(value)}`, [removal(remove)]);
}

/** The facts that a condition lacks. Whom it is about can be said only once it has one. */
function freeFacts(words: Words, condition: Keys, when: string): Word[] {
  const isEmpty = Object.keys(condition).length === 0;
  return words
    .offered("if", when)
    .filter(({ name }) => get(condition, name) === undefined && !(isEmpty && name === "who"));
}

function newConditions(words: Words, owner: Keys, when: string, isYou: boolean, put: Put): Choice[] {
  return CONDITIONS.flatMap((key) => {
    const condition = get(owner, key) ?? {};
    if (!isKeys(condition)) return [];
    return freeFacts(words, condition, when).map((word) => ({
      words: `${t(CONDITION_WORDS[key])} ${gapped(isYou && !condition.who ? word.labelForYou : word.label)}`,
      group: key === "if" ? t("Only if") : t("Unless"),
      choose: () => put(withKeys(owner, { [key]: { ...condition, ...words.key(word, when) } })),
    }));
  });
}

function conditions(words: Words, owner: Keys, when: string, isYou: boolean, put: Put): Child[] {
  return CONDITIONS.flatMap((key) => {
    const written = get(owner, key);
    const all = listOf(written);
    return all.flatMap((condition, at) => {
      const putCondition = (next: Keys) =>
        put(withKeys(owner, { [key]: Array.isArray(written) ? all.with(at, next) : next }));
      if (!isKeys(condition)) return kept(key, condition, () => putCondition({}));
      const pairs = Object.entries(condition);
      const slots = new Slots(words, when, isYou && get(condition, "who") === undefined);
      return pairs.flatMap(([name, value], place) => {
        const become = (keys: Keys) =>
          putCondition(Object.fromEntries(pairs.toSpliced(place, 1, ...Object.entries(keys))));
        const word = words.all("if").find((word) => isSameWord(word.name, name));
        const others = freeFacts(words, withKeys(condition, { [name]: undefined }), when);
        const choices = [
          ...others.map((other) =>
            slots.choice("if", other, other === word, () => become(words.key(other, when))),
          ),
          removal(() => become({})),
        ];
        return [
          plainWords(place > 0 ? t("and") : key === "if" ? t("if") : t("unless")),
          ...(word
            ? slots.phrase("if", t("Condition"), word, value, choices, (value) => become({ [name]: value }))
            : [kept(name, value, () => become({}))]),
        ];
      });
    });
  });
}
