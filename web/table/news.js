// What a view tells that the last one did not.

import { offerWords } from "./parts/actions.js";
import { promptOf } from "./prompt.js";
import { entryWords, listed, t } from "./words.js";

/** @import { View } from "../protocol/table.ts" */
/** @import { Page } from "./page.js" */

/**
 * @param {View | null} before
 * @param {View} view
 */
export function newEntries(before, view) {
  const last = before?.log.at(-1)?.id ?? -1;
  return before ? view.log.filter((entry) => entry.id > last) : [];
}

/**
 * Tells a screen reader what happened, and then what is wanted of its user. A new flag is shown to the host.
 * @param {Page} page
 * @param {View | null} before
 */
export function announce(page, before) {
  const { view, deck, voice } = page;
  for (const entry of newEntries(before, view)) voice.say(entryWords(deck, entry));
  const [flag] = before?.host ? (view.host?.flags.slice(before.host.flags.length) ?? []) : [];
  if (flag) page.tell(t("{Name} has flagged a moment.", { name: flag.by }));
  if (!view.table) {
    /** @param {View} view */
    const people = (view) => view.seats.filter((seat) => seat.taken).map((seat) => seat.name);
    const newcomers = before ? people(view).filter((name) => !people(before).includes(name)) : [];
    if (newcomers.length > 0)
      voice.say(t("{names} {count: sat | sat} down.", { names: listed(newcomers), count: newcomers.length }));
  } else if (view.at !== before?.at || view.you.seat !== before.you.seat) {
    const { words, isMine } = promptOf(page, view.table);
    const urgent = view.table.moves.filter((offer) => offer.tag === "at-once" && offer.move.kind === "act");
    const isStillAsked = before?.table?.question?.options.length && view.table.question?.poll;
    if (isMine && !isStillAsked) voice.say(words);
    if (urgent.length > 0)
      voice.say(t("Press U: {calls}", { calls: listed(urgent.map((offer) => offerWords(deck, offer))) }));
  }
}

/**
 * @param {View} view
 * @param {View | null} before
 */
export function soundOf(view, before) {
  /** The seat at this device that the game waits for. @param {View} view */
  const needed = ({ you, table }) =>
    you.shared
      ? you.shared.next
      : table?.players.find(({ seat, awaited }) => awaited && seat === you.seat)?.seat;
  if (!before || !view.table) return null;
  if (view.table.result) return before.table?.result ? null : "end";
  if (typeof needed(view) === "number" && needed(view) !== needed(before)) return "turn";
  return newEntries(before, view).some((entry) => entry.motions.length > 0) ? "card" : null;
}
