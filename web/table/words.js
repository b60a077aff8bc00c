/** @import { Card, Deck, Entry, Label, Span, Status } from "./protocol.js" */

/** @param {string} text */
export function capital(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

/** @param {string} text */
export function sentence(text) {
  return capital(/[.!?]$/.test(text) ? text : `${text}.`);
}

/** A mod's name for something, such as `mini-pile`, as people would write it. @param {string} name */
export function plain(name) {
  return capital(name.replace(/[-_]/g, " "));
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} place */
export function ordinal(place) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return `${place}${endings[new Intl.PluralRules("en", { type: "ordinal" }).select(place)] ?? "th"}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/**
 * @param {Deck} deck
 * @param {Card} card
 */
export function cardWords(deck, { face, back }) {
  if (face !== undefined) return deck.faces[face]?.label ?? "a card";
  return back === undefined ? "face-down card" : `a card with ${deck.faces[back]?.label} on its back`;
}

/**
 * @param {Deck} deck
 * @param {Label | Span} label
 */
export function labelWords(deck, { text, face }) {
  return face === undefined ? text : cardWords(deck, { face });
}

/** @param {Status} status */
export function statusWords({ name, value }) {
  return value === "on" ? plain(name) : `${plain(name)}: ${value}`;
}

/**
 * @param {Deck} deck
 * @param {Entry} entry
 */
export function entryWords(deck, entry) {
  return entry.lines.map((line) => line.map((span) => labelWords(deck, span)).join("")).join(" ");
}
