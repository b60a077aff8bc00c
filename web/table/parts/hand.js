import { h } from "../dom/node.js";
import { spotsOf } from "../moves/spots.js";
import { cardCount, t } from "../words.js";
import { cardButton } from "./card.js";
import { fan } from "./fan.js";

/** @import { Player } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */

/** Around the cards, for their glow and for one that is raised. */
const MARGIN = { x: 8, y: 9 };

/**
 * @param {Page} page
 * @param {Player} me
 */
export function hand(page, me) {
  const { width, height } = page.handBox;
  const box = { width: width - 2 * MARGIN.x, height: height - 2 * MARGIN.y };
  const { cardWidth, places } = fan(me.hand.length, box);
  const cards = spotsOf(me.place, width > 0 ? me.hand : []).map((spot, index) => {
    const { x = 0, y = 0 } = places[index] ?? {};
    return cardButton(page, spot, { style: { left: `${x + MARGIN.x}px`, top: `${y + MARGIN.y}px` } });
  });
  return h(
    "div.hand",
    {
      role: "toolbar",
      "aria-label": t("Your hand, {cards}", { cards: cardCount(me.hand.length) }),
      "data-place": me.place,
      style: { "--card": `${cardWidth}px` },
    },
    cards,
    me.hand.length === 0 && h("p.hint", {}, emptyWords(page, me)),
  );
}

/**
 * @param {Page} page
 * @param {Player} me
 */
function emptyWords({ deck, view }, { standing, finished, seat }) {
  if (standing === null) return t("Your hand is empty.");
  const isSafe = deck.stakes === "loser" && finished !== null && !view.table?.result?.losers.includes(seat);
  return isSafe ? t("You are safe.") : t("You are out of this round.");
}
