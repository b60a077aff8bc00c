// A work as the fragment of a link: the format's number, a full stop, and then its JSON, compressed
// by zlib, in the base64 of URLs. zlib's checksum tells a link that was cut off or changed.

import { fromBase64, toBase64 } from "./base64.ts";
import { readWork, type Work } from "./work.ts";

export interface LinkLimits {
  letters: number;
  bytes: number;
}

const FORMAT = 1;
const LINK_LIMITS: LinkLimits = { letters: 1_000_000, bytes: 8 << 20 };
/** A page is a file, and has room for pictures that a link has not. */
export const PAGE_LIMITS: LinkLimits = { letters: 64 << 20, bytes: 64 << 20 };

const CUT_OFF = "it is cut off or changed. Some chat programs shorten a long link, so ask for it as a file";

/** Without the `#`. */
export async function writeLink(work: Work, limits = LINK_LIMITS): Promise<string> {
  const json = new Blob([JSON.stringify(work)]);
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
  if (Number(format) !== FORMAT) {
    throw new Error(`it has format ${format.slice(0, 9)}, and this playground reads format ${FORMAT}`);
  }
  const json = await inflate(letters, limits.bytes).catch(() => {
    throw new Error(CUT_OFF);
  });
  if (json === null) throw new Error(`it holds more than the limit of ${limits.bytes >> 20} MB`);
  try {
    return readWork(JSON.parse(json));
  } catch (error) {
    throw new Error(
      `it is damaged: ${error instanceof SyntaxError ? "it holds no JSON" : (error as Error).message}`,
    );
  }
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
