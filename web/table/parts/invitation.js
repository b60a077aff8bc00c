import { h } from "../dom/node.js";
import { around, t } from "../words.js";
import { button } from "./buttons.js";

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function invitation(page) {
  if (!page.hosting.invitation) return null;
  const { link, code } = page.hosting.invitation;
  const copy = () =>
    navigator.clipboard.writeText(link).then(
      () => page.tell(t("The link is copied.")),
      () => page.tell(t("This browser will not copy the link. Select it instead.")),
    );
  const select = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select();
  return h(
    "div.invitation",
    {},
    code && h("img", { src: code, alt: t("The link as a QR code") }),
    h("label", {}, t("The guests' link"), h("input", { value: link, readonly: true, onfocus: select })),
    // A page that came over plain HTTP from another computer has no clipboard.
    navigator.clipboard && button("", t("Copy the link"), copy),
    !code &&
      h(
        "p.hint",
        {},
        around(
          t("It opens only on this computer. For phones, start the table with {flag}."),
          h("code", {}, "--lan"),
        ),
      ),
  );
}
