// What a shared device shows in place of a hand: whom to pass it to, and what they have missed.

import { h } from "../dom/node.js";
import { promptOf } from "../prompt.js";
import { around, t } from "../words.js";
import { button } from "./buttons.js";
import { events } from "./log.js";
import { optionLabel } from "./question.js";
import { avatar } from "./seats.js";

/** @import { SeatId, Shared, SharedRace, Table } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */

const COUNT_FROM = 3;
const BEAT_MS = 700;

/**
 * @param {Page} page
 * @param {Table} table
 * @param {Shared} shared
 */
export function cover(page, table, shared) {
  return h(
    "section.mine.cover",
    { "aria-label": t("The cover") },
    h(
      "div.status",
      {},
      shared.next !== null && avatar(page, shared.next),
      h("p.prompt", {}, promptOf(page, table).words),
    ),
    shared.race ? race(page, table, shared, shared.race) : handOver(page, shared),
  );
}

/**
 * @param {Page} page
 * @param {Shared} shared
 */
function handOver(page, { people, next }) {
  const since = people.find(({ seat }) => seat === next)?.lookedAt ?? -1;
  const missed = page.view.log.filter((entry) => entry.id > since);
  const heading =
    next === null ? t("Last moves") : t("Since {name} last looked", { name: page.nameOf(next) });
  return [
    h("h2", {}, heading),
    h("div.missed", { tabindex: 0, role: "group", "aria-label": heading }, events(page, missed)),
    h(
      "div.row",
      {},
      next !== null && liftButton(page, next, ".primary"),
      button("", next === null ? t("Look at a hand…") : t("Someone else…"), () =>
        page.open({ kind: "sharers" }),
      ),
    ),
  ];
}

/**
 * @param {Page} page
 * @param {SeatId} seat
 * @param {string} classes
 */
export function liftButton(page, seat, classes) {
  const lift = () => page.send({ type: "look", seat });
  return button(
    `${classes}.lift`,
    h("span", {}, around(t("I am {name}"), h("bdi", {}, page.nameOf(seat)))),
    lift,
    {
      key: seat,
    },
  );
}

/**
 * Everyone has a button of their own, and a count gives none of them a start.
 * @param {Page} page
 * @param {Table} table
 * @param {Shared} shared
 * @param {SharedRace} race
 */
function race(page, { question }, { people }, { hasBegun, options }) {
  const { waiting = [], reacted = [] } = question ?? {};
  const isOn = hasBegun && !page.view.gathering;
  const racers = people.filter(({ seat }) => [...waiting, ...reacted].includes(seat));
  const lanes = racers.map(({ seat }) => {
    const place = reacted.indexOf(seat) + 1;
    const buttons = options.map((label, index) => {
      const move = { kind: /** @type {const} */ ("answer"), options: [index] };
      const react = () => isOn && place === 0 && page.send({ type: "move", at: page.view.at, move, seat });
      const words = [
        h("bdi", {}, page.nameOf(seat)),
        ...(place > 0 ? [`${place}.`] : optionLabel(page, label)),
      ];
      return h(
        "button.button.option",
        {
          type: "button",
          "aria-disabled": (!isOn || place > 0) && "true",
          // Several fingers at once make no click.
          onpointerdown: () => void react(),
          onclick: (/** @type {MouseEvent} */ event) => void (event.detail === 0 && react()),
        },
        words,
      );
    });
    return h("div.lane", { key: seat }, buttons);
  });
  const isCounting = page.countdown > 0;
  const words = isCounting ? `${page.countdown}…` : t("We can all reach it");
  return [
    h("div.lanes", {}, lanes),
    h(
      "div.row",
      {},
      hasBegun
        ? h("p.hint", {}, isOn ? t("Go!") : t("Waiting for the others to get ready."))
        : button(".primary", words, !isCounting && (() => countDown(page, COUNT_FROM))),
    ),
  ];
}

/**
 * @param {Page} page
 * @param {number} count
 */
function countDown(page, count) {
  page.countdown = count;
  if (count === 0) page.send({ type: "gather" });
  else window.setTimeout(() => countDown(page, count - 1), BEAT_MS);
  page.voice.say(count === 0 ? t("Go!") : `${count}`);
  page.redraw();
}
