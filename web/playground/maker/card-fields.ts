// The fields for how a card is in the deck: wild or in colours, how many, and for how many points.

import type { Field } from "../core/protocol.ts";
import { button, type Child, h, type Tree } from "../ui/dom.ts";
import type { Draft } from "./draft.ts";
import { colorLabel, t } from "./language.ts";
import { get, getText, isSameWord, isTrue, listOf, type Value, withKeys } from "./values.ts";

const COLOR_KEYS = ["colors", "color", "colours", "colour"];
export const USUAL_WILDS = 4;

export function cardFields(draft: Draft): Child[] {
  const { entry, form } = draft;
  const card = draft.invention?.card;
  const set = (changes: Record<string, Value | undefined>) => draft.edit(withKeys(draft.entry, changes));
  const isWild = isTrue(get(entry, "wild"));
  const listed = listOf(get(entry, ...COLOR_KEYS)).flatMap((colors) => `${colors}`.split(","));
  const colors = form.colors.filter((color) =>
    listed.length > 0 ? listed.some((other) => isSameWord(other, color)) : !isWild,
  );
  const noColors = Object.fromEntries(COLOR_KEYS.map((key) => [key, undefined]));
  const setWild = (wild: boolean) =>
    wild !== isWild &&
    set({ ...noColors, wild: wild ? "true" : undefined, count: `${wild ? USUAL_WILDS : 1}` });
  const flip = (flipped: string) => {
    const next = form.colors.filter((color) => colors.includes(color) !== (color === flipped));
    if (next.length > 0) set({ ...noColors, colors: next.length < form.colors.length ? next : undefined });
  };
  const toggle = (label: string, isOn: boolean, press: () => void, props: object = {}, kind = "") =>
    button(label, press, { "aria-pressed": `${isOn}`, ...props }, kind);
  const chip = (color: string) => {
    const style = { "--shade": CSS.supports("color", color) ? color : "transparent" };
    return toggle(colorLabel(form, color), colors.includes(color), () => flip(color), { style }, ".color");
  };
  const number = (key: "count" | "points") =>
    Number(
      (draft.isAhead ? getText(entry, key) : undefined) ?? card?.[key].value ?? getText(entry, key) ?? 0,
    );
  const hasColor = draft.isOwnCard ? colors.length > 0 : card?.hasColor;
  const total = number("count") * (card?.names.length ?? 1);
  return [
    draft.isOwnCard &&
      form.colors.length > 0 &&
      h(
        "div.line.even",
        { role: "group", "aria-label": t("Its kind") },
        toggle(t("Wild"), isWild, () => setWild(true)),
        toggle(t("In colours"), !isWild, () => setWild(false)),
      ),
    draft.isOwnCard &&
      !isWild &&
      h("div.line.wrapping", { role: "group", "aria-label": t("Its colours") }, form.colors.map(chip)),
    h(
      "div.fields",
      {},
      stepper(hasColor ? t("How many of each") : t("How many"), number("count"), card?.count, 1, 1, (count) =>
        set({ count }),
      ),
      stepper(t("Points"), number("points"), card?.points, 0, 5, (points) => set({ points })),
    ),
    h(
      "p.aside",
      {},
      card && `${t("The deck gets {count} {count: card | cards} like this.", { count: total })} `,
      isWild && t("A wild goes on any card, and its player names the colour."),
    ),
  ];
}

/** Its buttons go no lower than `floor`. */
function stepper(
  label: string,
  value: number,
  declared: Field | undefined,
  floor: number,
  step: number,
  set: (value: string) => void,
): Tree {
  const most = declared?.kind === "number" ? declared.most : value;
  const go = (wanted: number) => set(`${Math.min(most, Math.max(floor, wanted))}`);
  const oninput = ({ target }: { target: HTMLInputElement }) => {
    if (/^-?\d+$/.test(target.value) && (floor === 0 || Number(target.value) >= floor)) set(target.value);
  };
  return h(
    "div.field",
    {},
    h("span", { "aria-hidden": "true" }, label),
    h(
      "div.line.stepper",
      {},
      button("−", () => go(value - step), { "aria-label": t("{label}: less", { label }) }),
      h("input", { type: "number", value, oninput, "aria-label": label }),
      button("+", () => go(value + step), { "aria-label": t("{label}: more", { label }) }),
    ),
  );
}
