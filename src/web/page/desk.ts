// The place of the editor on the page. Its code is fetched when it is first wanted.
import { part } from "./dom";
import type { Game } from "./game";
import { messageOf, warn } from "./notices";
import { _ } from "./words";
import type { Workbench } from "./workbench/workbench";

export class Desk {
  /** Once it has been fetched. */
  workbench: Workbench | undefined;
  private readonly host = part("workbench");

  constructor(
    private readonly game: Game,
    private readonly button: HTMLButtonElement,
  ) {
    button.ariaPressed = "false";
    button.onclick = () => {
      if (this.host.hidden) void this.open();
      else this.close();
    };
    if (history.state === "code") void this.open();
  }

  async open(path?: string): Promise<Workbench | undefined> {
    try {
      const { Workbench } = await import("./workbench/workbench");
      this.reveal(true);
      this.workbench ??= new Workbench(this.host, this.game, () => this.close());
      this.game.refresh();
      this.workbench.show(path);
    } catch (error) {
      warn(_("The editor did not load: %s", messageOf(error)));
    }
    return this.workbench;
  }

  private close(): void {
    this.workbench?.flush();
    this.reveal(false);
    this.game.canvas.focus();
  }

  private reveal(shown: boolean): void {
    this.host.hidden = !shown;
    this.button.ariaPressed = String(shown);
    history.replaceState(shown ? "code" : null, ""); // for a reload
  }
}
