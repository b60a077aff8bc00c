// The maker's words, and the deck's cards, in the deck's language.

import { Translator } from "../../table/translator.js";
import type { Form } from "../core/protocol.ts";

export { capital, msg } from "../../table/translator.js";

export const translator = new Translator("maker");
export const t = translator.translate;

/** `red-draw-two` becomes `red Draw Two`. */
export function withSpokenCards({ cards }: Form, text: string): string {
  const names = new Map(cards.flatMap((card) => card.labels));
  return text.replace(/[\p{L}\p{M}\p{N}-]+/gu, (word) => names.get(word) ?? word);
}

export function colorLabel({ colors, colorLabels }: Form, color: string): string {
  return colorLabels[colors.indexOf(color)] ?? color;
}
