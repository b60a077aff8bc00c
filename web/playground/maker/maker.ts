// The dialog in which a card or a house rule is invented or changed, with no code.

import { type Core, ERRAND_SECONDS, Refusal } from "../core/core.ts";
import styles from "../css/maker.css" with { type: "text" };
import { giveCard } from "../deck/changes.ts";
import { playOn, type Tools } from "../panes/pane.ts";
import { printNewCards } from "../panes/print.ts";
import {
  button,
  type Child,
  element,
  h,
  line,
  mainButton,
  messageOf,
  prose,
  quietButton,
  render,
  type Tree,
} from "../ui/dom.ts";
import { cardFields, USUAL_WILDS } from "./card-fields.ts";
import { MAX_TITLE } from "./card-names.ts";
import { Draft, remove, UNNAMED } from "./draft.ts";
import { type ListName, readEntries } from "./entries.ts";
import { Example } from "./example.ts";
import { Words } from "./grammar.ts";
import { IconPicker, svgAddress } from "./icons.ts";
import { deckFileOf, rankOf, scriptOf } from "./inventions.ts";
import { t, translator, withSpokenCards } from "./language.ts";
import { PictureTools } from "./pictures.ts";
import { sentences } from "./sentence.ts";
import { get, getText, isKeys, type Keys, withKeys } from "./values.ts";

document.head.append(Object.assign(element("style"), { textContent: styles }));

let open: Maker | null = null;
/** Started once, since a worker takes a moment to start. */
let workers: { core: Core; example: Example } | undefined;

/** With no `index`, it is a new one. */
export async function openMaker(tools: Tools, list: ListName, index?: number): Promise<void> {
  const { desk } = tools;
  await desk.finishEdits();
  const form = await desk.presentForm();
  // A double click asks twice.
  if (open) return;
  translator.use(form);
  if (!workers) {
    workers = { core: desk.newCore(ERRAND_SECONDS), example: new Example(desk, () => open?.draw()) };
    desk.on(["opened"], () => open?.close());
  }
  const entries = readEntries(deckFileOf(desk, form).text, list);
  if (index !== undefined && !isKeys(entries[index]))
    throw new Error(t("The deck's file has changed. Try again."));
  const ref = { list, index: index ?? entries.length };
  const does = new Words(tools.vocabulary.sentences, form, list === "cards" ? "" : null).firstSteps();
  const isWild: Keys = form.colors.length > 0 ? { wild: "true" } : {};
  const fresh: Keys =
    list === "cards" ? { rank: "", title: "", ...isWild, count: `${USUAL_WILDS}`, does } : { does };
  const draft = new Draft(tools, workers.core, ref, form, fresh, () => open?.follow());
  open = new Maker(tools, draft, workers.example);
}

class Maker {
  #dialog = element("dialog", "over maker");
  #pictures: PictureTools;
  #title: string;
  /** Why the last button did nothing. */
  #failure: unknown = null;
  #isActing = false;
  /** The rule that the example is of. */
  #exampleOf = "";

  constructor(
    private readonly tools: Tools,
    private readonly draft: Draft,
    private readonly example: Example,
  ) {
    this.#pictures = new PictureTools(tools, draft, () => this.draw());
    this.#title = draft.isCard
      ? draft.isStored
        ? t("Change a card")
        : t("Invent a card")
      : draft.isStored
        ? t("Change a house rule")
        : t("Invent a house rule");
    const dialog = this.#dialog;
    dialog.lang = translator.language;
    dialog.ariaLabel = this.#title;
    dialog.toggleAttribute("data-card", draft.isCard);
    // Escape, or a phone's Back.
    dialog.oncancel = (event) => {
      if (!this.#pictures.tool) return;
      event.preventDefault();
      this.#pictures.open(null);
    };
    dialog.onclose = () => this.close();
    document.body.append(dialog);
    this.draw();
    dialog.showModal();
  }

  close(): void {
    this.#dialog.onclose = null;
    this.#dialog.close();
    this.#dialog.remove();
    this.example.clear();
    if (open === this) open = null;
  }

  /** The draft has changed. */
  follow(): void {
    const { invention, tried } = this.draft;
    const { card, mod, entry = "" } = invention ?? {};
    const rule = JSON.stringify([mod?.name, mod?.about, card?.title, card?.names, scriptOf(entry)]);
    if (rule !== this.#exampleOf) {
      this.#exampleOf = rule;
      if (mod) this.example.seek(this.tools.desk.work.deck, mod.name, tried.files);
      else this.example.clear();
    }
    if (this.draft.isAhead) this.#failure = null;
    this.draw();
  }

  draw(): void {
    const { draft } = this;
    const tool = this.#pictures.view();
    const problem = this.#failure ?? draft.problem;
    const hasSwitched = this.#dialog.hasAttribute("data-tool") !== (tool !== undefined);
    this.#dialog.toggleAttribute("data-tool", tool !== undefined);
    render(
      this.#dialog,
      h(
        "div.line.head",
        {},
        h("h2", { tabindex: -1, autofocus: true }, this.#title),
        !draft.isStored && quietButton(t("Cancel"), () => this.close()),
        draft.isStored && draft.problem !== null && quietButton(t("Leave it as it was"), () => this.close()),
        !tool && mainButton(t("Done"), () => this.#leave(() => {})),
      ),
      h(
        "div.body",
        { "data-checking": draft.isChecking },
        draft.isCard && this.#preview(),
        h("div.stack.naming", {}, this.#name(), draft.isCard && this.#pictures.buttons()),
        tool ?? [
          this.#rule(),
          this.#example(),
          draft.isCard && section("in-deck", t("In the deck"), cardFields(draft)),
          this.#seldom(),
        ],
      ),
      problem !== null && h("p.problem", { role: "alert" }, prose(plainly(problem))),
      tool
        ? h(
            "div.line.even.foot",
            {},
            mainButton(this.#pictures.tool instanceof IconPicker ? t("Back") : t("Use this picture"), () =>
              this.#useTool(),
            ),
          )
        : h("div.line.even.foot", {}, this.#waysOn()),
    );
    this.#pictures.paint(this.#dialog);
    if (!hasSwitched) return;
    this.#dialog.querySelector(".body")?.scrollTo(0, 0);
    // The button that was pressed has gone, or now says something else.
    if (!tool) this.#dialog.querySelector("h2")?.focus();
  }

  #preview(): Tree {
    const { svg, invention } = this.draft;
    const alt = t("The card: {title}. {text}", {
      title: invention?.card?.title ?? "",
      text: invention?.card?.text ?? "",
    });
    return h("div.preview", {}, svg ? h("img", { src: svgAddress(svg), alt }) : h("i", {}));
  }

  #name(): Child[] {
    const { draft } = this;
    const key = draft.isCard ? "title" : "name";
    const typed = getText(draft.entry, key) ?? "";
    const { card, mod } = draft.invention ?? {};
    const isTwin =
      draft.isOwnCard &&
      draft.others?.cards.some(({ title }) => title.toLowerCase() === typed.trim().toLowerCase());
    const input = h("input", {
      type: "text",
      value: typed,
      maxlength: MAX_TITLE,
      placeholder: draft.isCard ? (card?.title ?? t(UNNAMED)) : mod?.title,
      autocomplete: "off",
      enterkeyhint: "done",
      oninput: ({ target }: { target: HTMLInputElement }) =>
        draft.edit(withKeys(draft.entry, { [key]: target.value })),
      // It puts a phone's keyboard away.
      onkeydown: ({ key, target }: KeyboardEvent) =>
        void (key === "Enter" && matchMedia("(pointer: coarse)").matches && (target as HTMLElement).blur()),
    });
    return [
      h("label.field.name", {}, h("span", {}, t("Its name")), input),
      isTwin &&
        h(
          "p.aside",
          { role: "status" },
          t("The deck has a card of that name, which stays as it is. This is another."),
        ),
    ];
  }

  #rule(): Tree {
    const { draft, tools } = this;
    const mod = draft.invention?.mod;
    const path = mod?.path;
    if (scriptOf(draft.entry))
      return section("rule", t("What it does"), [
        h("p", {}, prose(mod?.about ?? "")),
        path && line(button(t("Open its script"), () => this.#leave(() => tools.desk.show(path)))),
      ]);
    const key = draft.isCard ? (draft.invention?.card?.key ?? rankOf(draft.entry) ?? "") : null;
    const words = new Words(tools.vocabulary.sentences, draft.form, key);
    return section("rule", t("What it does"), [
      h("p.aside", {}, t("Press a word to change it.")),
      draft.hasOptions &&
        h(
          "p.bad",
          {},
          t("Your deck's options, perhaps from a review, set other numbers. A change here drops them."),
        ),
      ...sentences(words, draft.entry, (entry) => draft.edit(entry)),
    ]);
  }

  #example(): Child {
    const { story, isSearching } = this.example;
    const mod = this.draft.invention?.mod;
    if (!mod) return null;
    const none = isSearching
      ? t("Trying it in a game…")
      : t("No short example was found. Try it at the table.");
    return h(
      "div.stack.example",
      {},
      !this.draft.isCard && section("sheet", t("On the rules sheet"), [h("p", {}, prose(mod.about))]),
      section("story", t("For example"), [
        h(
          "p",
          { "aria-busy": `${isSearching}` },
          story ? withSpokenCards(this.draft.tried.form, story) : none,
        ),
      ]),
    );
  }

  #waysOn(): Child[] {
    const { draft, tools } = this;
    if (!draft.isCard) return [button(t("Play with it"), () => this.#leave(() => playOn(tools)))];
    const give = async () => {
      const card = draft.invention?.card;
      if (!card) throw new Error(t("The deck has none of this card."));
      await giveCard(tools.desk, card);
    };
    return [
      button(t("Give me one"), () => this.#leave(() => playOn(tools), give)),
      button(t("Print"), () => this.#leave(() => printNewCards(tools))),
    ];
  }

  #seldom(): Tree {
    const { draft, tools } = this;
    let script: string | undefined;
    const toScript = async () => {
      const rule = draft.invention?.mod?.name ?? "";
      const files = await tools.core.ask("script", { deck: tools.desk.work.deck, rule });
      const texts = files.map(({ path, text }) => [path, text] as const);
      await tools.desk.writeIfSound(Object.fromEntries(texts));
      script = texts[0]?.[0];
    };
    const drop = async () => {
      await remove(tools, draft.ref, draft.stored);
      this.close();
    };
    return h(
      "div.line.wrapping.seldom",
      {},
      draft.isStored &&
        quietButton(draft.isCard ? t("Remove this card") : t("Remove this rule"), () => this.#act(drop)),
      get(draft.entry, "does") !== undefined &&
        !scriptOf(draft.entry) &&
        quietButton(t("Turn it into a script"), () =>
          this.#leave(() => script && tools.desk.show(script), toScript),
        ),
    );
  }

  async #useTool(): Promise<void> {
    await this.#pictures.settled();
    this.#pictures.open(null);
  }

  /** Closes once the file has everything and `first` is done, and `then` goes on. */
  #leave(then: () => unknown, first?: () => Promise<void>): Promise<void> {
    return this.#act(async () => {
      if (!(await this.draft.save())) return;
      await first?.();
      this.close();
      then();
    });
  }

  async #act(act: () => Promise<void>): Promise<void> {
    if (this.#isActing) return;
    this.#isActing = true;
    await act().catch((error: unknown) => {
      this.#failure = error;
    });
    this.#isActing = false;
    if (open === this) this.draw();
  }
}

function section(name: string, title: string, body: Child[]): Tree {
  return h(`div.stack.${name}`, {}, h("h3", {}, title), body);
}

/** A refusal's advice is about the file, which is not in sight here. */
function plainly(problem: unknown): string {
  return t("That does not work: {cause}", {
    cause: problem instanceof Refusal ? problem.problem.message : messageOf(problem),
  });
}
