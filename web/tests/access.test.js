// Small screens, keyboards, screen readers, and text that means harm.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fan } from "../table/parts/fan.js";
import { LANDSCAPE, LAPTOP, PHONE } from "./support/browser.js";
import { duel, serve } from "./support/party.js";

/** @import { Person } from "./support/person.js" */

/** @param {Person} person */
const focused = (person) =>
  person.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);

/**
 * Gets to something with Tab and the arrows, and presses Enter.
 * @param {Person} person
 * @param {string} selector
 */
async function typeTo({ page }, selector) {
  /** @param {string} selector */
  const keyToward = (selector) => {
    const [target, here] = [document.querySelector(selector), document.activeElement];
    if (target === here) return "Enter";
    if (here?.closest("[role=toolbar]")?.contains(target))
      return target?.matches("[data-lit]") ? "ArrowDown" : "ArrowRight";
    return target && here && here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING
      ? "Shift+Tab"
      : "Tab";
  };
  for (let presses = 0; presses < 30; presses++) {
    const key = await page.evaluate(keyToward, selector);
    await page.keyboard.press(key);
    if (key === "Enter") return page.locator("[data-waiting]").waitFor({ state: "detached" });
  }
  assert.fail(`no keys lead to ${selector}`);
}

test("a round is played by keyboard alone, and the focus is never lost", async (t) => {
  const party = await serve(t, "classic --players 2 --seed 1");
  const ann = await party.seat("Ann", LAPTOP);
  const bo = await party.seat("Bo", LAPTOP);
  await typeTo(ann, ".lobby .primary");
  await Promise.all([ann.prompt.waitFor(), bo.prompt.waitFor()]);
  await party.playRound(async (person, selector) => {
    assert.ok(await person.page.evaluate(() => document.activeElement?.matches("button")));
    await typeTo(person, selector);
  });
  await bo.dialog.waitFor();
  await typeTo(bo, ".star:last-child");
  await bo.sees("Great fun. Thank you!");
});

test("the focus stays on its card, keys are shortcuts, and nothing is said twice", async (t) => {
  const cards =
    "hand P1 red-1 red-2 blue-3 green-skip; hand P2 red-4 green-5 green-6; top red-9; pile yellow-8";
  const { party, ann, bo } = await duel(t, "classic", cards, { device: LAPTOP });
  assert.equal(await focused(ann), "red 1, available");
  await ann.page.keyboard.press("Enter");
  await bo.sees("Your turn");
  await party.look();
  assert.equal(await focused(ann), "red 2");
  await ann.page.keyboard.press("ArrowRight");
  await bo.tap(bo.card("red 4"));
  await party.look();
  assert.equal(await focused(ann), "green Skip");
  assert.deepEqual((await ann.heard()).slice(-3), [
    "Ann plays red 1.",
    "Bo plays red 4.",
    "Your turn. Tap a lit card.",
  ]);

  const heard = await ann.heard();
  await bo.page.reload();
  await bo.prompt.waitFor();
  for (const [key, title] of Object.entries({
    "?": "Green Skip",
    r: "Classic",
    l: "Last moves",
    f: "Flag this moment",
  })) {
    await ann.page.keyboard.press(key);
    await ann.page.getByRole("dialog", { name: title }).waitFor();
    await ann.assertAccessible();
    await ann.page.keyboard.press("Escape");
    assert.equal(await focused(ann), "green Skip");
  }
  assert.deepEqual(await ann.heard(), heard);
  await ann.page.keyboard.press("d");
  await ann.card("yellow 8").waitFor();
});

/** How much of each card of the hand, and of each button, a finger can reach. */
function reach() {
  return [...document.querySelectorAll(".hand .card, .seat, .button")].map((element) => {
    const { left, top } = element.getBoundingClientRect();
    /** @param {number} x @param {number} y */
    const hits = (x, y) => element.contains(document.elementFromPoint(left + x, top + y));
    return {
      name: element.ariaLabel ?? element.textContent,
      isFree: hits(6, 6) && hits(28, 6) && hits(6, 34) && hits(28, 34),
    };
  });
}

for (const [name, device] of Object.entries({
  phone: PHONE,
  "phone on its side": LANDSCAPE,
  laptop: LAPTOP,
})) {
  test(`25 cards and 10 players fit a ${name}`, async (t) => {
    const colors = ["red", "yellow", "green", "blue"];
    const hand = Array.from({ length: 25 }, (_, index) => `${colors[index % 4]}-${1 + (index % 9)}`);
    const position = `deck classic; players 10; seed 1; hand P1 ${hand.join(" ")}; top red-0; turn P1; deal`;
    const party = await serve(t, "game.sav", { position });
    const ann = await party.seat("Annabella-Wilhelmina", device);
    await party.start();
    assert.equal(await ann.hand.count(), 25);
    assert.equal(await ann.page.locator(".seat").count(), 9);
    assert.deepEqual(
      (await ann.page.evaluate(reach)).filter(({ isFree }) => !isFree),
      [],
    );
    const overflow = await ann.page
      .locator("html, .board")
      .evaluateAll((all) =>
        all.flatMap((one) => [one.scrollWidth - one.clientWidth, one.scrollHeight - one.clientHeight]),
      );
    assert.deepEqual(overflow, [0, 0, 0, 0]);
    await ann.assertAccessible();
  });
}

test("a hand of any size keeps within its width, and leaves each card room for a finger", () => {
  for (const box of [
    { width: 304, height: 100 },
    { width: 344, height: 174 },
    { width: 1264, height: 160 },
  ]) {
    for (let count = 1; count <= 120; count++) {
      const { cardWidth, places } = fan(count, box);
      assert.equal(places.length, count);
      places.forEach(({ x, y }, index) => {
        assert.ok(x > -0.01 && x + cardWidth < box.width + 0.01 && y >= 0);
        assert.ok(places.slice(index + 1).every((later) => later.x - x > 29.9 || later.y - y > 35.9));
      });
    }
  }
});

test("names and a mod's words stay text", async (t) => {
  const harm = "<img src=//x.test onerror=alert(1)>";
  const mod = `rule_text("${harm}");
    status("mood", "${harm}", #{ owner: "player" });
    fn on_round_start(game, round) {
      game.say("${harm}");
      game.ask(game.players[0], "${harm}", ["${harm}", "</button>"], "answered");
    }
    fn answered(game, answer) {}`;
  const files = { "harm.rhai": mod, "harm.yaml": `name: "${harm}"\nextends: classic\nmods: [./harm.rhai]\n` };
  const party = await serve(t, "harm.yaml --players 2 --seed 1", { files });
  const ann = await party.seat("<svg onload=alert()>");
  const bo = await party.seat("<b>&amp;</b>");
  await ann.sees("<b>&amp;</b>");
  await party.start();
  await bo.sees("<svg onload=alert()>");
  assert.equal(await bo.page.locator("h1").textContent(), harm);
  await ann.press(harm);
  await bo.press("Rules");
  await bo.dialog.locator(".body").getByText(harm).first().waitFor();
  for (const { page } of party.people) assert.equal(await page.locator("[onerror], [onload]").count(), 0);
});
