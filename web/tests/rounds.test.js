// Whole rounds, by people who tap what their pages offer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LANDSCAPE, LAPTOP, PHONE } from "./support/browser.js";
import { serve } from "./support/party.js";

/** Each with a seed for a short round, and with the kinds of tap that the deck must have called for. */
const ROUNDS = [
  { deck: "house", seed: 4, calls: [".option", ".urgent"] },
  { deck: "flip", seed: 2, calls: [".option", ".urgent"] },
  { deck: "dos", seed: 1, calls: [".spread", ".urgent"] },
  { deck: "palace", seed: 19, calls: [".primary"] },
];

for (const { deck, seed, calls } of ROUNDS) {
  test(`three people play a round of ${deck}, and go on to the next`, async (t) => {
    const party = await serve(t, `${deck} --players 3 --seed ${seed} --pace 0`);
    await party.seat("Ann", LAPTOP);
    const bo = await party.seat("Bo", PHONE);
    await party.seat("Cy", LANDSCAPE);
    await party.start();
    await bo.assertAccessible();

    const tapped = [...(await party.playRound())].join();
    for (const call of calls) assert.ok(tapped.includes(call), `${call} is not among ${tapped}`);

    await Promise.all(party.people.map((person) => person.dialog.waitFor()));
    const titles = await Promise.all(party.people.map((person) => person.dialog.getAttribute("aria-label")));
    const winner = party.people[titles.indexOf("You win round 1!")];
    assert.equal(titles.filter((title) => title === `${winner?.name} wins round 1!`).length, 2);
    const totals = await Promise.all(
      party.people.map(({ dialog }) => dialog.locator(".total").allTextContents()),
    );
    assert.deepEqual(totals, [totals[0], totals[0], totals[0]]);
    assert.ok(totals[0]?.some((total) => Number(total) > 0));

    for (const person of party.people) await person.press("Next round");
    await bo.sees("Round 2");
    await bo.dialog.waitFor({ state: "hidden" });
  });
}
