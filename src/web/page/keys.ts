// Shares the keyboard between the window and the browser. SDL hears the keys that reach the canvas,
// and keeps the browser from acting on them; so those that are the browser's are stopped on the way.
import type { Game } from "./game";

/** With Ctrl or Command: reload, the address bar, zoom, and the tabs. */
const BROWSER_SHORTCUTS = /^([rl+=\-0-9]|Tab|PageUp|PageDown)$/i;

function isBrowsers(event: KeyboardEvent, game: Game): boolean {
  const { steered, inspected } = game.status;
  if (event.ctrlKey || event.metaKey) return BROWSER_SHORTCUTS.test(event.key);
  // Tab must lead out of the canvas, for those who have no mouse. In play it may be a game's key.
  return (
    event.key === "F12" || (event.key === "F5" && !inspected) || (event.key === "Tab" && !steered)
  );
}

/** Sends the window a key as if it had been pressed or let go. */
export function sendKey(game: Game, type: "keydown" | "keyup", key: KeyboardEventInit): void {
  game.canvas.dispatchEvent(new KeyboardEvent(type, { ...key, cancelable: true }));
}

export function shareKeys(game: Game): void {
  const { canvas } = game;

  // A page may read the clipboard only in the event that Ctrl+V causes, so the key waits for that.
  const isPaste = (event: KeyboardEvent) =>
    (event.ctrlKey || event.metaKey) && !event.altKey && event.keyCode === 86; // eslint-disable-line @typescript-eslint/no-deprecated -- SDL goes by it
  document.addEventListener("paste", (event) => {
    if (document.activeElement !== canvas) return;
    game.ask("web_paste", event.clipboardData?.getData("text/plain") ?? "");
  });

  const filter = (event: KeyboardEvent) => {
    if (event.target === canvas && (isBrowsers(event, game) || isPaste(event)))
      event.stopPropagation();
  };
  document.addEventListener("keydown", filter, { capture: true });

  // These come after SDL's own listeners.
  for (const type of ["keydown", "keyup"])
    canvas.addEventListener(type, () => game.ask("web_hear"));

  // A click on a bare part of the page leaves the keys with no one.
  document.addEventListener("keydown", ({ target, key, code }) => {
    if (target !== document.body || key === "Tab") return;
    canvas.focus();
    if (key === "Enter") sendKey(game, "keydown", { code });
  });

  // SDL keeps a click from moving the focus.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
