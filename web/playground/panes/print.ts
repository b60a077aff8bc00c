// The cards and the rules sheet, as pages for the browser to print or save as a PDF.

import { type Core, ERRAND_SECONDS, wasStopped } from "../core/core.ts";
import type { PrintJob } from "../core/protocol.ts";
import { type Child, element, fault, h, mainButton, render } from "../ui/dom.ts";
import { checkField, choiceField, partsOf, textField } from "../ui/fields.ts";
import { deckNames, type Pane, type Tools } from "./pane.ts";

const SIZES = ["poker", "bridge", "uno", "mini", "tarot"];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
] as const;

const LAYOUTS = [
  ["duplex", "On both sides"],
  ["folded", "Folded, on one side"],
  ["stickers", "Stickers for blank cards"],
  ["inserts", "Inserts for sleeves"],
] as const;

const wishes = new EventTarget();

/** Shows the pane with only the cards that someone who owns the deck's parent lacks. */
export function printNewCards({ showTab }: Tools): void {
  wishes.dispatchEvent(new Event("new cards"));
  showTab("Print");
}

export class PrintPane implements Pane {
  readonly root = element("div", "pane print");
  #core: Core;
  #job: Omit<PrintJob, "deck"> = {
    only: [],
    notIn: null,
    size: "poker",
    paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
    layout: "duplex",
    offset: [0, 0],
    hasBleed: false,
    hasBacks: true,
    hasRules: true,
    savesInk: false,
  };
  #outcome: { html: string; told: string } | { failure: unknown } | null = null;
  #isStale = true;
  /** Nobody has said which cards, so a variant starts with those that are new. */
  #isUndecided = true;
  /** The frame shows the outcome. */
  #isLoaded = false;
  /** Print has been pressed, and waits for the pages of the last edit. */
  #isPrintDue = false;

  constructor(private readonly tools: Tools) {
    this.#core = tools.desk.newCore(ERRAND_SECONDS);
    tools.desk.on(["opened"], () => {
      Object.assign(this.#job, { only: [], notIn: null });
      this.#isUndecided = true;
    });
    tools.desk.on(["files", "form", "opened"], () => this.#set({}));
    wishes.addEventListener("new cards", () =>
      this.#set({ only: [], notIn: tools.desk.form?.parent ?? null }),
    );
  }

  show(): void {
    if (this.root.hidden) return;
    if (this.#isStale) void this.#layOut();
    render(this.root, this.#fields(), this.#pages());
  }

  #set(changes: Partial<PrintJob>): void {
    Object.assign(this.#job, changes);
    this.#isUndecided &&= !("notIn" in changes);
    this.#isStale = true;
    this.show();
  }

  async #layOut(): Promise<void> {
    if (this.#core.isBusy) this.#core.stop();
    this.#isStale = this.#isLoaded = false;
    this.#outcome = null;
    try {
      const { work, form } = this.tools.desk;
      const ask = () => this.#core.ask("print", { ...this.#job, deck: work.deck });
      if (this.#isUndecided) this.#job.notIn = form?.parent ?? null;
      let outcome = await ask();
      if (this.#isUndecided && outcome.cards === 0) {
        this.#job.notIn = null;
        outcome = await ask();
      }
      this.#outcome = outcome;
    } catch (failure) {
      if (wasStopped(failure)) return;
      this.#outcome = { failure };
      this.#isPrintDue = false;
    }
    this.show();
  }

  async #print(): Promise<void> {
    await this.tools.desk.finishEdits();
    this.#isPrintDue = true;
    this.#printIfDue();
  }

  #printIfDue(): void {
    if (!this.#isPrintDue || !this.#isLoaded) return;
    this.#isPrintDue = false;
    if (!this.root.hidden) this.root.querySelector("iframe")?.contentWindow?.print();
  }

  #fields(): Child[] {
    const job = this.#job;
    const { work, form } = this.tools.desk;
    const others = deckNames(this.tools).filter((name) => name !== work.deck && name !== form?.parent);
    const which = [
      ...(form?.parent ? [[form.parent, "Only what is new"] as const] : []),
      ["", job.only.length > 0 ? "Those named" : "The whole deck"] as const,
      ...others.map((name) => [name, `Those not in ${name}`] as const),
    ];
    return [
      h(
        "div.fields.wide",
        {},
        choiceField("Cards", job.notIn ?? "", which, (name) => this.#set({ notIn: name || null, only: [] })),
        textField(
          "Or only these",
          job.only.join(", "),
          (names) => this.#set({ only: partsOf(names, ","), notIn: null }),
          { placeholder: "names, with commas" },
        ),
        choiceField("Size", job.size, SIZES, (size) => this.#set({ size })),
        choiceField("Paper", job.paper, PAPERS, (paper) => this.#set({ paper })),
        choiceField("Make", job.layout, LAYOUTS, (name) => {
          const layout = LAYOUTS.find(([known]) => known === name)?.[0] ?? "duplex";
          this.#set({ layout, size: ["stickers", "inserts"].includes(layout) ? "uno" : job.size });
        }),
        job.layout === "duplex" &&
          job.hasBacks &&
          ["Move backs right (mm)", "Move backs down (mm)"].map((label, axis) =>
            textField(label, `${job.offset[axis]}`, (typed) => {
              const [right = 0, down = 0] = job.offset.with(axis, Number(typed.replace(",", ".")) || 0);
              this.#set({ offset: [right, down] });
            }),
          ),
      ),
      h(
        "div.line.wrapping",
        {},
        checkField("Backs", job.hasBacks, (hasBacks) => this.#set({ hasBacks })),
        checkField("Rules sheet", job.hasRules, (hasRules) => this.#set({ hasRules })),
        checkField("Save ink", job.savesInk, (savesInk) => this.#set({ savesInk })),
        checkField("Colour beyond the cut", job.hasBleed, (hasBleed) => this.#set({ hasBleed })),
      ),
    ];
  }

  #pages(): Child[] {
    const outcome = this.#outcome;
    if (outcome && "failure" in outcome) return [fault(outcome.failure)];
    const onload = () => {
      this.#isLoaded = true;
      this.#printIfDue();
    };
    return [
      h(
        "div.line.wrapping",
        {},
        mainButton("Print, or save as a PDF", () => this.#print()),
        h("p.aside", { role: "status" }, outcome?.told ?? "Laying out the pages…"),
      ),
      // It may be printed from here, but may run no script.
      outcome &&
        h("iframe.paper", {
          title: "The pages",
          sandbox: "allow-same-origin allow-modals",
          srcdoc: outcome.html,
          onload,
        }),
    ];
  }
}
