// The core that the site was built from, run here with no browser, and the program to hold it against.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Exchanges, Files, NewGame, RecordLines } from "../../../playground/core/protocol.ts";
import { BINARY } from "../../support/server.js";

const built = (name: string) => new URL(`../../../built/${name}`, import.meta.url);
const bindings = await import(built("core.js").href);
bindings.initSync({ module: readFileSync(built("core_bg.wasm")) });

export function workshop(files: Files = {}) {
  const core = new bindings.Workshop();
  const ask = <T extends keyof Exchanges>(type: T, fields: Exchanges[T][0]): Exchanges[T][1] => {
    const { answer, problem } = JSON.parse(core.answer(JSON.stringify({ ...fields, type })));
    return problem ? assert.fail(`${JSON.stringify(fields).slice(0, 200)}: ${problem.message}`) : answer;
  };
  ask("files", { files });
  return ask;
}

export function recordOf(files: Files, game: NewGame): RecordLines {
  return workshop(files)("deal", { game, now: 0 }).record?.lines ?? [];
}

export function program(args: string[], cwd?: string): string {
  return execFileSync(BINARY, args, { cwd, encoding: "utf8", env: { NO_COLOR: "1" }, maxBuffer: 1 << 24 });
}
