// What lies round the table: the bar below it, and the cover when there is no game.

import { t } from "../../table/words.js";
import { Refusal } from "../core/core.ts";
import { button, type Child, fault, find, h, mainButton, prose, quietButton, render } from "../ui/dom.ts";
import { openSheet } from "../ui/sheet.ts";
import type { Game } from "./game.ts";

export interface Surround {
  game: Game;
  /** The one that the table should be playing. */
  deck?: string;
  dealAnew(): unknown;
  /** Opens the card maker, if there is one. */
  invent?(): unknown;
  /** How to bring a file into the editor, if there is one and it has the file. */
  opener?(path: string): (() => void) | undefined;
}

export function drawSurround(surround: Surround): void {
  const { game, dealAnew } = surround;
  const hasFailed = game.failure !== null;
  const cover = find("#cover");
  cover.hidden = !hasFailed;
  find("#table").inert = hasFailed;
  render(cover, hasFailed && [h("h2", {}, "The game cannot be dealt"), fault(game.failure)]);
  const goOn = game.areBotsWaiting && !game.isSlow && mainButton(t("Play on"), () => game.pause(false));
  render(find("#bar"), status(surround), goOn, button(t("New game"), dealAnew));
}

function status({ game, deck, opener, invent }: Surround): Child[] {
  const say = (words: string, kind = "") => h(`p${kind}`, { role: "status" }, prose(words));
  const more = (body: Child) => quietButton("More", () => openSheet("What happened", () => [body]));
  const { trouble, remark, summary } = game;
  if (game.isSlow) return [say(t("Working…")), mainButton(t("Stop"), () => game.stop())];
  if (trouble) {
    const { problem, isEdit } = trouble;
    const open = problem.place && opener?.(problem.place.file);
    const words = isEdit
      ? "Your last change has a fault, so the game has not taken it."
      : "A mod failed, so that move was undone.";
    return [say(words, ".bad"), open ? button("Show me", open) : more(fault(new Refusal(problem)))];
  }
  if (summary && deck !== undefined && summary.deck !== deck)
    return [say(`This game is of \`${summary.deck}\`, and not of your deck.`)];
  if (!remark && game.areBotsWaiting) return [say(t("The bots are waiting."))];
  if (!remark) return [say(""), invent && button(t("Invent a card"), invent, {}, ".invent")];
  const { words, details, oldLine } = remark;
  return [
    say(words),
    details && more(h("pre.terminal", { tabindex: 0 }, details)),
    oldLine !== undefined && button("Old game", () => game.goBackTo(oldLine)),
  ];
}
