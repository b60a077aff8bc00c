// The notices that must go with copies of the site's code and its font.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Metafile } from "esbuild";
import { read } from "./facts.ts";

interface Crate {
  name: string;
  version: string;
  license: string;
  repository: string | null;
  manifest_path: string;
  /** `null` for this project's own. */
  source: string | null;
}

const CORE_TARGET = "wasm32-unknown-unknown";

export function ownLicences(): string {
  return `== wildcraft ==\n\n${read("LICENSE")}\n== The cards' typeface ==\n\n${read("src/picture/fonts/OFL.txt")}`;
}

/** Of each package that went into a bundle. */
export function packageLicences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const notice = (folder: string) => {
    const text = licenceIn(folder) ?? bannerIn(folder);
    if (text === undefined) throw new Error(`${folder} has no licence`);
    return `\n== ${folder.split("node_modules/").at(-1)} ==\n\n${text}`;
  };
  return [...new Set(folders)].sort().map(notice).join("");
}

/** Of each crate that went into the core. A few come with only the name of their licence. */
export function crateLicences(): string {
  const linked = cargo(
    `tree --package wildcraft-wasm --target ${CORE_TARGET} --edges normal,no-proc-macro --prefix none`,
  );
  const all: Crate[] = JSON.parse(
    cargo(`metadata --format-version 1 --filter-platform ${CORE_TARGET}`),
  ).packages;
  const isLinked = ({ name, version, source }: Crate) => source && linked.includes(`\n${name} v${version}`);
  const notice = ({ name, license, repository, manifest_path }: Crate) =>
    `\n== ${name} (${license}) ==\n${repository ?? ""}\n\n${licenceIn(dirname(manifest_path)) ?? ""}`;
  return all.filter(isLinked).map(notice).join("");
}

/** Where there is a choice, the MIT licence. */
function licenceIn(folder: string): string | undefined {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  const file = files.find((name) => /mit/i.test(name)) ?? files[0];
  return file && readFileSync(join(folder, file), "utf8");
}

/** The notice at the top of a package's code. */
function bannerIn(folder: string): string | undefined {
  const { main } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return /^\/\*!.*?\*\/\n/s.exec(readFileSync(join(folder, main), "utf8"))?.[0];
}

function cargo(command: string): string {
  const options = { cwd: new URL("..", import.meta.url), encoding: "utf8", maxBuffer: 64 << 20 } as const;
  return execFileSync("cargo", [...command.split(" "), "--locked", "--quiet"], options);
}
