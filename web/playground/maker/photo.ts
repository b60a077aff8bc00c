// A photo in the card's frame, moved by finger, mouse or keys, and shrunk to fit in a link.

import { button, h, type Tree } from "../ui/dom.ts";
import { t } from "./language.ts";

/** In pixels, which print at over 250 to the inch. In this shape a picture is largest on a card. */
const WIDTH = 540;
const HEIGHT = 360;
const MAX_BYTES = 36_000;
const QUALITIES = [0.82, 0.7, 0.55, 0.4, 0.25];
/** A photo is first shrunk to this along its longer side, so that a phone can redraw it under a finger. */
const WORKING_SIDE = 2000;
const MAX_ZOOM = 5;
const KEY_STEP = 24;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

type Point = [number, number];

function blank(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw new Error(t("This browser cannot change pictures."));
  context.imageSmoothingQuality = "high";
  return context;
}

/** The browser turns it upright, and a canvas keeps nothing of where and when it was taken. */
export async function readPhoto(file: Blob): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = WORKING_SIDE / Math.max(image.width, image.height);
    const context = blank(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
    const { width, height } = context.canvas;
    // A JPEG would be black where this is clear.
    context.fillStyle = "#fff";
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, width, height);
    return context.canvas;
  } catch {
    throw new Error(t("That file is no picture that this browser can open. Try a JPEG or a PNG."));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

export class Cropper {
  /** Until the last crop has been taken. */
  cropping: Promise<void> = Promise.resolve();

  #frame = blank(WIDTH, HEIGHT);
  #zoom = 1;
  /** Of the photo's middle from the frame's, in the frame's pixels. */
  #offset: Point = [0, 0];
  #fingers = new Map<number, Point>();
  /** Counts the crops, so that a slow one never follows a later one. */
  #crops = 0;

  constructor(
    private photo: HTMLCanvasElement,
    private readonly take: (jpeg: Blob) => void,
    private readonly redraw: () => void,
  ) {
    this.#move([0, 0]);
    this.#crop();
  }

  view(): Tree {
    const frame = h("canvas.crop", {
      width: WIDTH,
      height: HEIGHT,
      tabindex: 0,
      role: "application",
      "aria-label": t("The photo. Arrow keys move it."),
      onpointerdown: (event: PointerEvent) => {
        (event.target as Element).setPointerCapture(event.pointerId);
        this.#fingers.set(event.pointerId, pointOf(event));
      },
      onpointermove: (event: PointerEvent) => this.#drag(event),
      onlostpointercapture: ({ pointerId }: PointerEvent) => {
        this.#fingers.delete(pointerId);
        this.#crop();
      },
      onkeydown: (event: KeyboardEvent) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        this.#move([arrow[0] * KEY_STEP, arrow[1] * KEY_STEP]);
        this.#crop();
      },
    });
    const slider = h("input", {
      type: "range",
      min: 1,
      max: MAX_ZOOM,
      step: 0.05,
      value: this.#zoom,
      oninput: ({ target }: { target: HTMLInputElement }) => this.#move([0, 0], Number(target.value)),
      onchange: () => this.#crop(),
    });
    return h(
      "div.stack.tool",
      {},
      h("p.aside", {}, t("Drag the photo into place, and zoom in if you like.")),
      frame,
      h(
        "div.line",
        {},
        h("label.line", {}, t("Zoom"), slider),
        button(t("Turn"), () => this.#turn()),
      ),
    );
  }

  /** After each drawing of the view, since a tree cannot hold pixels. */
  paint(root: Element): void {
    root
      .querySelector<HTMLCanvasElement>("canvas.crop")
      ?.getContext("2d")
      ?.drawImage(this.#frame.canvas, 0, 0);
  }

  #drag(event: PointerEvent): void {
    const before = this.#fingers.get(event.pointerId);
    if (!before) return;
    const now = pointOf(event);
    const other = [...this.#fingers].find(([id]) => id !== event.pointerId)?.[1];
    const span = ([x, y]: Point) => (other ? Math.max(1, Math.hypot(x - other[0], y - other[1])) : 1);
    const { size } = this.#fingers.set(event.pointerId, now);
    const step: Point = [(now[0] - before[0]) / size, (now[1] - before[1]) / size];
    this.#move(step, (this.#zoom * span(now)) / span(before));
  }

  #turn(): void {
    const context = blank(this.photo.height, this.photo.width);
    context.setTransform(0, 1, -1, 0, this.photo.height, 0);
    context.drawImage(this.photo, 0, 0);
    this.photo = context.canvas;
    this.#offset = [-this.#offset[1], this.#offset[0]];
    this.#move([0, 0]);
    this.#crop();
  }

  /** The photo always fills the frame. */
  #move([right, down]: Point, wanted = this.#zoom): void {
    const zoom = Math.min(MAX_ZOOM, Math.max(1, wanted));
    const scale = zoom * Math.max(WIDTH / this.photo.width, HEIGHT / this.photo.height);
    const [width, height] = [this.photo.width * scale, this.photo.height * scale];
    const within = (spare: number, offset: number) => Math.min(spare / 2, Math.max(-spare / 2, offset));
    const x = within(width - WIDTH, (this.#offset[0] * zoom) / this.#zoom + right);
    const y = within(height - HEIGHT, (this.#offset[1] * zoom) / this.#zoom + down);
    this.#offset = [x, y];
    this.#zoom = zoom;
    this.#frame.drawImage(this.photo, x + (WIDTH - width) / 2, y + (HEIGHT - height) / 2, width, height);
    this.redraw();
  }

  #crop(): void {
    this.cropping = this.#encode();
  }

  async #encode(): Promise<void> {
    const number = ++this.#crops;
    let jpeg: Blob | null = null;
    for (const quality of QUALITIES) {
      jpeg = await new Promise((resolve) => this.#frame.canvas.toBlob(resolve, "image/jpeg", quality));
      if (jpeg && jpeg.size <= MAX_BYTES) break;
    }
    if (jpeg && number === this.#crops) this.take(jpeg);
  }
}

function pointOf({ target, clientX, clientY }: PointerEvent): Point {
  const scale = WIDTH / (target as Element).clientWidth;
  return [clientX * scale, clientY * scale];
}
