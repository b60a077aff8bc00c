// The field for a setting that a deck or a mod has declared.

import type { Field } from "../core/protocol.ts";
import type { Setting } from "../deck/deck-file.ts";
import type { Child, Tree } from "../ui/dom.ts";
import { checkField, choiceField, partsOf, textField } from "../ui/fields.ts";

/** `set` is given the means to read the value, which fail if that is out of range. */
export function declaredField(
  label: Child | Child[],
  declared: Field,
  set: (read: () => Setting) => void,
): Tree {
  const value = declared.value ?? "";
  const take = (setting: Setting) => set(() => setting);
  switch (declared.kind) {
    case "switch":
      return checkField(label, value === "true", take);
    case "choice":
      return choiceField(label, value, declared.words, take);
    case "list":
      return textField(label, value, (typed) => take(partsOf(typed, ",")), {
        placeholder: "with commas between",
      });
    case "text":
      return textField(label, value, take);
    case "number": {
      // A hand's size can be a word.
      if (!/^-?\d*$/.test(value)) return textField(label, value, take);
      const { least, most } = declared;
      const read = (typed: string) => {
        if (/^-?\d+$/.test(typed) && Number(typed) >= least && Number(typed) <= most) return typed;
        throw new Error(
          `give a whole number from ${least.toLocaleString("en")} to ${most.toLocaleString("en")}.`,
        );
      };
      const props = {
        type: "number",
        min: least,
        max: most,
        placeholder: declared.value === null && "they differ",
      };
      return textField(label, value, (typed) => set(() => read(typed)), props);
    }
  }
}
