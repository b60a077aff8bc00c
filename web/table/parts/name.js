// Getting a seat: by name, beside someone, or from another device.

import { h } from "../dom/node.js";
import { t } from "../words.js";
import { button } from "./buttons.js";

/** @import { Page } from "../page.js" */

const MAX_NAME_LENGTH = 20;

/** For a device with no seat. @param {Page} page */
export function joining(page) {
  const { you, seats } = page.view;
  const isFull = seats.every((seat) => seat.taken);
  const refusal = isFull
    ? t("Every seat is taken, but you can watch.")
    : t("You have seen other cards, so you can sit down once this round is over.");
  return [you.maySit.length > 0 ? nameForm(page, false) : h("p", {}, refusal), ...claiming(page)];
}

/** @param {Page} page */
export function besideForm(page) {
  return page.view.seats.some((seat) => !seat.taken) && nameForm(page, true);
}

/**
 * @param {Page} page
 * @param {boolean} beside
 */
function nameForm(page, beside) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    page.send({ type: "sit", name: String(new FormData(form).get("name")).trim(), beside });
    if (beside) form.reset();
  };
  const field = {
    name: "name",
    required: true,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: beside ? "off" : "nickname",
    autofocus: !beside,
    placeholder: beside && t("Their name"),
    enterkeyhint: "go",
    spellcheck: "false",
  };
  return h(
    "form.sit",
    { onsubmit, key: beside },
    h("label", {}, beside ? t("Another player on this device") : t("Your name"), h("input", field)),
    h(
      beside ? "button.button" : "button.button.primary",
      { type: "submit" },
      beside ? t("Add") : t("Sit down"),
    ),
  );
}

/** @param {Page} page */
function claiming(page) {
  const { you, seats } = page.view;
  if (you.claimed !== null) {
    const name = page.nameOf(you.claimed);
    const advice = seats[you.claimed]?.away
      ? t("To go on here as {name}, agree to it on another player's device.", { name })
      : t("To go on here as {name}, agree to it on the device that has the seat now.", { name });
    return [
      h("p", { role: "status" }, advice),
      button("", t("Stop asking"), () => page.send({ type: "claim", seat: null })),
    ];
  }
  const buttons = seats.flatMap(({ taken, name }, seat) =>
    taken
      ? [button("", t("I am {name}", { name }), () => page.send({ type: "claim", seat }), { key: seat })]
      : [],
  );
  if (buttons.length === 0) return [];
  return [h("p.hint", {}, t("Already playing on another device?")), h("div.row", {}, buttons)];
}
