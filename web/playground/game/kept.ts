// Games by their moves.

import type { KeptGame } from "../core/protocol.ts";
import { quoted } from "../keeping/names.ts";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;

/** The players' names and the bots are those of the `last` game, where they fit. */
export function freshGame(deck: string, players: number, last?: KeptGame): KeptGame {
  const isSameTable = last?.players.length === players;
  return {
    deck,
    players: isSameTable ? last.players : [`${players}`],
    seed: `${Math.floor(Math.random() * SEEDS)}`,
    bots: isSameTable || last?.bots.length === 1 ? last.bots : [],
    moves: ["deal"],
  };
}

/** Whether a replay that came only so far has lost more than the bots' moves. */
export function hasLostWork(wanted: string[], reached: KeptGame): boolean {
  const bots = reached.players.slice(1).map((name) => `${quoted(name)}: `);
  return wanted.slice(reached.moves.length).some((move) => !bots.some((bot) => move.startsWith(bot)));
}
