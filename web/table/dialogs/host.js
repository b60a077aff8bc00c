// The host's controls.

import { h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { invitation } from "../parts/invitation.js";
import { avatar } from "../parts/seats.js";
import { msg, t } from "../words.js";
import { askFirst } from "./confirm.js";
import { eveningButton } from "./evening.js";
import { seatControls } from "./seat.js";

/** @import { Host } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */
/** @import { PlainSheet } from "./dialog.js" */

const NOTICES = {
  unstored: msg("Not being saved"),
  fault: msg("A mod failed"),
  broken: msg("A mod is broken"),
  reloaded: msg("The rules were reloaded"),
};
const TURN_SECONDS = [null, 10, 20, 30, 60];

/** @type {PlainSheet} */
export function hostSheet(page) {
  const { host, table, at, hostPeeks, lights } = page.view;
  if (!host || !table) return null;
  const peek = () => page.send({ type: "peek", on: !hostPeeks });
  const ending = page.transport.ask
    ? t("Everyone goes back to the lobby. The game so far is kept as a file.")
    : t("Everyone goes back to the lobby.");
  const body = [
    hostNotice(page),
    h(
      "div.row",
      {},
      button("", t("Undo a move"), host.canUndo && (() => page.send({ type: "undo", at }))),
      button("", t("See all hands"), host.canPeek && peek, { "aria-pressed": `${hostPeeks}` }),
    ),
    !host.canPeek && h("p.hint", {}, t("You can see all hands only while you hold no seat.")),
    h(
      "div.row",
      {},
      button("", t("Light the cards that fit"), () => page.send({ type: "lights", on: !lights }), {
        "aria-pressed": `${lights}`,
      }),
      eveningButton(page, "figures"),
    ),
    ...turnTime(page),
    ...people(page),
    ...flags(host),
    page.hosting.invitation && h("h3", {}, t("Invite")),
    invitation(page),
    h("h3", {}, t("End the match")),
    page.transport.ask && h("p.hint", {}, t("In the lobby you can pick another deck, or switch a rule.")),
    button("", t("Back to the lobby"), () => askFirst(page, t("End the match"), ending, { type: "lobby" })),
  ];
  return { title: t("Host's controls"), body };
}

/** @param {Page} page */
export function hostNotice(page) {
  const notice = noticeOf(page);
  if (!notice) return null;
  const { kind, title, text } = notice;
  const resume = () => page.send({ type: "resume" });
  return h(
    "div.trouble",
    { "data-kind": kind },
    h("p", {}, h("b", {}, title)),
    h("pre", { tabindex: 0, role: "group", "aria-label": t("Details") }, text),
    kind !== "unstored" && button("", page.view.halted ? t("Try again") : t("Dismiss"), resume),
  );
}

/** @param {Page} page */
export function noticeOf({ hosting, view }) {
  const notice = hosting.trouble
    ? { kind: /** @type {const} */ ("unstored"), text: hosting.trouble }
    : view.host?.notice;
  return notice && { ...notice, title: t(NOTICES[notice.kind]) };
}

/** @param {Page} page */
function turnTime(page) {
  const choices = TURN_SECONDS.map((seconds) =>
    button(
      "",
      seconds === null ? t("[no time limit] None") : `${seconds} s`,
      () => page.send({ type: "timer", seconds }),
      {
        "aria-pressed": `${seconds === page.view.turnSeconds}`,
      },
    ),
  );
  const heading = t("Time for a turn");
  return [
    h("h3", {}, heading),
    h("div.row.choices", { role: "group", "aria-label": heading }, choices),
    h("p.hint", {}, t("When it runs out, a bot makes that one move.")),
  ];
}

/** @param {Page} page */
function people(page) {
  const rows = page.view.seats.map(
    (seat, id) =>
      seat.taken &&
      h(
        "li",
        { key: id },
        h(
          "span.who",
          {},
          avatar(page, id),
          h("bdi.name", {}, seat.name),
          seat.away && h("small", {}, t("away")),
        ),
        h("div.row", { role: "group", "aria-label": seat.name }, seatControls(page, id)),
      ),
  );
  return rows.some(Boolean) ? [h("h3", {}, t("People")), h("ul.people", {}, rows)] : [];
}

/** @param {Host} host */
function flags({ flags }) {
  const items = flags.map(({ by, note, file }) =>
    h("li", {}, h("b", {}, h("bdi", {}, by)), note && `: ${note}`, h("code", {}, file)),
  );
  return [
    h("h3", {}, t("Flagged moments")),
    items.length > 0 ? h("ul.flags", {}, items) : h("p.hint", {}, t("None yet.")),
  ];
}
