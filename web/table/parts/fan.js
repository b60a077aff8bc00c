// Where the cards of a hand lie. They overlap, and each shows at least the corner that names it.

const ASPECT = 1.4;
const WIDEST = 124;
const NARROWEST = 48;
const GAP = 6;
/** The least of a card, in pixels, that a finger can hit. */
const LEAST = { x: 30, y: 36 };
/** Once this much shows, larger cards are better than more of them showing. */
const AMPLE = 39;
/** The corner's share of a card's width. */
const CORNER = { x: 0.34, y: 0.52 };

/**
 * @param {number} count
 * @param {{ width: number, height: number }} box
 * @returns {{ cardWidth: number, height: number, places: { x: number, y: number }[] }} It is higher than the box
 *   only if no layout fits.
 */
export function fan(count, box) {
  const layouts = [];
  for (let cardWidth = WIDEST; cardWidth >= NARROWEST; cardWidth -= 2) {
    for (let rows = 1; rows <= Math.min(count, 6); rows++) layouts.push(layout(count, box, cardWidth, rows));
  }
  /** @param {ReturnType<typeof layout>} one */
  const worth = ({ step, cardWidth, rows }) =>
    Math.min(step.x, step.y, AMPLE) * 10 + Math.min(cardWidth, step.y) + step.x / 4 - rows * 4;
  const [best] = layouts.filter((one) => one.fits).sort((one, other) => worth(other) - worth(one));
  const { cardWidth, columns, rows, step } = best ?? scrolling(count, box);
  const height = cardWidth * ASPECT + (rows - 1) * step.y;
  const left = (box.width - cardWidth - (columns - 1) * step.x) / 2;
  const top = Math.max(0, (box.height - height) / 2);
  const places = Array.from({ length: count }, (_, index) => ({
    x: left + (index % columns) * step.x,
    y: top + Math.floor(index / columns) * step.y,
  }));
  return { cardWidth, height, places };
}

/**
 * @param {number} count
 * @param {{ width: number, height: number }} box
 * @param {number} cardWidth
 * @param {number} rows
 */
function layout(count, box, cardWidth, rows) {
  const columns = Math.ceil(count / rows);
  const cardHeight = cardWidth * ASPECT;
  /** @param {number} room @param {number} size @param {number} cards */
  const spread = (room, size, cards) =>
    cards > 1 ? Math.min(size + GAP, (room - size) / (cards - 1)) : size;
  const step = { x: spread(box.width, cardWidth, columns), y: spread(box.height, cardHeight, rows) };
  const fits =
    cardHeight <= box.height &&
    step.x >= Math.max(LEAST.x, cardWidth * CORNER.x) &&
    step.y >= Math.max(LEAST.y, cardWidth * CORNER.y);
  return { cardWidth, columns, rows, step, fits };
}

/**
 * @param {number} count
 * @param {{ width: number }} box
 */
function scrolling(count, box) {
  const cardWidth = 60;
  const step = { x: LEAST.x + GAP, y: LEAST.y + GAP };
  const columns = Math.max(1, Math.min(count, Math.floor((box.width - cardWidth) / step.x) + 1));
  return { cardWidth, columns, rows: Math.ceil(count / columns), step };
}
