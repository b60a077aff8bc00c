// One player, close up: all of their cards that can be seen, and what can be done about their seat.

import { h } from "../dom/node.js";
import { spotsIn } from "../moves/spots.js";
import { button } from "../parts/buttons.js";
import { cardButton } from "../parts/card.js";
import { marksOf } from "../parts/seats.js";
import { capital, cardCount, pointCount, t } from "../words.js";
import { askFirst } from "./confirm.js";

/** @import { Card, ZoneRef, SeatId } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */
/** @import { Sheet } from "./dialog.js" */

/**
 * @param {Page} page
 * @param {SeatId} seat
 * @returns {Sheet}
 */
export function seatSheet(page, seat) {
  const player = page.view.table?.players.find((player) => player.seat === seat);
  if (!player) return null;
  const facts = [pointCount(player.score), ...marksOf(page, player)];
  const body = [
    h("p", {}, facts.join(" · "), page.view.seats[seat]?.bot && ` · ${t("Played by a bot")}`),
    ...cards(page, t("Hand"), player.place, player.hand),
    ...player.zones.flatMap((zone) => cards(page, capital(zone.title), zone.place, zone.cards)),
    h("div.row", {}, seatControls(page, seat)),
  ];
  return { title: page.nameOf(seat), body };
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {ZoneRef} place
 * @param {Card[]} held
 */
function cards(page, name, place, held) {
  const heading = `${name}: ${cardCount(held.length)}`;
  const spots = spotsIn({ place, cards: held });
  const shown = spots.filter(
    (spot) => (spot.face ?? spot.back) !== undefined || page.mover.choice?.isLit(spot),
  );
  const buttons = shown.map((spot) => {
    const onclick = () => {
      page.open(null);
      page.mover.tap(spot);
    };
    return cardButton(page, spot, { onclick });
  });
  return [
    h("h3", {}, heading),
    buttons.length > 0 && h("div.options", { role: "toolbar", "aria-label": heading }, buttons),
  ];
}

/**
 * @param {Page} page
 * @param {SeatId} id
 */
export function seatControls(page, id) {
  const { seats, host } = page.view;
  const isMine = page.mySeats.includes(id);
  const seat = seats[id];
  if (!seat?.taken || !(isMine || host)) return [];
  const toggle = () => page.send({ type: "bot", seat: id, on: !seat.bot });
  const label = isMine ? t("Stand up") : t("Free the seat");
  const words = t("A bot plays on for {name}, and anyone may take the seat and see its hand.", {
    name: seat.name,
  });
  const leave = () => askFirst(page, label, words, { type: isMine ? "stand" : "free", seat: id });
  return [
    button("", seat.bot ? (isMine ? t("Take over") : t("Give it back")) : t("Let a bot play"), toggle, {
      key: "bot",
    }),
    button("", label, leave, { key: "leave" }),
  ];
}
