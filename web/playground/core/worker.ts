// Runs the core. Its first message is the compiled module, and each later one a request.

import start, { Workshop } from "wildcraft-wasm";

let workshop: Promise<Workshop> | undefined;

addEventListener("message", async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    workshop = start({ module_or_path: data }).then(() => new Workshop());
    return;
  }
  try {
    postMessage((await workshop)?.answer(data));
  } catch (error) {
    postMessage(JSON.stringify({ crash: String(error) }));
  }
});
