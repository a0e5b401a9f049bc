// Completion, and help under the pointer.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { element } from "../dom";
import { helpOfTypes, type Script, spotAt } from "./lua/knowledge";
import { KEYWORDS, referencesIn, type Token, tokensOf } from "./lua/tokens";
import { type Declarations, type Member, only, parameters, spell, type Type } from "./lua/types";
import { inline } from "./prose";
import { isTest, type Scripts } from "./scripts";

function scriptOf(scripts: Scripts, path: string, text: string): Script {
  return {
    text,
    isTest: isTest(path),
    required(name) {
      const found = scripts.resolve(path, { how: "require", name });
      return found ? scriptOf(scripts, found, scripts.read(found)) : undefined;
    },
  };
}

function card(heading: string, ...paragraphs: string[]): HTMLElement {
  const lines = paragraphs.filter(Boolean).map((text) => element("p", {}, ...inline(text)));
  const title = heading ? [element("code", {}, heading)] : [];
  return element("div", { className: "help", lang: "en" }, ...title, ...lines);
}

function cardOf(known: Declarations, { name, type, help }: Member): HTMLElement {
  const forms = helpOfTypes(known, type).map((it) => `\`${it.name.slice(5)}\`: ${it.help}`);
  return card(type[0] ? `${name}: ${spell(type)}` : name, help, ...forms);
}

function option(known: Declarations, member: Member, more: Partial<Completion> = {}): Completion {
  const callable = known.callable(member.type);
  return {
    label: member.name,
    detail: callable && member.type.length === 1 ? parameters(callable) : spell(member.type),
    info: () => cardOf(known, member),
    ...more,
  };
}

/** The texts that a value may be, in their quotes: its choices, or the examples in its help. */
function choices(known: Declarations, wanted: Type): Completion[] {
  const examples = helpOfTypes(known, wanted)
    .filter(({ name }) => /Delay|Speed|Color/.test(name))
    .flatMap(({ help }) => (help.match(/"[^"]+"/g) ?? []).map((text) => ({ text, help })));
  return [...only(known.expand(wanted), "choice"), ...examples].map(({ text, help }) => ({
    label: text,
    info: help ? () => card("", help) : undefined,
    boost: 3,
  }));
}

function values(known: Declarations, wanted: Type): Completion[] {
  const shapes = known.expand(wanted);
  const names = only(shapes, "named").map(({ name }) => name);
  const options = choices(known, wanted);
  const callable = known.callable(wanted);
  if (callable) {
    const label = `function${parameters(callable).replaceAll("?", "")}`;
    options.push(snippetCompletion(`${label}\n\t\${}\nend`, { label, boost: 2 }));
  }
  if (shapes.some(({ is }) => is === "record" || is === "map" || is === "list"))
    options.push(snippetCompletion("{ ${} }", { label: "{ }", boost: 1 }));
  if (names.includes("boolean")) options.push({ label: "true", boost: 1 });
  if (names.includes("boolean") || names.includes("false")) options.push({ label: "false" });
  return options;
}

/** Completes inside quotes: the name of a script, or one of a value's choices. */
function completeString(scripts: Scripts, path: string, text: string, token: Token, at: number) {
  const reference = referencesIn(text).find(({ from, to }) => from <= at && at <= to);
  if (reference) {
    const options = [...scripts.namesFor(path, reference.how)].map(([label, file]) => ({
      label,
      info: () => card("", scripts.summary(file)),
    }));
    return { from: reference.from, to: reference.to, options };
  }
  const { known, wanted = [] } = spotAt(scriptOf(scripts, path, text), token.from);
  const options = choices(known, wanted).map((it) => ({ ...it, label: it.label.slice(1, -1) }));
  return { from: token.from + 1, options };
}

function complete(
  scripts: Scripts,
  path: string,
  { state, pos, explicit }: CompletionContext,
): CompletionResult | null {
  const text = state.doc.toString();
  const token = tokensOf(text).find(({ from, to }) => from < pos && pos <= to);
  if (token?.kind === "comment" || token?.kind === "number") return null;
  if (token?.kind === "string") {
    const after = pos === token.to && /^(.).*\1$/s.test(token.text);
    if (after || token.text.startsWith("[")) return null;
    return completeString(scripts, path, text, token, pos);
  }
  // Enter after `end` or `then` must start a line.
  if (token?.kind === "keyword" && !explicit) return null;

  const word = token?.kind === "name" || token?.kind === "keyword" ? token : undefined;
  const from = word?.from ?? pos;
  const rest = text.slice(word?.to ?? pos);
  const spot = spotAt(scriptOf(scripts, path, `${text.slice(0, from)}_ ${rest}`), from);
  const { known, members, keys, taken, wanted = [], variables } = spot;
  if (members) {
    const isMethod = ({ type }: Member) => known.callable(type)?.takes[0]?.name === "self";
    // A method that is picked after a dot gets its colon.
    const options = members
      .filter((member) => spot.sign === "." || isMethod(member))
      .map((member) =>
        option(known, member, {
          boost: isMethod(member) ? -1 : 0,
          apply(view, { label }, start, end) {
            const insert = (isMethod(member) ? ":" : ".") + label;
            const changes = { from: text.lastIndexOf(spot.sign ?? "", start - 1), to: end, insert };
            const selection = { anchor: changes.from + insert.length };
            view.dispatch({ changes, selection, userEvent: "input.complete" });
          },
        }),
      );
    return { from, options };
  }
  if (!word && !explicit && !/= $/.test(text.slice(0, pos))) return null;

  const equals = /^\s*=/.test(rest) ? "" : " = ";
  const options = (keys ?? [])
    .filter(({ name }) => !taken?.has(name))
    .map((key) => option(known, key, { type: equals && "key", apply: key.name + equals }));
  if (variables && !keys?.length) {
    options.push(...values(known, wanted));
    if (word || options.length === 0) {
      if (!word && !explicit) return null;
      const offered = new Set(options.map(({ label }) => label.replace(/\(.*/, "")));
      const words = KEYWORDS.filter((label) => !offered.has(label));
      options.push(...variables.filter(({ name }) => name !== "_").map((it) => option(known, it)));
      options.push(...words.map((label) => ({ label, boost: -1 })));
    }
  }
  // A name that is whole needs no list, which would take the next Enter.
  const whole = options.some(({ label, type }) => label === word?.text && type !== "key");
  return whole && !explicit ? null : { from, options };
}

function helpAt(scripts: Scripts, path: string, text: string, at: number): Tooltip | null {
  const token = tokensOf(text).find(({ from, to }) => from <= at && at < to);
  if (token?.kind !== "name" && token?.kind !== "string") return null;
  const tip = (dom: HTMLElement) => ({ pos: token.from, end: token.to, create: () => ({ dom }) });
  const reference = referencesIn(text).find(({ from, to }) => from <= at && at < to);
  const file = reference && scripts.resolve(path, reference);
  if (file) return tip(card(reference.name, scripts.summary(file)));

  const { known, ...spot } = spotAt(scriptOf(scripts, path, text), token.from);
  const member = (spot.members ?? spot.variables ?? spot.keys)?.find(
    ({ name }) => name === token.text,
  );
  if (member?.help || member?.type[0]) return tip(cardOf(known, member));
  const choice = only(known.expand(spot.wanted ?? []), "choice").find(
    (it) => it.text === token.text,
  );
  return choice?.help ? tip(card(choice.text, choice.help)) : null;
}

/** `path` gives that of the file in the editor. */
export function advice(scripts: Scripts, path: () => string): Extension {
  return [
    autocompletion({
      override: [(context) => complete(scripts, path(), context)],
      activateOnCompletion: ({ type }) => type === "key",
      icons: false,
    }),
    hoverTooltip(
      ({ state }, at, side) =>
        helpAt(scripts, path(), state.doc.toString(), side < 0 ? at - 1 : at),
      { hideOnChange: true },
    ),
  ];
}
