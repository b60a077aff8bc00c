// The browser's store of games. A record is stored line by line, so a move writes only its own lines.
// Each tab has a copy of its own, since two tabs may each play on.

import type { RecordLines } from "../core/protocol.ts";

const FORMAT = 2;
/** Of one work. A tab cannot tell which others are closed, so the copies that moved longest ago go. */
const MAX_COPIES = 8;

/** Stored under `[work, copy]`, and its lines under `[work, copy, number]`. */
interface Head {
  format: number;
  copy: string;
  /** When its game last changed. */
  stamp: number;
  /** The store that wrote it last, which alone knows what lines it has. */
  writer: string;
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** All or nothing. It connects each time, since Safari closes idle connections. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (heads: IDBObjectStore, lines: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const names = ["heads", "lines"];
  const opening = indexedDB.open("wildcraft-records");
  opening.onupgradeneeded = () => names.map((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(names, mode);
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const done = work(transaction.objectStore("heads"), transaction.objectStore("lines"));
  done.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([done, ended]))[0];
}

/** The keys that start with these parts. An array sorts after every number and string. */
function under(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

/** The latest first. One that this release cannot read is left alone. */
async function headsOf(heads: IDBObjectStore, work: string): Promise<Head[]> {
  const all: Head[] = await result(heads.getAll(under(work)));
  return all.filter(({ format }) => format === FORMAT).sort((one, other) => other.stamp - one.stamp);
}

export function removeRecords(work: string): Promise<void> {
  return transact("readwrite", async (...stores) => {
    for (const store of stores) store.delete(under(work));
  });
}

/** One copy of one work's game. */
export class RecordStore {
  #writer = newId();
  #record: RecordLines = [];
  /** How many lines at its start are stored, or `null` if all are. */
  #stored: number | null = null;
  /** A game that has only been opened has not moved. */
  #opened: { record: RecordLines; stamp: number } | null = null;

  constructor(
    private work: string,
    private readonly copy: string,
  ) {}

  /** This copy, or else the `fallback`, or else the one that moved last. */
  read(fallback?: string): Promise<RecordLines | undefined> {
    return transact("readonly", async (heads, lines) => {
      const all = await headsOf(heads, this.work);
      const named = (name?: string) => all.find(({ copy }) => copy === name);
      const head = named(this.copy) ?? named(fallback) ?? all[0];
      if (!head) return undefined;
      const record: string[] = await result(lines.getAll(under(this.work, head.copy)));
      this.#opened = { record, stamp: head.stamp };
      return record;
    });
  }

  /** The first `kept` lines are as they were at the last call. */
  change(record: RecordLines, kept: number): void {
    this.#record = record;
    this.#stored = Math.min(this.#stored ?? kept, kept);
  }

  /** For a work that goes on as a copy. */
  moveTo(work: string): void {
    this.work = work;
    if (this.#record.length > 0) this.#stored = 0;
  }

  /** Stores what has changed. If that fails, the next call tries again. */
  async write(): Promise<void> {
    if (this.#stored === null) return;
    try {
      await transact("readwrite", (heads, lines) => this.#write(heads, lines));
    } catch (error) {
      this.#stored = 0;
      throw error;
    }
  }

  async #write(heads: IDBObjectStore, lines: IDBObjectStore): Promise<void> {
    const { work, copy } = this;
    const all = await headsOf(heads, work);
    const [record, opened] = [this.#record, this.#opened];
    const isIntact = all.some((head) => head.copy === copy && head.writer === this.#writer);
    const from = isIntact ? (this.#stored ?? record.length) : 0;
    this.#stored = this.#opened = null;
    lines.delete(IDBKeyRange.bound([work, copy, from], [work, copy, []]));
    for (let at = from; at < record.length; at++) lines.put(record[at], [work, copy, at]);
    const isAsOpened =
      opened?.record.length === record.length && opened.record.every((it, at) => it === record[at]);
    const stamp = isAsOpened ? opened.stamp : Math.max(Date.now(), (all[0]?.stamp ?? 0) + 1);
    heads.put({ format: FORMAT, copy, stamp, writer: this.#writer } satisfies Head, [work, copy]);
    for (const old of all.filter((head) => head.copy !== copy).slice(MAX_COPIES - 1)) {
      for (const store of [heads, lines]) store.delete(under(work, old.copy));
    }
  }
}
