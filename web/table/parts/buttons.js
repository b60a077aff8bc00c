import { icon } from "../dom/icons.js";
import { h } from "../dom/node.js";

/** @import { IconName } from "../dom/icons.js" */
/** @import { Child, Props } from "../dom/node.js" */

/**
 * With no action it is dimmed, but can still hold the focus.
 * @param {string} classes Such as `.primary`.
 * @param {Child | Child[]} label
 * @param {(() => unknown) | null | false | undefined} action
 * @param {Props} [props]
 */
export function button(classes, label, action, props = {}) {
  const state = action ? { onclick: () => void action() } : { "aria-disabled": "true" };
  return h(`button.button${classes}`, { type: "button", ...state, ...props }, label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(() => unknown) | null | false} action
 * @param {Props} [props]
 */
export function iconButton(name, label, action, props = {}) {
  return button(".round", icon(name), action, { key: name, "aria-label": label, title: label, ...props });
}
