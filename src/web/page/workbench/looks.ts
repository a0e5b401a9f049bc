// How Lua is coloured and indented, and the editor's styles. The colours are style.css's.
import { HighlightStyle, indentService } from "@codemirror/language";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua as mode } from "@codemirror/legacy-modes/mode/lua";
import { Decoration, EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { indentation } from "./lua/tokens";

const language = StreamLanguage.define({
  ...mode,
  token(stream, state) {
    const style = mode.token(stream, state);
    if (style !== "variable" && style !== "builtin") return style;
    const isKey = !stream.current().includes(".") && stream.match(/^\s*=(?!=)/, false);
    return isKey ? "propertyName" : null;
  },
  // The mode's own would outdent a key such as `ending`, and not an `elseif`.
  languageData: { ...mode.languageData, indentOnInput: /^\s*(?:end|until|else|[)}])\w?$/ },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "#c9a2ff" },
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--gold)" },
  { tag: tags.comment, color: "var(--dim)" },
]);

export const lua = [
  language,
  syntaxHighlighting(colours),
  indentService.of((context, at) => {
    const { from, text } = context.lineAt(at, 1);
    const { doc } = context.state;
    // While several lines are indented at once, the earlier ones are not yet where they will be.
    const lines = doc.sliceString(0, from).split("\n");
    const before = lines.map((line, place) => {
      const margin = line.trim() ? context.lineIndent(doc.line(place + 1).from, -1) : 0;
      return " ".repeat(margin) + line.trimStart();
    });
    const next = context.simulatedBreak === at ? context.textAfterPos(at) : text;
    return indentation(before.join("\n"), next, context.unit);
  }),
];

/** The rest of a long line hangs a little further in than its start. */
export const wrapping = [
  EditorView.lineWrapping,
  EditorView.decorations.of(({ state, viewport }) => {
    const lines = [];
    for (let at = viewport.from; at <= viewport.to; at = state.doc.lineAt(at).to + 1) {
      const { from, text } = state.doc.lineAt(at);
      const hang = Math.min(text.search(/[^ ]|$/), 12) + 3;
      const style = `text-indent: -${hang}ch; padding-left: ${hang + 1}ch`;
      lines.push(Decoration.line({ attributes: { style } }).range(from));
    }
    return Decoration.set(lines);
  }),
];

const tint = (colour: string, percent: number) =>
  `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

export const theme = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--back)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
    ".cm-gutters": { border: "none", background: "var(--back)", color: "var(--faint)" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "2.6em" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused .cm-activeLine": { background: tint("text", 5) },
    "&.cm-focused .cm-activeLineGutter": { color: "var(--text)" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-selectionBackground": { background: `${tint("accent", 28)} !important` },
    ".cm-selectionMatch": { background: tint("accent", 14) },
    ".cm-searchMatch": { background: tint("gold", 25) },
    ".cm-searchMatch-selected": { outline: "1px solid var(--gold)" },

    ".mark": {
      maxHeight: "16em",
      padding: "0.2em 0.6em",
      borderLeft: "3px solid var(--bad)",
      overflow: "auto",
      background: tint("bad", 16),
      fontSize: "0.9em",
      whiteSpace: "pre-wrap",
    },
    ".mark.warning": { borderColor: "var(--gold)", background: tint("gold", 12) },

    ".cm-tooltip": {
      border: "1px solid var(--faint)",
      borderRadius: "6px",
      background: "var(--panel)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": {
      maxWidth: "min(24em, 90vw)",
      maxHeight: "13em",
      fontFamily: "var(--mono)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2em 0.5em" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: tint("accent", 28) },
    ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
    ".cm-completionDetail": { color: "var(--dim)", fontSize: "0.9em", fontStyle: "normal" },
    ".cm-tooltip.cm-completionInfo": { padding: "0", whiteSpace: "normal" },
    ".help": { maxWidth: "min(26em, 85vw)", padding: "0.5em 0.7em" },
    ".help p": { margin: "0.3em 0 0" },
    ".help code": { color: "var(--accent)", fontFamily: "var(--mono)", fontSize: "0.92em" },

    ".cm-panels": { background: "var(--panel)", color: "inherit" },
    ".cm-button, .cm-textfield": {
      border: "none",
      borderRadius: "6px",
      background: "var(--raised)",
      color: "inherit",
      font: "inherit",
    },
    ".cm-panel.cm-search [name=close]": { color: "inherit", fontSize: "1.3em" },
  },
  { dark: true },
);
