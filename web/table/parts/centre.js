// The middle of the table: the piles, the zones of no player, and what holds for everyone.

import { icon } from "../dom/icons.js";
import { h } from "../dom/node.js";
import { capital, cardCount, cardWords, colorWords, listed, statusWords, t } from "../words.js";
import { cardButton, cardPicture, colorMark } from "./card.js";
import { isWordy } from "./notes.js";
import { place, tally, zones } from "./zone.js";

/** @import { Table } from "../../protocol/table.ts" */
/** @import { Page, Part } from "../page.js" */

/** More piles than this may take a second row. */
const MAX_IN_A_ROW = 6;
/** A row of more cards than this takes two lines on a phone. */
const MAX_IN_ONE_LINE = 4;

/** @type {Part} */
export function centre(page, whole) {
  const table = { ...whole, statuses: whole.statuses.filter((status) => !isWordy(status)) };
  const places = [
    table.hasDrawPile && drawPile(page, table),
    table.hasDiscards && discards(page, table),
    ...zones(page, table.zones),
  ];
  const hasStacks = table.zones.some((one) => one.target === "stacks");
  const hasRow = hasStacks || table.zones.some((one) => one.target === "card");
  const longestRow = Math.max(0, ...table.zones.map((one) => (one.target === "card" ? one.cards.length : 0)));
  // In card widths: the room beside the top discard for the rest of its play.
  const room = !page.deck.several || hasRow || !table.hasDiscards ? 0 : table.hasDrawPile ? 0.6 : 1.4;
  // Where the order of a play's cards is nothing to the rules, so is the colour of the one on top.
  const isMoot = !page.deck.ordered && table.color === page.deck.faces[table.top ?? -1]?.color;
  const color = page.deck.colors.find((color) => color.name === table.color && !isMoot);
  const width = Number(table.hasDrawPile) + Number(table.hasDiscards) + table.zones.length;
  const props = {
    "aria-label": t("The table"),
    "data-row": hasRow,
    "data-stacks": hasStacks,
    "data-long": !hasStacks && longestRow > MAX_IN_ONE_LINE,
    "data-many": !hasRow && width > MAX_IN_A_ROW,
    "data-tight": !hasRow && width > 4,
    "data-plain": !table.hasDiscards && table.statuses.length === 0 && !table.penalty && table.stored === 0,
    "data-wordy": table.statuses.length > 1,
    style: {
      "--places": Math.max(1, width + (hasRow ? 1 : room)),
      "--room": room,
      "--across": Math.ceil(longestRow / 2),
      "--beneath": Math.max(1, table.beneath.length),
      "--shade": color?.shade ?? "transparent",
    },
  };
  return h(
    "section.centre",
    props,
    h("div.places", {}, places),
    h("div.facts", {}, facts(page, { ...table, color: color?.name ?? null })),
  );
}

/** @type {Part} */
function drawPile(page, table) {
  const offer = table.moves.find(({ move }) => move.kind === "draw");
  const back = table.pileBack ?? undefined;
  const values = { cards: cardCount(table.pile), card: cardWords(page.deck, { face: back }) };
  const props = {
    "aria-label":
      back === undefined ? t("Draw pile, {cards}", values) : t("Draw pile, {cards}, showing {card}", values),
    "data-lit":
      page.view.lights && offer !== undefined && table.moves.every(({ move }) => move.kind !== "play"),
    onclick: () => (offer ? page.mover.make(offer.move) : page.me && page.mover.explain([{ kind: "draw" }])),
  };
  const top = cardButton(
    page,
    { key: "pile", place: "pile", index: 0, back, isEmpty: table.pile === 0 },
    props,
    tally(table.pile),
  );
  return place("pile", t("Draw pile"), h("div.stack", {}, top));
}

/** @type {Part} */
function discards(page, table) {
  const face = table.top ?? undefined;
  // Cards that came with the top one stay in sight, since they may be a set that must be beaten.
  const { beneath, combination } = table;
  const others = beneath.map((face) => cardWords(page.deck, { face }));
  const card = cardWords(page.deck, { face });
  const label =
    face === undefined
      ? t("No discards")
      : combination
        ? t("Top card: {card}, with {others}: {combination}", { card, others: listed(others), combination })
        : t("Top card: {card}", { card });
  const spot = {
    key: `${face} ${table.discards}`,
    place: "discard",
    index: 0,
    face,
    isEmpty: face === undefined,
  };
  const props = { "aria-label": label };
  const cards = [
    ...beneath.map((face, index) =>
      cardPicture(page, { face }, { style: { "--depth": beneath.length - index } }),
    ),
    cardButton(page, spot, props, face !== undefined && tally(table.discards)),
  ];
  return place("discard", capital(combination ?? t("discards")), h("div.stack.discards", {}, cards));
}

/**
 * @param {Page} page
 * @param {Table} table
 */
function facts(page, { color, direction, penalty, statuses, stored }) {
  return [
    color !== null &&
      h(
        "span.fact.color",
        { key: color },
        colorMark(page, color),
        h("span.unseen", {}, `${capital(page.deck.colorWord)}: `),
        capital(colorWords(page.deck, color)),
      ),
    h(
      "span.fact.direction",
      {
        key: direction,
        "data-direction": direction,
        role: "img",
        "aria-label": direction === "left" ? t("Play goes to the left") : t("Play goes to the right"),
      },
      icon("turn"),
    ),
    penalty &&
      h("span.fact.penalty", { key: penalty.words }, t("Penalty: {penalty}", { penalty: penalty.words })),
    stored > 0 && h("span.fact", { "data-place": "store" }, t("{count} set aside", { count: stored })),
    ...statuses.map((status) =>
      h(
        "span.fact",
        { key: status.name },
        colorMark(page, page.deck.colors.find(({ label }) => label === status.value)?.name ?? status.value),
        statusWords(status),
      ),
    ),
  ];
}
