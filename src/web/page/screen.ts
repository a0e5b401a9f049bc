// The clipboard and the whole screen, which a page has only as far as the browser lets it.
import { element, part } from "./dom";

/** Whether it worked. The newer way is closed to a page that came by plain HTTP. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement as HTMLElement | null;
    const field = element("textarea", { value: text, readOnly: true });
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy"); // eslint-disable-line @typescript-eslint/no-deprecated
    field.remove();
    focused?.focus();
    return copied;
  }
}

/** The browser can refuse, and the visitor can leave without the window's help. */
export async function fillScreen(full: boolean, left: () => void): Promise<void> {
  document.onfullscreenchange = () => {
    if (!document.fullscreenElement) left();
  };
  await Promise.resolve(); // the window may still be opening
  try {
    await (full ? part("stage").requestFullscreen() : document.exitFullscreen());
  } catch {
    left();
  }
}
