// The page during a game.

import { noticeOf } from "../dialogs/host.js";
import { icon } from "../dom/icons.js";
import { h } from "../dom/node.js";
import { promptOf } from "../prompt.js";
import { pointCount, shortPointCount, t } from "../words.js";
import { actions } from "./actions.js";
import { button, iconButton } from "./buttons.js";
import { centre } from "./centre.js";
import { cover } from "./cover.js";
import { hand } from "./hand.js";
import { recentEvents } from "./log.js";
import { notes } from "./notes.js";
import { question } from "./question.js";
import { race } from "./race.js";
import { avatar, chips, marksOf, seats } from "./seats.js";
import { zones } from "./zone.js";

/** @import { Page, Part } from "../page.js" */

const HURRY_SECONDS = 5;

/** @type {Part} */
export function board(page, table) {
  const { view } = page;
  const { isMine } = promptOf(page, table);
  const props = {
    "data-at": view.at,
    "data-phase": table.phase,
    "data-mine": isMine,
    "data-watching": page.mySeats.length === 0,
    "data-lost": page.lost !== null,
    "data-waiting": page.mover.isWaiting,
  };
  return h(
    "main.board",
    props,
    topBar(page, table),
    seats(page, table),
    centre(page, table),
    notes(page, table),
    recentEvents(page),
    table.question?.poll === "race" ? race(page, table) : question(page, table),
    page.isCovered && view.you.shared ? cover(page, table, view.you.shared) : mine(page, table),
  );
}

/** @type {Part} */
function mine(page, table) {
  const { me, view } = page;
  const hide = () => page.send({ type: "look", seat: null });
  const hiding =
    me && view.you.shared && iconButton("hide", t("Cover my hand"), hide, { "aria-keyshortcuts": "H" });
  return h(
    "section.mine",
    { "aria-label": me ? t("Your seat") : t("Watching") },
    h("div.status", {}, h("p.prompt", {}, promptOf(page, table).words), clock(page), self(page), hiding),
    actions(page, table),
    me &&
      me.zones.length > 0 &&
      h(
        "div.places",
        { "data-many": me.zones.length > 2, style: { "--places": me.zones.length } },
        zones(page, me.zones),
      ),
    me && hand(page, me),
  );
}

/** @type {Part} */
function topBar(page, table) {
  const { host, hostPeeks, at } = page.view;
  const openHost = () => page.open({ kind: "host" });
  const notice = noticeOf(page);
  const trouble = notice?.kind !== "reloaded" && notice?.title;
  const peeks = hostPeeks && h("span.peeks", {}, icon("eye"), t("The host sees all hands"));
  return h(
    "header.top",
    {},
    h(
      "div.title",
      {},
      h(trouble ? "h1.unseen" : "h1", {}, page.deck.name),
      trouble
        ? button(".urgent", trouble, openHost)
        : h("p", {}, peeks || t("Round {round}", { round: table.round })),
    ),
    iconButton("book", t("Rules"), () => page.open({ kind: "rules" }), { "aria-keyshortcuts": "R" }),
    !page.transport.unheard?.includes("flag") &&
      iconButton("flag", t("Flag this moment"), () => page.flagNote.open(at), {
        "aria-keyshortcuts": "F",
      }),
    host && iconButton("crown", t("Host's controls"), openHost),
    iconButton("menu", t("Menu"), () => page.open({ kind: "menu" })),
  );
}

/** @param {Page} page */
function clock(page) {
  const seconds = page.secondsLeft;
  if (seconds === null) return null;
  const props = {
    role: "timer",
    "aria-label": t("{seconds} {seconds: second | seconds} left", { seconds }),
    "data-hurry": seconds <= HURRY_SECONDS,
    style: { "--left": seconds / (page.view.turnSeconds ?? seconds) },
  };
  return h("span.clock", props, `${seconds}`);
}

/** @param {Page} page */
function self(page) {
  const { me } = page;
  if (!me) return page.mySeats.length === 0 && h("span.self", {}, icon("eye"), t("Watching"));
  const marks = marksOf(page, me);
  const facts = [page.nameOf(me.seat), pointCount(me.score), ...marks];
  return h(
    "button.self",
    {
      type: "button",
      onclick: () => page.open({ kind: "seat", seat: me.seat }),
    },
    h("span.unseen", {}, t("You: {facts}", { facts: facts.join(", ") })),
    h(
      "span.glance",
      { "aria-hidden": "true" },
      chips(marks),
      avatar(page, me.seat),
      shortPointCount(me.score),
    ),
  );
}
