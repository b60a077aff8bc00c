// Loses no edit when the page is hidden, reloaded or closed.

import { uncheckedChanges } from "../deck/changes.ts";
import type { Desk } from "../desk.ts";
import { commitTyping } from "../ui/fields.ts";
import { dropDraft, saveDraft } from "./drafts.ts";

export function keepOnLeaving(desk: Desk): void {
  /** Whether all edits are safe. */
  const keep = (): boolean => {
    commitTyping();
    const unchecked = uncheckedChanges(desk);
    dropDraft();
    if (unchecked.length === 0 && !desk.hasUnstoredEdits) return true;
    void desk.settled().then(() => {
      if (!desk.hasUnstoredEdits && uncheckedChanges(desk).length === 0) dropDraft();
    });
    return saveDraft(desk.entry, unchecked);
  };
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && keep());
  window.addEventListener("pagehide", keep);
  window.addEventListener("beforeunload", (event) => keep() || event.preventDefault());
  // A draft that the browser's refusal left behind must not undo later edits.
  desk.on(["files", "opened"], () => document.hidden || dropDraft());
}
