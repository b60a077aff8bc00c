// Cards and house rules that are invented with no code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import type { Locator } from "playwright-core";
import { readLink } from "../../playground/keeping/link.ts";
import { readEntries } from "../../playground/maker/entries.ts";
import { PHONE } from "../support/browser.js";
import { englishIn } from "../support/english.js";
import { workshop } from "./support/core.ts";
import { arranged, linkTo, scratchFolder, undealt, type Visitor, visit } from "./support/site.ts";

const DECK = "decks/my-deck.yaml";

async function openMaker(ann: Visitor, button: string): Promise<void> {
  await ann.goTo("Rules");
  await ann.click(button);
  await settled(ann);
}

function settled(ann: Visitor): Promise<void> {
  return ann.dialog.locator(".body:not([data-checking])").waitFor();
}

function menu(ann: Visitor, name: string): Locator {
  return ann.dialog.getByRole("combobox", { name, exact: true });
}

async function pick(ann: Visitor, name: string, label: string): Promise<void> {
  await menu(ann, name).last().selectOption({ label });
}

async function leave(ann: Visitor, button = "Done"): Promise<void> {
  await ann.dialog.getByRole("button", { name: button, exact: true }).click();
  await ann.dialog.waitFor({ state: "detached" });
}

async function filesOf(ann: Visitor): Promise<Record<string, string>> {
  return (await readLink(new URL(await ann.link()).hash.slice(1))).files;
}

/** As a phone takes it: large, grainy, and on its side with a note that says so. Upright, its top is red. */
async function photo(ann: Visitor) {
  const address = await ann.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2400, height: 1800 });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    for (let x = 0; x < 2400; x += 12) {
      for (let y = 0; y < 1800; y += 12) {
        context.fillStyle = `hsl(${x < 1200 ? 0 : 240} 100% ${35 + Math.random() * 30}%)`;
        context.fillRect(x, y, 12, 12);
      }
    }
    return canvas.toDataURL("image/jpeg", 0.95);
  });
  const jpeg = Buffer.from(address.split(",")[1] ?? "", "base64");
  const turned = "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000";
  const exif = Buffer.from(turned.replaceAll(" ", ""), "hex");
  const buffer = Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]);
  return { name: "IMG_1.jpg", mimeType: "image/jpeg", buffer };
}

/** Of the frame's top right and bottom right corners. */
function cornersOf(frame: Locator): Promise<string[]> {
  return frame.evaluate((canvas: HTMLCanvasElement) =>
    [10, canvas.height - 10].map((y) => {
      const [red = 0, , blue = 0] =
        canvas.getContext("2d")?.getImageData(canvas.width - 10, y, 1, 1).data ?? [];
      return red > blue ? "red" : "blue";
    }),
  );
}

test("on a phone, three cards with pictures are invented, played and printed, and no code is seen", async (t) => {
  const ann = await visit(t, await linkTo(arranged({}, "hand P1 red-1 red-2", "top red-5")), PHONE);
  const name = ann.page.getByLabel("Its name");
  const fitsThePhone = async () => {
    await settled(ann);
    assert.ok(await ann.dialog.locator(".body").evaluate((body) => body.scrollWidth <= 360));
    await ann.assertAccessible();
  };

  await openMaker(ann, "Invent a card");
  await name.fill("Dragon");
  await pick(ann, "Who", "whoever has the fewest cards");
  await pick(ann, "How many", "3");
  await ann.dialog.getByRole("img", { name: /Dragon\..*fewest.* 3 cards/ }).waitFor();
  await ann.dialog
    .locator(".story [aria-busy=false]", { hasText: /Dragon.*draws/ })
    .waitFor({ timeout: 120_000 });
  await fitsThePhone();
  await ann.click("Icon");
  await ann.button("dragon").waitFor();
  await fitsThePhone();
  await ann.click("dragon");
  await leave(ann);

  await openMaker(ann, "Invent a card");
  await name.fill("Grandpa");
  await ann.choose("Camera", await photo(ann));
  await ann.page.getByLabel("Zoom").waitFor();
  await fitsThePhone();
  await ann.click("Use this picture");
  await pick(ann, "Does what", "must …");
  await ann.page.getByLabel("In your words").fill("tell a joke");
  await ann.click("In colours");
  await ann.click("green");
  await ann.reads("The deck gets 3 cards like this.");
  await fitsThePhone();
  await leave(ann);

  await openMaker(ann, "Invent a card");
  await name.fill("Zap");
  await ann.click("Draw");
  await ann.click("Mirror");
  await ann.dialog.locator(".pad").tap({ position: { x: 100, y: 50 } });
  await fitsThePhone();
  await ann.click("Use this picture");
  await pick(ann, "Does what", "swaps hands with …");
  await leave(ann, "Give me one");
  await ann.card("Zap").waitFor();

  for (const card of ["Grandpa", "Dragon"]) {
    await ann.goTo("Rules");
    await ann.click(`Give me one: ${card}`);
    await ann.card(`(\\w+ )?${card}`).waitFor();
  }
  await ann.page.locator(".board[data-mine]").waitFor();
  // A tap that is quicker than anyone could react is taken to be meant for the table as it was.
  await ann.page.waitForTimeout(300);
  await ann.card("Dragon").scrollIntoViewIfNeeded();
  await ann.tap(ann.card("Dragon"));
  await ann.tap(ann.page.locator(".question .option").first());
  await ann.sees(/plays? .*Dragon/);

  await ann.goTo("Rules");
  await ann.assertAccessible();
  await ann.click("Print my new cards");
  await ann.reads(/^11 cards on \d+ pages/);
  const pages = (await ann.pane.locator("iframe").getAttribute("srcdoc")) ?? "";
  for (const part of ["data:image/jpeg", "data:image/svg+xml", "Zap", "joke"])
    assert.ok(pages.includes(part), part);
  assert.equal(await ann.editor.filter({ visible: true }).count(), 0);

  const files = await filesOf(ann);
  assert.deepEqual(Object.keys(files).sort(), [
    DECK,
    "decks/pictures/dragon.svg",
    "decks/pictures/grandpa.jpg",
  ]);
  assert.match(files[DECK] ?? "", /art: \|\n {6}r\.+r\n/);
  const { length } = await ann.link();
  t.diagnostic(`the link has ${length} letters`);
  assert.ok(length < 70_000, `the link has ${length} letters`);
});

test("a photo is upright, is moved by pointer and by keys, and goes when its card does", async (t) => {
  const ann = await visit(t, await linkTo(undealt({})));
  const frame = ann.dialog.locator("canvas");
  await openMaker(ann, "Invent a card");
  await ann.choose("Photo", { name: "notes.jpg", mimeType: "image/jpeg", buffer: Buffer.from("no picture") });
  await ann.reads(/That file is no picture/);
  await ann.choose("Photo", await photo(ann));
  assert.deepEqual(await cornersOf(frame), ["red", "blue"]);
  await ann.page.getByLabel("Zoom").fill("3");
  await frame.hover({ position: { x: 20, y: 10 } });
  await ann.page.mouse.down();
  await ann.page.mouse.move(640, 700, { steps: 3 });
  await ann.page.mouse.up();
  assert.deepEqual(await cornersOf(frame), ["red", "red"]);
  for (let press = 0; press < 50; press++) await frame.press("ArrowUp");
  assert.deepEqual(await cornersOf(frame), ["blue", "blue"]);
  await ann.click("Use this picture");
  await leave(ann);
  const zip = unzipSync(readFileSync(await ann.download("Download as a folder", scratchFolder(t))));
  const jpeg = Buffer.from(Object.entries(zip).find(([path]) => path.endsWith(".jpg"))?.[1] ?? []);
  assert.equal(jpeg.toString("hex", 0, 2), "ffd8");
  assert.ok(jpeg.length <= 36_000 && !jpeg.includes("Exif"));
  await ann.click("Remove: New card");
  await ann.button("Change: New card").waitFor({ state: "detached" });
  assert.deepEqual(await filesOf(ann), { [DECK]: "extends: classic\n" });
});

test("any name makes a new card, once, and changes no other", async (t) => {
  const deck = "extends: classic\noptions:\n  reverse: { count: 0 }\n";
  const ann = await visit(t, await linkTo(undealt({ [DECK]: deck })));
  const names = [
    "+6",
    "Skip",
    "7",
    "+2",
    "Reverse",
    "red",
    "red 5",
    "any",
    "null",
    "1..9",
    "🐉",
    "Cat, or {dog}: #1",
    "Ёж",
  ];
  for (const name of names) {
    await openMaker(ann, "Invent a card");
    await ann.page.getByLabel("Its name").fill(name);
    if (name === "Skip") await ann.reads(/The deck has a card of that name/);
    await ann.button("Done").dblclick();
    await ann.button(`Change: ${name}`).waitFor();
    await ann.dialog.waitFor({ state: "detached" });
  }
  const cardsOf = (files: Record<string, string>) => workshop(files)("form", { deck: "my-deck" }).cards;
  const [before, after] = [cardsOf({ [DECK]: deck }), cardsOf(await filesOf(ann))];
  assert.deepEqual(after.slice(0, before.length), before);
  assert.deepEqual(
    after.slice(before.length).map(({ title }) => title),
    names,
  );
});

test("the maker and the file show each other's edits, and what the menus lack is kept", async (t) => {
  const deck = `# Ours
extends: classic
cards:
  # Ann's idea
  - rank: sword # sharp
    wild: yes
    alias: sw
    does:
      - { who: fewest-cards, draws: 3 } # ouch
      # Bo's part
      - { who: left, Loses-Turns: 1 }
house_rules:
  - { when: { played: 4 }, does: [{ who: next, draws: 40 }] } # fours
`;
  const ann = await visit(t, await linkTo(undealt({ [DECK]: deck })));
  await openMaker(ann, "Change: Sword");
  await menu(ann, "How many").first().selectOption({ label: "5" });
  await pick(ann, "How many", "2");
  await leave(ann);
  await openMaker(ann, "Change: Rule 1");
  await pick(ann, "Who", "everyone else");
  await leave(ann);
  await ann.goTo("Code");
  const changed = deck
    .replace("draws: 3", "draws: 5")
    .replace("Turns: 1", "Turns: 2")
    .replace("next", "others");
  assert.equal((await ann.text()).replaceAll(/(?<=\[) | (?=\])/g, ""), changed);

  await ann.write(changed.replace("fewest-cards", "dealer"));
  await openMaker(ann, "Change: Sword");
  assert.match(await ann.dialog.getByRole("group", { name: "Sentence 1" }).innerText(), /^the dealer$/m);
  await ann.click("Remove sentence 1");
  await leave(ann);
  assert.match(
    (await filesOf(ann))[DECK] ?? "",
    /does:\n +# Bo's part\n +- \{ who: left, Loses-Turns: 2 \}\nhouse/,
  );
});

test("a house rule is invented and played, and then turned into a script", async (t) => {
  const ann = await visit(
    t,
    await linkTo(arranged({}, "hand P1 red-4 red-1 red-2", "hand P2 blue-1", "top red-5")),
  );
  await openMaker(ann, "Invent a house rule");
  await ann.click("Cancel");
  await openMaker(ann, "Invent a house rule");
  await ann.page.getByLabel("Its name").fill("Nasty fours");
  await pick(ann, "Which cards", "a 4");
  await pick(ann, "How many", "6");
  await settled(ann);
  await ann.assertAccessible();
  await leave(ann, "Play with it");
  assert.deepEqual(readEntries((await filesOf(ann))[DECK] ?? "", "house_rules"), [
    { name: "Nasty fours", does: [{ when: { played: "4" }, who: "next", draws: "6" }] },
  ]);
  await ann.type("play red-4");
  assert.match(await ann.type("state"), /P2 +0 pts +7 cards/);
  await openMaker(ann, "Change: Nasty fours");
  await leave(ann, "Turn it into a script");
  await ann.editor.getByText("on_play").waitFor();
  await ann.goTo("Rules");
  await ann.button("Code of Nasty fours").waitFor();
  await ann.click("Remove: Nasty fours");
  await ann.button("Remove: Nasty fours").waitFor({ state: "detached" });
  assert.equal((await filesOf(ann))[DECK], "extends: classic\n");
});

test("a change that does not load is told, and stays out of the file", async (t) => {
  const deck = "extends: classic\nhouse_rules:\n  - { name: Song, does: [{ must: sing }] }\n";
  const ann = await visit(t, await linkTo(undealt({ [DECK]: deck })));
  await openMaker(ann, "Change: Song");
  await ann.page.getByLabel("In your words").fill("");
  await ann.reads(/That does not work: .*needs some words/);
  await leave(ann, "Leave it as it was");
  assert.equal((await filesOf(ann))[DECK], deck);
});

test("a card's settings and its rule's options give way to what is chosen in the maker", async (t) => {
  const deck = `extends: classic
cards:
  - { rank: sword, wild: true, count: 4, does: [{ who: next, draws: 3 }] }
options:
  sword: { count: 6, draws: 9 }
`;
  const ann = await visit(t, await linkTo(undealt({ [DECK]: deck })));
  await openMaker(ann, "Change: Sword");
  await ann.click("How many: more");
  await pick(ann, "Does what", "plays next");
  await leave(ann);
  assert.match(
    (await filesOf(ann))[DECK] ?? "",
    /count: 7, does: \[ ?\{ who: next, plays_next: true \} ?\] \}\n$/,
  );
});

test("cards come from a spreadsheet, and a newer one of that name takes its place", async (t) => {
  const ann = await visit(t, await linkTo(undealt({})));
  const upload = (rows: string) =>
    ann.choose("Add cards from a spreadsheet", {
      name: "Our Pets.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(rows),
    });
  await ann.page.getByText("Extra cards").click();
  await upload("rank,count\ncat,many\n");
  await ann.reads(/^Not done: /);
  for (const pet of ["cat", "dog"]) {
    await upload(`\ufeffRank;Count\n${pet};2\n`);
    await ann.reads("Our Pets.csv is in your deck");
    await ann.click("Close");
  }
  const files = await filesOf(ann);
  assert.equal(files[DECK], "extends: classic\ncards_from: our-pets.csv\n");
  const keys = workshop(files)("form", { deck: "my-deck" }).cards.map(({ key }) => key);
  assert.deepEqual([keys.includes("cat"), keys.includes("dog")], [false, true]);
});

test("a deck is made German, and so are its table and its maker", async (t) => {
  const ann = await visit(t, await linkTo(arranged({})));
  await ann.goTo("Rules");
  await ann.page.getByLabel("Language").selectOption({ label: "Deutsch" });
  await ann.button("Neues Spiel").waitFor();
  assert.deepEqual(await englishIn(ann.page.locator(".board")), []);
  await openMaker(ann, "Karte erfinden");
  await ann.dialog.getByRole("textbox").first().fill("Drache");
  await ann.dialog
    .locator(".story [aria-busy=false]", { hasText: /Drache.*zieht/ })
    .waitFor({ timeout: 120_000 });
  assert.deepEqual(await englishIn(ann.dialog), []);
});
