import { each, h } from "../dom/node.js";
import { labelWords, spansOf, t } from "../words.js";
import { colorMark } from "./card.js";

/** @import { Entry, Span } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */

/**
 * The last events. Those that do not fit are a tap away.
 * @param {Page} page
 */
export function recentEvents(page) {
  const more = { type: "button", "aria-label": t("Show all recent moves"), "aria-keyshortcuts": "L" };
  return h(
    "section.log",
    { "aria-label": t("Last moves") },
    events(page),
    h("button.more", { ...more, onclick: () => page.open({ kind: "log" }) }),
  );
}

/**
 * @param {Page} page
 * @param {Entry[]} entries
 */
export function events(page, entries = page.view.log) {
  return each("ol.events", entries, (entry) => {
    const spans = spansOf(entry).map((one) => span(page, one));
    return h("li", { key: entry.id }, spans);
  });
}

/**
 * @param {Page} page
 * @param {Span} span
 */
function span(page, span) {
  const words = labelWords(page.deck, span);
  if (span.face === undefined && !span.color && !span.strong) return words;
  const color = span.color ?? page.deck.faces[span.face ?? -1]?.color;
  return h("b", {}, colorMark(page, color), h("bdi", {}, words));
}
