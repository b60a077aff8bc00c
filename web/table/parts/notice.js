import { h } from "../dom/node.js";
import { cardPicture } from "./card.js";

/** @import { Page } from "../page.js" */

/**
 * Words that float over the page, and take no room from it. A screen reader has been told them already.
 * @param {Page} page
 */
export function notice(page) {
  const { lost, toast } = page;
  const props = { "aria-hidden": "true" };
  if (lost !== null) return h("div.notice.lost", props, lost);
  if (!toast) return h("div", props);
  const rule = page.deck.faces[toast.face ?? -1]?.short;
  return h(
    "div.notice",
    { ...props, key: toast.words },
    toast.face !== undefined && cardPicture(page, { face: toast.face }),
    h("p", {}, toast.words, rule && h("small", {}, rule)),
  );
}
