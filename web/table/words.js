import { capital, msg, Translator } from "./translator.js";

/** @import { Card, Deck, Entry, Label, Span, Status } from "../protocol/table.ts" */

export { capital, msg };

export const translator = new Translator("table");
export const t = translator.translate;

/**
 * A reason from the rules, in which `red-skip` reads as it does everywhere else on the page.
 * @param {Deck} deck
 * @param {string} reason
 */
export function reasonWords(deck, reason) {
  const text = reason.replace(
    /[\p{L}\p{N}]+(-[\p{L}\p{N}]+)+/gu,
    (name) => deck.faces.find((face) => face.name.toLowerCase() === name.toLowerCase())?.label ?? name,
  );
  return capital(text);
}

/** A deck's name for something, such as `sky-blue`, as people would write it. @param {string} name */
export function plain(name) {
  return capital(name.replace(/[-_]/g, " "));
}

/** @param {number} count */
export function cardCount(count) {
  return t("{count} {count: card | cards}", { count });
}

/** @param {number} count */
export function pointCount(count) {
  return t("{count} {count: point | points}", { count });
}

/** @param {number} count */
export function shortPointCount(count) {
  return t("[points] {count} {count: pt | pts}", { count });
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat(translator.language === "en" ? "en-GB" : translator.language).format(names);
}

/**
 * A sentence with an element where it has its one gap.
 * @template Part
 * @param {string} sentence
 * @param {Part} part
 */
export function around(sentence, part) {
  const [before = "", after = ""] = sentence.split(/\{\w+\}/);
  return [before, part, after];
}

/**
 * @param {Deck} deck
 * @param {string} color
 */
export function colorWords(deck, color) {
  return deck.colors.find(({ name }) => name === color)?.label ?? color;
}

/**
 * @param {Deck} deck
 * @param {Card} card
 */
export function cardWords(deck, { face, back, color }) {
  const card = deck.faces[face ?? back ?? -1]?.label ?? t("a card");
  if (face !== undefined)
    return color ? t("{card} as {colour}", { card, colour: colorWords(deck, color) }) : card;
  return back === undefined ? t("face-down card") : t("a card with {card} on its back", { card });
}

/**
 * @param {Deck} deck
 * @param {Label | Span} label
 */
export function labelWords(deck, { text, face }) {
  return face === undefined ? text : cardWords(deck, { face });
}

/** @param {Status} status */
export function statusWords({ title, value, mark }) {
  return mark ? capital(title) : `${capital(title)}: ${value}`;
}

/**
 * An entry as one paragraph. A line that comes several times running is given once, with its count.
 * @param {Entry} entry
 * @returns {Span[]}
 */
export function spansOf({ lines }) {
  const texts = lines.map((line) => JSON.stringify(line));
  return lines.flatMap((line, index) => {
    if (texts[index - 1] === texts[index]) return [];
    const times = [...texts.slice(index), ""].findIndex((text) => text !== texts[index]);
    return [
      { text: index > 0 ? " " : "" },
      ...line,
      { text: times > 1 ? ` ${t("({times} times)", { times })}` : "" },
    ];
  });
}

/**
 * @param {Deck} deck
 * @param {Entry} entry
 */
export function entryWords(deck, entry) {
  return spansOf(entry)
    .map((span) => labelWords(deck, span))
    .join("");
}
