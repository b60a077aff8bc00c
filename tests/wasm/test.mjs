// Runs the core as WebAssembly. Usage: node test.mjs PROGRAM.wasm NATIVE_WILDCRAFT

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const [program, native] = process.argv.slice(2);
const compiled = new WebAssembly.Module(readFileSync(program));

// Rhai's dependencies declare some imports. The core must never call one.
const imports = {};
for (const { module, name } of WebAssembly.Module.imports(compiled)) {
  imports[module] ??= {};
  imports[module][name] = () => assert.fail(`the core called its host: ${name}`);
}

// A fresh session's answer to each line. `src/main.rs` explains the mailbox.
function run(lines, files = {}) {
  const { main, memory } = new WebAssembly.Instance(compiled, imports).exports;
  const mailbox = Buffer.from(memory.buffer).indexOf("wildcraft mailbox");
  Buffer.from(memory.buffer).write(`${JSON.stringify({ files, lines })}\0`, mailbox);
  main(0, 0);
  const bytes = Buffer.from(memory.buffer);
  return JSON.parse(bytes.toString("utf8", mailbox, bytes.indexOf(0, mailbox)));
}

function transcript(lines, files) {
  const texts = run(lines, files).map(({ text, error }) => text ?? assert.fail(error));
  return texts.filter((text) => text !== "").map((text) => `${text}\n`).join("");
}

for (const deck of ["minecraft", "flip", "no-mercy", "classic+stacking+jump-in+seven-zero"]) {
  test(`a match of ${deck} is the same as the native one`, () => {
    const lines = [`deck ${deck}`, "seed 7", "deal", "step match", "state"];
    const options = { input: lines.join("\n"), encoding: "utf8", env: { NO_COLOR: "1" }, maxBuffer: 1 << 24 };
    const expected = execFileSync(native, ["run", "-"], options);
    assert.match(expected, /wins the match/);
    assert.equal(transcript(lines), expected);
  });
}

test("`learned` trains to the same bot as the native one", () => {
  const lines = ["deck nether", "seed 7", "bots learned:300", "deal", "step match", "state"];
  const options = { input: lines.join("\n"), encoding: "utf8", env: { NO_COLOR: "1" }, maxBuffer: 1 << 24 };
  assert.equal(transcript(lines), execFileSync(native, ["run", "-"], options));
});

test("a game is saved to memory and loaded from it", () => {
  const files = { "decks/mine.yaml": "extends: classic\nhand_size: 3" };
  const answers = run(["deck mine", "deal", "step 4", "state", "save game", "deck flip", "load game", "state"], files);
  assert.deepEqual(answers.filter(({ error }) => error), []);
  assert.equal(answers[7].text, answers[3].text);
});

const nested = (open, core, close, depth) => open.repeat(depth) + core + close.repeat(depth);
const onPlay = (code) => `fn on_play(game, play) { ${code} }\n`;
const diving = (body) => `${onPlay("dive(1);")}fn dive(n) { ${body} }`;
const askAgain = "game.can_play(play.player, play.card)";
const TOO_DEEP = /deep|nest|stack/;

// Each with the error that it must end in.
const RUNAWAYS = {
  "plain recursion": [diving("dive(n + 1)"), /more than 24 deep/],
  "recursion inside 120 brackets": [diving(nested("(", "dive(n + 1)", ")", 120)), TOO_DEEP],
  "recursion inside 60 sums": [diving(nested("n + (", "dive(n + 1)", ")", 60)), TOO_DEEP],
  "recursion inside 40 lists": [diving(nested("[", "dive(n + 1)", "]", 40)), TOO_DEEP],
  "recursion inside 40 conditions": [diving(nested("if n > 0 { ", "dive(n + 1)", " }", 40)), TOO_DEEP],
  "recursion inside 40 loops": [diving(nested("for i in 0..1 { ", "dive(n + 1);", " }", 40)), TOO_DEEP],
  "recursion inside 40 arguments": [diving(nested("abs(", "dive(n + 1)", ")", 40)), TOO_DEEP],
  "recursion inside 120 signs": [diving(nested("- ", "dive(n + 1)", "", 120)), TOO_DEEP],
  "recursion before 120 operators": [diving(`dive(n + 1)${" + n".repeat(120)}`), TOO_DEEP],
  "recursion through closures": [diving(nested("[n].map(|n| ", "dive(n + 1)", ")", 10)), TOO_DEEP],
  "recursion through a sort": [diving("let all = [2, 1]; all.sort(|x, y| dive(x)); 1"), TOO_DEEP],
  "hooks that ask hooks": [`fn forbid_play(game, play) { !${askAgain} }`, /more than 8 deep/],
  "hooks that ask hooks from deep inside": [
    `fn forbid_play(game, play) { dive(game, play, 20) }
     fn dive(game, play, n) { ${nested("if n >= 0 { ", `if n == 0 { ${askAgain} } else { dive(game, play, n - 1) }`, " }", 30)} }`,
    TOO_DEEP,
  ],
  "a list inside itself": [onPlay("let list = []; loop { list = [list]; }"), /32 levels/],
  "a map inside itself": [onPlay("let map = #{}; loop { map = #{ inner: map }; }"), /32 levels/],
  "a closure inside itself": [onPlay("let f = || 1; loop { let g = f; f = || g.call(); }"), /32 levels|steps/],
  "600 operators": [onPlay(`let n = 1; n${" + n".repeat(600)};`), TOO_DEEP],
  "300 operators in each of 30 brackets": [onPlay(`let n = 1; ${nested("(", "n", `${"+n".repeat(300)})`, 30)};`), TOO_DEEP],
  "600 method calls": [onPlay(`let n = 1; n${".abs()".repeat(600)};`), TOO_DEEP],
  "600 branches": [diving(`${"if n < 0 { 0 } else ".repeat(600)} { dive(n + 1) }`), TOO_DEEP],
  "15,000 branches": [diving(`${"if n<0{}else ".repeat(15_000)} { dive(n + 1) }`), TOO_DEEP],
  "50,000 operators": [onPlay(`let n = 1; n${"+n".repeat(50_000)};`), /too long/],
  "20,000 closures": [onPlay(`${"|| ".repeat(20_000)}1`), TOO_DEEP],
  "50,000 brackets": [onPlay("(".repeat(50_000)), TOO_DEEP],
};

for (const [name, [script, cause]] of Object.entries(RUNAWAYS)) {
  test(`an error ends ${name}`, () => {
    const lines = ["deck classic+./rogue.rhai", "hand P1 red-1 red-2", "top red-5", "deal", "play red-1"];
    const errors = run(lines, { "rogue.rhai": script }).filter(({ error }) => error);
    assert.match(errors[0]?.error ?? "no error", cause);
  });
}

test("an error ends a deck that is nested too deeply", () => {
  const [{ error }] = run(["deck ./deep.yaml"], { "deep.yaml": `name: ${"[".repeat(100_000)}` });
  assert.match(error, /nested more than 32 deep/);
});
