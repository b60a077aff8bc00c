// Open: another of the user's works, a new one, or one from a file. None takes the place of another.

import { chooseFiles, importWork } from "../keeping/importing.ts";
import { allWorks, newEntry, removeWork, type Shelved } from "../keeping/shelf.ts";
import { startFrom } from "../keeping/work.ts";
import type { Tools } from "../panes/pane.ts";
import { button, count, fault, h, mainButton } from "../ui/dom.ts";
import { choiceField } from "../ui/fields.ts";
import { ask, openSheet } from "../ui/sheet.ts";

export async function openWorks(tools: Tools): Promise<void> {
  const { desk, core, vocabulary } = tools;
  await desk.settled();
  const works = await allWorks().catch(() => []);
  let base = FIRST_DECK.name;
  let failure: unknown;

  const open = async (entry: () => Shelved | Promise<Shelved>) => {
    try {
      const opened = desk.open(await entry());
      sheet.close();
      await opened;
    } catch (error) {
      failure = error;
      sheet.redraw();
    }
  };
  const fromBase = async () => {
    const { name } = await core.ask("form", { deck: base }, {});
    return newEntry(startFrom(base, name), name);
  };
  const fromFile = (file: File) =>
    open(async () => ({ ...newEntry(await importWork(core, file), file.name), isUntouched: false }));
  const confirmRemoval = ({ id, name }: Shelved) =>
    ask({
      title: `Delete ${name}?`,
      hint: "Its files and its game go for good.",
      confirm: "Delete it",
      act: () => removeWork(id),
    });
  const row = (entry: Shelved) => {
    const when = new Date(entry.stamp).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const paths = Object.keys(entry.work.files);
    return h(
      "li.line",
      { key: entry.id },
      h(
        "p",
        {},
        h("b", {}, entry.name),
        h("span.aside", { title: paths.join("\n") }, `${count(paths.length, "file")}, ${when}`),
      ),
      entry.id === desk.entry.id
        ? h("span.aside", {}, "Open now")
        : [
            button("Open", () => open(() => entry)),
            button("Delete", () => confirmRemoval(entry), {}, ".quiet"),
          ],
    );
  };
  const sheet = openSheet("Open", () => [
    h(
      "div.line.bottoms",
      {},
      choiceField("Start a new game of your own from", base, vocabulary.decks, (name) => {
        base = name;
      }),
      mainButton("Start", () => open(fromBase)),
    ),
    h(
      "div.offer",
      {},
      button("Open a file", () => chooseFiles("", fromFile)),
      h("p.aside", {}, "A pack, or a zip of a folder."),
    ),
    failure !== undefined && fault(failure),
    h("h3", {}, "Kept in this browser"),
    h("ul.rows", {}, works.map(row)),
  ]);
}
