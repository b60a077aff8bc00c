// A pad on which a card's `art` is drawn, pixel by pixel.

import { button, h, type Tree } from "../ui/dom.ts";
import { msg, t } from "./language.ts";

const SIDE = 14;
const EMPTY = ".";
/** The letters of pixel art, each with its name and its shade on the pad. */
const INKS: [letter: string, name: string, shade: string][] = [
  ["r", msg("Red"), "#df2b35"],
  ["o", msg("Orange"), "#f77f1b"],
  ["y", msg("Yellow"), "#ffc21a"],
  ["l", msg("Lime"), "#9bd62b"],
  ["g", msg("Green"), "#2fa84f"],
  ["t", msg("Teal"), "#0fa3a3"],
  ["b", msg("Blue"), "#1b6fdc"],
  ["p", msg("Purple"), "#8347d1"],
  ["i", msg("Pink"), "#f25ca2"],
  ["n", msg("Brown"), "#9c6233"],
  ["s", msg("Silver"), "#b4bcc8"],
  ["w", msg("White"), "#ffffff"],
  ["k", msg("Black"), "#1d1b2e"],
  ["c", msg("The card's colour"), "conic-gradient(#df2b35 25%, #ffc21a 0 50%, #2fa84f 0 75%, #1b6fdc 0)"],
];
const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Cell = [x: number, y: number];

export class Pad {
  #rows: string[][];
  /** Lines such as `x = #f3d9a4`, which give a letter a shade. */
  #shadeLines: string[];
  #past: string[][][] = [];
  #ink = "r";
  #fills = false;
  #mirrors = false;
  /** Where the keyboard is, and where a stroke has got to. */
  #cursor: Cell = [0, 0];
  #stroke: number | null = null;

  /** `take` is given no art once the pad is empty. */
  constructor(
    art: string,
    private readonly take: (art: string | undefined) => void,
    private readonly redraw: () => void,
  ) {
    const lines = art.split("\n").flatMap((line) => line.trim() || []);
    const rows = lines.filter((line) => !line.includes("=")).map((line) => [...line]);
    const width = rows[0]?.length ?? 0;
    const side = Math.max(SIDE, width, rows.length);
    const [left, top] = [(side - width) >> 1, (side - rows.length) >> 1];
    this.#shadeLines = lines.filter((line) => line.includes("="));
    this.#rows = Array.from({ length: side }, (_, y) =>
      Array.from({ length: side }, (_, x) => rows[y - top]?.[x - left] ?? EMPTY),
    );
  }

  get #inks(): typeof INKS {
    const own = this.#shadeLines.map((line): (typeof INKS)[number] => {
      const [letter = "", shade = ""] = line.split("=").map((part) => part.trim());
      return [letter, t("Shade {letter}", { letter }), CSS.supports("color", shade) ? shade : "gray"];
    });
    const usual = INKS.filter(([letter]) => own.every(([other]) => other !== letter));
    return [...usual.map(([letter, name, shade]): (typeof INKS)[number] => [letter, t(name), shade]), ...own];
  }

  view(): Tree {
    const inks = this.#inks;
    const shades = new Map(inks.map(([letter, , shade]) => [letter, shade]));
    const [atX, atY] = this.#cursor;
    const cell = (letter: string, x: number, y: number) =>
      h("i", {
        "data-cursor": x === atX && y === atY,
        "data-dark": letter !== EMPTY && !shades.has(letter),
        style: { background: shades.get(letter) ?? shades.get(letter.toLowerCase()) ?? "" },
      });
    const swatch = (letter: string, name: string, shade: string) =>
      h(
        letter === EMPTY ? "button.swatch.eraser" : "button.swatch",
        {
          type: "button",
          title: name,
          "aria-label": name,
          "aria-pressed": `${letter === this.#ink}`,
          style: { background: shade },
          onclick: () => this.#choose(() => (this.#ink = letter)),
        },
        letter === EMPTY && name,
      );
    const toggle = (label: string, isOn: boolean, flip: () => void) =>
      button(label, () => this.#choose(flip), { "aria-pressed": `${isOn}` });
    return h(
      "div.stack.tool",
      {},
      h(
        "div.pad",
        {
          tabindex: 0,
          role: "application",
          "aria-label": t("The pad, at row {row}, column {column}. Arrow keys move, and Space paints.", {
            row: atY + 1,
            column: atX + 1,
          }),
          style: { "--side": this.#rows.length },
          onpointerdown: (event: PointerEvent) => this.#press(event),
          onpointermove: (event: PointerEvent) => this.#drag(event),
          onlostpointercapture: ({ pointerId }: PointerEvent) => pointerId === this.#stroke && this.#finish(),
          onkeydown: (event: KeyboardEvent) => this.#key(event),
        },
        this.#rows.flatMap((row, y) => row.map((letter, x) => cell(letter, x, y))),
      ),
      h(
        "div.swatches",
        { role: "group", "aria-label": t("Inks") },
        inks.map((ink) => swatch(...ink)),
        swatch(EMPTY, t("Eraser"), ""),
      ),
      h(
        "div.line.even",
        {},
        toggle(t("Fill"), this.#fills, () => (this.#fills = !this.#fills)),
        toggle(t("Mirror"), this.#mirrors, () => (this.#mirrors = !this.#mirrors)),
        button(t("Undo"), this.#past.length > 0 && (() => this.#undo())),
        button(t("Clear"), () => this.#clear()),
      ),
    );
  }

  #choose(change: () => void): void {
    change();
    this.redraw();
  }

  #cellAt({ currentTarget, clientX, clientY }: PointerEvent): Cell {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const side = this.#rows.length;
    return [Math.floor(((clientX - left) / width) * side), Math.floor(((clientY - top) / width) * side)];
  }

  #press(event: PointerEvent): void {
    if (this.#stroke !== null || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#stroke = event.pointerId;
    this.#remember();
    this.#paint(this.#cellAt(event));
    this.redraw();
  }

  /** A quick finger skips cells, so those on its way are painted too. */
  #drag(event: PointerEvent): void {
    if (event.pointerId !== this.#stroke || this.#fills) return;
    const [[x, y], [toX, toY]] = [this.#cursor, this.#cellAt(event)];
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
    for (let step = 1; step <= steps; step++)
      this.#paint([Math.round(x + ((toX - x) * step) / steps), Math.round(y + ((toY - y) * step) / steps)]);
    if (steps > 0) this.redraw();
  }

  #key(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const within = (at: number) => Math.min(this.#rows.length - 1, Math.max(0, at));
    this.#cursor = [within(this.#cursor[0] + (arrow?.[0] ?? 0)), within(this.#cursor[1] + (arrow?.[1] ?? 0))];
    if (!arrow) {
      this.#remember();
      this.#paint(this.#cursor);
      this.#finish();
    }
    this.redraw();
  }

  #paint([x, y]: Cell): void {
    this.#cursor = [x, y];
    for (const column of this.#mirrors ? [x, this.#rows.length - 1 - x] : [x]) {
      const old = this.#rows[y]?.[column];
      const cells: Cell[] = old === undefined || old === this.#ink ? [] : [[column, y]];
      for (const [x, y] of cells) {
        const row = this.#rows[y];
        if (!row || row[x] !== old) continue;
        row[x] = this.#ink;
        if (this.#fills)
          cells.push(...Object.values(ARROWS).map(([right, down]): Cell => [x + right, y + down]));
      }
    }
  }

  #remember(): void {
    this.#past.push(structuredClone(this.#rows));
  }

  #undo(): void {
    this.#rows = this.#past.pop() ?? this.#rows;
    this.#finish();
  }

  #clear(): void {
    this.#remember();
    for (const row of this.#rows) row.fill(EMPTY);
    this.#finish();
  }

  /** The empty margin is cut off, so that a small drawing is large on the card. */
  #finish(): void {
    this.#stroke = null;
    const isInk = (letter: string | undefined) => letter !== EMPTY;
    const inRow = this.#rows.map((row) => row.some(isInk));
    const inColumn = this.#rows.map((_, x) => this.#rows.some((row) => isInk(row[x])));
    const cut = <T>(items: T[], used: boolean[]) =>
      items.slice(used.indexOf(true), used.lastIndexOf(true) + 1);
    const rows = cut(this.#rows, inRow).map((row) => cut(row, inColumn).join(""));
    this.take(rows.length > 0 ? `${[...this.#shadeLines, ...rows].join("\n")}\n` : undefined);
  }
}
