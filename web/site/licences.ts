// The notices that must go with copies of the site's code and its font.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";
import { read } from "./facts.ts";

export function ownLicences(): string {
  return `== wildcraft ==\n\n${read("LICENSE")}\n== The cards' typeface ==\n\n${read("src/picture/fonts/OFL.txt")}`;
}

/** Of each package that went into a bundle. */
export function packageLicences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notice = (folder: string) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence`);
    return `\n== ${folder.split("node_modules/").at(-1)} ==\n\n${readFileSync(join(folder, file), "utf8")}`;
  };
  return [...new Set(folders)].sort().map(notice).join("");
}
