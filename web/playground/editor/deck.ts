// What can be typed in a deck's file.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { yaml, yamlLanguage } from "@codemirror/lang-yaml";
import type { EditorState, Extension } from "@codemirror/state";
import type { DeckKey } from "../core/protocol.ts";
import { deckNames, type Tools } from "../panes/pane.ts";
import { hoverHelp, type Word, withHelp } from "./help.ts";
import { placeAfter } from "./yaml-place.ts";

export function deckSupport(tools: Tools): Extension {
  const wordsAt = (state: EditorState, start: number) => {
    const { keys, isValue } = placeAfter(state.sliceDoc(0, start));
    return isValue || takesMods(keys) ? valuesOf(keys, tools) : keysUnder(keys, tools);
  };
  const autocomplete = (context: CompletionContext): CompletionResult | null => {
    const typed = context.matchBefore(/[\w-]*/);
    if (!typed || !(/^\w/.test(typed.text) || context.explicit) || context.matchBefore(/(^|\s)#.*/))
      return null;
    return {
      from: typed.from,
      options: wordsAt(context.state, typed.from).map(withHelp),
      validFor: /^[\w-]*$/,
    };
  };
  return [yaml(), yamlLanguage.data.of({ autocomplete }), hoverHelp(/[\w-]/, wordsAt)];
}

function takesMods(keys: string[]): boolean {
  return ["mod", "mods", "without"].includes(keys.at(-1) ?? "") && !keys.includes("options");
}

function knownKeys(keys: string[], { vocabulary }: Tools): DeckKey[] {
  const { deck, card, back, zone } = vocabulary.keys;
  if (keys.length === 0) return deck;
  if (keys.at(-1) === "cards") return card;
  if (keys.at(-1) === "back") return back;
  return keys.at(-2) === "zones" ? zone : [];
}

function keysUnder(keys: string[], tools: Tools): Word[] {
  const { mods = [], cards = [] } = tools.desk.form ?? {};
  const key = (label: string, help: string): Word => ({ label, help, apply: `${label}: ` });
  if (keys.at(-1) === "options") {
    const owners = mods.filter((mod) => mod.isLoaded).map((mod) => key(mod.name, mod.about));
    return [
      ...owners,
      ...cards.filter((card) => !card.mods.includes(card.key)).map((card) => key(card.key, card.text)),
    ];
  }
  if (keys.at(-2) === "options") {
    const options = mods.find((mod) => mod.name === keys.at(-1))?.options ?? [];
    const isCard = cards.some((card) => card.key === keys.at(-1));
    const settings = isCard
      ? tools.vocabulary.keys.card.filter(({ names }) => /^(count|points)$/.test(names.join()))
      : [];
    return [
      ...options.map(({ name, help }) => key(name, help)),
      ...settings.map(({ names, help }) => key(names.join(), help)),
    ];
  }
  return knownKeys(keys, tools).flatMap(({ names, help }) => names.map((name) => key(name, help)));
}

function valuesOf(keys: string[], tools: Tools): Word[] {
  const { mods = [] } = tools.desk.form ?? {};
  const last = keys.at(-1) ?? "";
  const plain = (labels: string[] = []) => labels.map((label) => ({ label }));
  if (takesMods(keys) && mods.length === 0) return plain(tools.vocabulary.mods);
  if (takesMods(keys)) return mods.map(({ name, about }) => ({ label: name, help: about }));
  if (keys.at(-3) === "options") {
    const field = mods
      .find((mod) => mod.name === keys.at(-2))
      ?.options.find(({ name }) => name === last)?.field;
    return plain(field?.kind === "choice" ? field.words : field?.kind === "switch" ? ["true", "false"] : []);
  }
  if (last === "extends") return plain(deckNames(tools));
  if (last === "art") return plain(tools.vocabulary.drawings);
  return plain(knownKeys(keys.slice(0, -1), tools).find(({ names }) => names.includes(last))?.words);
}
