// Starts the program, and puts the page together around it.
import { Desk } from "./desk";
import { element, part } from "./dom";
import { compile, Engine, type Page } from "./engine";
import { Game } from "./game";
import { draw, hasGlyph, measure } from "./glyphs";
import { shareKeys } from "./keys";
import { messageOf, warn } from "./notices";
import { Pilots } from "./pilots";
import { copy, fillScreen } from "./screen";
import { followAddress, share } from "./share";
import { storageRefused, Store } from "./store";
import { offerTouch } from "./touch";
import { offerOpening, saveReplay } from "./transfer";
import { _, caption } from "./words";
import { hearPrinted } from "./workbench/printed";

const button = (id: string) => part("bar").appendChild(element("button", { id }));

function fillBar(game: Game): Desk {
  const open = caption(button("open"), "Open file");
  const save = caption(button("save"), "Save replay");
  const desk = new Desk(game, caption(button("code"), "Code"));
  const link = caption(button("share"), "Share");
  offerOpening(game, desk, open);
  save.onclick = () => saveReplay(game);
  link.onclick = () => void share(game, desk);
  game.watch(({ rules }) => (save.disabled = link.disabled = !rules));
  return desk;
}

async function main(): Promise<void> {
  const canvas = part("canvas") as HTMLCanvasElement;
  const page: Page = {
    measure,
    draw,
    hasGlyph,
    fillScreen: (full) => void fillScreen(full, () => game.ask("web_windowed")),
    copy: (text) =>
      void copy(text).then((copied) => {
        if (!copied) warn(_("The browser did not let Mino copy this: %s", text));
      }),
  };
  const program = await compile();
  const pilots = new Pilots(program, (): unknown => game.ask("web_catch_up"));
  const engine = await Engine.start(program, { page, pilots, canvas, printErr: hearPrinted });
  const store = await Store.open(engine.files).catch(() => undefined);
  const game = new Game(engine, canvas);
  shareKeys(game);
  offerTouch(game);
  const desk = fillBar(game);

  const secure = () => {
    desk.workbench?.flush();
    game.leave(true);
    store?.secure();
  };
  window.addEventListener("pagehide", secure);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) secure();
  });

  part("waiting").remove();
  caption(canvas, "The game", "aria-label").focus();
  followAddress(game, desk);
  if (!store) warn(storageRefused());
  game.run();
  Object.assign(window, { mino: game, minoStore: store }); // for tests, and for the console
}

main().catch((error: unknown) => {
  part("waiting").textContent = `Mino cannot start: ${messageOf(error)}`;
});
