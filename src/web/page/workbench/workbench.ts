// The editor beside the game.
import { element } from "../dom";
import type { Game } from "../game";

export class Workbench {
  constructor(
    private readonly host: HTMLElement,
    private readonly game: Game,
  ) {}

  show(path = this.game.status.rules?.stack.at(-1)): void {
    this.host.replaceChildren(
      element("pre", {}, (path && this.game.engine.files.read(path)) ?? ""),
    );
  }

  async add(files: File[]): Promise<void> {
    for (const file of files) {
      const path = this.game.engine.files.vacant(`/mino/${file.name}`);
      this.game.engine.files.write(path, await file.text());
      this.show(path);
    }
  }

  flush(): void {
    this.show();
  }

  companions(): string[] {
    return [];
  }
}
