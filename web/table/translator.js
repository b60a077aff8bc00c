// A page's own words in the deck's language. The room sends their translations, by their English.

/** Every plural form that whole numbers need has come up by here. */
const SAMPLED = 200;
/** @type {Intl.LDMLPluralRule[]} */
const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

/** @typedef {Record<string, string | number>} Values */

/**
 * Marks a text that is translated later, so that the catalogues have it.
 * @param {string} english
 */
export function msg(english) {
  return english;
}

/** @param {string} text */
export function capital(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

/**
 * Gives the place of a number's form among a language's. What is no number takes the last.
 * @param {string} language
 * @returns {(value: string | number) => number}
 */
function formsOf(language) {
  const rules = new Intl.PluralRules(language);
  const used = new Set(Array.from({ length: SAMPLED + 1 }, (_, number) => rules.select(number)));
  const order = CATEGORIES.filter((category) => used.has(category));
  return (value) => (/^-?\d+$/.test(`${value}`) ? order.indexOf(rules.select(Number(value))) : -1);
}

export class Translator {
  language = "en";
  /** @type {Record<string, string>} */
  #texts = {};
  #english = formsOf("en");
  #own = this.#english;
  #page;

  /** @param {string} page The context of its texts in a catalogue. */
  constructor(page) {
    this.#page = page;
  }

  /** @param {{ language: string, texts: Record<string, string> }} deck */
  use({ language, texts }) {
    this.#texts = texts;
    try {
      [this.language = "en"] = Intl.getCanonicalLocales(language);
    } catch {
      // A deck may have a code that no browser takes.
      this.language = "en";
    }
    this.#own = formsOf(this.language);
  }

  /**
   * Fills in `{name}`, `{Name}` with a capital, and `{name: card | cards}`.
   * @param {string} key The English, perhaps after a context, as in `[a button] Draw`.
   * @param {Values} [values]
   * @param {Values} [counts] What plurals go by, where that is not the value that is shown.
   */
  translate = (key, values = {}, counts = values) => {
    const [, context, english = key] = /^\[([^\]]+)\] (.*)$/s.exec(key) ?? [];
    const own = this.#texts[`[${this.#page}${context ? `, ${context}` : ""}] ${english}`];
    const formOf = own === undefined ? this.#english : this.#own;
    return (own ?? english)
      .replace(/\{(\w+): ((?:[^{}]|\{\w+\})*)\}/g, (_, name, list) => {
        const forms = /** @type {string} */ (list).split("|");
        return (forms[formOf(counts[name] ?? "")] ?? forms.at(-1) ?? "").trim();
      })
      .replace(/\{(\w+)\}/g, (gap, name) => {
        const value = values[name.toLowerCase()];
        return value === undefined ? gap : name === name.toLowerCase() ? `${value}` : capital(`${value}`);
      });
  };
}
