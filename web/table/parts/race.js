// A race: what to tap, as large as can be, and who has been quicker. It lies over the hand, so that the
// card that set it off stays in sight.

import { each, h } from "../dom/node.js";
import { t } from "../words.js";
import { optionButtons } from "./question.js";

/** @import { Page } from "../page.js" */
/** @import { Table } from "../../protocol/table.ts" */

/**
 * @param {Page} page
 * @param {Table} table
 */
export function race(page, { question }) {
  if (!question || page.isCovered) return null;
  const { answers } = page.mover;
  const { prompt, reacted } = question;
  const options = answers && !page.view.gathering ? optionButtons(page, answers) : [];
  const names = each("ol.reacted", reacted, (seat) =>
    h("li", { key: seat, "data-you": seat === page.view.you.seat }, h("bdi", {}, page.nameOf(seat))),
  );
  return h(
    "div.question.race",
    { key: prompt },
    reacted.length > 0 ? names : h("p.reacted", {}, t("Nobody has reacted yet.")),
    options.length > 0 && h("div.options", { role: "toolbar", "aria-label": prompt }, options),
  );
}
