// Starts the program, and puts the page together around it.
import { part } from "./dom";
import { compile, Engine } from "./engine";
import { Game } from "./game";
import { draw, hasGlyph, measure } from "./glyphs";
import { shareKeys } from "./keys";
import { messageOf, warn } from "./notices";

async function main(): Promise<void> {
  const canvas = part("canvas") as HTMLCanvasElement;
  const page = { measure, draw, hasGlyph, fillScreen() {}, copy() {} };
  const engine = await Engine.start(await compile(), { page, canvas });
  const game = new Game(engine, canvas);
  shareKeys(game);
  part("waiting").remove();
  canvas.focus();
  game.run();
  Object.assign(window, { mino: game });
}

main().catch((error: unknown) => warn(`Mino cannot start: ${messageOf(error)}`));
