// CodeMirror, on one of the work's files at a time. Each keeps its own cursor and undo history.

import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Mark } from "../core/protocol.ts";
import { textOf } from "../keeping/work.ts";
import type { Tools } from "../panes/pane.ts";
import { element } from "../ui/dom.ts";
import { deckSupport } from "./deck.ts";
import { Marker } from "./marker.ts";
import { rhaiSupport } from "./rhai-help.ts";
import { testSupport } from "./test.ts";

/** Brackets are not closed for you: whoever copies a mod from the book types its own, and would end with two. */
const BASICS: Extension = [
  lineNumbers(),
  lintGutter(),
  history(),
  drawSelection(),
  highlightSpecialChars(),
  indentOnInput(),
  bracketMatching(),
  autocompletion({ icons: false }),
  syntaxHighlighting(classHighlighter),
  tooltips({ position: "fixed" }),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  keymap.of([
    { key: "Tab", run: acceptCompletion },
    // All is kept as it is typed, and the browser would offer to save the page.
    { key: "Mod-s", run: () => true },
    ...defaultKeymap,
    ...searchKeymap,
    ...historyKeymap,
    ...lintKeymap,
    indentWithTab,
  ]),
];

export class Editor {
  readonly root = element("div", "editor");
  #view = new EditorView({ parent: this.root });
  #states = new Map<string, EditorState>();
  #path: string | null = null;
  #marker: Marker;

  constructor(
    private readonly tools: Tools,
    showMarks: (marks: Mark[]) => void,
  ) {
    this.#marker = new Marker(tools.desk, this.#view, showMarks);
  }

  /** Also follows a change that was made elsewhere, as by a switch. */
  show(path: string): void {
    const text = textOf(this.tools.desk.work.files, path) ?? "";
    if (path !== this.#path) {
      if (this.#path !== null) this.#states.set(this.#path, this.#view.state);
      this.#path = path;
      this.#view.setState(this.#states.get(path) ?? this.#newState(path, text));
    }
    const { state } = this.#view;
    if (!state.doc.eq(state.toText(text))) {
      this.#view.dispatch({ changes: { from: 0, to: state.doc.length, insert: text } });
    }
    this.#marker.check(path);
  }

  /** For another work, whose files may have the same names. */
  forget(): void {
    this.#states.clear();
    this.#path = null;
  }

  focus(): void {
    this.#view.focus();
  }

  goTo(line: number): void {
    const { doc } = this.#view.state;
    this.#view.dispatch({
      selection: { anchor: doc.line(Math.min(line, doc.lines)).from },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  #newState(path: string, doc: string): EditorState {
    const { desk } = this.tools;
    const keep = EditorView.updateListener.of(({ docChanged, state }) => {
      const text = state.doc.toString();
      // Later, since writing comes back to this editor, which cannot be changed during an update.
      if (docChanged && text !== textOf(desk.work.files, path))
        queueMicrotask(() => desk.write({ [path]: text }));
    });
    const label = EditorView.contentAttributes.of({ "aria-label": path });
    return EditorState.create({ doc, extensions: [BASICS, this.#languageOf(path), label, keep] });
  }

  #languageOf(path: string): Extension {
    if (/\.rhai$/i.test(path)) return [rhaiSupport(this.tools), indentUnit.of("    ")];
    if (/\.ya?ml$/i.test(path)) return deckSupport(this.tools);
    return /\.wc$/i.test(path) ? testSupport(this.tools, path) : [];
  }
}
