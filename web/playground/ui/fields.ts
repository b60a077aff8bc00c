// Labelled fields. Each tells its new value once the user has settled on it.

import { type Child, h, type Tree } from "./dom.ts";

type Input = { target: HTMLInputElement };

/** Tells the value that has been typed, and not yet told. */
let tellTyped: (() => void) | null = null;

/** Takes what is being typed as settled. A tap on a button does not leave the field in every browser. */
export function commitTyping(): void {
  const tell = tellTyped;
  tellTyped = null;
  tell?.();
}

export function textField(
  label: Child | Child[],
  value: string,
  set: (value: string) => void,
  props: object = {},
): Tree {
  const oninput = ({ target }: Input) => {
    // Now, since a redraw resets a field that has lost the focus.
    const typed = target.value;
    tellTyped = () => set(typed);
  };
  const input = h("input", {
    type: "text",
    value,
    oninput,
    onchange: commitTyping,
    onblur: commitTyping,
    autocapitalize: "off",
    spellcheck: "false",
    ...props,
  });
  return h("label.field", {}, h("span", {}, label), input);
}

export function checkField(label: Child | Child[], isOn: boolean, set: (isOn: boolean) => void): Tree {
  const onchange = ({ target }: Input) => set(target.checked);
  return h(
    "label.check",
    {},
    h("input", { type: "checkbox", role: "switch", checked: isOn, onchange }),
    h("span", {}, label),
  );
}

/** A choice is its value, or its value and its words. */
export function choiceField(
  label: Child | Child[],
  value: string,
  choices: readonly (string | readonly [string, string])[],
  set: (value: string) => void,
): Tree {
  const options = choices.map((choice) => {
    const [own, words] = typeof choice === "string" ? [choice, choice] : choice;
    return h("option", { value: own, selected: own === value }, words);
  });
  const onchange = ({ target }: Input) => set(target.value);
  return h("label.field", {}, h("span", {}, label), h("select", { onchange }, options));
}

/** The parts of a field that holds several things. */
export function partsOf(text: string, separator: string): string[] {
  return text.split(separator).flatMap((part) => part.trim() || []);
}
