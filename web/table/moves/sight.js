/** Nobody can see a change and answer it faster than this, so a quicker tap was meant for what was there before. */
const REACTION_MS = 200;
const POSITIONS_KEPT = 32;

/** Which position the player had seen when they began to tap. The room judges whether the move still stands. */
export class Sight {
  /** @type {{ at: number, since: number }[]} */
  #shown = [];
  /** @type {number | null} */
  #pressedAt = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    const lift = () => {
      this.#pressedAt = null;
    };
    root.addEventListener("pointerdown", () => {
      this.#pressedAt = performance.now();
    });
    for (const type of ["click", "pointercancel", "contextmenu", "keydown"])
      root.addEventListener(type, lift);
  }

  /** @param {number} at */
  show(at) {
    this.#shown = [...this.#shown.slice(1 - POSITIONS_KEPT), { at, since: performance.now() }];
  }

  get seen() {
    const meant = (this.#pressedAt ?? performance.now()) - REACTION_MS;
    return (this.#shown.findLast(({ since }) => since <= meant) ?? this.#shown[0])?.at ?? 0;
  }
}
