// The program, compiled to WebAssembly. A page or a worker starts an instance of its own.
import start from "mino-program";
import { Files, type FileSystem } from "./files";
import type { Pilots } from "./pilots";

/** What the program asks of the page: see page.h. An instance with no window needs none of it. */
export interface Page {
  measure(face: number, size: number, text: string): number[];
  draw(face: number, size: number, text: string): Uint8ClampedArray;
  hasGlyph(character: number): boolean;
  fillScreen(full: boolean): void;
  copy(text: string): void;
}

export interface Settings {
  page?: Page;
  pilots?: Pilots;
  canvas?: HTMLCanvasElement;
  /** These get each line of standard output and of standard error. */
  print?: (line: string) => void;
  printErr?: (line: string) => void;
}

type Argument = string | number | boolean | Uint8Array;

const isBlock = (value?: Argument) => typeof value === "string" || value instanceof Uint8Array;

/** Emscripten's runtime, with a function `_NAME` for each that the C code marks as EXPORTED. */
interface Runtime extends Record<`_${string}`, (...values: number[]) => number> {
  FS: FileSystem;
  HEAPU8: Uint8Array<ArrayBuffer>;
  callMain(words: string[]): void;
  UTF8ToString(address: number): string;
  allocateUTF8(text: string): number;
}

/** The URL of one of the site's files. They all lie in one folder. */
export function siteFile(name: string): URL {
  return new URL(`${name}?${STAMP}`, import.meta.url);
}

/** Compiles as the bytes come, whatever type the host says that they have. */
export async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(siteFile("mino.wasm"));
  if (!response.ok) throw new Error(`mino.wasm: ${response.status} ${response.statusText}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body, { headers }));
}

export class Engine {
  readonly files: Files;
  /** Seconds for which one call may run scripts, or 0 for no limit. */
  patience = 0;

  private constructor(
    readonly program: WebAssembly.Module,
    private readonly runtime: Runtime,
    private readonly exit: { status: number },
  ) {
    this.files = new Files(runtime.FS);
  }

  static start(program: WebAssembly.Module, settings: Settings = {}): Promise<Engine> {
    const exit = { status: 0 };
    return new Promise((resolve, reject) => {
      start({
        ...settings,
        instantiateWasm(imports: WebAssembly.Imports, ready: (made: object) => void) {
          WebAssembly.instantiate(program, imports).then(ready, reject);
          return {};
        },
        quit(status: number, error: unknown) {
          exit.status = status;
          throw error;
        },
      }).then((runtime) => resolve(new Engine(program, runtime as Runtime, exit)), reject);
    });
  }

  /** Runs a command, such as ["check", "a.lua"], to its end, and gives its exit status. */
  run(words: string[]): number {
    this.runtime._web_allow?.(this.patience);
    this.runtime.callMain([...words]);
    return this.exit.status;
  }

  call(name: string, ...values: Argument[]): number {
    const { runtime } = this;
    const exported = runtime[`_${name}`];
    if (!exported) throw new Error(`the program has no ${name}`);
    runtime._web_allow?.(this.patience);
    const numbers = values.map((value) => (isBlock(value) ? this.copyIn(value) : Number(value)));
    const result = exported(...numbers);
    for (const [place, address] of numbers.entries())
      if (isBlock(values[place])) runtime._free?.(address);
    return result;
  }

  private copyIn(block: string | Uint8Array): number {
    if (typeof block === "string") return this.runtime.allocateUTF8(block);
    const address = this.call("malloc", block.length);
    if (!address) throw new Error("out of memory");
    this.memory.set(block, address);
    return address;
  }

  /** All of the program's, until the next call. It never shrinks. */
  get memory(): Uint8Array<ArrayBuffer> {
    return this.runtime.HEAPU8;
  }

  /** As `call`, for a function that returns text or NULL. */
  text(name: string, ...values: Argument[]): string | undefined {
    const address = this.call(name, ...values);
    return address ? this.runtime.UTF8ToString(address) : undefined;
  }
}
