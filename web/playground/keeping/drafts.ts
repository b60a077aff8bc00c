// Edits that were still on their way to the shelf when the page was hidden or closed. A closing
// page cannot wait for IndexedDB or a worker, but it can write to `localStorage`.

import type { Core } from "../core/core.ts";
import type { Files } from "../core/protocol.ts";
import { fetchWork, newEntry, type Shelved, storeWork, TAB } from "./shelf.ts";
import { readWork } from "./work.ts";

const FORMAT = 1;
const PREFIX = "wildcraft-draft-";

interface Draft {
  format: number;
  tab: string;
  entry: Shelved;
  /** Changes from the fields under Rules, in order. The core has yet to check them. */
  unchecked: Files[];
}

/** Whether the browser took it. */
export function saveDraft(entry: Shelved, unchecked: Files[]): boolean {
  const work = { ...entry.work, game: undefined };
  const draft: Draft = { format: FORMAT, tab: TAB, entry: { ...entry, work }, unchecked };
  try {
    localStorage.setItem(PREFIX + TAB, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function dropDraft(): void {
  try {
    localStorage.removeItem(PREFIX + TAB);
  } catch {
    // Then none was saved.
  }
}

/** Puts every draft on the shelf. One whose work another tab has edited becomes a copy, which is returned. */
export async function recoverDrafts(core: Core): Promise<Shelved | null> {
  let copy: Shelved | null = null;
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    const draft: Draft | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (draft?.format !== FORMAT) continue;
    copy = (await recover(core, draft)) ?? copy;
    localStorage.removeItem(key);
  }
  return copy;
}

async function recover(core: Core, { tab, entry, unchecked }: Draft): Promise<Shelved | null> {
  const work = readWork(entry.work);
  let { name } = entry;
  for (const changes of unchecked) {
    const files = { ...work.files, ...changes };
    const form = await core.ask("form", { deck: work.deck }, files).catch(() => null);
    if (form?.seats.includes(work.players)) [work.files, name] = [files, form.name];
  }
  const stored = await fetchWork(entry.id);
  // The page's last writes may have arrived after all.
  const stamp = stored?.tab === tab ? stored.stamp : entry.stamp;
  if ((await storeWork({ ...entry, name, work, stamp, isUntouched: false }, true)) !== null) return null;
  const copy = { ...newEntry({ ...work, game: stored?.work.game }, name), isUntouched: false };
  return { ...copy, stamp: (await storeWork(copy, true)) ?? 0 };
}
