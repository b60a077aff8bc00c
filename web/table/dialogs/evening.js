// The host's choice of game, and what the evening's games have shown.

import { each, h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { around, plain, t } from "../words.js";

/** @import { RuleSwitch, VariantFigures } from "../../protocol/table.ts" */
/** @import { Page } from "../page.js" */
/** @import { PlainSheet } from "./dialog.js" */

/**
 * @param {Page} page
 * @param {"variants" | "figures"} kind
 */
export function eveningButton(page, kind) {
  const open = () => {
    page.hosting[kind] = null;
    page.transport.ask?.({ type: kind });
    page.open({ kind });
  };
  const label = kind === "variants" ? t("Change the game") : t("Figures so far");
  return page.transport.ask && page.view.host && button("", label, open);
}

/** @type {PlainSheet} */
export function variantsSheet(page) {
  const title = t("Change the game");
  if (page.view.table) return null;
  if (!page.hosting.variants) return { title, body: [h("p", {}, t("Looking through the decks…"))] };
  const { decks, rules } = page.hosting.variants;
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => {
    const deck = target.value;
    // It shows the table's deck, until the table has taken another.
    target.value = decks.find(({ on }) => on)?.name ?? "";
    page.transport.ask?.({ type: "pick-deck", deck });
  };
  const options = decks.map(({ name, on }) =>
    h(
      "option",
      { key: `${name} ${on}`, value: name, selected: on },
      /^[\w-]+$/.test(name) ? plain(name) : name,
    ),
  );
  const body = [
    h("label", {}, t("Deck"), h("select", { onchange }, options)),
    h("p.hint", {}, t("Everyone keeps their seat and their name.")),
    rules.length > 0 && h("h3", {}, t("House rules")),
    ...rules.map((rule) => ruleSwitch(page, rule)),
  ];
  return { title, body };
}

/**
 * @param {Page} page
 * @param {RuleSwitch} rule
 */
function ruleSwitch(page, { name, title, about, on }) {
  const onclick = () => page.transport.ask?.({ type: "switch-rule", rule: name, on: !on });
  return h(
    "div.rule",
    { key: name },
    h("button.switch", { type: "button", role: "switch", "aria-checked": `${on}`, onclick }, title),
    h("p.hint", {}, about),
  );
}

/** @type {PlainSheet} */
export function figuresSheet({ hosting }) {
  const title = t("Figures so far");
  const variants = hosting.figures?.variants;
  if (!variants) return { title, body: [h("p", {}, t("Going through the games…"))] };
  if (variants.length === 0) return { title, body: [h("p", {}, t("No round has been finished yet."))] };
  const caution = t("A few games say little. {command} gives the margins, and the bots' figures.");
  const foot = h("p.hint", {}, around(caution, h("code", {}, "wildcraft playtests")));
  return { title, body: [...variants.flatMap((variant) => figures(variant, variants)), foot] };
}

/**
 * @param {VariantFigures} variant
 * @param {VariantFigures[]} all
 */
function figures({ deck, players, rounds, ratings, minutes, turns, basis, changes }, all) {
  const mean = ratings.reduce((sum, rating) => sum + rating, 0) / ratings.length;
  const cells = {
    [t("Rounds")]: `${rounds}`,
    [t("Fun")]:
      ratings.length > 0
        ? `${mean.toFixed(1)} (${t("{count} {count: vote | votes}", { count: ratings.length })})`
        : "–",
    [t("Minutes")]: minutes?.toFixed(1) ?? "–",
    [t("Turns")]: turns?.toFixed(0) ?? "–",
  };
  return [
    h("h3", {}, `${deck}, ${t("{count} players", { count: players })}`),
    h(
      "table.figures",
      {},
      h(
        "thead",
        {},
        each("tr", Object.keys(cells), (name) => h("th", { scope: "col" }, name)),
      ),
      h(
        "tbody",
        {},
        each("tr", Object.values(cells), (cell) => h("td", {}, cell)),
      ),
    ),
    changes.length > 0 && h("p.hint", {}, t("How it differs from {deck}:", { deck: all[basis]?.deck ?? "" })),
    changes.length > 0 && each("ul", changes, (change) => h("li", {}, change)),
  ];
}
