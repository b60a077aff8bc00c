// What the page knows, and what its parts may do. Each part is a function from this to a tree.

import { FlagNote } from "./flag-note.js";
import { Mover } from "./moves/mover.js";
import { t } from "./words.js";

/** @import { Deck, Face, SeatId, Table, ToRoom, View } from "../protocol/table.ts" */
/** @import { Dialog } from "./dialogs/dialog.js" */
/** @import { Tree } from "./dom/node.js" */
/** @import { Screen } from "./table.js" */

/** @typedef {(page: Page, table: Table) => Tree} Part */

const TOAST_MS = 3000;
const TOAST_MS_PER_LETTER = 30;

export class Page {
  /** @type {Dialog | null} */
  dialog = null;
  /** @type {{ words: string, face: Face | undefined } | null} */
  toast = null;
  /** Why the room is out of reach. @type {string | null} */
  lost = null;
  /** The room that the hand has, in pixels. */
  handBox = { width: 0, height: 0 };
  /** Of the whole table, in pixels. */
  width = 0;
  /** The beats that are left before a race at a shared device. */
  countdown = 0;
  /** The score sheet opens as soon as no other is in its way. */
  areScoresDue = false;
  /** When the view came, by this device's clock. */
  viewTime = Date.now();

  #toastTimer = 0;

  /**
   * @param {Screen} screen
   * @param {Deck} deck
   * @param {View} view
   */
  constructor(screen, deck, view) {
    this.transport = screen.transport;
    this.voice = screen.voice;
    this.sounds = screen.sounds;
    this.hosting = screen.hosting;
    this.redraw = () => screen.redraw();
    this.deck = deck;
    this.view = view;
    this.mover = new Mover(this, screen.root);
    this.flagNote = new FlagNote(this);
  }

  get me() {
    return this.view.table?.players.find((player) => player.seat === this.view.you.seat);
  }

  /** Several, if people share this device. */
  get mySeats() {
    const { seat, shared } = this.view.you;
    return shared?.people.map((person) => person.seat) ?? (seat === null ? [] : [seat]);
  }

  get isCovered() {
    const { you, table } = this.view;
    return you.shared !== null && you.seat === null && table?.phase === "playing";
  }

  /** Whom the one who holds a shared device should pass it to, in words. */
  get passTo() {
    const { seat, shared } = this.view.you;
    if (shared?.race) return t("[pass it to] everyone");
    return shared && shared.next !== null && shared.next !== seat ? this.nameOf(shared.next) : null;
  }

  get secondsLeft() {
    const { deadline, now = 0 } = this.view;
    return deadline === null
      ? null
      : Math.max(0, Math.ceil((deadline - now - (Date.now() - this.viewTime)) / 1000));
  }

  /** @param {SeatId} seat */
  nameOf(seat) {
    return this.view.seats[seat]?.name ?? "";
  }

  /** @param {Face | undefined} face */
  pictureOf(face) {
    return this.transport.picture(this.deck.faces[face ?? -1]?.picture ?? this.deck.back);
  }

  /**
   * @param {ToRoom} message
   * @returns {boolean} Whether it went.
   */
  send(message) {
    if (this.lost === null) this.transport.send(message);
    return this.lost === null;
  }

  /** Under other rules the faces are numbered anew. */
  forgetDeck() {
    if (this.dialog?.kind === "card") this.dialog = null;
    this.toast = null;
  }

  /** Nothing that the last holder of a shared device was shown may stay for the next. */
  forgetHolder() {
    if (["card", "seat", "action", "sharers"].includes(this.dialog?.kind ?? "")) this.dialog = null;
    this.toast = null;
    this.voice.clear();
  }

  /** @param {Dialog | null} dialog */
  open(dialog) {
    this.dialog = dialog ?? (this.areScoresDue ? { kind: "scores" } : null);
    this.areScoresDue &&= this.dialog?.kind !== "scores";
    this.redraw();
  }

  /**
   * Shows a few words for a while.
   * @param {string | null} words
   * @param {Face} [face] The card that they are about.
   */
  tell(words, face) {
    window.clearTimeout(this.#toastTimer);
    this.toast = words === null ? null : { words, face };
    if (words !== null) {
      this.voice.say(words);
      this.#toastTimer = window.setTimeout(
        () => this.tell(null),
        TOAST_MS + words.length * TOAST_MS_PER_LETTER,
      );
    }
    this.redraw();
  }
}
