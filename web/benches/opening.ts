// How long the playground takes to deal, against a page that only fetches and compiles the core.

import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import sirv from "sirv";
import { LAPTOP, launch } from "../tests/support/browser.js";

const RUNS = 7;
/** In megabits a second, and milliseconds there and back. */
const NETWORKS = { loopback: null, "25 Mbit/s": { speed: 25, latency: 30 } };

const dist = fileURLToPath(new URL("../dist", import.meta.url));
const server = createServer(sirv(dist));
await once(server.listen(0, "127.0.0.1"), "listening");
const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
const browser = await launch();

const { outputFiles } = await build({
  stdin: {
    contents: `import { compile } from "../playground/core/core.ts";
      import { fetchCore } from "../playground/core/fetch.ts";
      window.compiled = fetchCore().then(compile);`,
    resolveDir: fileURLToPath(new URL(".", import.meta.url)),
  },
  define: { CORE_ADDRESS: JSON.stringify(readdirSync(dist).find((name) => name.endsWith(".bin"))) },
  bundle: true,
  write: false,
});
const baseline = `${outputFiles[0]?.text}; window.compiled.then(() => 0)`;

async function dealt(page: Page): Promise<void> {
  await page.goto(site, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".hand img")?.naturalWidth);
}

async function compiled(page: Page): Promise<void> {
  await page.goto(`${site}icon.svg`);
  await page.evaluate(baseline);
}

/** With nothing in the cache. */
async function seconds(
  open: (page: Page) => Promise<void>,
  network: (typeof NETWORKS)[keyof typeof NETWORKS],
): Promise<number> {
  const context = await browser.newContext(LAPTOP);
  const page = await context.newPage();
  if (network) {
    const bytes = (network.speed * 1e6) / 8;
    const conditions = {
      offline: false,
      latency: network.latency,
      downloadThroughput: bytes,
      uploadThroughput: bytes,
    };
    await (await context.newCDPSession(page)).send("Network.emulateNetworkConditions", conditions);
  }
  const started = performance.now();
  await open(page);
  const taken = (performance.now() - started) / 1000;
  await context.close();
  return taken;
}

const median = (times: number[]) => times.toSorted((one, other) => one - other)[RUNS >> 1] ?? 0;

for (const [name, network] of Object.entries(NETWORKS)) {
  const [whole, bare]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    whole.push(await seconds(dealt, network));
    bare.push(await seconds(compiled, network));
  }
  const ratio = median(whole) / median(bare);
  console.log(`${name}: dealt in ${median(whole).toFixed(2)} s, ${ratio.toFixed(1)} times the core alone`);
}
await browser.close();
server.close();
