// "Download as a page": only the table, with the core and the work inside its one file.

import { openTable } from "../table/table.js";
import { Core, compile } from "./core/core.ts";
import type { KeptGame } from "./core/protocol.ts";
import { Game } from "./game/game.ts";
import { freshGame } from "./game/kept.ts";
import { drawSurround } from "./game/surround.ts";
import { fromBase64 } from "./keeping/base64.ts";
import { PAGE_LIMITS, readLink } from "./keeping/link.ts";
import { readGame } from "./keeping/work.ts";
import { find, h, messageOf, render } from "./ui/dom.ts";

const FORMAT = 1;

/** A browser may refuse storage to a file. The game then lasts until the page is reloaded. */
function recall(key: string): KeptGame | null {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "null");
    return stored?.format === FORMAT ? readGame(stored.game) : null;
  } catch {
    return null;
  }
}

function remember(key: string, game: KeptGame): void {
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, game }));
  } catch {
    // As for `recall`.
  }
}

async function start(): Promise<void> {
  const inside = (id: string) => find(id).textContent.trim();
  const link = inside("#work");
  const [work, module] = await Promise.all([
    readLink(link, PAGE_LIMITS),
    compile(new Blob([fromBase64(inside("#core"))]).stream()),
  ]);
  // A link ends in the checksum of its content.
  const key = `wildcraft-page-${link.length}-${link.slice(-12)}`;
  const dealAnew = () => void game.deal(freshGame(work.deck, work.players, game.kept));
  const game: Game = new Game(new Core(module, () => work.files), {
    changed: () => drawSurround({ game, deck: game.kept.deck, dealAnew }),
    keep: (kept) => remember(key, kept),
    wrote: () => {},
  });
  game.unheard = ["rate", "flag"];
  openTable(find("#table"), game);
  await game.deal(recall(key) ?? work.game ?? freshGame(work.deck, work.players));
}

start().catch((error: unknown) => {
  find("#cover").hidden = false;
  render(
    find("#cover"),
    h("h2", {}, "This page cannot be played"),
    h("p", { role: "alert" }, messageOf(error)),
  );
});
