// What is in force beside the turn: statuses too long for the felt, and actions that can be taken at any time.

import { h } from "../dom/node.js";
import { capital, t } from "../words.js";
import { button } from "./buttons.js";

/** @import { Status, Table } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */

const MAX_ON_THE_FELT = 16;

/** @param {Status} status */
export function isWordy({ title, value }) {
  return title.length > MAX_ON_THE_FELT || value.length > 2 * MAX_ON_THE_FELT || value.includes(", ");
}

/**
 * @param {Page} page
 * @param {Table} table
 */
export function notes(page, { statuses, moves }) {
  const lines = statuses
    .filter(isWordy)
    .map(({ name, title, value, mark }) =>
      h("p", { key: name }, h("b", {}, capital(title)), !mark && `: ${value}`),
    );
  const labels = new Set(moves.flatMap((offer) => (offer.aside && offer.label) || []));
  const buttons = [...labels].map((label) =>
    button("", `${label}…`, () => page.open({ kind: "action", label }), { key: label }),
  );
  if (lines.length + buttons.length === 0) return null;
  return h("section.notes", { "aria-label": t("In force"), tabindex: 0 }, h("div", {}, lines), buttons);
}
