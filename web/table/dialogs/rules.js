import { each, h } from "../dom/node.js";
import { cardPicture } from "../parts/card.js";
import { capital, t } from "../words.js";
import { fairPlay } from "./sharing.js";

/** @import { Face, SheetSection } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */
/** @import { PlainSheet, Sheet } from "./dialog.js" */

/** @param {string[]} texts */
const paragraphs = (texts) => texts.map((text) => h("p", {}, text));

/**
 * @param {Page} page
 * @param {Face} face
 * @returns {Sheet}
 */
export function cardSheet(page, face) {
  const info = page.deck.faces[face];
  if (!info) return null;
  const rule = info.rule.length > 0 ? info.rule : [t("This card has no rule of its own.")];
  return { title: capital(info.label), body: [cardPicture(page, { face }), ...paragraphs(rule)] };
}

/** @type {PlainSheet} */
export function rulesSheet(page) {
  const { name, sheet } = page.deck;
  return {
    title: name,
    body: [
      ...paragraphs(sheet.description),
      ...sheet.sections.flatMap((one) => section(page, one)),
      ...fairPlay(page),
    ],
  };
}

/**
 * @param {Page} page
 * @param {SheetSection} section
 */
function section(page, { heading, list, entries = [], table }) {
  return [
    h("h3", {}, heading),
    list && each("ul", list, (item) => h("li", {}, item)),
    ...entries.map((entry) =>
      h(
        "div.entry",
        {},
        entry.face !== null && cardPicture(page, { face: entry.face }, { "data-face": null }),
        h("div", {}, h("h4", {}, entry.title), paragraphs(entry.paragraphs)),
      ),
    ),
    table &&
      h(
        "table",
        {},
        each("thead", [table.header], (row) => each("tr", row, (cell) => h(cell ? "th" : "td", {}, cell))),
        each("tbody", table.rows, (row) => each("tr", row, (cell) => h("td", {}, cell))),
      ),
  ];
}
