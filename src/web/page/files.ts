// The program's files, which lie in memory. The page and the program see the same ones.

/** The shipped scripts, and all that is the visitor's: see src/platform/web/folders.c. */
export const SHIPPED = "/scripts";
export const OWN = "/mino";
export const REPLAYS = `${OWN}/replays`;

interface Stream {
  path: string;
  flags: number;
}

/** The part of Emscripten's FS that is used. */
export interface FileSystem {
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, contents: string | Uint8Array): void;
  readdir(path: string): string[];
  mkdirTree(path: string): void;
  chdir(path: string): void;
  analyzePath(path: string): { object: { isFolder: boolean } | null };
  close: (stream: Stream) => void;
  rename: (from: string, to: string) => void;
  unlink: (path: string) => void;
}

const WRITING = 3; // O_WRONLY | O_RDWR

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/"));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const isWithin = (path: string, folder: string) => path.startsWith(`${folder}/`);

export const numbered = (path: string, number: number) =>
  path.replace(/(_test\.lua|\.[^./]*)?$/, `-${number}$1`);

export class Files {
  private readonly watchers: ((paths: string[]) => void)[] = [];
  private readonly changed = new Set<string>();

  constructor(private readonly system: FileSystem) {
    system.mkdirTree(OWN);
    system.chdir(OWN);
    const { close, rename, unlink } = system;
    system.close = (stream) => {
      close(stream);
      if (stream.flags & WRITING) this.note(stream.path);
    };
    system.rename = (from, to) => {
      const before = this.list(from);
      rename(from, to);
      for (const path of [...before, ...this.list(to)]) this.note(path);
    };
    system.unlink = (path) => {
      unlink(path);
      this.note(path);
    };
  }

  /** Hears which files have been written or removed, by anyone, once that work is over. */
  watch(watcher: (paths: string[]) => void): void {
    this.watchers.push(watcher);
  }

  /** Tells the watchers without that wait. */
  report(): void {
    const paths = [...this.changed];
    this.changed.clear();
    if (paths.length > 0) for (const watcher of this.watchers) watcher(paths);
  }

  /** Drafts and other hidden files are the program's own business. */
  private note(path: string): void {
    if (nameOf(path).startsWith(".") || this.watchers.length === 0) return;
    if (this.changed.size === 0) queueMicrotask(() => this.report());
    this.changed.add(path.startsWith("/") ? path : `${OWN}/${path}`);
  }

  exists(path: string): boolean {
    return this.system.analyzePath(path).object !== null;
  }

  /** Every file at or under a path, in order. */
  list(path: string): string[] {
    const node = this.system.analyzePath(path).object;
    if (!node?.isFolder) return node ? [path] : [];
    const names = this.system.readdir(path).filter((name) => !name.startsWith("."));
    return names.sort().flatMap((name) => this.list(`${path}/${name}`));
  }

  bytes(path: string): Uint8Array<ArrayBuffer> | undefined {
    const node = this.system.analyzePath(path).object;
    return node && !node.isFolder ? this.system.readFile(path) : undefined;
  }

  read(path: string): string | undefined {
    const bytes = this.bytes(path);
    const mark = bytes?.subarray(0, 2).join();
    const encoding = mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8";
    return bytes && new TextDecoder(encoding).decode(bytes);
  }

  /** Makes its folders too. */
  write(path: string, contents: string | Uint8Array): void {
    this.system.mkdirTree(folderOf(path));
    this.system.writeFile(path, contents);
  }

  remove(path: string): void {
    if (this.exists(path)) this.system.unlink(path);
  }

  /** The path if it is free, or else the first that is of a-2.lua, a-3.lua and so on. */
  vacant(path: string): string {
    let trial = path;
    for (let number = 2; this.exists(trial); number++) trial = numbered(path, number);
    return trial;
  }
}
