// Asking first, before what cannot be undone.

import { h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { t } from "../words.js";

/** @import { ToRoom } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */
/** @import { Dialog, PlainSheet, Sheet } from "./dialog.js" */

/** @typedef {{ kind: "confirm", title: string, words: string, messages: ToRoom[], back: Dialog | null }} Confirmation */

/**
 * @param {Page} page
 * @param {string} title What will be done, as on a button.
 * @param {string} words What will come of it.
 * @param {ToRoom[]} messages
 */
export function askFirst(page, title, words, ...messages) {
  page.open({ kind: "confirm", title, words, messages, back: page.dialog });
}

/**
 * @param {Page} page
 * @param {Confirmation} confirmation
 * @returns {Sheet}
 */
export function confirmSheet(page, { title, words, messages, back }) {
  const agree = () => {
    for (const message of messages) page.send(message);
    page.open(null);
  };
  const buttons = [button("", t("Cancel"), () => page.open(back)), button(".primary", title, agree)];
  return {
    title: t("{question}?", { question: title }),
    body: [h("p", {}, words), h("div.row", {}, buttons)],
  };
}

/** @type {PlainSheet} */
export function claimSheet(page) {
  const [seat] = page.view.you.claims;
  if (seat === undefined) return null;
  const name = page.nameOf(seat);
  /** @param {boolean} agreed */
  const answer = (agreed) => () => page.send({ type: "grant", seat, agreed });
  return {
    title: t("Move {name}'s seat?", { name }),
    body: [
      h(
        "p",
        {},
        t(
          "Another device asks to go on as {name}, and would see that hand. Agree only if {name} is holding it.",
          { name },
        ),
      ),
      h(
        "div.row",
        { key: seat },
        button("", t("No"), answer(false)),
        button(".primary", t("Move the seat"), answer(true)),
      ),
    ],
  };
}
