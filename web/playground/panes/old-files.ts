// Renaming and deleting a file, with what belongs to it.

import { changeDeck, switchOff } from "../deck/changes.ts";
import { deckAt, isTest, snapshotOf } from "../keeping/names.ts";
import { textOf } from "../keeping/work.ts";
import { ask } from "../ui/sheet.ts";
import { checkNew } from "./new-files.ts";
import type { Tools } from "./pane.ts";

export function rename(tools: Tools, old: string): void {
  const { desk } = tools;
  const moved = (from: string, to: string) => ({ [from]: null, [to]: textOf(desk.work.files, from) ?? null });
  const act = async (path: string) => {
    if (path === old) return;
    await checkNew(tools, path, old);
    const isTheDeck = old === desk.form?.file;
    desk.write({
      ...moved(old, path),
      ...(isTest(old) && isTest(path) && moved(snapshotOf(old), snapshotOf(path))),
    });
    if (isTheDeck) desk.renameDeck(deckAt(path));
    desk.show(path);
  };
  const hint = "Files that name it are not changed.";
  ask({ title: `Rename ${old}`, hint, label: "Its new path", value: old, confirm: "Rename it", act });
}

/** Whether the file stands in for a bundled one. */
export function isCopy({ desk, vocabulary }: Tools, path: string): boolean {
  const copies = [
    ...vocabulary.mods.map((name) => `mods/${name}.rhai`),
    ...vocabulary.decks.map((name) => `decks/${name}.yaml`),
  ];
  return copies.includes(path) && path !== desk.form?.file;
}

export function remove(tools: Tools, path: string): void {
  const { desk } = tools;
  const mod = desk.form?.mods.find((mod) => mod.path === path && mod.isListed);
  const act = async () => {
    if (mod && !isCopy(tools, path)) {
      // If the deck does not load without it either, the editor will say why.
      await changeDeck(desk, (file, form) => switchOff(file, form, mod), { [path]: null }).catch(() => {});
    }
    desk.write({ [path]: null, ...(isTest(path) && { [snapshotOf(path)]: null }) });
  };
  const words = isCopy(tools, path)
    ? {
        title: "Back to the original?",
        hint: `Your copy, ${path}, goes with any changes that you made to it.`,
        confirm: "Go back",
      }
    : { title: `Delete ${path}?`, hint: "This cannot be undone.", confirm: "Delete it" };
  ask({ ...words, act });
}
