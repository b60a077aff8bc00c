const HOLD_MS = 450;
const SLIP_PX = 12;

/**
 * Calls `read` for a card that is held down, right-clicked, or has the focus when `?` is pressed.
 * @param {HTMLElement} root
 * @param {(face: number) => void} read
 */
export function listenForHolds(root, read) {
  let timer = 0;
  let start = { x: 0, y: 0 };
  let wasHeld = false;

  /** @param {Event} event */
  const faceAt = (event) => {
    const face = /** @type {Element} */ (event.target).closest("[data-face]")?.getAttribute("data-face");
    return face ? Number(face) : null;
  };
  const stop = () => window.clearTimeout(timer);
  /** @param {number} face */
  const hold = (face) => {
    stop();
    wasHeld = true;
    read(face);
  };

  root.addEventListener("pointerdown", (event) => {
    const face = faceAt(event);
    stop();
    wasHeld = false;
    start = { x: event.clientX, y: event.clientY };
    if (face !== null) timer = window.setTimeout(() => hold(face), HOLD_MS);
  });
  root.addEventListener("pointermove", (event) => {
    if (Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP_PX) stop();
  });
  root.addEventListener("pointerup", stop);
  root.addEventListener("pointercancel", stop);
  root.addEventListener("contextmenu", (event) => {
    const face = faceAt(event);
    if (face !== null || wasHeld) event.preventDefault();
    if (face !== null && !wasHeld) hold(face);
  });
  root.addEventListener("keydown", (event) => {
    const face = faceAt(event);
    wasHeld = false;
    if (event.key === "?" && face !== null) read(face);
  });

  /** Lifting the finger must neither play the card nor close its rule. @param {MouseEvent} event */
  const swallow = (event) => {
    if (wasHeld && event.detail > 0) event.stopPropagation();
    wasHeld = false;
  };
  root.addEventListener("click", swallow, { capture: true });
}
