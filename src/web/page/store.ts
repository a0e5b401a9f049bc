// Makes the visitor's files last, and the same in every tab. The program works on those in memory,
// and each change follows into IndexedDB. There are no locks: a change says which text it began
// from, and if the stored one is no longer that, the two are joined.
import { type IDBPDatabase, openDB } from "idb";
import { type Files, isWithin, nameOf, numbered, OWN, REPLAYS } from "./files";
import { merge } from "./merge";
import { warn } from "./notices";
import { _ } from "./words";

type Database = IDBPDatabase<{ files: { key: string; value: string } }>;

/** A text is undefined where there is no file. */
interface Change {
  path: string;
  base?: string;
  text?: string;
}

/** A page that is closing cannot wait for IndexedDB. It leaves its last changes in localStorage,
 * under keys that start so, for the next page to make. */
const NOTE = "mino-unsaved-";

const notesFrom = (start: string) =>
  Object.keys(localStorage).filter((key) => key.startsWith(start));

/** Stores a change, and gives the files that it has written. Two texts that cannot be joined are
 * both kept. */
async function apply(database: Database, { path, base, text }: Change): Promise<string[]> {
  const { store, done } = database.transaction("files", "readwrite");
  done.catch(() => undefined); // if a request fails, that is the error to give
  const theirs = await store.get(path);
  const written = [path];
  if (theirs !== undefined && theirs !== base && theirs !== text) {
    const joined = text === undefined ? theirs : merge(base, text, theirs);
    if (joined === undefined) {
      let number = 2;
      while (await store.count(numbered(path, number))) number++;
      written.push(await store.put(theirs, numbered(path, number)));
    }
    text = joined ?? text;
  }
  await (text === undefined ? store.delete(path) : store.put(text, path));
  await done;
  return written;
}

export class Store {
  /** The text of each file when it was last in step with the database. */
  private readonly bases = new Map<string, string | undefined>();
  private readonly unsaved = new Set<string>();
  private readonly tabs = new BroadcastChannel("mino");
  private readonly note = NOTE + Math.random().toString(36).slice(2);
  private work: Promise<unknown> = Promise.resolve();
  private troubled = false;

  private constructor(
    private readonly database: Database,
    private readonly files: Files,
  ) {}

  /** Brings the files into memory, but for the replays, which are many and come soon after. */
  static async open(files: Files): Promise<Store> {
    const database: Database = await openDB("mino", 1, {
      upgrade: (empty: Database) => void empty.createObjectStore("files"),
    });
    const store = new Store(database, files);
    store.tabs.onmessage = ({ data }: MessageEvent<string[]>) =>
      store.queue(() => store.load(data));
    await store.takeNotes();
    const paths = await database.getAllKeys("files");
    const bookmarks = (await database.get("files", `${OWN}/bookmarks.json`)) ?? "";
    const canWait = (path: string) => isWithin(path, REPLAYS) && !bookmarks.includes(nameOf(path));
    await store.load(paths.filter((path) => !canWait(path)));
    store.queue(() => store.load(paths.filter(canWait)));
    files.watch((changed) => store.hear(changed));
    return store;
  }

  /** Settles when all that has been changed so far is stored, or cannot be. */
  settled(): Promise<unknown> {
    return this.work;
  }

  /** For a page that may be about to close. */
  secure(): void {
    this.files.report();
    const notes = [...this.unsaved].map((path) => JSON.stringify(this.change(path)));
    try {
      // There may be no room for a long replay, which must not keep a script out.
      for (const [place, note] of notes.sort((a, b) => a.length - b.length).entries())
        localStorage.setItem(`${this.note}-${place}`, note);
    } catch {
      // There is only the hope that IndexedDB is in time.
    }
  }

  private readonly change = (path: string): Change => ({
    path,
    base: this.bases.get(path),
    text: this.files.read(path),
  });

  private queue(job: () => Promise<void>): void {
    this.work = this.work.then(job).catch((error: unknown) => this.complain(error));
  }

  private hear(paths: string[]): void {
    const changed = paths.filter((path) => isWithin(path, OWN) && this.differs(path));
    for (const path of changed) this.unsaved.add(path);
    if (changed.length > 0) this.queue(() => this.saveAll());
  }

  private differs(path: string): boolean {
    return this.files.read(path) !== this.bases.get(path);
  }

  /** A file with a change of this tab's own is left, to be joined when that is saved. */
  private async load(paths: string[]): Promise<void> {
    const { store } = this.database.transaction("files");
    const texts = await Promise.all(paths.map((path) => store.get(path)));
    for (const [place, path] of paths.entries()) {
      const text = texts[place];
      if (this.differs(path) || text === this.bases.get(path)) continue;
      this.bases.set(path, text);
      if (text === undefined) this.files.remove(path);
      else this.files.write(path, text);
    }
  }

  /** One by one, so that a replay for which there is no room does not hold a record back. What fails
   * is tried again with the next change. */
  private async saveAll(): Promise<void> {
    for (const path of [...this.unsaved]) {
      const change = this.change(path);
      try {
        const written = await apply(this.database, change);
        this.bases.set(path, change.text);
        if (!this.differs(path)) this.unsaved.delete(path);
        this.announce(written);
        await this.load(written);
      } catch (error) {
        this.complain(error);
      }
    }
    this.troubled &&= this.unsaved.size > 0;
    try {
      for (const key of notesFrom(this.note)) localStorage.removeItem(key);
      if (document.hidden) this.secure();
    } catch {
      // Then it holds no note.
    }
  }

  private announce(written: string[]): void {
    this.tabs.postMessage(written);
    if (written[1] && !isWithin(written[1], REPLAYS))
      warn(_("Another tab changed %s too. Its text is kept as %s.", ...written.map(nameOf)));
  }

  private async takeNotes(): Promise<void> {
    try {
      for (const key of notesFrom(NOTE)) {
        const note = localStorage.getItem(key);
        if (note) this.announce(await apply(this.database, JSON.parse(note) as Change));
        localStorage.removeItem(key);
      }
    } catch {
      // They wait for a page that has room for them.
    }
  }

  private complain(error: unknown): void {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!this.troubled) warn(full ? storageFull() : storageRefused());
    this.troubled = true;
  }
}

const storageFull = () =>
  _(
    "The browser’s storage is full. You can play on, but what is new lasts only until this page closes: save scripts and replays as files.",
  );

export const storageRefused = () =>
  _(
    "The browser does not let Mino store anything. You can play on, but settings, records and scripts last only until this page closes.",
  );
