// A work as a zip of one folder, in which the program finds the files by the same names.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "../core/protocol.ts";
import { fromBase64 } from "./base64.ts";
import { isInDecks, stemOf } from "./names.ts";
import type { Work } from "./work.ts";

/** It tells a person how to start, and the playground which deck is the one to play. */
const HOW_TO_PLAY = "how-to-play.txt";
const OPENING = "In this folder, type: wildcraft play ";

export function zipFolder({ files, deck }: Work, folder: string): Blob {
  const all = Object.entries({ [HOW_TO_PLAY]: `${OPENING}${deck}\n`, ...files });
  const entries = all.map(([path, text]) => [`${folder}/${path}`, bytesOf(path, text)]);
  return new Blob([new Uint8Array(zipSync(Object.fromEntries(entries)))], { type: "application/zip" });
}

/** A PNG whose text is damaged is left as that text. */
function bytesOf(path: string, text: string): Uint8Array {
  try {
    return /\.png$/i.test(path) ? fromBase64(text) : strToU8(text);
  } catch {
    return strToU8(text);
  }
}

/** The files by their paths from the folder that has `decks`, without hidden ones. */
export function unzipFolder(
  zip: Uint8Array,
  mostBytes: number,
): { contents: Map<string, Uint8Array>; deck: string | undefined } {
  const entries = Object.entries(unzipped(zip, mostBytes)).map(
    ([name, bytes]) => [name.replaceAll("\\", "/"), bytes] as const,
  );
  const roots = entries.flatMap(([name]) =>
    ["", name.slice(0, name.indexOf("/") + 1)].filter((root) => isInDecks(name.slice(root.length))),
  );
  const [root] = roots;
  if (root === undefined) throw new Error("it has no folder `decks` with a deck in it");
  const contents = new Map(
    entries.flatMap(([name, bytes]) => (name.startsWith(root) ? [[name.slice(root.length), bytes]] : [])),
  );
  const advice = strFromU8(contents.get(HOW_TO_PLAY) ?? new Uint8Array());
  if (!advice.startsWith(OPENING)) return { contents, deck: undefined };
  contents.delete(HOW_TO_PLAY);
  return { contents, deck: advice.slice(OPENING.length).trim() };
}

function unzipped(zip: Uint8Array, mostBytes: number): Record<string, Uint8Array> {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    const isWanted = !/(^|[/\\])(\.[^.]|__MACOSX)|[/\\]$/.test(name);
    size += isWanted ? originalSize : 0;
    return isWanted && size <= mostBytes;
  };
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(zip, { filter });
  } catch {
    throw new Error("it is a zip that is cut off or damaged");
  }
  if (size > mostBytes) throw new Error(`it holds more than the limit of ${mostBytes >> 20} MB`);
  return entries;
}

/** The first that no other deck is built on. */
export function mainDeck(files: Files): string {
  const paths = Object.keys(files).filter(isInDecks).sort();
  const parents = paths.map((path) =>
    stemOf(/^extends:\s*["']?([^"'\s]+)/im.exec(files[path] ?? "")?.[1] ?? ""),
  );
  return stemOf(paths.find((path) => !parents.includes(stemOf(path))) ?? paths[0] ?? "");
}
