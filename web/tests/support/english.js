/** Words that neither German nor Spanish has, and gaps that are not filled. */
const ENGLISH =
  /(?<!\p{L})(the|and|you|your|of|to|is|it|cards?|draws?|plays?|turn|round|wild|skip|red|blue|green|yellow|with|for|not|pile|next|who|add|rules?)(?!\p{L})|[{}]/iu;

/**
 * What is still English of all that an element shows, offers or tells a screen reader.
 * @param {import("playwright-core").Locator} root
 */
export async function englishIn(root) {
  const labels = await root.evaluate((root) =>
    [...root.querySelectorAll("*")].flatMap((part) =>
      ["aria-label", "title", "alt", "placeholder"].map((name) => part.getAttribute(name) ?? ""),
    ),
  );
  const texts = [...(await root.innerText()).split("\n"), ...labels];
  return [...new Set(texts.filter((text) => ENGLISH.test(text)))];
}
