// Messages of the page's own, in a strip above the game.
import { element, part } from "./dom";
import { caption } from "./words";

const MOST = 3;

/** It stays until it is dismissed. The same message is not shown twice at once. */
export function warn(message: string): void {
  const strip = part("notices");
  if ([...strip.querySelectorAll("p")].some((shown) => shown.textContent === message)) return;
  const close = caption(element("button", {}, "×"), "Dismiss", "aria-label");
  const notice = element("div", {}, element("p", {}, message), close);
  close.onclick = () => {
    notice.remove();
    part("canvas").focus();
  };
  strip.append(notice);
  if (strip.children.length > MOST) strip.firstElementChild?.remove();
}

export function dismissAll(): void {
  part("notices").replaceChildren();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
