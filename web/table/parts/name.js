import { h } from "../dom/node.js";

/** @import { Page } from "../page.js" */

const MAX_NAME_LENGTH = 20;

/** @param {Page} page */
export function nameForm(page) {
  if (page.view.you.maySit.length === 0) return h("p.hint", {}, "Every seat is taken, but you can watch.");
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
    page.send({ type: "sit", name: String(name).trim() });
  };
  const field = {
    name: "name",
    required: true,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "nickname",
    autofocus: true,
  };
  return h(
    "form.sit",
    { onsubmit },
    h("label", {}, "Your name", h("input", { ...field, enterkeyhint: "go", spellcheck: "false" })),
    h("button.button.primary", { type: "submit" }, "Sit down"),
  );
}
