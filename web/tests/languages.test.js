// A table in its players' language.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP } from "./support/browser.js";
import { englishIn } from "./support/english.js";
import { serve } from "./support/party.js";

const TABLES = [
  { deck: "house", code: "de", name: "Dein Name", start: "Spiel starten" },
  { deck: "minecraft", code: "es", name: "Tu nombre", start: "Empezar el juego" },
];

for (const { deck, code, name, start } of TABLES) {
  test(`a round of ${deck} in \`${code}\` has no English in sight`, async (t) => {
    const party = await serve(t, `${deck}+language=${code} --players 3 --seed 4 --pace 0`);
    const ann = await party.join("Ann", LAPTOP);
    const hasNoEnglish = async () => assert.deepEqual(await englishIn(ann.page.locator("body")), []);
    await ann.page.getByLabel(name).fill("Ann");
    await ann.page.keyboard.press("Enter");
    await ann.button(start).waitFor();
    await hasNoEnglish();
    await ann.press(start);
    await ann.prompt.waitFor();
    assert.equal(await ann.page.locator(`[lang=${code}] .board`).count(), 1);

    while (!(await ann.look()).isOver) {
      await ann.page.locator(".board[data-mine], .actions .urgent, dialog[open]").first().waitFor();
      await hasNoEnglish();
      const { wish } = await ann.look();
      if (wish) await ann.tap(ann.page.locator(wish).first());
    }
    await ann.dialog.waitFor();
    await hasNoEnglish();
  });
}
