// The page before a game: who sits where, and how others get in.

import { askFirst } from "../dialogs/confirm.js";
import { eveningButton } from "../dialogs/evening.js";
import { hostNotice } from "../dialogs/host.js";
import { icon } from "../dom/icons.js";
import { h } from "../dom/node.js";
import { t } from "../words.js";
import { button, iconButton } from "./buttons.js";
import { cardPicture } from "./card.js";
import { invitation } from "./invitation.js";
import { events } from "./log.js";
import { besideForm, joining } from "./name.js";
import { avatar } from "./seats.js";

/** @import { Host, Seat, SeatId } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */

const CARDS_SHOWN = 5;
const MAX_IN_A_COLUMN = 8;

/** @param {Page} page */
export function lobby(page) {
  const { deck, view } = page;
  const isSeated = page.mySeats.length > 0;
  const start = () => page.send({ type: "deal", at: view.at });
  return h(
    "main.lobby",
    {},
    h(
      "header",
      {},
      sampleCards(page),
      h("h1", {}, deck.name),
      h("p", {}, deck.sheet.description[0]),
      h(
        "div.row",
        {},
        button("", [icon("book"), t("Read the rules")], () => page.open({ kind: "rules" })),
        eveningButton(page, "variants"),
        view.game > 0 && eveningButton(page, "figures"),
      ),
      events(page, view.log.slice(-1)),
    ),
    h(
      "section.panel",
      {},
      hostNotice(page),
      !isSeated && joining(page),
      h(
        "div.heading",
        {},
        h("h2", {}, t("{count} {count: seat | seats}", { count: view.seats.length })),
        view.host && seatCount(page, view.host),
      ),
      h(
        "ul.people",
        { "data-crowded": view.seats.length > MAX_IN_A_COLUMN },
        view.seats.map((seat, id) => person(page, seat, id)),
      ),
      isSeated && besideForm(page),
      view.host
        ? button(
            isSeated ? ".primary" : "",
            isSeated ? t("Start the game") : t("Start, and only watch"),
            start,
          )
        : h("p.hint", {}, t("The host will start the game. Bots take the empty seats.")),
    ),
    view.host &&
      page.hosting.invitation &&
      h("section.panel", {}, h("h2", {}, t("Invite your friends")), invitation(page)),
  );
}

/** @param {Page} page */
function sampleCards(page) {
  const last = page.deck.faces.length - 1;
  const cards = Array.from({ length: CARDS_SHOWN }, (_, index) => {
    const face = Math.round((index * last) / (CARDS_SHOWN - 1));
    return cardPicture(page, { face }, { style: { "--turn": index - (CARDS_SHOWN - 1) / 2 } });
  });
  return h("div.sample", {}, cards);
}

/**
 * @param {Page} page
 * @param {Host} host
 */
function seatCount(page, { seatCounts }) {
  const seats = page.view.seats.length;
  /** @param {number | undefined} count */
  const change = (count) => count !== undefined && (() => page.send({ type: "seats", count }));
  const repeats = { "data-repeats": true };
  return [
    iconButton("minus", t("Fewer seats"), change(seatCounts.findLast((count) => count < seats)), repeats),
    iconButton("plus", t("More seats"), change(seatCounts.find((count) => count > seats)), repeats),
  ];
}

/**
 * @param {Page} page
 * @param {Seat} seat
 * @param {SeatId} id
 */
function person(page, seat, id) {
  const isMe = page.mySeats.includes(id);
  const here = page.view.you.shared ? t("here") : t("you");
  const note = isMe ? here : seat.away ? t("away") : seat.taken ? "" : t("free seat");
  const free = () =>
    askFirst(page, t("Free the seat"), t("{name} will have to sit down again.", { name: seat.name }), {
      type: "free",
      seat: id,
    });
  return h(
    "li",
    { key: id, "data-taken": seat.taken },
    avatar(page, id),
    h("bdi.name", {}, seat.name),
    h("small", {}, note),
    isMe && button("", t("Stand up"), () => page.send({ type: "stand", seat: id })),
    !isMe &&
      seat.taken &&
      page.view.host &&
      iconButton("close", t("Free the seat of {name}", { name: seat.name }), free),
  );
}
