// Switches and fields, made from what the mods declare. Each writes to the deck's file.

import { Refusal, wasStopped } from "../core/core.ts";
import type { Form, FormCard, FormMod } from "../core/protocol.ts";
import { changeDeck, giveCard, removedCards, switchOff, switchOn } from "../deck/changes.ts";
import type { DeckFile, Setting } from "../deck/deck-file.ts";
import { SeatingError } from "../desk.ts";
import { chooseFiles } from "../keeping/importing.ts";
import { deckFileOf, type Invention, inventionsIn } from "../maker/inventions.ts";
import { t, translator } from "../maker/language.ts";
import {
  button,
  type Child,
  each,
  element,
  fault,
  h,
  line,
  mainButton,
  messageOf,
  prose,
  render,
  type Tree,
} from "../ui/dom.ts";
import { checkField, choiceField } from "../ui/fields.ts";
import { tell } from "../ui/sheet.ts";
import { invent, openBundled } from "./new-files.ts";
import { BOTS, type Pane, playOn, type Tools } from "./pane.ts";
import { printNewCards } from "./print.ts";
import { declaredField } from "./rule-fields.ts";

/** Those that learn would do so again after every edit. */
const QUICK_BOTS = BOTS.filter(([name]) => name !== "casual" && name !== "learned");

export class RulesPane implements Pane {
  readonly root = element("div", "pane rules");
  /** The last change that was refused, shown beside what was changed. */
  #refused: { place: string; words: string; cure?: Child } | null = null;
  /** Until a change is answered, its field shows what the user made of it. */
  #changes = 0;
  #removedCards: string[] = [];
  #inventions: Invention[] = [];

  constructor(private readonly tools: Tools) {
    tools.desk.on(["form"], () => this.#read());
    tools.desk.on(["opened"], () => {
      this.#refused = null;
    });
    tools.desk.on(["form", "opened", "game"], () => this.show());
    this.#read();
  }

  /** What only the deck's own file tells. */
  #read(): void {
    const { desk } = this.tools;
    this.#removedCards = removedCards(desk);
    try {
      this.#inventions = desk.form ? inventionsIn(deckFileOf(desk, desk.form).text, desk.form) : [];
    } catch {
      // The deck is a bundled one, or its file is more than the page can follow.
      this.#inventions = [];
    }
  }

  show(): void {
    if (this.root.hidden || this.#changes > 0) return;
    const { form, formFailure } = this.tools.desk;
    if (formFailure !== null) render(this.root, this.#broken(formFailure));
    else render(this.root, form ? this.#sections(form) : h("p.aside", {}, "Reading the rules…"));
  }

  #broken(failure: unknown): Child[] {
    const { desk } = this.tools;
    const file = failure instanceof Refusal ? failure.problem.place?.file : undefined;
    const path = file && Object.hasOwn(desk.work.files, file) ? file : desk.form?.file;
    return [
      h("p", {}, "The switches come back once the deck loads again."),
      fault(failure),
      path && line(button(`Open ${path}`, () => desk.show(path))),
    ];
  }

  #sections(form: Form): Child[] {
    // A mod that is only there for a card has its options with that card.
    const switches = form.mods.filter((mod) => (mod.isListed || !mod.isLoaded) && !this.#isInvented(mod));
    const group = (wanted: FormMod["group"]) => {
      const mods = switches.filter((mod) => mod.group === wanted);
      mods.sort(
        (one, other) => Number(!one.path) - Number(!other.path) || one.title.localeCompare(other.title),
      );
      return each("ul.rows", mods, (mod) => this.#switch(mod));
    };
    const cards = form.cards.toSorted((one, other) => Number(!one.text) - Number(!other.text));
    const section = (title: string, hint: string, ...body: Child[]) =>
      h(
        "details.part",
        { open: hint === "", key: title },
        h("summary", {}, h("h2", {}, title), " ", h("small", {}, hint)),
        body,
      );
    return [
      h("p", {}, "Make this game your own: change its rules here, and play them at once."),
      this.#own(form),
      this.#basics(form),
      section(
        "Cards in the deck",
        "take out, or change",
        h(
          "ul.rows",
          {},
          this.#removedCards.map((key) => this.#removed(key)),
          cards.map((card) => this.#card(form, card)),
        ),
      ),
      section("Extra cards", "shuffle some in", this.#spreadsheet(), group("card")),
      section("House rules", "", group("house-rule")),
      section("From other games", "they may not suit this one", group("other")),
    ];
  }

  #isInvented({ name }: FormMod): boolean {
    return this.#inventions.some(({ mod }) => mod?.name === name);
  }

  #own(form: Form): Tree {
    translator.use(form);
    const hasCards = this.#inventions.some(({ card }) => card);
    return h(
      "div.stack",
      {},
      h(
        "div.line.wrapping",
        {},
        mainButton(t("Invent a card"), () => invent(this.tools, "cards")),
        button(t("Invent a house rule"), () => invent(this.tools, "house_rules")),
      ),
      this.#inventions.length > 0 &&
        h(
          "ul.rows",
          { "aria-label": "Your cards and rules" },
          this.#inventions.map((it) => this.#invention(it)),
        ),
      hasCards && form.parent && line(button("Print my new cards", () => printNewCards(this.tools))),
      this.#refusal("inventions"),
    );
  }

  #invention({ ref, entry, title, card, mod }: Invention): Tree {
    const place = "inventions";
    const picture = card && this.tools.desk.game.pictureOfCard(card.name);
    const words = ref.list === "cards" ? (card?.text ?? "It is left out of the deck.") : mod?.about;
    const remove = () =>
      this.#attempt(place, async () => (await import("../maker/draft.ts")).remove(this.tools, ref, entry));
    const named = (label: string, act: () => unknown, kind = "") =>
      button(label, act, { "aria-label": `${label}: ${title}` }, kind);
    return h(
      "li.stack",
      { key: `${ref.list} ${title}` },
      line(
        picture && h("img", { src: picture, alt: "", width: 50, height: 70 }),
        h("p", {}, h("b", {}, title), h("span.aside", {}, prose(words ?? ""))),
      ),
      mod && !mod.isSentence && this.#options(place, mod),
      h(
        "div.line.wrapping",
        {},
        typeof entry === "string"
          ? mod && this.#codeButton(place, mod)
          : named("Change", () => invent(this.tools, ref.list, ref.index)),
        card && this.#giveButton(place, card),
        named("Remove", remove, ".quiet"),
      ),
    );
  }

  #spreadsheet(): Tree {
    const add = (file: File) =>
      this.#attempt("spreadsheet", async () => {
        await (await import("../maker/spreadsheet.ts")).addSpreadsheet(this.tools, file);
        tell(`${file.name} is in your deck`, 'Its cards are under "Cards in the deck".');
      });
    return h(
      "div.stack",
      {},
      line(button("Add cards from a spreadsheet", () => chooseFiles(".csv,.tsv,.xlsx", add))),
      h(
        "p.aside",
        {},
        prose("A row for each card, under headings such as `rank`, `color`, `count` and `text`."),
      ),
      this.#refusal("spreadsheet"),
    );
  }

  #basics(form: Form): Tree {
    const { desk } = this.tools;
    const set = (key: string) => (read: () => Setting) =>
      this.#change("basics", (file) => file.set(key, read()));
    const seats = [...new Set([...form.seats, desk.work.players])].map(String);
    const languages = [...new Set([...form.languages, form.language])].map(
      (code) => [code, ownName(code)] as const,
    );
    const bots = desk.game.summary?.bots.join(", ") ?? "";
    const lineups = QUICK_BOTS.some(([name]) => name === bots) ? QUICK_BOTS : [...QUICK_BOTS, bots];
    return h(
      "div.stack",
      {},
      h(
        "div.fields",
        {},
        declaredField("Name", { kind: "text", value: form.name }, set("name")),
        choiceField("Language", form.language, languages, (code) => set("language")(() => code)),
        choiceField("Players", `${desk.work.players}`, seats, (players) =>
          desk.setTable({ players: Number(players) }),
        ),
        choiceField("Bots", bots, lineups, (name) =>
          this.#attempt("basics", () => desk.game.run(`/bots ${name}`)),
        ),
        declaredField("Cards dealt", form.handSize, set("hand_size")),
        declaredField("Points to win", form.target, set("target")),
      ),
      this.#refusal("basics"),
    );
  }

  #switch(mod: FormMod): Tree {
    const place = `mod ${mod.name}`;
    const card = this.tools.desk.form?.cards.find((card) => card.mods.includes(mod.name));
    const flip = (isOn: boolean) =>
      this.#change(place, (file, form) => (isOn ? switchOn : switchOff)(file, form, mod));
    return h(
      "li.stack",
      { key: mod.name },
      line(checkField(h("b", {}, mod.title), mod.isListed, flip), this.#codeButton(place, mod)),
      h("p.aside", {}, prose(mod.about)),
      mod.isListed && this.#options(place, mod),
      mod.isListed && card && line(this.#giveButton(place, card)),
      this.#refusal(place),
    );
  }

  #card(form: Form, card: FormCard): Tree {
    const place = `card ${card.key}`;
    const set = (name: string) => (read: () => Setting) =>
      this.#change(place, (file) => file.setOption(card.key, name, read()));
    const picture = this.tools.desk.game.pictureOfCard(card.name);
    const mods = form.mods.filter((mod) => card.mods.includes(mod.name));
    const words = h("span", {}, h("b", {}, card.title), h("span.aside", {}, card.text));
    return h(
      "li",
      { key: card.key },
      h(
        "details",
        {},
        h("summary.card-row", {}, picture ? h("img", { src: picture, alt: "" }) : h("i", {}), words),
        h(
          "div.stack",
          {},
          h(
            "div.fields",
            {},
            declaredField(card.hasColor ? "Copies in each colour" : "Copies", card.count, set("count")),
            declaredField("Points", card.points, set("points")),
          ),
          // The card maker has the numbers of a sentence.
          mods.map((mod) => !(mod.isSentence && this.#isInvented(mod)) && this.#options(place, mod)),
          h(
            "div.line.wrapping",
            {},
            button("Take it out", () => set("count")(() => "0"), {
              "aria-label": `Take it out: ${card.title}`,
            }),
            this.#giveButton(place, card),
            mods.map((mod) => this.#codeButton(place, mod)),
          ),
          this.#refusal(place),
        ),
      ),
    );
  }

  #removed(key: string): Tree {
    const putBack = () => this.#change(`card ${key}`, (file) => file.clearOption(key, "count"));
    const row = line(h("p", {}, h("b", {}, key), " is left out."), button("Put it back", putBack));
    return h("li.stack", { key }, row, this.#refusal(`card ${key}`));
  }

  #options(place: string, mod: FormMod): Child {
    const fields = mod.options.map(({ name, help, field: declared }) =>
      declaredField(prose(help || name), declared, (read) =>
        this.#change(place, (file) => file.setOption(mod.name, name, read())),
      ),
    );
    return (
      fields.length > 0 &&
      h("div.stack.options-of", { role: "group", "aria-label": `Options of ${mod.title}` }, fields)
    );
  }

  #giveButton(place: string, card: FormCard): Tree {
    const give = () =>
      this.#attempt(place, () => giveCard(this.tools.desk, card).then(() => playOn(this.tools)));
    return button("Give me one", give, { "aria-label": `Give me one: ${card.title}` });
  }

  #codeButton(place: string, { name, title, path, isSentence }: FormMod): Child {
    if (isSentence) return null;
    const open = () =>
      path ? this.tools.desk.show(path) : this.#attempt(place, () => openBundled(this.tools, "mod", name));
    return button("Code", open, { "aria-label": `Code of ${title}` }, ".quiet");
  }

  #refusal(place: string): Child {
    if (this.#refused?.place !== place) return null;
    const { words, cure } = this.#refused;
    return h("div.stack", {}, h("p.bad", { role: "alert" }, prose(words)), cure && line(cure));
  }

  #change(place: string, change: (file: DeckFile, form: Form) => void): Promise<void> {
    const { desk } = this.tools;
    const cure = (error: unknown) => {
      const players = error instanceof SeatingError && error.players;
      const reseat = (players: number) => this.#attempt(place, () => changeDeck(desk, change, { players }));
      return !!players && button(`Do it, in a new game for ${players}`, () => reseat(players));
    };
    return this.#attempt(place, () => changeDeck(desk, change), cure);
  }

  async #attempt(
    place: string,
    act: () => Promise<unknown>,
    cure?: (error: unknown) => Child,
  ): Promise<void> {
    this.#refused = null;
    this.#changes++;
    await act().catch((error: unknown) => {
      if (!wasStopped(error))
        this.#refused = { place, words: `Not done: ${messageOf(error)}`, cure: cure?.(error) };
    });
    this.#changes--;
    this.show();
  }
}

/** What a language's speakers call it. */
function ownName(code: string): string {
  try {
    return new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  } catch {
    // A deck may have a code that no browser takes.
    return code;
  }
}
