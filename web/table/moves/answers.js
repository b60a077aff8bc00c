// Picking the answer to a question.

import { t } from "../words.js";
import { isPicked, reading, spotsOf, without } from "./spots.js";

/** @import { Label, Player, Question } from "../../protocol/table.ts" */
/** @import { Choice, Spot, Tap } from "./spots.js" */

/** @implements {Choice} */
export class Answers {
  doubt = null;

  /**
   * @param {Question} question
   * @param {Player} me
   * @param {Spot[]} picks
   * @param {boolean} canPlay Then a card that lies in its place could mean a play too.
   */
  constructor(question, me, picks, canPlay) {
    const own = canPlay ? null : optionsAmongOwnCards(question, me);
    this.ownPlaces = [me, ...me.zones].map(({ place }) => place);
    this.question = question;
    this.picks = picks;
    this.least = question.picks?.[0] ?? 1;
    this.most = question.picks?.[1] ?? 1;
    /**
     * The options that are shown apart. There are none if the cards can be picked where they lie.
     * @type {(Spot & { label: Label })[]}
     */
    this.apart = own
      ? []
      : question.options.map((label, index) => {
          return { key: `option ${index}`, place: "question", index, face: label.face, label };
        });
    this.optionByKey = own ?? new Map(this.apart.map((spot) => [spot.key, spot.index]));
  }

  /**
   * One of the player's own cards stands for the option that shows its like.
   * @param {Spot} spot
   * @returns {Spot}
   */
  meantBy(spot) {
    if (spot.face === undefined || !this.ownPlaces.includes(spot.place)) return spot;
    const likes = this.apart.filter(({ face }) => face === spot.face);
    return likes.find((like) => !isPicked(this.picks, like)) ?? likes[0] ?? spot;
  }

  /** @param {Spot} shown */
  isLit(shown) {
    const spot = this.meantBy(shown);
    return this.optionByKey.has(spot.key) && (this.picks.length < this.most || isPicked(this.picks, spot));
  }

  /**
   * @param {Spot} shown
   * @returns {Tap}
   */
  tap(shown) {
    const spot = this.meantBy(shown);
    if (!this.optionByKey.has(spot.key)) return reading(spot);
    if (this.most === 1) return { move: this.answer([spot]) };
    if (isPicked(this.picks, spot)) return { picks: without(this.picks, spot) };
    if (this.picks.length < this.most) return { picks: [...this.picks, spot] };
    return { hint: t("You have picked {count}. Tap one of those to put it back.", { count: this.most }) };
  }

  get confirm() {
    if (this.least === 1 && this.most === 1) return null;
    const label = this.least === 0 && this.picks.length === 0 ? t("None") : t("Done");
    return { label, move: this.picks.length >= this.least ? this.answer(this.picks) : null };
  }

  get hint() {
    const { least, most, picks } = this;
    const range =
      least === most
        ? `${most}`
        : least === 0
          ? t("up to {most}", { most })
          : t("{least} to {most}", { least, most });
    const count =
      picks.length === 0
        ? t("Pick {range}.", { range })
        : t("{count} of {range}.", { count: picks.length, range });
    return this.confirm ? `${this.question.prompt} ${count}` : this.question.prompt;
  }

  /** @param {Spot[]} spots */
  answer(spots) {
    const options = spots.flatMap((spot) => this.optionByKey.get(spot.key) ?? []);
    return /** @type {const} */ ({ kind: "answer", options });
  }
}

/**
 * The option that each card stands for, if the options are just the cards of the hand or of whole zones.
 * @param {Question} question
 * @param {Player} me
 */
function optionsAmongOwnCards({ options, picks }, me) {
  /** @type {Map<string, number>} */
  let found = new Map();
  for (const { place, cards } of [
    { place: me.place, cards: me.hand },
    ...me.zones.filter((zone) => !zone.stack),
  ]) {
    const withPlace = new Map(found);
    const isWhole = spotsOf(place, cards).every(({ key, face }) => {
      // Copies are one option, unless several may be picked.
      const taken = picks ? [...withPlace.values()] : [];
      const index = options.findIndex((option, index) => option.face === face && !taken.includes(index));
      withPlace.set(key, index);
      return face !== undefined && index >= 0;
    });
    if (isWhole) found = withPlace;
  }
  return new Set(found.values()).size === options.length ? found : null;
}
