// The score sheet, with the rating and the way on to the next round.

import { icon } from "../dom/icons.js";
import { each, h } from "../dom/node.js";
import { button } from "../parts/buttons.js";
import { cardPicture } from "../parts/card.js";
import { avatar } from "../parts/seats.js";
import { capital, cardWords, listed, msg, pointCount, t } from "../words.js";

/** @import { Player, ScoreSheet, SeatId, Stakes, Table } from "../../protocol/table.ts" */
/** @import { Page, Part } from "../page.js" */
/** @import { PlainSheet } from "./dialog.js" */

const RATINGS = [msg("No fun"), msg("Not much fun"), msg("All right"), msg("Good fun"), msg("Great fun")];
const ROUNDS_SHOWN = { narrow: 2, wide: 3 };
/** In pixels. */
const WIDE = 480;

/** @type {PlainSheet} */
export function scoresSheet(page) {
  const { table, you, seats, host, at } = page.view;
  if (!table) return null;
  const { result } = table;
  const goal =
    table.target !== null &&
    table.phase !== "match-over" &&
    h("p.hint", {}, goalWords(page.deck.stakes, table.target));
  if (!result) return { title: t("Scores"), body: [scores(page, table), goal] };
  const stretch = table.phase === "match-over" ? t("the match") : t("round {round}", { round: table.round });
  const awaited = seats.filter((seat) => seat.taken && !seat.bot && !seat.away && !seat.ready);
  const isReady = seats[page.mySeats[0] ?? -1]?.ready;
  const voters = you.shared?.people ?? page.mySeats.map((seat) => ({ seat, rating: you.rating }));
  const stars = page.transport.unheard?.includes("rate") ? [] : voters.map((voter) => rating(page, voter));
  return {
    title: titleOf(page, result, stretch),
    body: [
      h("p", {}, result.words),
      scores(page, table),
      goal,
      ...counted(page, result),
      ...(you.shared ? stars : []),
    ],
    foot: [
      ...(you.shared ? [] : stars),
      h(
        "div.row",
        {},
        readyButton(page, table),
        host && isReady && button("", t("Deal now"), () => page.send({ type: "deal", at })),
        host &&
          page.transport.ask &&
          table.phase === "match-over" &&
          button("", t("Another game"), () => page.send({ type: "lobby" })),
      ),
      isReady &&
        h("p.hint", {}, t("Waiting for {names}.", { names: listed(awaited.map((seat) => seat.name)) })),
    ],
  };
}

/**
 * @param {Stakes} stakes
 * @param {number} target
 */
function goalWords(stakes, target) {
  const values = { points: pointCount(target) };
  if (stakes === "loser")
    return t("Points count against you. Whoever reaches {points} loses the match.", values);
  return stakes === "shared"
    ? t("You win the match together at {points}.", values)
    : t("The match goes to {points}.", values);
}

/**
 * @param {Page} page
 * @param {ScoreSheet} result
 * @param {string} stretch
 */
function titleOf(page, { winners, losers }, stretch) {
  const { seats, you } = page.view;
  const [side, isWon] = winners.length > 0 ? [winners, true] : [losers, false];
  const values = { game: stretch, names: listed(side.map((seat) => page.nameOf(seat))), count: side.length };
  if (side.length === 0) return t("The end of {game}", values);
  if (side.length === seats.length)
    return isWon ? t("Everyone wins {game}!", values) : t("Everyone loses {game}", values);
  if (side.includes(you.seat ?? -1))
    return isWon ? t("You win {game}!", values) : t("You lose {game}", values);
  return isWon
    ? t("{names} {count: wins | win} {game}!", values)
    : t("{names} {count: loses | lose} {game}", values);
}

/**
 * @param {Page} page
 * @param {Table} table
 */
export function readyButton(page, table) {
  const { seats, host, at } = page.view;
  const [seat] = page.mySeats;
  const label = table.phase === "match-over" ? t("Rematch") : t("Next round");
  if (seat === undefined) return host && button(".primary", label, () => page.send({ type: "deal", at }));
  if (seats[seat]?.ready) return button(".primary", [icon("tick"), t("Ready")], null);
  return button(".primary", label, () => page.send({ type: "ready" }));
}

/** @type {Part} */
function scores(page, { players, result, phase }) {
  const rounds = (result?.rounds ?? [])
    .map((points, index) => ({ points, number: index + 1 }))
    .slice(-(page.width < WIDE ? ROUNDS_SHOWN.narrow : ROUNDS_SHOWN.wide));
  const { winners = [], losers = [] } = result ?? {};
  const isFinal = phase === "match-over";
  /** @param {Player} player */
  const rank = ({ seat, finished }) =>
    winners.includes(seat)
      ? 0
      : losers.includes(seat)
        ? players.length + 1
        : (!isFinal && finished) || players.length;
  // Under some rules the lowest score wins, which only the result shows.
  const best = players.find(({ seat }) => winners.includes(seat));
  const isLowGood =
    page.deck.stakes === "loser" || (isFinal && best && players.some(({ score }) => score > best.score));
  const order = players.toSorted(
    (one, other) => rank(one) - rank(other) || (other.score - one.score) * (isLowGood ? -1 : 1),
  );
  const rows = order.map(({ seat, score, finished, standing }) =>
    h(
      "tr",
      { key: seat, "data-winner": winners.includes(seat), "data-loser": losers.includes(seat) },
      h(
        "th",
        { scope: "row" },
        h(
          "span.who",
          {},
          avatar(page, seat),
          h("bdi.name", {}, page.nameOf(seat)),
          winners.includes(seat) && icon("star"),
        ),
        !isFinal && finished !== null && standing !== null && h("small", {}, capital(standing)),
      ),
      rounds.map(({ points }) =>
        h("td", {}, points[seat] ? `${points[seat] > 0 ? "+" : ""}${points[seat]}` : "–"),
      ),
      h("td.total", {}, `${score}`),
    ),
  );
  const total = page.deck.stakes === "loser" ? t("Against") : t("Total");
  const header = [t("Player"), ...rounds.map(({ number }) => t("Round {round}", { round: number })), total];
  const head = each("tr", header, (name) => h("th", { scope: "col" }, name));
  return h("table.scores", {}, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @param {Page} page
 * @param {ScoreSheet} result
 */
function counted(page, { counted }) {
  const hands = counted.map(({ seat, cards }) => {
    const label = listed(cards.map((face) => cardWords(page.deck, { face })));
    const slots = cards.map((face) => h("span.slot", {}, cardPicture(page, { face }, { "data-face": null })));
    return h(
      "div.counted",
      { key: seat },
      h("bdi.name", {}, page.nameOf(seat)),
      h("div.spread", { role: "img", "aria-label": label }, slots),
    );
  });
  return hands.length > 0 ? [h("h3", {}, t("The cards that were counted")), ...hands] : [];
}

/**
 * @param {Page} page
 * @param {{ seat: SeatId, rating: number | null }} voter
 */
function rating(page, { seat, rating }) {
  const given = rating ?? 0;
  const stars = RATINGS.map((words, index) =>
    button(".star", icon("star"), () => page.send({ type: "rate", rating: index + 1, seat }), {
      "aria-label": t("{stars} of {most}: {words}", {
        stars: index + 1,
        most: RATINGS.length,
        words: t(words),
      }),
      "aria-pressed": `${given === index + 1}`,
      "data-filled": index < given,
    }),
  );
  const ask = page.view.you.shared
    ? t("{name}, how much fun is this game?", { name: page.nameOf(seat) })
    : t("How much fun is this game?");
  const words = given > 0 ? t("{words}. Thank you!", { words: t(RATINGS[given - 1] ?? "") }) : ask;
  return h("div.rating", { role: "group", "aria-label": ask }, h("p", {}, words), h("div", {}, stars));
}
