// The window on the page's canvas: its loop, its size, and what it is showing.
import type { Engine } from "./engine";
import { messageOf, warn } from "./notices";
import { _, speak } from "./words";

export interface Fault {
  /** Whole, with its place. */
  message: string;
  /** A path, or "". */
  file: string;
  /** From 1, or 0. */
  line: number;
}

export interface Control {
  number: number;
  /** As in the settings file; null for a button of the rules' own. */
  name: string | null;
  title: string;
}

/** See status.c. */
export interface Status {
  language: string;
  /** Those being played or watched, if any: the paths of the stack's parts, and of all that they
   * load. A replay's scripts have no paths. */
  rules: { name: string; stack: string[]; files: string[] } | null;
  /** The script's error that the window is showing. */
  fault: Fault | null;
  controls: Control[];
  /** Whether keys go to a game, and not to a menu. */
  steered: boolean;
  inspected: boolean;
}

interface Answer {
  problem?: string;
  text?: string;
  files?: string[];
}

const PATIENCE = 5; // seconds, for which a stranger's scripts can keep the page's only thread
const STATUS_INTERVAL = 50; // milliseconds

export class Game {
  status: Status;
  /** Why the program cannot go on, once it has crashed. */
  private crash: string | undefined;
  private statusText = "";
  private nextLook = 0;
  private readonly watchers: ((status: Status) => void)[] = [];

  constructor(
    readonly engine: Engine,
    readonly canvas: HTMLCanvasElement,
  ) {
    engine.patience = PATIENCE;
    const languages = navigator.languages.join(":").replaceAll("-", "_");
    const problem = engine.text("web_open", languages, location.href.replace(/#.*/, ""));
    if (problem) throw new Error(problem);
    this.status = this.look();
    this.followSize();
    canvas.addEventListener("blur", () => this.leave(false));

    // Phones take the graphics from a page that is out of sight.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // which asks to have them back
      this.leave(true);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      const refusal = this.ask("web_renew_graphics");
      if (refusal) this.stop(refusal);
    });
  }

  /** Runs a turn for each of the display's frames. A hidden page gets none. */
  run(): void {
    requestAnimationFrame((time) => {
      const problem = this.ask("web_turn", (performance.now() - time) / 1000);
      if (problem) this.stop(problem);
      if (this.crash) return;
      if (time >= this.nextLook) this.status = this.look();
      this.run();
    });
  }

  /** Calls one of the window's functions in src/web/, and gives the text that it returns. */
  ask(name: string, ...values: (string | number | boolean)[]): string | undefined {
    try {
      return this.crash ?? this.engine.text(name, ...values);
    } catch (error) {
      this.stop(messageOf(error));
      return this.crash;
    }
  }

  /** The same, for one that answers in JSON: see links.c. */
  answer(name: string, ...values: (string | number)[]): Answer {
    const text = this.ask(name, ...values);
    return this.crash ? { problem: this.crash } : (JSON.parse(text ?? "{}") as Answer);
  }

  /** Opens a game that waits for a key. Gives the fault if the rules do not load. */
  play(stack: string): string | undefined {
    return this.ask("web_play", stack);
  }

  /** Hears the status now, and whenever it changes. */
  watch(watcher: (status: Status) => void): void {
    this.watchers.push(watcher);
    watcher(this.status);
  }

  /** Reads the status at once, for a caller that has just changed it. */
  refresh(): Status {
    return this.crash ? this.status : (this.status = this.look());
  }

  /** Pauses a person's game, and for a page that is hidden also saves it. */
  leave(hidden: boolean): void {
    this.ask("web_leave", hidden);
  }

  private stop(reason: string): void {
    if (!this.crash)
      warn(_("Mino has stopped: %s. Your files are kept; reload the page to go on.", reason));
    this.crash ??= reason;
  }

  private look(): Status {
    const text = this.engine.text("web_status") ?? "";
    this.nextLook = performance.now() + STATUS_INTERVAL;
    if (text === this.statusText) return this.status;
    const status = JSON.parse(text) as Status;
    if (!this.statusText || status.language !== this.status.language)
      speak(status.language, (english) =>
        this.crash ? english : (this.engine.text("web_translate", english) ?? english),
      );
    this.statusText = text;
    this.status = status;
    for (const watcher of this.watchers) watcher(status);
    return status;
  }

  /** One pixel of the canvas is one of the display. Not every browser says how many those are, and
   * one that is told to imitate a display gives the real one's. */
  private followSize(): void {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width || !entry.contentRect.height) return;
      const exact = (entry as Partial<ResizeObserverEntry>).devicePixelContentBoxSize?.[0];
      const pixels = (length: number, told = 0) =>
        Math.abs(told - length * devicePixelRatio) <= 1
          ? told
          : Math.round(length * devicePixelRatio);
      const width = pixels(entry.contentRect.width, exact?.inlineSize);
      const height = pixels(entry.contentRect.height, exact?.blockSize);
      this.ask("web_resize", width, height, devicePixelRatio);
      this.ask("web_turn", 0); // or the canvas would be blank for a frame
    });
    const observe = () => {
      observer.disconnect();
      observer.observe(this.canvas);
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", observe, { once: true });
    };
    observe();
  }
}
