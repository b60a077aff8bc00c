// Files from the user's computer. The core reads their text, so any editor's encoding will do.

import { unzipSync } from "fflate";
import type { Core } from "../core/core.ts";
import { toBase64 } from "./base64.ts";
import { OWN_DECK, stemOf, USUAL_PLAYERS, type Work } from "./work.ts";

const MOST_BYTES = 60 << 20;
/** What a zip may hold besides, such as a PDF of the cards, is left out. */
const WANTED = /\.(rhai|ya?ml|wc|snap|png|svg|sav|wildcraft)$/i;

export function chooseFiles(accept: string, take: (file: File) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => void Promise.all([...(input.files ?? [])].map(take));
  input.click();
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than the limit of ${MOST_BYTES >> 20} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

export async function importFile(core: Core, path: string, file: Blob): Promise<string> {
  return core.ask("import", { path, base64: toBase64(await bytesOf(file)) });
}

/** A pack, or a zip of a folder. */
export async function importWork(core: Core, file: File): Promise<Work> {
  const bytes = await bytesOf(file);
  const isZip = String.fromCharCode(...bytes.subarray(0, 2)) === "PK";
  const opened = isZip
    ? await unzip(core, bytes)
    : await core.ask("unpack", { name: file.name, base64: toBase64(bytes) });
  const { seats } = await core
    .ask("form", { deck: opened.deck }, opened.files)
    .catch(() => ({ seats: [USUAL_PLAYERS] }));
  return { ...opened, players: seats.includes(USUAL_PLAYERS) ? USUAL_PLAYERS : (seats[0] ?? USUAL_PLAYERS) };
}

async function unzip(core: Core, bytes: Uint8Array): Promise<Pick<Work, "deck" | "files">> {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    const isWanted = WANTED.test(name) && !/(^|[/\\])(\.[^.]|__MACOSX)/.test(name);
    size += isWanted ? originalSize : 0;
    if (size > MOST_BYTES) throw new Error(`it holds more than the limit of ${MOST_BYTES >> 20} MB`);
    return isWanted;
  };
  const entries = Object.entries(unzipSync(bytes, { filter })).map(([name, content]) => ({
    name: name.replaceAll("\\", "/"),
    content,
  }));
  const [root] = entries.flatMap(({ name }) => /^((?:[^/]+\/)?)decks\/[^/]+\.ya?ml$/.exec(name)?.[1] ?? []);
  if (root === undefined) throw new Error("it has no folder `decks` with a deck in it");
  const inside = entries
    .filter(({ name }) => name.startsWith(root))
    .map(({ name, content }) => ({ path: name.slice(root.length), content }));
  await core.ask("vet", { files: Object.fromEntries(inside.map(({ path }) => [path, ""])) });
  const texts = inside.map(async ({ path, content }) => [
    path,
    await core.ask("import", { path, base64: toBase64(content) }),
  ]);
  const files: Record<string, string> = Object.fromEntries(await Promise.all(texts));
  return { deck: mainDeck(files), files };
}

/** The first that no other deck is built on. */
function mainDeck(files: Record<string, string>): string {
  const paths = Object.keys(files)
    .filter((path) => /^decks\/[^/]+\.ya?ml$/.test(path))
    .sort();
  const parents = paths.map((path) =>
    stemOf(/^extends:\s*["']?([^"'\s]+)/im.exec(files[path] ?? "")?.[1] ?? ""),
  );
  const isOwn = (path: string) => stemOf(path) === OWN_DECK;
  return stemOf(paths.find(isOwn) ?? paths.find((path) => !parents.includes(stemOf(path))) ?? paths[0] ?? "");
}
