// CodeMirror, set up for Lua. Each file keeps its own selection and undo history, and what is typed
// goes to the file after a pause.
import { acceptCompletion, completionStatus } from "@codemirror/autocomplete";
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { highlightSelectionMatches, openSearchPanel, searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import * as views from "@codemirror/view";
import { element } from "../dom";
import type { Files } from "../files";
import { _ } from "../words";
import { advice } from "./advice";
import { doubledCloser, referencesIn } from "./lua/tokens";
import { lua, theme, wrapping } from "./looks";
import { type Mark, markLines, marks } from "./marks";
import { isShipped, type Moves, type Scripts, shortName } from "./scripts";

const PAUSE = 500; // milliseconds

export interface Listener {
  /** A shipped script has been typed in. It is to be copied, and `follow` told where to. */
  copyWanted(): void;
  /** The text has stood still for a pause, and is in its file. */
  settled(): void;
  /** A name of another script was followed. */
  open(path: string): void;
}

interface Sheet {
  state: EditorState;
  scroll?: ReturnType<views.EditorView["scrollSnapshot"]>;
}

/** CodeMirror's own words. */
const phrases = () => ({
  Find: _("Find"),
  Replace: _("Replace with"),
  next: _("Next match"),
  previous: _("Previous match"),
  all: _("Select all"),
  "match case": _("Match case"),
  regexp: _("Regular expression"),
  "by word": _("Whole words"),
  replace: _("Replace"),
  "replace all": _("Replace all"),
  close: _("Close"),
  Completions: _("Completions"),
  "Go to line": _("Go to line"),
  go: _("Go there"),
});

/** Left to itself, Chromium carries the colour of a selection over to what replaces it, in a style
 * attribute that the page's policy refuses. */
function typeOverSelection(event: InputEvent, view: views.EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  const text = event.inputType === "insertText" && event.cancelable ? event.data : null;
  if (from === to || !text || view.composing) return false;
  const insert = () =>
    state.update(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  const handlers = state.facet(views.EditorView.inputHandler);
  if (!handlers.some((handle) => handle(view, from, to, text, insert))) view.dispatch(insert());
  return true;
}

/** An opening bracket brings its closer, and Enter moves that down a line, where CodeMirror forgets
 * it. One who types a listing as it is printed would get two. */
const stepOverCloser = views.EditorView.inputHandler.of((view, from, to, typed) => {
  const { doc, selection } = view.state;
  if (from !== to || selection.ranges.length > 1 || view.composing) return false;
  const end = doubledCloser(doc.toString(), from, typed);
  if (end === undefined) return false;
  const line = doc.lineAt(from);
  const changes = line.text.trim()
    ? { from, to: end - 1 }
    : { from: line.from, to: doc.lineAt(end).from };
  const anchor = end - (changes.to - changes.from);
  view.dispatch({ changes, selection: { anchor }, userEvent: "input.type", scrollIntoView: true });
  return true;
});

export class Editor {
  /** In a shadow root CodeMirror's styles are constructed sheets, which the page's policy allows. */
  readonly dom = element("div", { className: "editor" });
  /** The file that is shown, or "". */
  path = "";
  private readonly view: views.EditorView;
  private readonly sheets = new Map<string, Sheet>();
  private readonly words = new Compartment();
  private readonly common: Extension;
  /** Set while the file lacks something that was typed. */
  private timer: number | undefined;

  constructor(
    private readonly files: Files,
    private readonly scripts: Scripts,
    private readonly listener: Listener,
  ) {
    const root = this.dom.attachShadow({ mode: "open" });
    this.view = new views.EditorView({ root, parent: root });
    this.common = [
      theme,
      marks,
      views.lineNumbers(),
      views.drawSelection(),
      views.highlightActiveLine(),
      views.highlightActiveLineGutter(),
      views.highlightSpecialChars(),
      wrapping,
      EditorState.allowMultipleSelections.of(true),
      commands.history(),
      highlightSelectionMatches({ minSelectionLength: 2 }),
      indentUnit.of("  "),
      this.words.of([]),
      views.keymap.of([
        // A list that has only just opened cannot be taken from yet, but Tab was not meant to indent.
        {
          key: "Tab",
          run: (view) => acceptCompletion(view) || completionStatus(view.state) === "active",
        },
        { key: "F12", run: (view) => this.followName(view.state.selection.main.head) },
        commands.indentWithTab,
        ...closeBracketsKeymap,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
        ...searchKeymap,
        ...lintKeymap.filter(({ key }) => key === "F8"),
      ]),
      views.EditorView.domEventHandlers({
        beforeinput: typeOverSelection,
        blur: () => this.flush(),
        mousedown: (event, view) =>
          (event.ctrlKey || event.metaKey) && this.followName(view.posAtCoords(event) ?? -1),
      }),
      views.EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) this.changed();
      }),
    ];
  }

  /** Whether the file is as it is shown. */
  get settled(): boolean {
    return this.timer === undefined;
  }

  /** Shows a file, or with "" none. */
  open(path: string): void {
    this.flush();
    const { view } = this;
    if (path !== this.path) {
      if (this.path)
        this.sheets.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
      const sheet = this.sheets.get(path) ?? { state: this.newState(path) };
      this.path = path;
      view.setState(sheet.state);
      if (sheet.scroll) view.dispatch({ effects: sheet.scroll });
      else view.scrollDOM.scrollTo(0, 0);
    }
    this.dom.hidden = !path;
    this.refresh();
  }

  /** Takes up the language, and what someone else has written to the file. Undo takes that back. */
  refresh(): void {
    const label = _("%s. Escape and then Tab leaves the editor.", shortName(this.path));
    if (this.view.contentDOM.ariaLabel !== label) {
      const attributes = views.EditorView.contentAttributes.of({ "aria-label": label });
      const words = [EditorState.phrases.of(phrases()), attributes];
      this.view.dispatch({ effects: this.words.reconfigure(words) });
    }
    const [old, text] = [this.view.state.doc.toString(), this.scripts.read(this.path)];
    if (!this.settled || !this.files.exists(this.path) || old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head++;
    while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      annotations: commands.isolateHistory.of("full"),
    });
  }

  /** Files have new paths, and their histories go with them. */
  follow(moves: Moves): void {
    for (const [from, to] of moves) {
      const sheet = this.sheets.get(from);
      this.sheets.delete(from);
      if (sheet) this.sheets.set(to, sheet);
    }
    this.path = moves.get(this.path) ?? this.path;
  }

  flush(): void {
    if (this.settled) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!isShipped(this.path)) this.files.write(this.path, this.view.state.doc.toString());
    this.listener.settled();
  }

  /** Marks go by the lines of the file, so they wait while that is behind. */
  mark(list: Mark[]): void {
    if (this.settled) markLines(this.view, list);
  }

  /** Puts the cursor at the start of a line's text. */
  goTo(number: number): void {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const anchor = line.from + Math.max(line.text.search(/\S/), 0);
    const effects = views.EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
  }

  focus(): void {
    this.view.focus();
  }

  /** For those with no keys to do it by. */
  command(name: "undo" | "redo" | "find"): void {
    this.focus();
    (name === "find" ? openSearchPanel : commands[name])(this.view);
  }

  private newState(path: string): EditorState {
    const code = [lua, indentOnInput(), bracketMatching(), closeBrackets(), stepOverCloser];
    const help = advice(this.scripts, () => this.path);
    return EditorState.create({
      doc: this.scripts.read(path),
      extensions: [this.common, path.endsWith(".lua") ? [code, help] : []],
    });
  }

  private changed(): void {
    const written = this.view.state.doc.toString() === this.scripts.read(this.path);
    if (this.settled && written) return;
    this.wait();
    if (isShipped(this.path)) this.listener.copyWanted();
  }

  /** To read a list of completions is no pause: the word is known to be half written. */
  private wait(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (completionStatus(this.view.state) === "active") this.wait();
      else this.flush();
    }, PAUSE);
  }

  private followName(at: number): boolean {
    const references = referencesIn(this.view.state.doc.toString());
    const reference = references.find(({ from, to }) => from - 1 <= at && at <= to + 1);
    const path = reference && this.scripts.resolve(this.path, reference);
    if (path) this.listener.open(path);
    return Boolean(path);
  }
}
