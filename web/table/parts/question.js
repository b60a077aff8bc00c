import { h } from "../dom/node.js";
import { isPicked } from "../moves/spots.js";
import { capital, cardCount, labelWords, t } from "../words.js";
import { button } from "./buttons.js";
import { cardButton, cardPicture, colorMark } from "./card.js";
import { avatar } from "./seats.js";

/** @import { Label, Table } from "../../protocol/table.ts" */
/** @import { Answers } from "../moves/answers.js" */
/** @import { Page } from "../page.js" */

/**
 * What is at stake in a question, and its options, unless they are picked among the player's own cards.
 * @param {Page} page
 * @param {Table} table
 */
export function question(page, { question, penalty, turn }) {
  const { mover, me, deck } = page;
  const { answers } = mover;
  if (!me || !question?.waiting.includes(me.seat) || (!answers && mover.picks.length > 0)) return null;
  const { prompt, secret, about } = question;
  const stake =
    penalty && turn === me.seat
      ? t("You face {penalty}.", { penalty: penalty.words })
      : deck.faces[about ?? -1]?.short;
  const options = answers ? optionButtons(page, answers) : [];
  if (options.length === 0 && !stake) return null;
  return h(
    "div.question",
    { key: prompt },
    h("h2", {}, prompt, secret && h("small", {}, ` ${t("Nobody else sees your answer.")}`)),
    stake && h("p.stake", {}, stake),
    options.length > 0 && h("div.options", { role: "toolbar", "aria-label": prompt }, options),
  );
}

/**
 * @param {Page} page
 * @param {Answers} choice
 */
export function optionButtons(page, { apart, most, picks, confirm }) {
  return apart.map((spot) => {
    if (spot.face !== undefined) return cardButton(page, spot);
    return button(".option", optionLabel(page, spot.label), () => page.mover.tap(spot), {
      "aria-pressed": most > 1 && `${isPicked(picks, spot)}`,
      "aria-keyshortcuts": apart.length === 1 && !confirm && "C",
    });
  });
}

/**
 * @param {Page} page
 * @param {Label} label
 */
export function optionLabel(page, label) {
  const player = page.view.table?.players.find((player) => player.seat === label.seat);
  const words = labelWords(page.deck, label);
  return [
    label.face === undefined ? colorMark(page, label.color) : cardPicture(page, { face: label.face }),
    player && avatar(page, player.seat),
    h("bdi", {}, player ? words : capital(words)),
    player && h("small", {}, cardCount(player.hand.length)),
  ];
}
