import { h } from "../dom/node.js";
import { isPicked } from "../moves/spots.js";
import { cardWords, t } from "../words.js";

/** @import { Card } from "../../protocol/table.ts" */
/** @import { Child, Props } from "../dom/node.js" */
/** @import { Spot } from "../moves/spots.js" */
/** @import { Page } from "../page.js" */

/**
 * A card only to look at. Whatever holds it gives its name.
 * @param {Page} page
 * @param {Card} card
 * @param {Props} [props]
 */
export function cardPicture(page, card, props = {}) {
  return h("span.card", { "data-face": card.face ?? card.back, ...props }, image(page, card));
}

/**
 * @param {Page} page
 * @param {Spot} spot
 * @param {Props} [props]
 * @param {Child} [extra]
 */
export function cardButton(page, spot, props = {}, extra = null) {
  const { choice, picks } = page.mover;
  const isLit = choice?.isLit(spot) ?? false;
  const isChosen = isPicked(picks, spot);
  const name = props["aria-label"] ?? cardWords(page.deck, spot);
  const rule = page.deck.faces[spot.face ?? spot.back ?? -1]?.short;
  return h(
    "button.card",
    {
      type: "button",
      key: spot.key,
      "data-face": spot.face ?? spot.back,
      "data-lit": isLit,
      "data-empty": spot.isEmpty,
      "aria-pressed": isChosen && "true",
      title: rule || null,
      onclick: () => page.mover.tap(spot),
      ...props,
      "aria-label": isLit && !isChosen ? t("{card}, available", { card: `${name}` }) : name,
    },
    !spot.isEmpty && image(page, spot),
    spot.color !== undefined && h("span.named", {}, colorMark(page, spot.color)),
    isChosen && h("span.order", { "data-number": picks.findIndex(({ key }) => key === spot.key) + 1 }),
    extra,
  );
}

/**
 * @param {Page} page
 * @param {Card} card
 */
function image(page, card) {
  return h("img", { src: page.pictureOf(card.face ?? card.back), alt: "", draggable: "false" });
}

/**
 * A colour's shape in its shade, so that the shade is never the only sign of it.
 * @param {Page} page
 * @param {string | null | undefined} name
 */
export function colorMark(page, name) {
  const color = page.deck.colors.find((color) => color.name === name);
  return color && h("img.mark", { src: page.transport.picture(color.picture), alt: "" });
}
