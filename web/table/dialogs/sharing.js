// Several people at one device: who looks, how it is kept fair, and how to begin.

import { each, h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { liftButton } from "../parts/cover.js";
import { besideForm } from "../parts/name.js";
import { msg, t } from "../words.js";
import { askFirst } from "./confirm.js";

/** @import { Page } from "../page.js" */
/** @import { PlainSheet } from "./dialog.js" */

const FAIR_PLAY = [
  msg(
    "Your hand is covered as soon as someone else here is needed. The bots and the timer wait while the device is passed.",
  ),
  msg(
    "If you have a call to make, your hand stays open: call before you pass it on. Whoever lifts the cover next may catch you.",
  ),
  msg("When several are asked something, the device goes to each in turn."),
  msg("In a race, lay it where all can reach it. After a count, each has a button."),
  msg("To play out of turn, ask for the device and press “Someone else”."),
];

/** For the rules sheet. @param {Page} page */
export function fairPlay(page) {
  if (!page.view.you.shared) return [];
  return [h("h3", {}, t("Sharing this device")), each("ul", FAIR_PLAY, (rule) => h("li", {}, t(rule)))];
}

/** @type {PlainSheet} */
export function sharersSheet(page) {
  const people = page.isCovered ? page.mySeats : [];
  const buttons = people.map((seat) => liftButton(page, seat, ".option"));
  return people.length > 0 ? { title: t("Who is looking?"), body: [h("div.options", {}, buttons)] } : null;
}

/** For the menu. @param {Page} page */
export function addingPeople(page) {
  const { host, table, you } = page.view;
  if (page.mySeats.length === 0) return [];
  // In the playground, the one player has yet to give a name.
  if (!page.transport.ask && host && !you.shared) {
    const words = t("This game ends. Then everyone gives a name, and you pass this device round.");
    const begin = () => askFirst(page, t("Play with friends"), words, { type: "lobby" }, { type: "stand" });
    return [button("", t("Play with friends on this device"), begin)];
  }
  if (table?.phase !== "playing") return [besideForm(page)];
  return [h("p.hint", {}, t("Once the round is over, more players can join this device here."))];
}
