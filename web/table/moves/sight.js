/** Nobody can see a change and answer it faster than this, so a quicker tap was meant for what was there before. */
const REACTION_MS = 200;

/** Whether the player had seen the table as it is now when they began to tap. */
export class Sight {
  #changedAt = -Infinity;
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

  noteChange() {
    this.#changedAt = performance.now();
  }

  hasSeen() {
    return (this.#pressedAt ?? performance.now()) - this.#changedAt >= REACTION_MS;
  }
}
