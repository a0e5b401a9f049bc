// Messages of the page's own, in a strip above the game.
import { element, part } from "./dom";
import { OWN, SHIPPED } from "./files";
import { caption } from "./words";

const MOST = 3;
const FOLDERS = new RegExp(`(?<![\\w.])(${OWN}(/links/[^/+]+)?|${SHIPPED})[/+]`, "g");

/** Without the folders that a visitor never sees. */
export const plain = (message: string) => message.replace(FOLDERS, "");

function noticeOf(message: string): Element | undefined {
  return [...part("notices").children].find((each) => each.firstChild?.textContent === message);
}

/** It stays until it is dismissed. The same message is not shown twice at once. */
export function warn(message: string): void {
  const strip = part("notices");
  if (noticeOf(message)) return;
  const close = caption(element("button", {}, "×"), "Dismiss", "aria-label");
  const notice = element("div", {}, element("p", {}, message), close);
  close.onclick = () => {
    notice.remove();
    part("canvas").focus();
  };
  strip.append(notice);
  if (strip.children.length > MOST) strip.firstElementChild?.remove();
}

export function dismiss(message: string): void {
  noticeOf(message)?.remove();
}

export function dismissAll(): void {
  part("notices").replaceChildren();
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
