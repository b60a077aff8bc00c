import { t } from "../words.js";

const LINES_KEPT = 8;

/** What a screen reader is told. Lines are only ever added, so none is read twice. */
export class Voice {
  element = document.createElement("div");

  constructor() {
    this.element.className = "unseen";
    this.element.setAttribute("role", "log");
    this.element.setAttribute("aria-live", "polite");
    this.element.setAttribute("aria-relevant", "additions");
    this.element.setAttribute("aria-label", t("Announcements"));
  }

  clear() {
    this.element.replaceChildren();
  }

  /** @param {string} words */
  say(words) {
    const line = document.createElement("p");
    line.textContent = words;
    this.element.append(line);
    while (this.element.children.length > LINES_KEPT) this.element.firstChild?.remove();
  }
}
