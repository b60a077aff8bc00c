// What lies round the table: the bar below it, and the cover when there is no game.

import { button, type Child, fault, find, h, mainButton, prose, render } from "../ui/dom.ts";
import { openSheet } from "../ui/sheet.ts";
import type { Game } from "./game.ts";

/** `deck` is the one that the table should be playing, and `dealAnew` deals it. */
export function drawSurround(game: Game, deck: string, dealAnew: () => void): void {
  const hasFailed = game.failure !== null;
  const cover = find("#cover");
  cover.hidden = !hasFailed;
  find("#table").inert = hasFailed;
  render(cover, hasFailed && [h("h2", {}, "The game cannot be dealt"), fault(game.failure)]);
  render(find("#bar"), status(game, deck), button("New game", dealAnew));
}

function status(game: Game, deck: string): Child[] {
  const say = (words: string, kind = "") => h(`p${kind}`, { role: "status" }, prose(words));
  if (game.isSlow) return [say("Working…"), mainButton("Stop", () => game.stop())];
  const { remark, kept } = game;
  const [first = "", ...more] = remark?.text.split("\n") ?? [];
  const details = () => openSheet("What happened", () => [h("pre.terminal", { tabindex: 0 }, remark?.text)]);
  const other = kept.deck !== deck && `This game is of \`${kept.deck}\`, and not of your deck.`;
  const words = remark?.isFault
    ? first
    : other || first || (game.areBotsWaiting ? "The bots are waiting." : "");
  return [
    say(words, remark?.isFault ? ".bad" : ""),
    (more.length > 0 || first.length > 60) && words === first && button("More", details),
    game.areBotsWaiting && mainButton("Let the bots play", () => game.pause(false)),
  ];
}
