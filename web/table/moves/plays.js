// Picking cards to play. All that is known of the rules is the list of legal moves.

import { capital, t } from "../words.js";
import { emptySpot, isPicked, reading, stacksIn, without } from "./spots.js";

/** @import { Deck, Face, Move, Player, Table, Zone } from "../../protocol/table.ts" */
/** @import { Choice, Spot, Tap } from "./spots.js" */

/** @typedef {Extract<Move, { kind: "play" }>} Play */

const MAX_REASONS = 4;

/** @implements {Choice} */
export class Plays {
  /**
   * @param {Pick<Deck, "several" | "ordered" | "playsOnDiscards">} deck
   * @param {Table} table
   * @param {Player} me
   * @param {Spot[]} picks
   * @param {string | null | undefined} verdict On `doubt`: `null` if it is legal, and `undefined` until known.
   * @param {boolean} hasLights
   */
  constructor(deck, table, me, picks, verdict, hasLights) {
    this.hasLights = hasLights;
    this.deck = deck;
    this.table = table;
    this.me = me;
    this.picks = picks;
    this.verdict = verdict;
    this.zones = [...table.zones, ...table.players.flatMap((player) => player.zones)];
    this.offers = table.moves.flatMap(({ move, tag, combination }) =>
      move.kind === "play" ? [{ move, combination, isMistake: tag === "mistake" }] : [],
    );
    /** The listed plays of just the picked cards: one for each target. */
    this.whole = this.beginningWith(picks).filter(({ move }) => move.cards.length === picks.length);
  }

  /** @param {Spot} spot */
  isLit(spot) {
    if (this.picks.length === 0) return spot.lit === true || this.tryOf(spot) !== undefined;
    if (isPicked(this.picks, spot) || this.playOnto(spot)) return true;
    if (!this.hasLights) return false;
    if (this.table.moreMoves && this.mayJoin(spot) && spot.lit) return true;
    const more = [...this.picks, spot];
    const isListed = this.beginningWith(this.picks).length > 0;
    return (isListed ? this.beginningWith(more) : this.holding(more)).some((offer) => !offer.isMistake);
  }

  /**
   * @param {Spot} spot
   * @returns {Tap}
   */
  tap(spot) {
    if (isPicked(this.picks, spot)) return { picks: without(this.picks, spot) };
    const move = this.tryOf(spot) ?? this.playOnto(spot);
    if (move) return { move };
    const zone = this.zones.find((zone) => zone.place === spot.place);
    if (spot.place === this.me.place || (zone?.source && !spot.isEmpty)) {
      return this.tapOwn(spot);
    }
    if (!zone?.target || this.picks.length === 0) return reading(spot);
    // It may be legal though it is not listed, and otherwise the room says why not.
    return { move: aimedAt(playOf(this.picks), zone, spot) };
  }

  get confirm() {
    if (this.picks.length === 0) return null;
    const [only] = this.whole.length === 1 ? this.whole : [];
    const label = this.picks.length === 1 ? t("Play") : t("Play {count}", { count: this.picks.length });
    const move = only?.move ?? (this.verdict === null ? this.doubt : null);
    return { label: only?.isMistake ? t("Play anyway") : label, move };
  }

  get hint() {
    if (this.picks.length === 0) return null;
    const isPart = this.holding(this.picks).some(({ move }) => move.cards.length > this.picks.length);
    const canGrow = isPart || this.table.moreMoves;
    if (this.whole.length > 0 && this.whole.every((offer) => offer.isMistake))
      return t("That would be a mistake.");
    const [name] = this.whole.flatMap((offer) => offer.combination ?? []);
    /** @param {string} words */
    const named = (words) => (name ? `${capital(name)}. ${words}` : words);
    if (this.whole.length > 1 || (this.whole.length === 0 && !this.doubt && this.table.moreMoves))
      return named(canGrow ? t("Tap where it goes, or pick more.") : t("Tap where it goes."));
    if (this.confirm?.move) return named(canGrow ? t("Play, or pick more cards.") : t("Ready to play."));
    return (!isPart && this.verdict) || t("Pick another card to go with it.");
  }

  get doubt() {
    if (this.picks.length === 0 || this.whole.length > 0) return null;
    if (this.deck.playsOnDiscards) return playOf(this.picks);
    const [only = null, ...others] = this.aimsOf(this.picks);
    return others.length === 0 ? only : null;
  }

  /**
   * @param {Spot} spot
   * @returns {Tap}
   */
  tapOwn(spot) {
    if (spot.face === undefined) return { why: [{ kind: "try", from: spot.place, index: spot.index }] };
    const more = [...this.picks, spot];
    if (this.mayJoin(spot) && (this.table.moreMoves || this.holding(more).length > 0)) {
      return { picks: more };
    }
    const [first, ...others] = this.beginningWith([spot]);
    if (this.table.moreMoves) return { picks: [spot] };
    if (!first) return { why: this.aimsOf(this.mayJoin(spot) ? more : [spot]) };
    const isPlain = others.length === 0 && first.move.cards.length === 1 && !first.isMistake;
    // One who is picking has not asked to play yet.
    return isPlain && this.picks.length === 0 ? { move: first.move } : { picks: [spot] };
  }

  /** @param {Spot} spot */
  mayJoin(spot) {
    return this.deck.several && spot.place === this.picks[0]?.place;
  }

  /** @param {Spot[]} spots */
  beginningWith(spots) {
    return this.holding(spots).filter(
      ({ move }) => !this.deck.ordered || spots.every((spot, index) => move.cards[index] === spot.face),
    );
  }

  /**
   * The listed plays that have these cards. Each is listed in one order, though others may be legal too.
   * @param {Spot[]} spots
   */
  holding(spots) {
    const faces = spots.map((spot) => spot.face);
    /** @param {(Face | undefined)[]} cards @param {Face | undefined} face */
    const copies = (cards, face) => cards.filter((card) => card === face).length;
    return this.offers.filter(
      ({ move }) =>
        spots.every((spot) => spot.place === move.from) &&
        (!this.deck.ordered || move.cards[0] === faces[0]) &&
        faces.every((face) => copies(move.cards, face) >= copies(faces, face)),
    );
  }

  /** @param {Spot} spot */
  tryOf(spot) {
    const moves = this.table.moves.map((offer) => offer.move);
    return moves.find((move) => move.kind === "try" && move.from === spot.place && move.index === spot.index);
  }

  /** @param {Spot} spot */
  playOnto(spot) {
    const moves = this.whole.map((offer) => offer.move);
    const zone = this.zones.find((zone) => zone.place === spot.place);
    /** @param {Play} move */
    const isAimedHere = ({ on }) => {
      if (!zone || zone.target === "top") return spot.index === 0;
      return spot.isEmpty ? on === undefined : on !== undefined && areAlike(zone, on, spot.index);
    };
    return moves.find((move) => (move.onto ?? "discard") === spot.place && isAimedHere(move));
  }

  /**
   * The plays that someone who taps these cards may have in mind.
   * @param {Spot[]} spots
   * @returns {Play[]}
   */
  aimsOf(spots) {
    const play = playOf(spots);
    const open = this.zones.filter((zone) => zone.target !== null && zone.place !== play.from);
    const aims = open.flatMap((zone) => {
      // A card that lies alone is likelier to be waiting for another than one that covers.
      const stacks =
        zone.target === "top" ? [] : stacksIn(zone).sort((one, other) => one.length - other.length);
      const spots = stacks.map(([top]) => top);
      if (zone.target !== "card") spots.splice(zone.target === "stacks" ? 1 : 0, 0, emptySpot(zone.place));
      return spots.map((spot) => aimedAt(play, zone, spot));
    });
    const isOnDiscards = this.deck.playsOnDiscards && aims.every((aim) => aim.on === undefined);
    return (isOnDiscards || aims.length === 0 ? [play, ...aims] : aims).slice(0, MAX_REASONS);
  }
}

/**
 * @param {Play} play
 * @param {Zone} zone
 * @param {Spot} spot
 * @returns {Play}
 */
function aimedAt(play, zone, spot) {
  return { ...play, onto: zone.place, ...(zone.target !== "top" && !spot.isEmpty && { on: spot.index }) };
}

/**
 * Whether two cards of a zone top stacks that look the same. Only one of those is listed.
 * @param {Zone} zone
 * @param {number} one
 * @param {number} other
 */
function areAlike(zone, one, other) {
  /** @param {number} index */
  const looks = (index) =>
    JSON.stringify(
      stacksIn(zone)
        .find(([top]) => top.index === index)
        ?.map(({ face, color }) => [face, color]),
    );
  return looks(one) === looks(other);
}

/**
 * @param {Spot[]} spots
 * @returns {Play}
 */
function playOf(spots) {
  return { kind: "play", from: spots[0]?.place ?? "", cards: spots.flatMap((spot) => spot.face ?? []) };
}
