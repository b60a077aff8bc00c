// The table: it hears the room, and keeps the document in step.

import { dialog, showDialog } from "./dialogs/dialog.js";
import { WakeLock } from "./dom/awake.js";
import { endFlights, withFlights } from "./dom/flights.js";
import { listenForHolds } from "./dom/hold.js";
import { keepingFocus, listenToKeys } from "./dom/keys.js";
import { draw, h } from "./dom/node.js";
import { Sounds } from "./dom/sounds.js";
import { ignoreDoubleTaps } from "./dom/taps.js";
import { Voice } from "./dom/voice.js";
import { announce, newEntries, soundOf } from "./news.js";
import { Page } from "./page.js";
import { board } from "./parts/board.js";
import { lobby } from "./parts/lobby.js";
import { notice } from "./parts/notice.js";
import { msg, reasonWords, t, translator } from "./words.js";

/** @import { Deck, FromEvening, FromRoom, View } from "../protocol/table.ts" */
/** @import { Invitation, Listener, Transport } from "./transport.js" */

/**
 * What only the host is told, apart from the view.
 * @typedef {object} Hosting
 * @property {Invitation | null} invitation
 * @property {string | null} trouble
 * @property {Extract<FromEvening, { type: "variants" }> | null} variants
 * @property {Extract<FromEvening, { type: "figures" }> | null} figures
 */

const CLOCK_MS = 250;
/** The last card has time to land before the score sheet covers it. */
const SCORES_AFTER_MS = 1200;

/**
 * Fills `root`, which must have a size of its own, with a table.
 * @param {HTMLElement} root
 * @param {Transport} transport
 */
export function openTable(root, transport) {
  transport.open(new Screen(root, transport));
}

/** @implements {Listener} */
export class Screen {
  /** @type {Page | null} */
  page = null;
  /** It is used from the view that follows it. @type {Deck | null} */
  deck = null;
  stage = document.createElement("div");
  voice = new Voice();
  wakeLock = new WakeLock();
  /** @type {Hosting} */
  hosting = { invitation: null, trouble: null, variants: null, figures: null };
  scoresTimer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Transport} transport
   */
  constructor(root, transport) {
    this.root = root;
    this.transport = transport;
    this.sounds = new Sounds(root);
    this.stage.className = "stage";
    root.classList.add("wildcraft");
    root.replaceChildren(this.stage, this.voice.element);
    listenToKeys(root);
    ignoreDoubleTaps(root);
    listenForHolds(root, (face) => this.page?.open({ kind: "card", face }));
    new ResizeObserver(() => this.redraw()).observe(root);
    window.setInterval(() => this.page?.view.deadline && this.redraw(), CLOCK_MS);
    this.lose(msg("Finding the table…"));
  }

  /** @param {FromRoom | FromEvening} message */
  hear(message) {
    if (message.type === "deck") {
      this.deck = message;
    } else if (message.type === "view") {
      this.see(message);
    } else if (message.type === "variants" || message.type === "figures") {
      Object.assign(this.hosting, { [message.type]: message });
      this.redraw();
    } else if (message.type === "verdict") {
      this.page?.mover.hear(message);
      this.page?.flagNote.confirm(message.id);
    } else if (message.type === "refused" && this.page) {
      this.page.mover.isWaiting = false;
      const reason = reasonWords(this.page.deck, message.reason);
      if (this.page.flagNote.isSending) this.page.flagNote.refuse(reason);
      else this.page.tell(reason);
    }
  }

  /** @param {string} english */
  lose(english) {
    const reason = t(english);
    if (!this.page) {
      draw(this.stage, [h("main.waiting", {}, h("h1", {}, "wildcraft"), h("p", { role: "status" }, reason))]);
    } else if (this.page.lost !== reason) {
      this.page.lost = reason;
      this.page.mover.isWaiting = false;
      this.page.flagNote.lose();
      this.voice.say(reason);
      this.redraw();
    }
  }

  /** @param {View} view */
  see(view) {
    const { root, voice, deck } = this;
    if (!deck) return;
    if (this.page?.deck !== deck) translator.use(deck);
    root.lang = translator.language;
    const before = this.page?.view ?? null;
    const page = this.page ?? new Page(this, deck, view);
    const wasLost = page.lost !== null;
    if (page.deck.id !== deck.id) page.forgetDeck();
    if (before?.you.shared && before.you.seat !== view.you.seat) {
      page.forgetHolder();
      endFlights(root);
    }
    this.page = Object.assign(page, { deck, view, viewTime: Date.now(), lost: null });
    page.mover.see(view);
    this.openDialogs(page, before);
    if (wasLost) voice.say(t("You are back at the table."));
    const motions = wasLost ? [] : newEntries(before, view).flatMap((entry) => entry.motions);
    withFlights(root, motions, (face) => page.pictureOf(face), page.redraw);
    announce(page, before);
    const sound = soundOf(view, before);
    if (sound) this.sounds.play(sound);
    if (view.table) this.wakeLock.renew();
  }

  /**
   * @param {Page} page
   * @param {View | null} before
   */
  openDialogs(page, before) {
    const { table, you, host } = page.view;
    if (!table?.result) {
      window.clearTimeout(this.scoresTimer);
      page.areScoresDue = false;
      if (before?.table?.result && page.dialog?.kind === "scores") page.dialog = null;
    } else if (!before?.table?.result) {
      // In a larger page, the sheet must not take the keyboard from someone who is typing beside the table.
      const isElsewhere = () =>
        document.activeElement !== document.body && !this.root.contains(document.activeElement);
      const show = () => {
        page.areScoresDue = !isElsewhere();
        page.open(page.dialog);
      };
      this.scoresTimer = window.setTimeout(show, before ? SCORES_AFTER_MS : 0);
    }
    const hasSeat = page.mySeats.length > 0;
    if (!before && table && !host && !hasSeat) page.dialog = { kind: "sit" };
    if (page.dialog?.kind === "sit" && hasSeat) page.dialog = null;
    if (you.claims.some((seat) => !before?.you.claims.includes(seat))) page.dialog = { kind: "claim" };
  }

  /** @param {Invitation} invitation */
  invite(invitation) {
    this.hosting.invitation = invitation;
  }

  /** @param {string | null} trouble */
  warn(trouble) {
    this.hosting.trouble = trouble;
    this.redraw();
  }

  redraw() {
    const { page, stage } = this;
    if (!page) return;
    const { table } = page.view;
    page.width = this.root.clientWidth;
    const paint = () => draw(stage, [table ? board(page, table) : lobby(page), notice(page), dialog(page)]);
    keepingFocus(this.root, () => {
      paint();
      // The hand is laid out for the room that it has, which is known only once the rest is drawn.
      const { clientWidth: width = 0, clientHeight: height = 0 } = stage.querySelector(".hand") ?? {};
      if (width !== page.handBox.width || height !== page.handBox.height) {
        page.handBox = { width, height };
        paint();
      }
      showDialog(stage, page);
    });
  }
}
