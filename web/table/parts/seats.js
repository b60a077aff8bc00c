// The other players, from the one on your left round to the one on your right.

import { icon } from "../dom/icons.js";
import { each, h } from "../dom/node.js";
import { spotsIn, spotsOf } from "../moves/spots.js";
import { capital, cardCount, pointCount, shortPointCount, statusWords, t } from "../words.js";
import { cardPicture } from "./card.js";

/** @import { Card, ZoneRef, Player, SeatId, Table } from "../../protocol/table.ts" */
/** @import { Page, Part } from "../page.js" */

/** More cards than this that all look the same are only counted. */
const MAX_ALIKE = 8;
/** Seats, on a phone. */
const MAX_IN_A_ROW = 5;
/** In pixels. A table this wide has room for seats at its sides, whatever lies on it. */
const ROOMY = 900;

/** @type {Part} */
export function seats(page, table) {
  const { you } = page.view;
  // Under a cover, the table is already as its next holder will see it.
  const mine = table.players.findIndex((player) => player.seat === (you.seat ?? you.shared?.next));
  const others = [...table.players.slice(mine + 1), ...table.players.slice(0, Math.max(mine, 0))];
  const isOpen = others.some((player) => player.hand.some((card) => (card.face ?? card.back) !== undefined));
  const side = isOpen && page.mySeats.length === 0 ? 0 : seatsAtASide(page, table, others.length, isOpen);
  const far = others.length - 2 * side;
  /** @param {string} name @param {Player[]} players */
  const edge = (name, players) => each(`div.${name}`, players, (player) => seat(page, table, player));
  return h(
    "div.seats",
    {
      role: "toolbar",
      "aria-label": t("Players"),
      "data-direction": table.direction,
      "data-sides": side > 0,
      "data-crowded": others.length > MAX_IN_A_ROW,
      "data-packed": others.length > 2 * MAX_IN_A_ROW,
      "data-open": isOpen,
      style: { "--seats": far, "--half": Math.ceil(far / 2) },
    },
    side > 0 && edge("left", others.slice(0, side)),
    edge("far", others.slice(side, side + far)),
    side > 0 && edge("right", others.slice(side + far)),
  );
}

/**
 * The sides take width from the cards, so where those need it they hold only whom the far edge cannot.
 * @param {Page} page
 * @param {Table} table
 * @param {number} others
 * @param {boolean} isOpen
 */
function seatsAtASide(page, table, others, isOpen) {
  const needsWidth =
    isOpen ||
    page.deck.several ||
    table.zones.length > 0 ||
    table.players.some(({ zones }) => zones.length > 0);
  const least = Math.max(0, Math.ceil((others - MAX_IN_A_ROW) / 2));
  if (needsWidth && page.width < ROOMY) return least;
  return Math.max(least, others === 2 ? 0 : Math.floor(others / 3));
}

/**
 * Whoever sits next in the direction of play, and is still in the round.
 * @param {Table} table
 */
function nextInOrder({ players, direction, turn, phase }) {
  const order = direction === "left" ? players : players.toReversed();
  const from = order.findIndex(({ seat }) => seat === turn);
  const rest = [...order.slice(from + 1), ...order.slice(0, from)];
  const active = rest.filter((player) => !player.out && player.standing === null);
  return phase === "playing" && active.length > 1 ? active[0] : undefined;
}

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Player} player
 */
function seat(page, table, player) {
  const name = page.nameOf(player.seat);
  const isAwaited = player.awaited && table.phase === "playing";
  const marks = marksOf(page, player);
  const toEmpty = player.zones.flatMap((zone) =>
    zone.stack && zone.mustEmpty ? [`${zone.title}: ${zone.cards.length}`] : [],
  );
  const left = player.zones.reduce(
    (sum, zone) => sum + (zone.mustEmpty ? zone.cards.length : 0),
    player.hand.length,
  );
  const isNext = player === nextInOrder(table) && !isAwaited;
  const facts = [name, cardCount(player.hand.length), ...toEmpty, pointCount(player.score), ...marks];
  return h(
    "button.seat",
    {
      type: "button",
      key: player.seat,
      "data-awaited": isAwaited,
      "data-next": isNext,
      "data-lit": player.zones.some((zone) => spotsIn(zone).some((spot) => page.mover.choice?.isLit(spot))),
      "data-idle": player.out || player.finished !== null,
      onclick: () => page.open({ kind: "seat", seat: player.seat }),
    },
    h("span.unseen", {}, [...facts, ...(isAwaited ? [t("to move")] : isNext ? [t("next")] : [])].join(", ")),
    h(
      "span.glance",
      { "aria-hidden": "true" },
      h("span.who", {}, avatar(page, player.seat), h("bdi.name", {}, name)),
      h(
        "span.holds",
        {},
        miniature(page, player.place, player.hand),
        h("span.size", { "data-few": left === 1 && player.hand.length === 1 }, `${player.hand.length}`),
        player.score !== 0 && h("span.score", {}, shortPointCount(player.score)),
      ),
      player.zones.length > 0 &&
        h(
          "span.holds.laid",
          {},
          player.zones.flatMap(({ place, stack, cards, mustEmpty }) => [
            miniature(page, place, stack ? cards.slice(0, 1) : cards),
            stack && mustEmpty && h("span.size", { key: `${place} size` }, `${cards.length}`),
          ]),
        ),
      chips(marks),
    ),
    icon("next"),
  );
}

/**
 * @param {Page} page
 * @param {ZoneRef} place
 * @param {Card[]} cards
 */
function miniature(page, place, cards) {
  const shown = spotsOf(place, cards).filter(
    (spot) => (spot.face ?? spot.back) !== undefined || spot.index < MAX_ALIKE,
  );
  const slots = shown.map((spot) => h("span.slot", { key: spot.key }, cardPicture(page, spot)));
  return h("span.spread", { key: place, "data-place": place }, slots);
}

/**
 * What is special about a player, in a few words each.
 * @param {Page} page
 * @param {Player} player
 */
export function marksOf(page, player) {
  const seat = page.view.seats[player.seat];
  const marks = [
    player.standing !== null && capital(player.standing),
    seat?.away && t("Away"),
    teamOf(page, player),
    player.blind && t("Playing blind"),
    ...player.statuses.map(statusWords),
  ];
  return marks.flatMap((mark) => (mark ? [mark] : []));
}

/**
 * @param {Page} page
 * @param {Player} player
 */
function teamOf({ view, me }, player) {
  const { team } = player;
  if (team === null || player === me) return null;
  if (team === me?.team) return t("Partner");
  const teams = [...new Set(view.table?.players.flatMap((player) => player.team ?? []))];
  // With two teams, all who are not your partners are the other one.
  return me && teams.length === 2
    ? null
    : t("Team {number}", { number: teams.filter((other) => other <= team).length });
}

/** @param {string[]} marks */
export function chips(marks) {
  return marks.length > 0 && each("span.marks", marks, (mark) => h("span", {}, mark));
}

/**
 * @param {Page} page
 * @param {SeatId} seat
 */
export function avatar(page, seat) {
  const [initial = ""] = /^.\d*$|^./u.exec(page.nameOf(seat).toUpperCase()) ?? [];
  // Steps of the golden angle keep neighbours' hues far apart.
  const props = { "aria-hidden": "true", style: { "--hue": Math.round(200 + seat * 137.5) % 360 } };
  return h("span.avatar", props, page.view.seats[seat]?.bot ? icon("bot") : initial);
}
