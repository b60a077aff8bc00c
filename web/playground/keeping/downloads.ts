// A work as a file for the user's computer.

import { fetchCore, fetched } from "../core/fetch.ts";
import { toBase64 } from "./base64.ts";
import { PAGE_LIMITS, writeLink } from "./link.ts";
import { slug } from "./names.ts";
import type { Work } from "./work.ts";

/** The browser has started reading it by then. */
const ADDRESS_MS = 60_000;

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MS);
}

/** A deck's title, as the start of a file's name. */
export function fileStem(title: string): string {
  return slug([...title].slice(0, 40).join("")) || "my-game";
}

/** One HTML file, with the core inside it. */
export async function asPage(work: Work, title: string): Promise<Blob> {
  const [page, core] = await Promise.all([fetched(FRIEND_ADDRESS), fetchCore()]);
  // A browser unpacks gzip by itself, so the page needs no library.
  const gzipped = new Response(core.pipeThrough(new CompressionStream("gzip")));
  const fillings: Record<string, string> = {
    TITLE_TEXT: title.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`),
    WORK_TEXT: await writeLink(work, PAGE_LIMITS),
    CORE_TEXT: toBase64(new Uint8Array(await gzipped.arrayBuffer())),
  };
  const html = (await page.text()).replace(/(?<=>)[A-Z]+_TEXT(?=<)/g, (gap) => fillings[gap] ?? gap);
  return new Blob([html], { type: "text/html" });
}
