// Keeps one open work on the shelf, and never over what another tab has put there.

import type { KeptGame } from "../core/protocol.ts";
import { allWorks, newEntry, removeWork, type Shelved, showsWork, storeGame, storeWork } from "./shelf.ts";
import { isFreshStart } from "./work.ts";

const NOT_KEPT = "This browser is not keeping your work. Download it from Share before you leave it.";
const BESIDE = "This is a new piece of work. What you had before is kept under Open.";
const FORKED = "Another tab has changed this work too, so this tab goes on with a copy. Open has both.";

export class Keeper {
  /** The last write of the files failed. It is tried again at every chance. */
  hasFailed = false;

  /** One write at a time, since each needs the stamp of the last. */
  #writes: Promise<void> = Promise.resolve();
  #isDue = false;
  /** Since the last write. A new name or a move is no edit. */
  #isEdited: boolean;
  #isStoringEdit = false;

  constructor(
    public entry: Shelved,
    private readonly warn: (words: string) => void,
  ) {
    this.#isEdited = entry.stamp === 0;
    this.#write(async () => {
      showsWork(entry.id, entry.work.game);
      if (entry.stamp > 0) return;
      await this.#store();
      const others = (await allWorks()).filter((other) => other.id !== entry.id);
      // Release 2 stored an unplayed link as untouched too.
      const blank = others.filter((other) => other.isUntouched && isFreshStart(other.work));
      await Promise.all(blank.map((other) => removeWork(other.id)));
      if (others.length > blank.length) warn(BESIDE);
    });
  }

  /** An edit has not reached the shelf yet. */
  get isBehind(): boolean {
    return this.#isEdited || this.#isStoringEdit;
  }

  change(changes: Partial<Shelved>): void {
    this.entry = { ...this.entry, ...changes };
    this.#isEdited ||= changes.work !== undefined;
    if (this.#isDue) return;
    this.#isDue = true;
    this.#write(() => {
      this.#isDue = false;
      return this.#store();
    });
  }

  /** What needs no write of its own, and goes along with the next. */
  note(changes: Partial<Shelved>): void {
    this.entry = { ...this.entry, ...changes };
  }

  keepGame(game: KeptGame): void {
    this.note({ work: { ...this.entry.work, game } });
    if (this.hasFailed) this.change({});
    this.#write(() => {
      showsWork(this.entry.id, game);
      return storeGame(this.entry.id, game);
    });
  }

  /** When all that has been asked for so far is stored. */
  settled(): Promise<void> {
    if (this.hasFailed) this.change({});
    return this.#writes;
  }

  #write(write: () => Promise<void>): void {
    this.#writes = this.#writes.then(write).catch(() => this.warn(NOT_KEPT));
  }

  async #store(): Promise<void> {
    const isEdited = this.#isEdited;
    this.#isEdited = false;
    this.#isStoringEdit = isEdited;
    const stamp = await storeWork(this.entry, isEdited).catch((error: unknown) => {
      this.hasFailed = true;
      this.#isEdited ||= isEdited;
      throw error;
    });
    this.hasFailed = this.#isStoringEdit = false;
    if (stamp !== null) return this.note({ stamp });
    if (!isEdited) return;
    this.#isEdited = true;
    this.note({ id: newEntry(this.entry.work, "").id, stamp: 0 });
    showsWork(this.entry.id);
    this.warn(FORKED);
    if (this.entry.work.game) this.keepGame(this.entry.work.game);
    return this.#store();
  }
}
