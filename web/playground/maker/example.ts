// A short story of the rule in play. The search takes a moment, so it has a worker of its own.

import { type Core, ERRAND_SECONDS, wasStopped } from "../core/core.ts";
import type { Desk } from "../desk.ts";

/** A pause in the changes, after which the search starts. */
const PAUSE_MS = 500;

export class Example {
  story: string | null = null;
  isSearching = false;

  #core: Core;
  #timer = 0;

  constructor(
    desk: Desk,
    private readonly redraw: () => void,
  ) {
    this.#core = desk.newCore(ERRAND_SECONDS);
  }

  seek(deck: string, rule: string, files: Record<string, string>): void {
    this.#halt();
    this.story = null;
    this.isSearching = true;
    this.#timer = window.setTimeout(async () => {
      try {
        this.story = await this.#core.ask("example", { deck, rule }, files);
      } catch (error) {
        if (wasStopped(error)) return;
        this.story = null;
      }
      this.isSearching = false;
      this.redraw();
    }, PAUSE_MS);
  }

  clear(): void {
    this.#halt();
    this.story = null;
    this.isSearching = false;
  }

  #halt(): void {
    window.clearTimeout(this.#timer);
    if (this.#core.isBusy) this.#core.stop();
  }
}
