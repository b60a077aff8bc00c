// The one sheet that can lie over the page.

import { h } from "../dom/node.js";
import { iconButton } from "../parts/buttons.js";
import { events } from "../parts/log.js";
import { joining } from "../parts/name.js";
import { notice } from "../parts/notice.js";
import { t } from "../words.js";
import { actionSheet } from "./action.js";
import { claimSheet, confirmSheet } from "./confirm.js";
import { figuresSheet, variantsSheet } from "./evening.js";
import { flagSheet } from "./flag.js";
import { hostSheet } from "./host.js";
import { menuSheet } from "./menu.js";
import { cardSheet, rulesSheet } from "./rules.js";
import { scoresSheet } from "./scores.js";
import { seatSheet } from "./seat.js";
import { sharersSheet } from "./sharing.js";

/** @import { Face, SeatId } from "../../protocol/table.ts" */
/** @import { Child } from "../dom/node.js" */
/** @import { Page } from "../page.js" */
/** @import { Confirmation } from "./confirm.js" */

/**
 * @typedef {{ kind: "card", face: Face }
 *   | { kind: "seat", seat: SeatId }
 *   | { kind: "action", label: string }
 *   | Confirmation
 *   | { kind: "claim" | "sharers" | "variants" | "figures" }
 *   | { kind: "rules" | "log" | "scores" | "host" | "menu" | "sit" | "flag" }} Dialog
 */

/**
 * `null` once what it was about has gone.
 * @typedef {{ title: string, body: Child[], foot?: Child[] } | null} Sheet
 */

/** @typedef {(page: Page) => Sheet} PlainSheet Makes a sheet that needs only the page. */

/**
 * @param {Page} page
 * @param {Dialog} dialog
 * @returns {Sheet}
 */
function sheetOf(page, dialog) {
  switch (dialog.kind) {
    case "card":
      return cardSheet(page, dialog.face);
    case "seat":
      return seatSheet(page, dialog.seat);
    case "action":
      return actionSheet(page, dialog.label);
    case "flag":
      return flagSheet(page);
    case "rules":
      return rulesSheet(page);
    case "log":
      return { title: t("Last moves"), body: [events(page)] };
    case "scores":
      return scoresSheet(page);
    case "host":
      return hostSheet(page);
    case "menu":
      return menuSheet(page);
    case "sit":
      return { title: t("Join the game"), body: joining(page) };
    case "confirm":
      return confirmSheet(page, dialog);
    case "claim":
      return claimSheet(page);
    case "sharers":
      return sharersSheet(page);
    case "variants":
      return variantsSheet(page);
    case "figures":
      return figuresSheet(page);
  }
}

/** @param {Page} page */
export function dialog(page) {
  const sheet = page.dialog && sheetOf(page, page.dialog);
  const close = () => page.open(null);
  const props = {
    "data-kind": sheet && page.dialog?.kind,
    "aria-label": sheet?.title,
    oncancel: close,
    onclick: (/** @type {Event} */ event) => void (event.target === event.currentTarget && close()),
  };
  return h(
    "dialog",
    props,
    sheet &&
      h(
        "div.sheet",
        { key: page.dialog?.kind },
        h("div.heading", {}, h("h2", {}, sheet.title), iconButton("close", t("Close"), close)),
        h("div.body", { tabindex: 0, role: "group", "aria-label": sheet.title }, sheet.body),
        sheet.foot && h("div.foot", {}, sheet.foot),
        notice(page),
      ),
  );
}

/**
 * Opens or closes the element, which an attribute cannot do for a modal one.
 * @param {HTMLElement} stage
 * @param {Page} page
 */
export function showDialog(stage, page) {
  const element = stage.querySelector("dialog");
  const isWanted = element?.hasAttribute("data-kind");
  if (!isWanted) page.dialog = null;
  if (isWanted && !element?.open) element?.showModal();
  if (!isWanted && element?.open) element.close();
  // All outside a modal dialog is inert, and so would not be read out.
  const home = isWanted ? element : stage.parentElement;
  if (page.voice.element.parentElement !== home) home?.append(page.voice.element);
}
