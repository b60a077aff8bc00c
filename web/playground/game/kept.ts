// New games, and what a replay has left of an old one.

import type { GameSummary, NewGame } from "../core/protocol.ts";
import { quoted } from "../keeping/names.ts";

/** Short enough to read out to a friend. */
const SEEDS = 1_000_000;

/** The players' names and the bots are those of the `last` game, where they fit. */
export function freshGame(deck: string, players: number, last?: GameSummary | null): NewGame {
  const isSameTable = last?.players.length === players;
  return {
    deck,
    players: isSameTable ? last.players : [`${players}`],
    seed: `${Math.floor(Math.random() * SEEDS)}`,
    bots: isSameTable || last?.bots.length === 1 ? last.bots : [],
    moves: ["deal"],
  };
}

/** Whether a replay has cut off more than the bots' moves. */
export function hasLostWork({ players, cutOff }: GameSummary): boolean {
  const bots = players.slice(1).map((name) => `${quoted(name)}: `);
  return cutOff.some((move) => !bots.some((bot) => move.startsWith(bot)));
}
