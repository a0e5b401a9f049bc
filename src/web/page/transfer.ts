// Files that come from the visitor's disk, and replays that go there.
import type { Desk } from "./desk";
import { download, element } from "./dom";
import { REPLAYS } from "./files";
import type { Game } from "./game";
import { messageOf, warn } from "./notices";
import { _ } from "./words";

const REPLAY_MAX_SIZE = 26 << 20; // as in match/replay.h

/** The program reads it from a folder that is not kept, so only a good one joins the replays. */
async function openReplay(game: Game, file: File): Promise<void> {
  const { files } = game.engine;
  const name = `${file.name.replace(/^\.+|\.json$/gi, "").slice(0, 80)}.json`.replace(/^\./, "_.");
  const trial = `/tmp/${name}`;
  files.write(trial, new Uint8Array(await file.slice(0, REPLAY_MAX_SIZE + 1).arrayBuffer()));
  const problem = game.ask("web_watch", trial);
  const text = files.read(trial) ?? "";
  files.remove(trial);
  if (problem) warn(problem.replace(trial, () => file.name));
  else if (files.read(`${REPLAYS}/${name}`) !== text)
    files.write(files.vacant(`${REPLAYS}/${name}`), text);
  game.canvas.focus();
}

async function openFiles(game: Game, desk: Desk, chosen: File[]): Promise<void> {
  const scripts = chosen.filter((file) => /\.(lua|po)$/i.test(file.name));
  try {
    for (const file of chosen) if (!scripts.includes(file)) await openReplay(game, file);
    if (scripts.length > 0) await (await desk.open())?.add(scripts);
  } catch (error) {
    warn(_("The file cannot be read: %s", messageOf(error)));
  }
}

/** Takes scripts and replays that are chosen through the button, or dropped on the page. */
export function offerOpening(game: Game, desk: Desk, button: HTMLButtonElement): void {
  const chooser = element("input", { type: "file", multiple: true, accept: ".lua,.po,.json" });
  button.onclick = () => chooser.click();
  chooser.onchange = () => {
    void openFiles(game, desk, [...(chooser.files ?? [])]);
    chooser.value = "";
  };
  const take = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would paste the text in
    if (event.type === "drop") void openFiles(game, desk, [...event.dataTransfer.files]);
  };
  window.addEventListener("dragover", take, { capture: true });
  window.addEventListener("drop", take, { capture: true });
}

/** Saves the game that is being played, or the replay that is being watched. */
export function saveReplay(game: Game): void {
  const { problem, text = "" } = game.answer("web_replay");
  const name = (game.status.rules?.name ?? "").replace(/[^\p{L}\p{N}+]+/gu, "-").slice(0, 60);
  if (problem) warn(problem);
  else download(`${name.replace(/-?\+-?/g, "+")}.json`, text);
  game.canvas.focus();
}
