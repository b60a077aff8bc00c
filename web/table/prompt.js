// The one line that says what is wanted now.

import { offerWords } from "./parts/actions.js";
import { listed, t } from "./words.js";

/** @import { Table } from "../protocol/table.ts" */
/** @import { Page } from "./page.js" */

/**
 * @param {Page} page
 * @param {Table} table
 * @returns {{ words: string, isMine: boolean }}
 */
export function promptOf(page, table) {
  const prompt = wantedOf(page, table);
  // A call that is the player's own is easy to miss while they are being asked something else.
  const call = table.moves.find(
    ({ move, tag, argument }) => move.kind === "act" && tag === "at-once" && !argument,
  );
  if (!call || !prompt.isMine) return prompt;
  return {
    ...prompt,
    words: `${prompt.words} ${t("Remember: {call}", { call: offerWords(page.deck, call) })}`,
  };
}

/**
 * @param {Page} page
 * @param {Table} table
 */
function wantedOf(page, table) {
  const { view, me, mover } = page;
  /** @param {string} words */
  const idle = (words) => ({ words, isMine: false });
  if (table.result) return idle(table.result.words);
  if (view.halted) return idle(t("A mod has gone wrong, and the game waits for the host."));
  const race = view.you.shared?.race;
  if (race && !me) {
    const words = race.hasBegun
      ? table.question?.prompt
      : t("A race! Lay this device where all can reach it.");
    return { words: words ?? "", isMine: true };
  }
  if (page.passTo !== null && !me)
    return { words: t("Pass this device to {name}.", { name: page.passTo }), isMine: true };
  if (view.gathering) return idle(t("A race! Get ready…"));
  if (me && view.seats[me.seat]?.bot) return idle(t("A bot is playing for you."));
  if (mover.choice?.hint) return { words: mover.choice.hint, isMine: true };
  if (me && table.question?.waiting.includes(me.seat)) return { words: table.question.prompt, isMine: true };
  if (table.question) {
    const names = table.question.waiting.map((seat) => page.nameOf(seat));
    const count = names.length;
    const values = { count, names: count > 3 ? t("{count} players", { count }) : listed(names) };
    const isRace = table.question.poll === "race";
    return idle(
      isRace
        ? t("Waiting for {names} to {count: react | react}.", values)
        : t("Waiting for {names} to {count: choose | choose}.", values),
    );
  }
  const canPlay = [me?.hand ?? [], ...[...(me?.zones ?? []), ...table.zones].map((zone) => zone.cards)]
    .flat()
    .some((card) => card.lit);
  if (me?.seat === table.turn)
    return { words: `${t("Your turn.")} ${advice(table, canPlay, view.lights)}`.trim(), isMine: true };
  const name = page.nameOf(table.turn);
  if (canPlay) return { words: t("{name}'s turn, but you can play now!", { name }), isMine: true };
  return idle(
    view.seats[table.turn]?.away
      ? t("{name}'s turn, but they are away.", { name })
      : t("{name}'s turn.", { name }),
  );
}

/**
 * @param {Table} table
 * @param {boolean} canPlay
 * @param {boolean} hasLights
 */
function advice({ penalty, stage, moves }, canPlay, hasLights) {
  if (penalty) return t("You face {penalty}.", { penalty: penalty.words });
  if (stage === "facing-skip") return t("You are about to be skipped.");
  if (moves.some(({ move }) => move.kind === "try")) return t("Try a face-down card.");
  if (canPlay) return stage === "goes-on" ? t("You may play on.") : t("Tap a lit card.");
  return !hasLights || moves.some(({ move }) => move.kind === "play") ? "" : t("No card fits.");
}
