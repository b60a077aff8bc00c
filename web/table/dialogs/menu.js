import { h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { msg, t } from "../words.js";
import { seatControls } from "./seat.js";
import { addingPeople } from "./sharing.js";

/** @import { PlainSheet } from "./dialog.js" */

const KEYS = {
  "← →": msg("Go from card to card"),
  "↑ ↓": msg("Go between the lit cards"),
  Enter: msg("Play or pick the card"),
  "?": msg("Read the card's rule"),
  "C, Esc": msg("Confirm the picked cards, or put them back"),
  "D, P": msg("Draw, or pass"),
  U: msg("Press the red button: call or catch"),
  H: msg("Cover your hand, on a shared device"),
  "R, L, F": msg("Rules, last moves, flag"),
};

/** @type {PlainSheet} */
export function menuSheet(page) {
  const { seat } = page.view.you;
  const keys = Object.entries(KEYS).map(([key, use]) =>
    h("tr", {}, h("th", { scope: "row" }, key), h("td", {}, t(use))),
  );
  const toggleSounds = () => {
    page.sounds.toggle();
    page.redraw();
  };
  const body = [
    h(
      "div.row",
      {},
      button("", t("Scores"), () => page.open({ kind: "scores" })),
      button("", t("Last moves"), () => page.open({ kind: "log" })),
      button("", t("Sounds"), toggleSounds, { "aria-pressed": `${page.sounds.isOn}` }),
      seat === null ? [] : seatControls(page, seat),
    ),
    ...addingPeople(page),
    h("h3", {}, t("How to play here")),
    h(
      "ul",
      {},
      h("li", {}, t("Tap a lit card to play it. Tap any other, and you are told why it does not fit.")),
      h("li", {}, t("Hold a card down, or right-click it, to read its rule.")),
      h("li", {}, t("Tap a player to look more closely.")),
      page.transport.ask &&
        h("li", {}, t("To move to another device, open the guests' link on it and press your name.")),
    ),
    h("h3", {}, t("Keys")),
    h("table", {}, h("tbody", {}, keys)),
  ];
  return { title: t("Menu"), body };
}
