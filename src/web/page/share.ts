// Links: opening the one in the address, and making one of the game on show.
import type { Desk } from "./desk";
import { element } from "./dom";
import { folderOf } from "./files";
import type { Game } from "./game";
import { dismiss, dismissAll, plain, warn } from "./notices";
import { copy } from "./screen";
import { _ } from "./words";

/** By LinkKind, in ui/play/links.h. */
const kinds = () => [
  _("The rules"),
  _("The rules and this position"),
  _("The rules and the replay"),
];

/** The time that the window needs to notice a changed file, in milliseconds. */
const RELOAD_TIME = 120;

/** Where there is room for the source beside the board, and no need of the buttons for fingers. */
const ROOMY = "(min-width: 900px) and (min-height: 500px)";

/** Opens the link in the address, now and whenever it changes. The address keeps a link only while
 * that is what the page shows, so that a reload never seems to undo the visitor's changes. */
export function followAddress(game: Game, desk: Desk): void {
  let shown: { rules: string; files: string[] } | undefined;
  /** Why the last link did not open. It stands until another game does. */
  let refusal: { rules: string; message: string } | undefined;
  const rules = () => JSON.stringify(game.status.rules?.stack);
  const forget = () => {
    shown = undefined;
    history.replaceState(history.state, "", location.pathname + location.search);
  };
  const open = () => {
    shown = undefined;
    if (location.hash.length <= 1) return;
    dismissAll();
    const { problem, files = [] } = game.answer("web_open_link", location.href);
    game.refresh();
    if (problem) {
      refusal = { rules: rules(), message: _("The link did not open: %s", plain(problem)) };
      warn(refusal.message);
    }
    if (problem && files.length === 0) return;
    const faulty = files.find((path) => problem?.includes(path.slice(folderOf(path).length)));
    if (problem) void desk.open(faulty ?? files[0]);
    else if (matchMedia(ROOMY).matches) void desk.open();
    game.engine.files.report(); // the link's own files are no change of the visitor's
    shown = { rules: rules(), files };
    game.canvas.focus();
  };
  game.watch(({ rules: now }) => {
    if (shown && now && rules() !== shown.rules) forget();
    if (refusal && now && rules() !== refusal.rules) dismiss(refusal.message);
  });
  game.engine.files.watch((paths) => {
    if (paths.some((path) => shown?.files.includes(path))) forget();
  });
  window.addEventListener("hashchange", open);
  open();
}

/** Makes a link and copies it, in a dialog that offers to put more in it. */
export async function share(game: Game, desk: Desk): Promise<void> {
  if (desk.workbench) {
    desk.workbench.flush();
    await new Promise((later) => setTimeout(later, RELOAD_TIME));
  }
  const field = element("textarea", { id: "link", readOnly: true, ariaLabel: _("The link") });
  const outcome = element("p", { role: "status" });
  const make = async (kind: number) => {
    const extras = JSON.stringify(desk.workbench?.companions() ?? []);
    const { problem, text = "" } = game.answer("web_make_link", kind, extras);
    field.value = text;
    field.select();
    field.scrollTop = 0;
    outcome.className = problem ? "bad" : "good";
    outcome.textContent =
      problem ??
      ((await copy(text))
        ? _("Copied: %s characters. It holds everything, and no server sees it.", text.length)
        : _("Copy it from here. It holds everything, and no server sees it."));
  };

  const { rules, fault } = game.refresh();
  const first = rules?.stack.length ? 0 : 2; // a replay's rules are nothing without it
  const choices = kinds().map((title, kind) => {
    const radio = element("input", { type: "radio", name: "kind", checked: kind === first });
    radio.onchange = () => void make(kind);
    return element("label", {}, radio, title);
  });
  const close = element("button", { className: "main" }, _("Done"));
  const dialog = element(
    "dialog",
    { ariaLabel: _("Share") },
    element("h2", {}, rules?.name ?? ""),
    ...choices,
    field,
    outcome,
    element(
      "p",
      { className: "bad", hidden: !fault },
      _("The game shows an error. The link has the rules that last loaded."),
    ),
    close,
  );
  close.onclick = () => dialog.close();
  dialog.onclose = () => {
    dialog.remove();
    game.canvas.focus();
  };
  document.body.appendChild(dialog).showModal();
  await make(first);
}
