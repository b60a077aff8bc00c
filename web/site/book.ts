// Builds the book as a part of the site, whose playground is `index.html` in the folder above it.

import { execFile } from "node:child_process";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { writeLink } from "../playground/keeping/link.ts";
import { type Example, listExamples, REPOSITORY, workOfSource } from "./book-examples.ts";

export { type Example, listExamples };

const HEADER_BUTTONS = '<div class="right-buttons">';
const SOURCE_LINK = /href="(?:[\w/]*\.\.\/)+((?:decks|mods)\/[\w-]+\.(?:yaml|rhai))"/g;
const BLOCK_END = "</pre>";

async function runMdBook(out: string): Promise<void> {
  try {
    await promisify(execFile)("mdbook", ["build", join(REPOSITORY, "book"), "--dest-dir", out]);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new Error("The book needs mdBook 0.5 on PATH: cargo install mdbook --version '^0.5'");
  }
}

/** mdBook keeps the comment that names a block's file, so that is how the block is found. */
async function withLinks(html: string, examples: Example[], playground: string): Promise<string> {
  let [done, rest] = ["", html];
  for (const { page, source, work } of examples) {
    const comment = rest.indexOf(`<!-- ${source} -->`);
    if (comment < 0) throw new Error(`mdBook left no trace of ${source} in ${page}`);
    const end = rest.indexOf(BLOCK_END, comment) + BLOCK_END.length;
    const link = `<a href="${playground}#${await writeLink(work)}" target="_blank">Try it</a>`;
    done += `${rest.slice(0, end)}\n<p class="try-it">${link}</p>`;
    rest = rest.slice(end);
  }
  return done + rest;
}

/** The site has no sources, so a link to a bundled deck or mod opens it in the playground. */
async function withSources(html: string, playground: string): Promise<string> {
  let linked = html;
  const links = [...html.matchAll(SOURCE_LINK)];
  const decks = links.map(([, file = ""]) => file).filter((file) => file.startsWith("decks/"));
  for (const [link, file = ""] of links) {
    const work = workOfSource(file, decks.length === 1 ? decks[0] : undefined);
    if (work) linked = linked.replace(link, `href="${playground}#${await writeLink(work)}" target="_blank"`);
  }
  return linked;
}

/** The page for printing, which has no Markdown of its own, gets only the link in the header. */
export async function buildBook(out: string): Promise<void> {
  await runMdBook(resolve(out));
  const examples = listExamples();
  const entries = await readdir(out, { recursive: true });
  for (const entry of entries.filter((name) => name.endsWith(".html"))) {
    const folders = entry.split(/[\\/]/);
    const page = folders.join("/").replace(/\.html$/, ".md");
    const playground = `${"../".repeat(folders.length)}index.html`;
    const button = `<a class="playground-link" href="${playground}">Playground</a>`;
    const html = (await readFile(join(out, entry), "utf8")).replace(HEADER_BUTTONS, HEADER_BUTTONS + button);
    const own = examples.filter((example) => example.page === page);
    await writeFile(join(out, entry), await withSources(await withLinks(html, own, playground), playground));
  }
}
