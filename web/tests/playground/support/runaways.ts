// Mods that would never end, or would overflow a stack.

const nested = (open: string, core: string, close: string, depth: number) =>
  open.repeat(depth) + core + close.repeat(depth);
const onPlay = (code: string) => `fn on_play(game, play) { ${code} }\n`;
const diving = (body: string) => `${onPlay("dive(1);")}fn dive(n) { ${body} }`;
const askAgain = "game.can_play(play.player, play.card)";
const TOO_DEEP = /deep|nest|stack/;

/** Each with the error that it must end in. */
export const RUNAWAYS: Record<string, [string, RegExp]> = {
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
  "a closure inside itself": [
    onPlay("let f = || 1; loop { let g = f; f = || g.call(); }"),
    /32 levels|steps/,
  ],
  "600 operators": [onPlay(`let n = 1; n${" + n".repeat(600)};`), TOO_DEEP],
  "300 operators in each of 30 brackets": [
    onPlay(`let n = 1; ${nested("(", "n", `${"+n".repeat(300)})`, 30)};`),
    TOO_DEEP,
  ],
  "600 method calls": [onPlay(`let n = 1; n${".abs()".repeat(600)};`), TOO_DEEP],
  "600 branches": [diving(`${"if n < 0 { 0 } else ".repeat(600)} { dive(n + 1) }`), TOO_DEEP],
  "15,000 branches": [diving(`${"if n<0{}else ".repeat(15_000)} { dive(n + 1) }`), TOO_DEEP],
  "50,000 operators": [onPlay(`let n = 1; n${"+n".repeat(50_000)};`), /too long/],
  "20,000 closures": [onPlay(`${"|| ".repeat(20_000)}1`), TOO_DEEP],
  "50,000 brackets": [onPlay("(".repeat(50_000)), TOO_DEEP],
};
