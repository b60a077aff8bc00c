// Ready-made pictures to choose from: the bundled drawings, and a set of icons.

import type { Tools } from "../panes/pane.ts";
import { type Child, h, type Tree } from "../ui/dom.ts";
import { choiceField } from "../ui/fields.ts";
import { msg, t } from "./language.ts";

/** SVGs by name, in groups by their titles. */
type IconSet = Record<string, Record<string, string>>;

interface Icon {
  name: string;
  group: string;
  svg: string;
}

const DRAWINGS = msg("Pixel drawings");
const MAX_FOUND = 60;

export function svgAddress(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

async function fetchSet(): Promise<Icon[]> {
  const set: IconSet = await (await fetch(ICONS_ADDRESS)).json();
  return Object.entries(set).flatMap(([group, svgs]) =>
    Object.entries(svgs).map(([name, svg]) => ({ name, group, svg })),
  );
}

/** On a sky, in the shape of a photo. Each icon is 32 units square. */
function framed(icon: string): string {
  const sky = '<path fill="#bfe3ff" d="M-11-2h54v36h-54z"/><circle cx="16" cy="16" r="21" fill="#eef8ff"/>';
  return icon.replace(/viewBox="[^"]*">/, `viewBox="-11 -2 54 36">${sky}`);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export class IconPicker {
  #icons: Icon[] | null = null;
  #hasFailed = false;
  #sought = "";
  #group = "";

  /** It starts on the icons that fit the card's name, if there are any. */
  constructor(
    { core, vocabulary }: Tools,
    title: string,
    private readonly take: (picture: { drawing: string } | { svg: string }) => void,
    private readonly redraw: () => void,
  ) {
    const drawing = async (name: string) => ({
      name,
      group: DRAWINGS,
      svg: await core.ask("drawing", { name }),
    });
    void Promise.allSettled([fetchSet(), Promise.all(vocabulary.drawings.map(drawing))]).then((results) => {
      this.#icons = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
      this.#hasFailed = results.some(({ status }) => status === "rejected");
      this.#group = this.#icons[0]?.group ?? "";
      this.#sought ||=
        wordsOf(title).findLast((word) => word.length > 2 && this.#found(word).length > 0) ?? "";
      redraw();
    });
  }

  /** The plainest first, so that `cat` comes before `cat with tears of joy`. */
  #found(sought: string): Icon[] {
    const stems = wordsOf(sought).map((word) => word.replace(/(?<=...)s$/, ""));
    const fits = ({ name }: Icon) =>
      stems.every((stem) => wordsOf(name).some((word) => word.startsWith(stem)));
    const found = (this.#icons ?? []).filter(fits);
    return found.sort((one, other) => one.name.length - other.name.length).slice(0, MAX_FOUND);
  }

  view(): Tree {
    const all = this.#icons ?? [];
    const isSearch = this.#sought.trim() !== "";
    const shown = isSearch ? this.#found(this.#sought) : all.filter(({ group }) => group === this.#group);
    const groups = [
      ...(isSearch ? [["", t("All")] as const] : []),
      ...[...new Set(all.map(({ group }) => group))].map((group) => [group, t(group)] as const),
    ];
    const show = (sought: string, group: string) => {
      this.#sought = sought;
      this.#group = group;
      this.redraw();
    };
    const search = h("input", {
      type: "search",
      value: this.#sought,
      placeholder: t("cat, pizza…"),
      autocapitalize: "off",
      oninput: ({ target }: { target: HTMLInputElement }) => show(target.value, this.#group),
    });
    return h(
      "div.stack.tool",
      {},
      h(
        "div.fields",
        {},
        h("label.field", {}, h("span", {}, t("Search")), search),
        choiceField(t("Kind"), isSearch ? "" : this.#group, groups, (group) => show("", group)),
      ),
      h("p.aside", { role: "status" }, this.#status(shown)),
      h(
        "div.icons",
        {},
        shown.map((icon) => this.#button(icon)),
      ),
    );
  }

  #status(shown: Icon[]): Child {
    if (!this.#icons) return t("Fetching the icons…");
    if (this.#hasFailed) return t("Most icons could not be fetched. Try again when you are online.");
    return shown.length === 0 && t("No icon has that name. Try another word, or draw your own.");
  }

  #button({ name, group, svg }: Icon): Tree {
    const words = name.replaceAll("-", " ");
    const onclick = () => this.take(group === DRAWINGS ? { drawing: name } : { svg: framed(svg) });
    return h(
      "button",
      { type: "button", key: `${group} ${name}`, title: words, onclick },
      h("img", { src: svgAddress(svg), alt: words, loading: "lazy" }),
    );
  }
}
