// Makes web/dist from the core that `web/build` has put in web/built.

import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildBook } from "./book.ts";
import { buildPlayground } from "./playground.ts";

const dist = fileURLToPath(new URL("../dist", import.meta.url));

await rm(dist, { recursive: true, force: true });
await buildPlayground(dist);
await buildBook(join(dist, "book"));
console.log(`The site is in ${dist}. \`npm start --prefix web\` serves it.`);
