// Commands of the program, one at a time, in a worker.
import { type Engine, siteFile } from "../engine";
import { OWN } from "../files";

export interface Job {
  program: WebAssembly.Module;
  /** All that is in the user's folder, by path. */
  texts: Map<string, string>;
  words: string[];
}

export interface Outcome {
  status: number;
  output: string;
  /** The lines of standard error, where scripts print. */
  errors: string[];
  /** The files that it has written. They are not on the page yet. */
  made: Map<string, string>;
}

export class Tools {
  private worker: Worker | undefined;
  private finish: ((outcome?: Outcome) => void) | undefined;

  constructor(private readonly engine: Engine) {}

  /** Stops the command before, if that is still running. Gives nothing if this one is stopped. */
  run(words: string[], more = new Map<string, string>()): Promise<Outcome | undefined> {
    this.stop();
    const { files, program } = this.engine;
    const paths = files.list(OWN).filter((path) => /\.lua$|\/link\.json$/.test(path));
    const texts = new Map([...paths.map((it) => [it, files.read(it) ?? ""] as const), ...more]);
    const worker = (this.worker ??= new Worker(siteFile("tools.worker.js"), { type: "module" }));
    return new Promise((resolve) => {
      const finish = (this.finish = (outcome) => {
        this.finish = undefined;
        resolve(outcome);
      });
      worker.onmessage = ({ data }: MessageEvent<Outcome>) => finish(data);
      worker.onerror = (event) => {
        event.preventDefault();
        const errors = [event.message || "tools.worker.js did not load"];
        finish({ status: -1, output: "", errors, made: new Map() });
        this.dismiss();
      };
      worker.postMessage({ program, texts, words } satisfies Job);
    });
  }

  stop(): void {
    if (!this.finish) return;
    this.finish();
    this.dismiss();
  }

  private dismiss(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
