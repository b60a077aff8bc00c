// The note of a flag. It is kept until the room has taken it, or its writer discards it.

import { msg, t } from "./words.js";

/** @import { Page } from "./page.js" */

const ANSWER_MS = 10_000;
/** Far above the ids of the mover's checks. */
const FIRST_ID = 2 ** 30;
const UNSENT = msg("Not sent, since the table is out of reach.");
const UNANSWERED = msg("The table did not answer, so the host may not have it.");

export class FlagNote {
  text = "";
  /** The position when the flag was pressed: play goes on while the note is written. */
  at = 0;
  /** Why the last try failed. @type {string | null} */
  failure = null;
  /** It was begun at an earlier press of the flag. */
  isResumed = false;

  #page;
  /** The id of the answer that is awaited. @type {number | null} */
  #awaited = null;
  #tries = 0;
  #timer = 0;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
    window.addEventListener("beforeunload", (event) => {
      if (this.text.trim() !== "") event.preventDefault();
    });
  }

  get isSending() {
    return this.#awaited !== null;
  }

  /** @param {number} at */
  open(at) {
    this.isResumed = this.isSending || this.text.trim() !== "";
    if (!this.isResumed) Object.assign(this, { text: "", at, failure: null });
    this.#page.open({ kind: "flag" });
  }

  send() {
    if (this.isSending) return;
    const { at } = this;
    if (this.#page.lost !== null) return this.#fail(t(UNSENT));
    this.failure = null;
    this.#awaited = FIRST_ID + this.#tries++;
    this.#timer = window.setTimeout(() => this.lose(), ANSWER_MS);
    this.#page.send({ type: "flag", note: this.text.trim(), at });
    // The room answers a flag only to refuse it. It always answers a check, and in order.
    this.#page.send({ type: "check", id: this.#awaited, move: { kind: "draw" } });
    this.#page.redraw();
  }

  discard() {
    this.text = "";
    if (this.#page.dialog?.kind === "flag") this.#page.open(null);
  }

  /** @param {number} id Of a verdict. With no refusal before it, the flag was taken. */
  confirm(id) {
    if (id !== this.#awaited) return;
    this.#stopWaiting();
    this.discard();
    this.#page.tell(t("Thank you. The host has this moment, with your note."));
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#fail(`${t("Not sent.")} ${reason}`);
  }

  lose() {
    if (this.isSending) this.#fail(t(UNANSWERED));
  }

  /** @param {string} words */
  #fail(words) {
    this.#stopWaiting();
    this.failure = `${words} ${t("Your note is kept.")}`;
    if (this.#page.dialog?.kind === "flag") this.#page.redraw();
    else this.#page.tell(`${words} ${t("Your note is kept under the flag.")}`);
  }

  #stopWaiting() {
    window.clearTimeout(this.#timer);
    this.#awaited = null;
  }
}
