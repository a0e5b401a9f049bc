import type { Game } from "../game";
import type { Editor } from "./editor";
import type { Examiner } from "./examiner";
import type { Playing } from "./playing";
import type { Moves, Scripts } from "./scripts";

/** The workbench, as its commands see it. */
export interface Bench {
  readonly game: Game;
  readonly scripts: Scripts;
  readonly playing: Playing;
  readonly editor: Editor;
  readonly examiner: Examiner;
  /** Shows a file, and gives it the keys. */
  open(path: string): void;
  /** Takes a file's tab away, unless it is in play. */
  close(path: string): void;
  /** Has the editor and the game go on with files in the places of others. */
  follow(moves: Moves): void;
  /** To the game. */
  giveKeys(): void;
  /** For the status line. */
  say(news: string): void;
}
