import { h } from "../dom/node.js";
import { emptySpot, spotsIn, stacksIn } from "../moves/spots.js";
import { capital, cardCount, cardWords, t } from "../words.js";
import { cardButton, cardPicture } from "./card.js";

/** @import { Zone } from "../../protocol/table.ts" */
/** @import { Child } from "../dom/node.js" */
/** @import { Spot } from "../moves/spots.js" */
/** @import { Page } from "../page.js" */

/**
 * Like zones lie together under one name, each with its number.
 * @param {Page} page
 * @param {Zone[]} all
 */
export function zones(page, all) {
  return all.flatMap((one, index) => {
    if (one.family === null) return [place(one.place, capital(one.title), cardsOf(page, one))];
    if (all[index - 1]?.family === one.family) return [];
    const members = all.filter((other) => other.family === one.family);
    const places = members.map((member, index) => {
      const number = h("span.number", { "data-number": index + 1 });
      return h(
        "div.member",
        { key: member.place, "data-place": member.place },
        cardsOf(page, member),
        number,
      );
    });
    const name = h("span.name", { "aria-hidden": "true" }, capital(one.family));
    return [h("div.place", { key: one.place }, h("div.family", {}, places), name)];
  });
}

/**
 * @param {Page} page
 * @param {Zone} zone
 */
function cardsOf(page, zone) {
  const name = capital(zone.title);
  const spots = spotsIn(zone);
  const [top] = spots;
  const size = cardCount(zone.cards.length);
  const row = { role: "toolbar", "aria-label": `${name}, ${size}` };
  if (zone.target === "stacks" || zone.cards.some((card) => card.covers)) {
    // The oldest is on the left, so that a new one moves none of them.
    const slots = stacksIn(zone)
      .map((stack) => stackSlot(page, stack))
      .reverse();
    const free = cardButton(page, emptySpot(zone.place), {
      "aria-label": t("{name}, a new stack", { name }),
    });
    return h(
      "div.spread.stacks",
      row,
      slots,
      zone.target === "stacks" && h("span.slot", { key: "new" }, free),
    );
  }
  /** @param {string} label @param {Child} [extra] */
  const heap = (label, extra) => h("div.stack", {}, cardButton(page, top, { "aria-label": label }, extra));
  if (top.isEmpty) return heap(t("{name}, empty", { name }));
  // Face-down cards are spread out only where one of them can be picked.
  const isHeap = zone.stack || (!zone.source && spots.every((spot) => spot.face === undefined));
  if (isHeap && !spots.slice(1).some((spot) => page.mover.choice?.isLit(spot))) {
    return heap(
      t("{name}, {size}, {card} on top", { name, size, card: cardWords(page.deck, top) }),
      tally(spots.length),
    );
  }
  const cards = spots.map((spot) => h("span.slot", { key: spot.key }, cardButton(page, spot)));
  return h("div.spread", row, cards);
}

/**
 * The top card, with the corner of the one that it covers.
 * @param {Page} page
 * @param {[Spot, ...Spot[]]} stack
 */
function stackSlot(page, stack) {
  const [top, under] = stack;
  const label = stack
    .map((spot) => cardWords(page.deck, spot))
    .reduce((card, under) => t("{card} on {under}", { card, under }));
  return h(
    "span.slot",
    { key: stack.at(-1)?.key },
    under && cardPicture(page, under),
    cardButton(page, top, { "aria-label": label }, stack.length > 2 && tally(stack.length)),
  );
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Child} cards
 */
export function place(id, name, cards) {
  return h(
    "div.place",
    { key: id, "data-place": id },
    cards,
    h("span.name", { "aria-hidden": "true" }, name),
  );
}

/** @param {number} number */
export function tally(number) {
  return h("span.tally", { "data-number": number });
}
