import { h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { t } from "../words.js";

/** @import { PlainSheet } from "./dialog.js" */

const MAX_NOTE_LENGTH = 500;

/** @type {PlainSheet} */
export function flagSheet({ flagNote }) {
  const { text, failure, isSending, isResumed } = flagNote;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    flagNote.send();
  };
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => {
    flagNote.text = target.value;
  };
  const field = { rows: 3, maxlength: MAX_NOTE_LENGTH, autofocus: true, readonly: isSending, oninput };
  const form = h(
    "form",
    { onsubmit },
    h(
      "p",
      {},
      isResumed
        ? t("This note is not sent yet. It is for the moment when you first pressed the flag.")
        : t("Was something odd, unfair or great fun? The host can replay this moment later."),
    ),
    h("label", {}, t("Your note"), h("textarea", field, text)),
    failure && h("p", { role: "alert" }, h("b", {}, failure)),
    h(
      "button.button.primary",
      { type: "submit", "aria-disabled": isSending && "true" },
      isSending ? t("Sending…") : t("Send to the host"),
    ),
    (isResumed || failure) && button("", t("Discard the note"), !isSending && (() => flagNote.discard())),
  );
  return { title: t("Flag this moment"), body: [form] };
}
