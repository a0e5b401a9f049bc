// Faults and warnings in the editor: the line is underlined, and the message stands below it.
import { type Diagnostic, linter, setDiagnostics, setDiagnosticsEffect } from "@codemirror/lint";
import { StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { element } from "../dom";

export interface Mark {
  /** A path, or "". */
  file: string;
  /** From 1, or 0 for the whole file. */
  line: number;
  /** Without its place. */
  message: string;
  severity: "error" | "warning";
}

class Message extends WidgetType {
  constructor(private readonly said: Diagnostic) {
    super();
  }

  override eq({ said }: Message): boolean {
    return said.message === this.said.message && said.severity === this.said.severity;
  }

  toDOM(): HTMLElement {
    const { severity, message } = this.said;
    return element("div", { className: `mark ${severity}`, lang: "en" }, message);
  }
}

const messages = StateField.define({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(setDiagnosticsEffect));
    if (!given) return old.map(changes);
    const below = (said: Diagnostic) =>
      Decoration.widget({ widget: new Message(said), block: true, side: 1 }).range(
        newDoc.lineAt(said.to).to,
      );
    return Decoration.set((given.value as Diagnostic[]).map(below), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const marks = [messages, linter(null, { tooltipFilter: () => [] })];

export function markLines(view: EditorView, list: Mark[]): void {
  const { doc } = view.state;
  const diagnostics = list.map(({ line, message, severity }) => {
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return { from: from + Math.max(text.search(/\S/), 0), to, message, severity };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
