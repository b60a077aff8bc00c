// Marks a file's faults as it is typed, by loading it as the game would.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { type Core, Ended } from "../core/core.ts";
import type { Files, Mark } from "../core/protocol.ts";
import { type Desk, PATIENCE_MS } from "../desk.ts";
import { messageOf } from "../ui/dom.ts";

const PAUSE_MS = 350;

export class Marker {
  #core: Core;
  #timer = 0;
  #asked: { path: string; files: Files } | null = null;

  constructor(
    private readonly desk: Desk,
    private readonly view: EditorView,
    private readonly show: (marks: Mark[]) => void,
  ) {
    this.#core = desk.newCore();
  }

  check(path: string): void {
    const { files, deck } = this.desk.work;
    if (path === this.#asked?.path && files === this.#asked.files) return;
    if (path !== this.#asked?.path) this.show([]);
    const asked = { path, files };
    this.#asked = asked;
    window.clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      const marks = await this.#marksOf(deck, path);
      if (this.#asked !== asked) return;
      const { state } = this.view;
      this.view.dispatch(
        setDiagnostics(
          state,
          marks.map((mark) => diagnostic(state.doc, mark)),
        ),
      );
      this.show(marks);
    }, PAUSE_MS);
  }

  async #marksOf(deck: string, path: string): Promise<Mark[]> {
    const check = this.#core.ask("check", { deck, path });
    // A test can ask for hours of play.
    const impatience = window.setTimeout(() => this.#core.stop(), 3 * PATIENCE_MS);
    try {
      return await check;
    } catch (error) {
      const isSlow = error instanceof Ended && error.crash === null;
      const message = isSlow ? "it takes too long to check as you type" : messageOf(error);
      return [{ severity: "warning", line: 1, column: 1, message, help: [] }];
    } finally {
      window.clearTimeout(impatience);
    }
  }
}

/** It underlines the word that starts at the column. */
function diagnostic(doc: Text, { severity, line, column, message, help }: Mark): Diagnostic {
  const { from: start, text } = doc.line(Math.min(line, doc.lines));
  const before = [...text].slice(0, column - 1).join("");
  const word = /^[\p{L}\p{N}_"-]+|^./u.exec(text.slice(before.length))?.[0] ?? "";
  const from = start + before.length;
  return { from, to: from + word.length, severity, message: [message, ...help].join("\n") };
}
