import { h } from "../dom/node.js";

/** @import { Page } from "../page.js" */
/** @import { Sheet } from "./dialog.js" */

const LONGEST_NOTE = 500;

/**
 * @param {Page} page
 * @param {number} at The position when the flag was pressed: play goes on while the note is written.
 * @returns {Sheet}
 */
export function flagSheet(page, at) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const note = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("note");
    if (!page.send({ type: "flag", note: String(note).trim(), at })) return;
    page.open(null);
    page.tell("Thank you. The host has this moment, with your note.");
  };
  const form = h(
    "form",
    { onsubmit },
    h("p", {}, "Was something odd, unfair or great fun? The host can replay this moment later."),
    h(
      "label",
      {},
      "Your note",
      h("textarea", { name: "note", rows: 3, maxlength: LONGEST_NOTE, autofocus: true }),
    ),
    h("button.button.primary", { type: "submit" }, "Send to the host"),
  );
  return { title: "Flag this moment", body: [form] };
}
