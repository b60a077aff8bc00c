// Where a cursor stands in YAML that is only half typed, which a parser could not say.

export interface YamlPlace {
  /** From the outermost. */
  keys: string[];
  /** The value of the last key is being typed, and not a key under it. */
  isValue: boolean;
}

export function placeAfter(before: string): YamlPlace {
  let blocks: { indent: number; key: string }[] = [];
  /** The open brackets, each with the key whose value it is, unless that is a block's. */
  const brackets: { sign: string; key: string | null }[] = [];
  let key: string | null = null;
  const lines = before.split("\n");
  for (const [number, whole] of lines.entries()) {
    const line = whole.replace(/"[^"]*"|(^|\s)#.*/g, "");
    if (line.trim() === "" && number < lines.length - 1) continue;
    const indent = /^[\s-]*/.exec(line)?.[0].length ?? 0;
    if (brackets.length === 0) {
      blocks = blocks.filter((block) => block.indent < indent);
      key = null;
    }
    for (const [sign, name] of line.matchAll(/(\w[\w-]*)\s*:(?=\s|$)|[{}[\],]/g)) {
      if (name !== undefined && brackets.length === 0 && key === null) blocks.push({ indent, key: name });
      if (sign === "{" || sign === "[") brackets.push({ sign, key: brackets.length > 0 ? key : null });
      if (sign === "}" || sign === "]") brackets.pop();
      key = name ?? null;
    }
  }
  const inner = brackets.length > 0 ? [...brackets.map((open) => open.key), key] : [];
  return {
    keys: [...blocks.map((block) => block.key), ...inner.filter((name) => name !== null)],
    isValue: key !== null || brackets.at(-1)?.sign === "[",
  };
}
