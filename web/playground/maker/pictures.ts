// The ways to give a card a picture. One tool is open at a time.

import { importFile } from "../keeping/importing.ts";
import type { Tools } from "../panes/pane.ts";
import { button, type Child, h, messageOf, type Tree } from "../ui/dom.ts";
import type { Draft } from "./draft.ts";
import { IconPicker } from "./icons.ts";
import { t } from "./language.ts";
import { Pad } from "./pad.ts";
import { Cropper, readPhoto } from "./photo.ts";
import { get, getText, listOf, withKeys } from "./values.ts";

export class PictureTools {
  tool: Cropper | IconPicker | Pad | null = null;
  #failure: unknown = null;
  #importing: Promise<void> = Promise.resolve();

  constructor(
    private readonly tools: Tools,
    private readonly draft: Draft,
    private readonly redraw: () => void,
  ) {}

  /** When the draft has the last crop. */
  async settled(): Promise<void> {
    if (this.tool instanceof Cropper) await this.tool.cropping;
    await this.#importing;
  }

  buttons(): Child[] {
    const hasPicture = get(this.draft.entry, "art") !== undefined;
    const hasCamera = matchMedia("(pointer: coarse)").matches;
    const pressed = (kind: new (...args: never[]) => unknown) => ({
      "aria-pressed": `${this.tool instanceof kind}`,
    });
    return [
      h(
        "div.sources",
        { role: "group", "aria-label": t("Its picture") },
        hasCamera && button(t("Camera"), () => this.#choosePhoto(true)),
        button(t("Photo"), () => this.#choosePhoto(false)),
        button(t("Icon"), () => this.#openIcons(), pressed(IconPicker)),
        button(t("Draw"), () => this.#openPad(), pressed(Pad)),
        hasPicture && !this.tool && button(t("No picture"), () => this.#setArt(undefined), {}, ".quiet"),
      ),
      this.#failure !== null && h("p.bad", { role: "alert" }, messageOf(this.#failure)),
    ];
  }

  view(): Tree | undefined {
    return this.tool?.view();
  }

  paint(root: Element): void {
    if (this.tool instanceof Cropper) this.tool.paint(root);
  }

  open(tool: PictureTools["tool"], failure: unknown = null): void {
    this.tool = tool;
    this.#failure = failure;
    this.redraw();
  }

  #setArt(art: string | undefined): void {
    this.draft.edit(withKeys(this.draft.entry, { art }));
  }

  #choosePhoto(wantsCamera: boolean): void {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    if (wantsCamera) input.setAttribute("capture", "environment");
    const fail = (error: unknown) => this.open(null, error);
    const take = (jpeg: Blob) => {
      const imported = importFile(this.tools.core, "photo.jpg", jpeg);
      this.#importing = imported.then((text) => this.draft.setPicture("jpg", text), fail);
    };
    input.onchange = () => {
      const [file] = input.files ?? [];
      if (file) readPhoto(file).then((photo) => this.open(new Cropper(photo, take, this.redraw)), fail);
    };
    input.click();
  }

  #openIcons(): void {
    const take = (picture: { drawing: string } | { svg: string }) => {
      if ("svg" in picture) this.draft.setPicture("svg", picture.svg);
      else this.#setArt(picture.drawing);
      this.open(null);
    };
    this.open(new IconPicker(this.tools, getText(this.draft.entry, "title") ?? "", take, this.redraw));
  }

  #openPad(): void {
    const art = get(this.draft.entry, "art");
    // One line is the name of a picture.
    const rows = Array.isArray(art) || `${art}`.includes("\n") ? listOf(art).join("\n") : "";
    this.open(new Pad(rows, (art) => this.#setArt(art), this.redraw));
  }
}
