// A work as the fragment of a link: the format's number, a full stop, and then its JSON, compressed
// by zlib, in the base64 of URLs. zlib's checksum tells a link that was cut off or changed.

import type { Files, RecordLines } from "../core/protocol.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { fieldsOf, readGame, readWork, textOf, type Work } from "./work.ts";

export interface LinkLimits {
  letters: number;
  bytes: number;
}

const FORMAT = 2;
const LINK_LIMITS: LinkLimits = { letters: 1_000_000, bytes: 8 << 20 };
/** A page is a file, and has room for pictures that a link has not. */
export const PAGE_LIMITS: LinkLimits = { letters: 64 << 20, bytes: 64 << 20 };

const CUT_OFF = "it is cut off or changed. Some chat programs shorten a long link, so ask for it as a file";

/** Without the `#`. */
export async function writeLink(work: Work, limits = LINK_LIMITS): Promise<string> {
  const { deck, files, players, open, record } = work;
  const json = new Blob([
    JSON.stringify({ deck, files, players, open, record: record && shorten(record, files) }),
  ]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const letters = toBase64(new Uint8Array(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const link = `${FORMAT}.${letters}`;
  if (json.size > limits.bytes || link.length > limits.letters)
    throw new Error("The files are too large for this.");
  return link;
}

/** Its errors finish the sentence "This link cannot be opened: …". */
export async function readLink(fragment: string, limits = LINK_LIMITS): Promise<Work> {
  if (fragment.length > limits.letters) {
    throw new Error(`it has more than the limit of ${limits.letters.toLocaleString("en")} letters`);
  }
  // A link at the end of a sentence often comes with the stop or the bracket after it.
  const [, format, letters = ""] = /^(\d+)\.(.*?)[.,;!?)\]]{0,3}$/s.exec(fragment) ?? [];
  if (format === undefined) throw new Error("it is not a link that the playground made");
  if (![1, FORMAT].includes(Number(format))) {
    throw new Error(`it has format ${format.slice(0, 9)}, and this playground reads up to format ${FORMAT}`);
  }
  const json = await inflate(letters, limits.bytes).catch(() => {
    throw new Error(CUT_OFF);
  });
  if (json === null) throw new Error(`it holds more than the limit of ${limits.bytes >> 20} MB`);
  try {
    const data = fieldsOf(JSON.parse(json), "its content");
    const work = readWork(data);
    if (Number(format) === 1)
      return { ...work, format1: data.game === undefined ? {} : { game: readGame(data.game) } };
    return data.record === undefined ? work : { ...work, record: expand(data.record, work.files) };
  } catch (error) {
    throw new Error(
      `it is damaged: ${error instanceof SyntaxError ? "it holds no JSON" : (error as Error).message}`,
    );
  }
}

/** The line of a record that holds this file. */
function fileLine(name: string, text: string): string {
  return `file: ${JSON.stringify({ name, text })}`;
}

/** Names the files that the link has already. */
function shorten(record: RecordLines, files: Files): (string | { file: string })[] {
  const paths = new Map(Object.entries(files).map(([path, text]) => [fileLine(path, text), path]));
  return record.map((line) => {
    const file = paths.get(line);
    // Only once, as `expand` demands.
    paths.delete(line);
    return file === undefined ? line : { file };
  });
}

function expand(record: unknown, files: Files): RecordLines {
  if (!Array.isArray(record)) throw new Error("`record` is not a list");
  // A short link could otherwise ask for thousands of copies of a large file.
  const named = new Set<string>();
  return record.map((line: unknown) => {
    if (typeof line === "string") return line;
    const file = String(fieldsOf(line, "a line of its record").file);
    const text = textOf(files, file);
    if (text === undefined || named.has(file))
      throw new Error("its record names a file twice, or one that it lacks");
    named.add(file);
    return fileLine(file, text);
  });
}

/** `null` as soon as it is too long, since a short link can unpack to gigabytes. */
async function inflate(letters: string, mostBytes: number): Promise<string | null> {
  const packed = fromBase64(letters.replaceAll("-", "+").replaceAll("_", "/"));
  let fed = 0;
  // A little at a time, as all that is fed is unpacked at once.
  const pull = (stream: ReadableStreamDefaultController) => {
    if (fed < packed.length) stream.enqueue(packed.subarray(fed, fed + 4096));
    else stream.close();
    fed += 4096;
  };
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > mostBytes) return reader.cancel().then(() => null);
    parts.push(part.value);
  }
  return new Blob(parts).text();
}
