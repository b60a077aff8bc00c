// The lobby, the host's controls, flags and ratings.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { LAPTOP } from "./support/browser.js";
import { duel, serve } from "./support/party.js";

const CARDS = "hand P1 red-1 red-2 blue-3; hand P2 red-4 green-5 green-6; top red-9";

test("the host sets the table, watches all hands, and a latecomer takes a bot's seat", async (t) => {
  const party = await serve(t, "classic --players 4 --seed 1 --pace 60000");
  const host = await party.join("Host", LAPTOP);
  assert.equal(await host.page.getByLabel("The guests' link").inputValue(), party.server.links.guests);
  const bo = await party.seat("Bo");
  await host.press("Fewer seats");
  await bo.sees("3 seats");
  assert.equal(await bo.page.getByText(/Start|link/).count(), 0);
  await host.assertAccessible();
  await bo.assertAccessible();
  await party.start();

  const open = host.page.locator(".seat .card[data-face]");
  assert.equal(await open.count(), 0);
  await host.press("Host's controls");
  await host.press("See all hands");
  await bo.sees("The host sees all hands");
  await open.nth(20).waitFor();
  assert.equal(await bo.page.locator(".seat .card[data-face]").count(), 0);
  assert.equal(await bo.button("Host's controls").count(), 0);

  const cy = await party.join("Cy");
  await cy.sit();
  await cy.hand.nth(6).waitFor();
  await bo.button(/^Cy, /).waitFor();
});

test("the host undoes a move, sets a time, hands a seat to a bot, and reads a flag", async (t) => {
  const { party, ann, bo } = await duel(t, "classic", CARDS);
  await ann.tap(ann.card("red 1"));
  await party.look();
  await bo.press("Flag this moment");
  await bo.page.getByLabel("Your note").fill("Too <i>easy</i>");
  await bo.press("Send to the host");

  await ann.press("Host's controls");
  await ann.sees("Bo: Too <i>easy</i>");
  const file = await ann.page.locator(".flags code").textContent();
  assert.ok(existsSync(join(party.server.folder, "kept", basename(file ?? "none"))));
  await ann.assertAccessible();
  await ann.press("Undo a move");
  await bo.button("Top card: red 9").waitFor();
  await ann.press("60 s");
  await bo.page.getByRole("timer").filter({ hasText: /^5\d$/ }).waitFor();

  await ann.tap(ann.dialog.getByRole("group", { name: "Bo" }).getByText("Let a bot play"));
  await bo.sees("A bot is playing for you.");
  await ann.press("Close");
  await ann.tap(ann.card("red 2"));
  await ann.sees("Bo plays red 4.");
  await bo.press("Take over");
  await bo.sees("Ann's turn.");
});

test("a broken mod is shown to the host alone, and play goes on", async (t) => {
  const files = { "mine.rhai": 'fn on_play(game, play) { game.say("Old rules."); }' };
  const party = await serve(t, "classic+./mine.rhai --players 2 --seed 1", { files });
  const [ann, bo] = [await party.seat("Ann"), await party.seat("Bo")];
  await party.start();
  party.server.write("mine.rhai", "fn on_play(game, play) { game.say( }");
  await ann.press("A mod is broken");
  assert.match((await ann.dialog.locator("pre").textContent()) ?? "", /mine\.rhai:1/);
  await ann.assertAccessible();
  await ann.press("Close");
  assert.equal(await bo.page.getByText(/broken|mine\.rhai/).count(), 0);

  for (let taps = 0; taps < 4; taps++) await party.step();
  await party.look();
  assert.match((await bo.heard()).join(), /Old rules/);
});

test("a match ends with scores, a rating and a rematch", async (t) => {
  const files = { "short.yaml": "extends: classic\ntarget: 10\n" };
  const cards = "hand P1 red-1; hand P2 green-5 green-6; top red-9";
  const { ann, bo } = await duel(t, "short.yaml", cards, { files });
  await ann.tap(ann.card("red 1"));
  await ann.page.getByRole("dialog", { name: "You win the match!" }).waitFor();
  await bo.page.getByRole("dialog", { name: "Ann wins the match!" }).waitFor();
  assert.deepEqual(await bo.dialog.locator("td").allTextContents(), ["+11", "11", "–", "0"]);
  await bo.press("2 of 5: Not much fun");
  await bo.page.getByRole("button", { name: "2 of 5", pressed: true }).waitFor();
  await bo.assertAccessible();

  await bo.press("Rematch");
  await bo.sees("Waiting for Ann.");
  await ann.press("Rematch");
  await bo.hand.nth(6).waitFor();
  await bo.button("You: Bo, 0 points").waitFor();
});
