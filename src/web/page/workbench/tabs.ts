// The row of files above the editor. It is one stop for Tab, and the arrows move within it.
import { element } from "../dom";
import { nameOf } from "../files";
import { _, caption } from "../words";
import { isShipped, shortName } from "./scripts";

export interface Tab {
  path: string;
  inPlay: boolean;
  faulty: boolean;
}

export class Tabs {
  readonly dom = element("div", { className: "tabs", role: "tablist" });
  private drawn = "";

  /** `pick` hears whether the keys should stay in the row. */
  constructor(private readonly pick: (path: string, stay: boolean) => void) {
    caption(this.dom, "Scripts", "aria-label");
  }

  draw(tabs: Tab[], current: string): void {
    const digest = JSON.stringify([tabs, current, document.documentElement.lang]);
    if (digest === this.drawn) return;
    this.drawn = digest;
    const focused = this.dom.contains(document.activeElement);
    const buttons = tabs.map(({ path, inPlay, faulty }, place) => {
      const notes = [shortName(path), inPlay && _("in play"), faulty && _("has a fault")];
      const title = notes.filter(Boolean).join(", ");
      const tab = element("button", { role: "tab", title, ariaLabel: title }, nameOf(path));
      tab.ariaSelected = String(path === current);
      tab.tabIndex = path === current ? 0 : -1;
      tab.classList.toggle("shipped", isShipped(path));
      tab.classList.toggle("in-play", inPlay);
      tab.classList.toggle("error", faulty);
      tab.onclick = () => this.pick(path, false);
      tab.onkeydown = (event) => {
        const places = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 };
        const to = Object.entries(places).find(([key]) => key === event.key)?.[1];
        if (to === undefined) return;
        event.preventDefault();
        this.pick(tabs.at(to % tabs.length)?.path ?? path, true);
      };
      return tab;
    });
    this.dom.replaceChildren(...buttons);
    const chosen = buttons.find((tab) => tab.tabIndex === 0);
    chosen?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (focused) chosen?.focus();
  }
}
