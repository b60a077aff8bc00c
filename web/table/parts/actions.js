// The buttons above the hand. Each kind has a slot of its own, so that none slides under a finger.

import { readyButton } from "../dialogs/scores.js";
import { h } from "../dom/node.js";
import { labelWords, t } from "../words.js";
import { button, iconButton } from "./buttons.js";

/** @import { Deck, Offer, Table } from "../../protocol/table.ts" */
/** @import { Child } from "../dom/node.js" */
/** @import { Page, Part } from "../page.js" */

/** @type {Part} */
export function actions(page, table) {
  const [left, middle, right] = slots(page, table);
  return h(
    "div.actions",
    { role: "group", "aria-label": t("Actions") },
    h("div.left", {}, left),
    h("div.middle", {}, middle),
    h("div.right", {}, right),
    ![left, middle, right].flat().some(Boolean) && h("p.hint", {}, t("Hold a card down to read its rule.")),
  );
}

/**
 * @param {Page} page
 * @param {Table} table
 * @returns {[Child[], Child[], Child[]]}
 */
function slots(page, table) {
  const { me, view, mover } = page;
  const look = view.you.maySit.length > 0 ? ".primary" : "";
  const sit = page.mySeats.length === 0 && button(look, t("Sit down"), () => page.open({ kind: "sit" }));
  if (table.result) {
    return [
      [button("", t("Scores"), () => page.open({ kind: "scores" }))],
      [readyButton(page, table)],
      [sit],
    ];
  }
  if (!me) return [[], [sit], []];
  if (view.seats[me.seat]?.bot) {
    return [
      [],
      [button(".primary", t("Take over"), () => page.send({ type: "bot", seat: me.seat, on: false }))],
      [],
    ];
  }
  const confirm = mover.choice?.confirm;
  const move = confirm?.move;
  const confirming =
    confirm &&
    button(".primary", confirm.label, move && (() => mover.make(move)), { "aria-keyshortcuts": "C" });
  const clear = iconButton("close", t("Put the cards back"), () => mover.pick([]), {
    "aria-keyshortcuts": "Escape",
  });
  const passOn =
    page.passTo !== null &&
    button(
      ".primary",
      t("Pass to {name}", { name: page.passTo }),
      () => page.send({ type: "look", seat: null }),
      {
        key: "pass on",
      },
    );
  const middle =
    mover.picks.length > 0 ? [confirming, clear] : [confirming, ...buttons(page, table, "middle"), passOn];
  return [buttons(page, table, "left"), middle, buttons(page, table, "right")];
}

/** @param {Offer} offer */
function slotOf({ move, role, tag }) {
  if (tag === "at-once") return "right";
  return (role ?? move.kind) === "draw" ? "left" : "middle";
}

/**
 * One for each action of a slot. An action with several arguments asks which is meant.
 * @param {Page} page
 * @param {Table} table
 * @param {ReturnType<typeof slotOf>} slot
 */
function buttons(page, table, slot) {
  const offers = table.moves.filter((offer) => offer.label && !offer.aside && slotOf(offer) === slot);
  const canPlay =
    !page.view.lights ||
    table.moves.some(({ move, tag }) => ["play", "try", "answer"].includes(move.kind) && tag !== "mistake");
  const firsts = offers.filter(
    (offer, index) => offers.findIndex(({ label }) => label === offer.label) === index,
  );
  return firsts.map((offer) => {
    const { label = "", tag, role, move } = offer;
    const isUrgent = tag === "at-once";
    const look = isUrgent ? ".urgent" : canPlay || table.question || tag === "mistake" ? "" : ".primary";
    /** @type {Record<string, string>} */
    const keys = { draw: "D", pass: "P" };
    const props = {
      key: label,
      "aria-keyshortcuts": isUrgent ? "U" : keys[role ?? move.kind],
      "data-tag": tag,
      title: offer.help,
    };
    return offers.filter((other) => other.label === label).length > 1
      ? button(look, `${label}…`, () => page.open({ kind: "action", label }), props)
      : button(look, h("span", {}, offerWords(page.deck, offer)), () => page.mover.make(move), props);
  });
}

/**
 * @param {Deck} deck
 * @param {Offer} offer
 */
export function offerWords(deck, { label = "", argument, tag }) {
  if (argument) return `${label} ${labelWords(deck, argument)}`;
  return tag === "at-once" ? t("{call}!", { call: label.toUpperCase() }) : label;
}
