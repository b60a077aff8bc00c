// Colouring and indenting Rhai.

import { StreamLanguage, type StringStream } from "@codemirror/language";

export const KEYWORDS =
  "as break catch const continue do else export fn for if import in let loop private return switch throw try until while".split(
    " ",
  );

interface State {
  /** What is open, the innermost last: a bracket, a backtick, or a comment's `/*`. */
  open: string[];
}

function inComment(stream: StringStream, { open }: State): string {
  if (stream.match("*/")) open.pop();
  else if (stream.match("/*")) open.push("/*");
  else stream.next();
  return "comment";
}

function inBackticks(stream: StringStream, { open }: State): string {
  if (stream.eat("`")) open.pop();
  else if (stream.match(/^\$\{/)) open.push("{");
  else stream.next();
  return "string";
}

function inCode(stream: StringStream, { open }: State): string | null {
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*")) {
    open.push("/*");
    return "comment";
  }
  if (stream.match(/^"(?:[^"\\]|\\.)*"?|^'(?:[^'\\]|\\.)*'/)) return "string";
  if (stream.match(/^\d\w*/)) return "number";
  if (stream.match(/^\w+/)) return kindOfWord(stream);
  const sign = stream.next() ?? "";
  if ("([{`".includes(sign)) open.push(sign);
  if (")]}".includes(sign)) open.pop();
  return sign === "`" || open.at(-1) === "`" ? "string" : null;
}

function kindOfWord(stream: StringStream): string | null {
  const word = stream.current();
  const isMember = /(?<!\.)\.$/.test(stream.string.slice(0, stream.start));
  if (!isMember && KEYWORDS.includes(word)) return "keyword";
  if (word === "true" || word === "false" || /^[A-Z][A-Z\d_]+$/.test(word)) return "atom";
  return stream.peek() === "(" ? "labelName" : isMember ? "propertyName" : null;
}

export const rhai = StreamLanguage.define<State>({
  name: "rhai",
  startState: () => ({ open: [] }),
  token(stream, state) {
    const inside = state.open.at(-1);
    return (inside === "/*" ? inComment : inside === "`" ? inBackticks : inCode)(stream, state);
  },
  indent({ open }, after, { unit }) {
    if (open.includes("`") || open.includes("/*")) return null;
    return unit * (open.length - Number(/^\s*[}\])]/.test(after)));
  },
  languageData: {
    commentTokens: { line: "//" },
    indentOnInput: /^\s*[}\])]$/,
  },
});
