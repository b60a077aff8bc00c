// The browser's store of all the user's works.

import { createStore, del, get, keys, set, update } from "idb-keyval";
import type { KeptGame } from "../core/protocol.ts";
import { readGame, readWork, type Work } from "./work.ts";

const FORMAT = 1;
const SHOWN = "wildcraft-work";

/** Names this visit to the page. */
export const TAB = newId();

export interface Shelved {
  format: number;
  id: string;
  name: string;
  /** When it was last edited, which also tells whether another tab has edited it since. */
  stamp: number;
  /** The visit that stored it last. */
  tab?: string;
  /** The playground started it and nobody has edited it or made a move, so the next new work may take its place. */
  isUntouched: boolean;
  work: Work;
}

// Apart, since two tabs' bots may each play on with no harm to the files.
const works = createStore("wildcraft-works", "works");
const games = createStore("wildcraft-games", "games");

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newEntry(work: Work, name: string): Shelved {
  return { format: FORMAT, id: newId(), name, stamp: 0, isUntouched: true, work };
}

/** The latest first. One that this release cannot read is left alone. */
export async function allWorks(): Promise<Shelved[]> {
  const entries = await Promise.all((await keys<string>(works)).map(fetchWork));
  return entries.filter((entry) => entry !== null).sort((one, other) => other.stamp - one.stamp);
}

export async function fetchWork(id: string): Promise<Shelved | null> {
  const [entry, played] = await Promise.all([get(id, works), get(id, games)]);
  if (entry?.format !== FORMAT) return null;
  try {
    const game = played?.format === FORMAT ? readGame(played.game) : undefined;
    return { ...entry, work: { ...readWork(entry.work), game } };
  } catch {
    return null;
  }
}

/** The work that this tab showed last, with this tab's own game of it; or else the latest that someone has worked on. */
export async function lastWork(): Promise<Shelved | null> {
  const shown = JSON.parse(sessionStorage.getItem(SHOWN) ?? "null");
  const entry = shown?.format === FORMAT ? await fetchWork(shown.id) : null;
  if (entry)
    return { ...entry, work: { ...entry.work, game: shown.game ? readGame(shown.game) : entry.work.game } };
  const all = await allWorks();
  return all.find((other) => !other.isUntouched) ?? all[0] ?? null;
}

/** Gives its new stamp, or `null` if another tab has changed its files, which are then left as they are. */
export async function storeWork(entry: Shelved, isEdited: boolean): Promise<number | null> {
  const stamp = isEdited ? Math.max(Date.now(), entry.stamp + 1) : entry.stamp;
  let isTaken = false;
  const replace = (stored: Shelved | undefined) => {
    isTaken = stored !== undefined && stored.stamp !== entry.stamp && !stored.isUntouched;
    return stored && isTaken
      ? stored
      : { ...entry, stamp, tab: TAB, work: { ...entry.work, game: undefined } };
  };
  await update(entry.id, replace, works);
  return isTaken ? null : stamp;
}

/** For this tab alone, so that a reload does not bring it the game of another. */
export function showsWork(id: string, game?: KeptGame): void {
  try {
    sessionStorage.setItem(SHOWN, JSON.stringify({ format: FORMAT, id, game }));
  } catch {
    // A very long game does not fit, and is then taken from the shelf.
    sessionStorage.setItem(SHOWN, JSON.stringify({ format: FORMAT, id }));
  }
}

export function storeGame(id: string, game: KeptGame): Promise<void> {
  return set(id, { format: FORMAT, game }, games);
}

export async function removeWork(id: string): Promise<void> {
  await Promise.all([del(id, works), del(id, games)]);
}
