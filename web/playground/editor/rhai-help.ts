// What can be typed in a mod, from the tables that the engine itself runs on.

import { type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import type { HelpEntry, Vocabulary } from "../core/protocol.ts";
import type { Tools } from "../panes/pane.ts";
import { hoverHelp, type Word, withHelp } from "./help.ts";
import { KEYWORDS, rhai } from "./rhai.ts";

type Api = Vocabulary["script"];

export function rhaiSupport({ vocabulary }: Tools): Extension {
  const wordsAt = (state: EditorState, start: number) =>
    wordsAfter(state.sliceDoc(0, start), vocabulary.script);
  const autocomplete = (context: CompletionContext): CompletionResult | null => {
    const typed = context.matchBefore(/\w*/);
    const isInWords = /string|comment/i.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    if (!typed || isInWords || /^\d/.test(typed.text)) return null;
    if (!typed.text && !context.explicit && !context.matchBefore(/\w\.|\bfn /)) return null;
    return { from: typed.from, options: wordsAt(context.state, typed.from).map(withHelp), validFor: /^\w*$/ };
  };
  return [rhai, rhai.data.of({ autocomplete }), hoverHelp(/\w/, wordsAt)];
}

function wordsAfter(before: string, api: Api): Word[] {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (/\bfn\s+$/.test(line)) return api.hooks.map((hook) => hookWord(hook, ""));
  if (line === "")
    return [
      ...api.declarations.map(entryWord),
      ...api.hooks.map((hook) => hookWord(hook, "fn ")),
      ...plainWords(before),
    ];
  const receiver = /(\w+|[)\]])\??\.$/.exec(line)?.[1];
  if (receiver) return membersOf(receiver, before, api);
  const declarations = /^\s/.test(line) && /^fn /m.test(before) ? [] : api.declarations;
  return [...[...declarations, ...api.answers].map(entryWord), ...plainWords(before)];
}

/** Types are not known before a script runs, so the usual names stand for them. */
function membersOf(receiver: string, before: string, api: Api): Word[] {
  const [, name, game = "game", told] =
    [...before.matchAll(/\bfn\s+(\w+)\s*\(\s*(\w+)\s*(?:,\s*(\w+))?/g)].at(-1) ?? [];
  if (receiver === game || receiver === "game") return api.game.map(entryWord);
  if (receiver === "memory")
    return [...before.matchAll(/memory\(\s*"(\w+)"/g)].map(([, label = ""]) => ({ label }));
  if (/card|top|target/i.test(receiver)) return api.card.map(entryWord);
  if (receiver !== told) return [];
  const fields = api.hooks.find((hook) => hook.name === name)?.fields ?? api.handlerFields;
  return [...new Set(fields)].map((label) => ({
    label,
    usage: `${told}.${label}`,
    help: HOOK_HELP[name ?? ""] ?? "",
  }));
}

/** The language's own, and the names that the file has given. */
function plainWords(before: string): Word[] {
  const given = [...before.matchAll(/\b(?:let|const|for|fn)\s+(\w+)(?:\s*\(([^)]*)\))?/g)];
  const names = given.flatMap(([, name = "", parameters]) =>
    parameters === undefined ? [name] : (parameters.match(/\w+/g) ?? []),
  );
  return [...new Set([...KEYWORDS, "true", "false", ...names])].map((label) => ({ label }));
}

function entryWord({ name, usage, help }: HelpEntry): Word {
  const word = { label: name, detail: usage.slice(name.length), usage, help };
  if (name === usage) return word;
  const required = usage.slice(name.length).match(/\w+\b(?!\?)/g) ?? [];
  return { ...word, apply: snippet(`${name}(${required.map((it) => `#{${it}}`).join(", ")})#{}`) };
}

function hookWord({ name, parameter }: Api["hooks"][number], opening: string): Word {
  const usage = `fn ${name}(game, ${parameter})`;
  const apply = snippet(`${opening}${name}(game, ${parameter}) {\n\t#{}\n}`);
  return { label: name, detail: `(game, ${parameter})`, usage, help: HOOK_HELP[name] ?? "", apply };
}
