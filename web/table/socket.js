// The transport of `wildcraft serve`: a WebSocket that comes back by itself, as the same person.

import { tryStorage } from "./dom/storage.js";
import { msg } from "./words.js";

/** @import { CloseCode, FromEvening, FromRoom, FromServer, ToEvening, ToRoom, ToServer } from "../protocol/table.ts" */
/** @import { Listener, Transport } from "./transport.js" */

/**
 * The codes with which the server turns someone away for good.
 * @type {CloseCode[]}
 */
const TURNED_AWAY = [4001, 4002];
/** @type {CloseCode.Stopped} */
const STOPPED = 1001;
const RETRY_MS = [250, 500, 1000, 2000, 4000];
const PING_MS = 10_000;
const ANSWER_MS = 4000;

/** @implements {Transport} */
export class SocketTransport {
  /** @type {Listener | null} */
  #listener = null;
  /** @type {WebSocket | null} */
  #socket = null;
  #key;
  #token;
  #cards = "";
  #failures = 0;
  #isTurnedAway = false;
  /** Why the server said that it closed. It stays true while nothing answers. */
  #closeReason = "";
  #retry = 0;
  #silence = 0;

  /** @param {string} key From the link. It says which table, and whether as its host. */
  constructor(key) {
    this.#key = key;
    this.#token = tryStorage(() => localStorage.getItem(key));
  }

  /** @param {Listener} listener */
  open(listener) {
    this.#listener = listener;
    const wake = () => {
      if (document.hidden || this.#isTurnedAway) return;
      if (this.#socket) this.#ping();
      else this.#connect();
    };
    document.addEventListener("visibilitychange", wake);
    window.addEventListener("online", wake);
    window.setInterval(() => this.#ping(), PING_MS);
    this.#connect();
  }

  /** @param {ToRoom} message */
  send(message) {
    this.#write(message);
    // A move or a flag that meets silence shows a dead connection sooner than the next ping would.
    if (message.type === "move" || message.type === "flag") this.#expectAnswer();
  }

  /** @param {ToEvening} request */
  ask(request) {
    this.#write(request);
  }

  /** @param {string} key */
  picture(key) {
    return `${this.#cards}${key}.svg`;
  }

  #connect() {
    window.clearTimeout(this.#retry);
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () => this.#write({ type: "hello", key: this.#key, token: this.#token });
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = ({ code, reason }) => this.#drop(code, reason);
    this.#expectAnswer();
  }

  /** @param {FromServer | FromRoom | FromEvening} message */
  #hear(message) {
    this.#stopExpecting();
    if (message.type === "welcome") {
      const { token, cards, invitation } = message;
      this.#token = token;
      this.#cards = cards;
      this.#failures = 0;
      this.#closeReason = "";
      // If this is refused, the seat lasts until the page is reloaded.
      tryStorage(() => localStorage.setItem(this.#key, token));
      if (invitation) this.#listener?.invite({ link: invitation.link, code: invitation.qr });
    } else if (message.type === "trouble") {
      this.#listener?.warn(message.text);
    } else if (message.type !== "pong") {
      this.#listener?.hear(message);
    }
  }

  /**
   * @param {number} [code]
   * @param {string} [reason]
   */
  #drop(code = 0, reason = "") {
    this.#stopExpecting();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#isTurnedAway = TURNED_AWAY.includes(code);
    if (this.#isTurnedAway || code === STOPPED) this.#closeReason = reason;
    this.#listener?.lose(this.#closeReason || msg("Out of touch with the table. Trying again…"));
    const wait = RETRY_MS[this.#failures++] ?? RETRY_MS.at(-1);
    if (!this.#isTurnedAway) this.#retry = window.setTimeout(() => this.#connect(), wait);
  }

  /** A phone that has slept may hold a socket that looks open and is not. */
  #ping() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#write({ type: "ping" });
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#silence ||= window.setTimeout(() => this.#drop(), ANSWER_MS);
  }

  #stopExpecting() {
    window.clearTimeout(this.#silence);
    this.#silence = 0;
  }

  /** @param {ToRoom | ToServer | ToEvening} message */
  #write(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
