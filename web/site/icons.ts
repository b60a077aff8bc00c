// The card maker's icons: a part of Fluent Emoji, as one file that is fetched when they are first shown.

import { readFileSync } from "node:fs";
import { msg } from "../table/translator.js";
import { read } from "./facts.ts";

/** The set's categories that are taken, and what the page calls each. */
const GROUPS = {
  "Animals & Nature": msg("Animals and plants"),
  "Smileys & Emotion": msg("Faces"),
  "Food & Drink": msg("Food"),
  Activities: msg("Fun and games"),
  Objects: msg("Things"),
  "Travel & Places": msg("Places and weather"),
};
/** Of the people and the signs, only these. The rest would double the file. */
const FIGURES =
  /^(ninja|mage|fairy|vampire|zombie|troll|genie|elf|merperson|princess|prince|superhero|supervillain|santa-claus|astronaut|detective|baby|brain|eyes|thumbs-up|thumbs-down|flexed-biceps|clapping-hands|raised-hand|handshake|footprints|pirate-flag|chequered-flag|no-entry|warning|red-question-mark|red-exclamation-mark|counterclockwise-arrows-button|shuffle-tracks-button|infinity)$/;
/** The cards are for children too. */
const UNFIT =
  /cigarette|coffin|funeral|syringe|beer|wine|cocktail|sake|tumbler|clinking|popping-cork|bikini|briefs|love-hotel|o?clock$|-thirty$/;

const part = (name: string) =>
  JSON.parse(
    readFileSync(new URL(import.meta.resolve(`@iconify-json/fluent-emoji-flat/${name}.json`)), "utf8"),
  );

/** SVGs by name, in groups by their titles. */
export function iconSet(): string {
  const { icons, width, height } = part("icons");
  const { categories } = part("metadata");
  const svgs = (names: string[]) =>
    Object.fromEntries(
      names
        // A card's picture can have no filter.
        .filter((name) => icons[name] && !UNFIT.test(name) && !icons[name].body.includes("<filter"))
        .map((name) => [
          name,
          `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${icons[name].body}</svg>`,
        ]),
    );
  const groups = Object.entries(GROUPS).map(([category, title]) => [title, svgs(categories[category])]);
  const figures = svgs(Object.keys(icons).filter((name) => FIGURES.test(name)));
  return JSON.stringify({ ...Object.fromEntries(groups), "People and signs": figures });
}

/** The package names its licence, but has no copy of it. */
export function iconLicence(): string {
  const { name, author, license } = part("info");
  if (license.spdx !== "MIT") throw new Error(`the icons' licence is now ${license.spdx}`);
  const terms = read("LICENSE").replace(/^Copyright .*$/m, `Copyright (c) ${author.name}.`);
  return `\n== The card maker's icons: ${name} ==\n${author.url}\n\n${terms}`;
}
