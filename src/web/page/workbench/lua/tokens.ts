// Lua's tokens. Any text has some, since most of what an editor sees is half written.

export interface Token {
  kind: "name" | "keyword" | "string" | "number" | "sign" | "comment";
  text: string;
  from: number;
  to: number;
}

export const KEYWORDS = (
  "and break do else elseif end false for function goto if in local nil not or repeat return " +
  "then true until while"
).split(" ");

/** Its groups: a comment, the level of a long one, a string, the same, a number and a word. */
const TOKEN = new RegExp(
  [
    String.raw`(--\[(=*)\[[^]*?(?:\]\2\]|$)|--.*)`,
    String.raw`(\[(=*)\[[^]*?(?:\]\4\]|$)|"(?:[^"\\\n]|\\[^])*"?|'(?:[^'\\\n]|\\[^])*'?)`,
    String.raw`(\d(?:[eEpP][-+]|[\w.])*)`,
    String.raw`([A-Za-z_]\w*)`,
    String.raw`\.{1,3}|[=~<>]=|::|<<|>>|//|\S`,
  ].join("|"),
  "g",
);

function kindOf([text, comment, , string, , number, word]: RegExpExecArray): Token["kind"] {
  if (word) return KEYWORDS.includes(text) ? "keyword" : "name";
  return comment ? "comment" : string ? "string" : number ? "number" : "sign";
}

export function tokensOf(text: string): Token[] {
  return Array.from(text.matchAll(TOKEN), (match) => ({
    kind: kindOf(match),
    text: match[0],
    from: match.index,
    to: match.index + match[0].length,
  }));
}

/** A place where a script names another. `from` and `to` are inside the quotes. */
export interface Reference {
  /** "rules" is a part of a scenario's stack. */
  how: "extends" | "require" | "rules";
  name: string;
  from: number;
  to: number;
}

export function referencesIn(text: string): Reference[] {
  const found: Reference[] = [];
  let how: Reference["how"] | undefined;
  let listed = false;
  for (const token of tokensOf(text)) {
    if (token.text === "extends" || token.text === "require" || token.text === "rules") {
      [how, listed] = [token.text, false];
    } else if (how && /^["']/.test(token.text)) {
      const inside = token.text.replace(/^(.)(.*?)\1?$/s, "$2");
      let from = token.from + 1;
      for (const name of how === "rules" ? inside.split("+") : [inside]) {
        found.push({ how, name, from, to: from + name.length });
        from += name.length + 1;
      }
      if (!listed) how = undefined;
    } else if (how === "extends" && token.text === "{") {
      listed = true;
    } else if (token.text !== (listed ? "," : how === "require" ? "(" : "=")) {
      if (token.kind !== "comment") how = undefined;
    }
  }
  return found;
}

const OPENERS = ["{", "(", "[", "function", "do", "if", "repeat"];
const CLOSERS = ["}", ")", "]", "end", "until"];

/** Where the bracket ends that one typed at `at` would double: the same one is next, on a later line,
 * and every bracket of its kind is closed already. */
export function doubledCloser(text: string, at: number, typed: string): number | undefined {
  const opener = { "}": "{", ")": "(" }[typed];
  if (!opener) return undefined;
  const tokens = tokensOf(text);
  const count = (sign: string) => tokens.filter((token) => token.text === sign).length;
  const next = tokens.find(({ to }) => to > at);
  const below = next?.text === typed && text.slice(at, next.from).includes("\n");
  return below && count(opener) === count(typed) ? next.to : undefined;
}

/** The column for a line that starts with `line`, after the text `before`. It is a step in from the
 * line that opened its block, or else under the first item if that follows its brace, as the rows of
 * a shape do. Null inside a long string or comment. */
export function indentation(before: string, line: string, step: number): number | null {
  const tokens = tokensOf(`${before} `);
  if ((tokens.at(-1)?.to ?? 0) > before.length && /^(--)?\[=*\[/.test(tokens.at(-1)?.text ?? ""))
    return null;
  const open: Token[] = [];
  for (const token of tokens) {
    if (OPENERS.includes(token.text)) open.push(token);
    else if (CLOSERS.includes(token.text)) open.pop();
  }
  const opener = open.at(-1);
  if (!opener) return 0;
  const start = before.lastIndexOf("\n", opener.from) + 1;
  const margin = before.slice(start, opener.to).search(/\S/);
  const closes = /\w/.test(opener.text) ? /^\s*(end|until|else|elseif)\b/ : /^\s*[}\])]/;
  if (closes.test(line)) return margin;
  const gap = opener.text === "{" ? /^ *(?=[^\s-]|-\d)/.exec(before.slice(opener.to)) : null;
  return gap ? opener.to - start + gap[0].length : margin + step;
}
