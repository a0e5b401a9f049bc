// Playing with fingers: buttons beside the canvas, and taps and swipes on it.
import { element, part } from "./dom";
import type { Control, Game, Status } from "./game";
import { sendKey } from "./keys";
import { _ } from "./words";

type Press = (down: boolean) => void;

/** Outlines in a square of 24. */
const ICONS: Record<string, string> = {
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  drop: "M12 3v13M6 10l6 6 6-6M5 21h14",
  cw: "M19.5 14a7.7 7.7 0 1 1-1-6.5M19.5 3v5h-5",
  ccw: "M4.5 14a7.7 7.7 0 1 0 1-6.5M4.5 3v5h5",
};

/** What lies under each thumb in a game. The rest goes in a row above them. */
const THUMBS = [
  ["left", "right", "down"],
  ["ccw", "cw", "drop"],
];

/** So many CSS pixels of a swipe are one notch of a wheel. */
const NOTCH = 30;

/** A game can end under a thumb that is still tapping, and Enter takes the place of the drop. So the
 * menu's buttons wait for a lull of so many milliseconds, unless the menu was asked for. */
const LULL = 600;

function icon(outline: string): SVGElement {
  const SVG = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return picture;
}

class Pad {
  private readonly presses = new WeakMap<Element, Press>();
  private readonly fingers = new Map<number, Element>();
  private layout = "";
  /** The time of the last tap that was meant for a game. */
  private playedAt = -Infinity;

  constructor(
    private readonly host: HTMLElement,
    private readonly game: Game,
  ) {
    game.watch((status) => this.lay(status));
    host.addEventListener("pointerdown", (event) => {
      event.preventDefault(); // the focus stays with the canvas
      game.canvas.focus();
      const stray = !game.status.steered && event.timeStamp - this.playedAt < LULL;
      if (game.status.steered || stray) this.playedAt = event.timeStamp;
      if (!stray) this.put(event.pointerId, (event.target as Element).closest("button"));
    });
    host.addEventListener("contextmenu", (event) => event.preventDefault());
    window.addEventListener("pointermove", (event) => this.slide(event));
    for (const type of ["pointerup", "pointercancel"] as const)
      window.addEventListener(type, (event) => this.put(event.pointerId, null));
  }

  private put(finger: number, button: Element | null): void {
    const before = this.fingers.get(finger);
    this.fingers.delete(finger);
    if (before && ![...this.fingers.values()].includes(before)) this.press(before, false);
    if (!button) return;
    this.fingers.set(finger, button);
    this.press(button, true);
  }

  private press(button: Element, down: boolean): void {
    button.classList.toggle("down", down);
    this.presses.get(button)?.(down);
  }

  /** A thumb can roll from one direction to another, but never onto a drop. */
  private slide(event: PointerEvent): void {
    const from = this.fingers.get(event.pointerId);
    if (!from?.parentElement?.matches(".steering")) return;
    const to = document.elementFromPoint(event.clientX, event.clientY)?.closest("button");
    if (to && to !== from && to.parentElement === from.parentElement) this.put(event.pointerId, to);
  }

  private button(title: string, outline: string | undefined, press: Press): HTMLElement {
    const face = outline ? icon(outline) : title;
    const button = element("button", { tabIndex: -1, ariaLabel: title }, face);
    this.presses.set(button, press);
    return button;
  }

  private gameButtons(controls: Control[]): HTMLElement[][] {
    const button = ({ number, name, title }: Control) =>
      this.button(title, ICONS[name ?? ""], (down) => {
        if (name === "menu") this.playedAt = -Infinity;
        this.game.ask("web_touch", number, down);
      });
    const named = (name: string) => controls.filter((control) => control.name === name);
    const placed = [...THUMBS.flat(), "restart"]; // that is in the menu, safe from a stray thumb
    const rest = controls.filter(({ name }) => !placed.includes(name ?? ""));
    return [...THUMBS.map((names) => names.flatMap(named)), rest].map((some) => some.map(button));
  }

  /** They stand for the keys that the window's hints name. */
  private menuButtons(): HTMLElement[][] {
    const key = (code: string, title: string, outline?: string) =>
      this.button(title, outline, (down) =>
        sendKey(this.game, down ? "keydown" : "keyup", { code }),
      );
    return [
      [
        key("ArrowLeft", _("Left arrow"), ICONS.left),
        key("ArrowRight", _("Right arrow"), ICONS.right),
        key("ArrowUp", _("Up arrow"), ICONS.up),
        key("ArrowDown", _("Down arrow"), ICONS.down),
      ],
      [key("Escape", "Esc"), key("Space", "Space"), key("Enter", "Enter")],
      [],
    ];
  }

  private lay({ steered, controls, language }: Status): void {
    const layout = JSON.stringify([language, steered && controls]);
    if (layout === this.layout) return;
    this.layout = layout;
    const names = [steered ? "left steering" : "left", "right", "rest"];
    const groups = steered ? this.gameButtons(controls) : this.menuButtons();
    this.host.replaceChildren(
      ...groups.map((buttons, place) => element("div", { className: names[place] }, ...buttons)),
    );
  }
}

/** SDL would take the start of each swipe for a click. Without it, the browser makes a click of a
 * tap, and a swipe scrolls. */
function scrollBySwipe(canvas: HTMLCanvasElement): void {
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
    document.addEventListener(
      type,
      (event) => {
        if (event.target === canvas) event.stopPropagation();
      },
      { capture: true, passive: true },
    );
  let mark = 0;
  canvas.addEventListener("pointerdown", (event) => (mark = event.clientY));
  canvas.addEventListener("pointermove", ({ pointerType, clientY }) => {
    const notches = pointerType === "touch" ? Math.trunc((mark - clientY) / NOTCH) : 0;
    mark -= notches * NOTCH;
    if (notches) canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 100 * notches }));
  });
}

/** The buttons are there for as long as fingers are used rather than a keyboard. */
export function offerTouch(game: Game): void {
  const host = part("pad");
  new Pad(host, game);
  scrollBySwipe(game.canvas);
  const show = (shown: boolean) => {
    host.hidden = !shown;
    game.ask("web_buttons", shown);
  };
  show(matchMedia("(pointer: coarse)").matches);
  game.canvas.addEventListener("pointerup", ({ pointerType }) => {
    if (pointerType === "touch") setTimeout(() => show(true)); // after the tap's click
  });
  game.canvas.addEventListener("keydown", ({ isTrusted }) => {
    if (isTrusted && !host.hidden) show(false);
  });
}
