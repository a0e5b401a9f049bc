// The panels under the editor: what a command has found, and what the game's scripts print.
import { element } from "../dom";
import { plain } from "../notices";
import { _, caption } from "../words";
import type { Report } from "./findings";
import type { Mark } from "./marks";
import { printed } from "./printed";
import { shortName } from "./scripts";

const MOST_ITEMS = 200;

export const placeOf = ({ file, line }: Mark) => shortName(file) + (line ? `:${line}` : "");

/** A heading with a button, over something that scrolls. */
class Panel {
  readonly title = element("p");
  readonly button = element("button");
  readonly body = element("div", { className: "body", tabIndex: 0 });
  readonly dom;

  constructor(className: string) {
    const head = element("div", { className: "head" }, this.title, this.button);
    this.dom = element("section", { className: `panel ${className}`, hidden: true }, head);
    this.dom.append(this.body);
  }
}

export class Results extends Panel {
  constructor(private readonly goTo: (mark: Mark) => void) {
    super("results");
    this.title.role = "status";
    caption(this.dom, "Results", "aria-label");
  }

  wait(command: string, stop: () => void): void {
    this.head(_("Running %s", plain(command)), "", _("Stop"), stop);
    this.body.replaceChildren();
  }

  show({ summary, passed, items, text }: Report, close: () => void): void {
    this.head(summary, passed ? "good" : "error", _("Close"), close);
    const rows = items.slice(0, MOST_ITEMS).map((item) => {
      const words = [item.message ? "✗" : "✓", item.title, item.file && placeOf(item)];
      const className = item.message ? item.severity : "good";
      const link = element("button", { className }, words.filter(Boolean).join("  "));
      link.onclick = () => this.goTo(item);
      return element("li", {}, link, element("pre", { lang: "en" }, item.message));
    });
    this.body.replaceChildren(element("ul", {}, ...rows), element("pre", {}, text));
    this.body.scrollTo(0, 0);
  }

  /** After an edit, good news may be false. Bad news stays, to be worked through. */
  outdate(): void {
    if (this.title.className === "good") this.dom.hidden = true;
  }

  private head(title: string, className: string, label: string, act: () => void): void {
    this.dom.hidden = false;
    Object.assign(this.title, { textContent: title, className });
    Object.assign(this.button, { textContent: label, onclick: act });
  }
}

export class Printed extends Panel {
  private due = false;

  constructor(cleared: () => void) {
    super("printed");
    caption(this.title, "Printed by the game’s scripts");
    caption(this.button, "Clear the list").onclick = () => {
      printed.lines = [];
      this.draw();
      cleared();
    };
    printed.onLine = () => {
      if (!this.due) setTimeout(() => this.draw(), 100); // a script may print in every tick
      this.due = true;
    };
    this.draw();
  }

  private draw(): void {
    this.due = false;
    this.dom.hidden = printed.lines.length === 0;
    this.body.replaceChildren(element("pre", {}, plain(printed.lines.join("\n"))));
    this.body.scrollTo(0, this.body.scrollHeight);
  }
}
