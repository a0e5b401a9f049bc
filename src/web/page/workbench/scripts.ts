// The scripts among the program's files: how they name one another, and moving them so that those
// names still hold. Nothing here overwrites a file.
import { type Files, folderOf, isWithin, nameOf, numbered, OWN, SHIPPED } from "../files";
import { type Reference, referencesIn } from "./lua/tokens";

const LINKS = `${OWN}/links`;

/** Where files that are opened lie, until they have names of their own. It is not kept. */
export const INCOMING = "/tmp/incoming";

/** What a link cannot carry in a name, and the "+" that parts a stack. */
export const UNFIT = /[\\/:*?"<>|+\p{Cc}\p{Bidi_Control}\u2028\u2029]|^[.-]/gu;
export const LONGEST_NAME = 60;

const MOST_NAMED = 128; // SOURCES_MAX

/** From old paths to new ones. */
export type Moves = Map<string, string>;

export const isTest = (path: string) => path.endsWith("_test.lua");
export const isShipped = (path: string) => isWithin(path, SHIPPED);
export const isLinks = (path: string) => isWithin(path, LINKS);

/** "/mino/a" for a.lua, a_test.lua and a.ja.po. */
export const stemOf = (path: string) => path.replace(/(_test\.lua|\.lua|(\.[\w-]+)?\.po)$/, "");

/** The folder in which a script's names are looked for first. */
export function homeOf(path: string): string {
  if (isWithin(path, INCOMING)) return INCOMING;
  return isLinks(path) ? path.split("/", 4).join("/") : OWN;
}

/** A path from the folder that it belongs to. */
export const shortName = (path: string) =>
  path.slice((isShipped(path) ? SHIPPED : homeOf(path)).length + 1);

export function absolute(path: string, folder = OWN): string {
  const parts: string[] = [];
  for (const part of (path.startsWith("/") ? path : `${folder}/${path}`).split("/"))
    if (part === "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  return `/${parts.join("/")}`;
}

function relative(path: string, folder: string): string {
  if (isWithin(path, folder)) return `.${path.slice(folder.length)}`;
  return `../${relative(path, folderOf(folder)).replace(/^\.\//, "")}`;
}

/** RULES, as commands take it, for a list of paths. */
export function stackOf(paths: string[], home = homeOf(paths.find(isLinks) ?? "")): string {
  const word = (path: string) =>
    isShipped(path) ? nameOf(stemOf(path)) : home === OWN ? shortName(path) : path;
  return [...(home === OWN ? [] : [home]), ...paths.map(word)].join("+");
}

/** A link's link.json: see docs/links.md. */
interface Index {
  asks?: [from: string, ask: string, to: string][];
}

export class Scripts {
  /** By the link's folder. An index never changes. */
  private readonly indexes = new Map<string, Map<string, string>>();

  constructor(private readonly files: Files) {}

  read(path: string): string {
    return (this.files.read(path) ?? "").replace(/\r\n?/g, "\n");
  }

  /** The scripts and translations in a home. */
  at(home: string): string[] {
    const all = this.files.list(home).filter((path) => /\.(lua|po)$/.test(path));
    return all.filter((path) => homeOf(path) === home);
  }

  shipped(folder: "rules" | "mods" | "lib"): string[] {
    return this.files.list(`${SHIPPED}/${folder}`);
  }

  /** The comment that a script opens with. */
  summary(path: string): string {
    const comment = /^(?:-- .*\n)*/.exec(this.read(path))?.[0] ?? "";
    const lines = comment.split("\n").map((line) => line.slice(3));
    return lines.filter((line) => !/^\S+\.lua$/.test(line)).join(" ");
  }

  // ---- Names

  /** The file that a script means by a name, found as src/script/lookup.c finds it. */
  resolve(from: string, { how, name }: Pick<Reference, "how" | "name">, home = homeOf(from)) {
    const isPath = name.includes("/") || name.endsWith(".lua");
    const file = `${isPath || how !== "require" ? name.replace(/\.lua$/, "") : name.replaceAll(".", "/")}.lua`;
    const beside = folderOf(from);
    const byName = [home, `${home}/rules`, `${home}/mods`, `${SHIPPED}/rules`, `${SHIPPED}/mods`];
    const places =
      how !== "require"
        ? [...(isPath ? [] : byName), beside].map((folder) => absolute(file, folder))
        : file.startsWith("mino/")
          ? [`${SHIPPED}/lib/${file.slice(5)}`]
          : [beside, home, `${home}/lib`].map((folder) => absolute(file, folder));
    return [...this.asSent(from, `${how} ${name}`), ...places].find(
      (path) => path !== from && this.files.exists(path),
    );
  }

  /** What a link's index says that a name led to on its author's machine. */
  private asSent(from: string, ask: string): string[] {
    if (!isLinks(from)) return [];
    const home = homeOf(from);
    if (!this.indexes.has(home)) {
      const { asks = [] } = JSON.parse(this.read(`${home}/link.json`) || "{}") as Index;
      this.indexes.set(home, new Map(asks.map(([asker, asked, to]) => [`${asker}:${asked}`, to])));
    }
    const to = this.indexes.get(home)?.get(`${shortName(from)}:${ask}`);
    return to ? [absolute(to.replace(/^mino:/, `${SHIPPED}/`), home)] : [];
  }

  /** What a script should call a file. */
  nameFor(from: string, how: Reference["how"], path: string): string {
    const name = nameOf(stemOf(path));
    if (isShipped(path)) return how === "require" ? `mino.${name}` : name;
    const isNear = [folderOf(from), `${homeOf(from)}/lib`].includes(folderOf(path));
    if (how === "require" && isNear && !name.includes(".")) return name;
    return relative(path, folderOf(from));
  }

  /** The names that a script could give, each with its file. */
  namesFor(from: string, how: Reference["how"]): Map<string, string> {
    const shipped = (how === "require" ? (["lib"] as const) : (["rules", "mods"] as const)).flatMap(
      (folder) => this.shipped(folder),
    );
    const own = this.at(homeOf(from)).filter((it) => it.endsWith(".lua") && !isTest(it));
    const all = [...own, ...shipped].filter((path) => path !== from);
    return new Map(all.map((path) => [this.nameFor(from, how, path), path]));
  }

  /** The files that a script names. */
  named(path: string, how?: Reference["how"], home?: string): string[] {
    const all = referencesIn(this.read(path)).filter((it) => !how || it.how === how);
    const distinct = [...new Map(all.map((it) => [`${it.how} ${it.name}`, it])).values()];
    return distinct.slice(0, MOST_NAMED).flatMap((it) => this.resolve(path, it, home) ?? []);
  }

  /** Whether it is for `require`, and not to be played. */
  isModule(path: string): boolean {
    if (nameOf(folderOf(path)) === "lib") return true;
    return this.at(homeOf(path)).some((other) => this.named(other, "require").includes(path));
  }

  /** The tests and translations that go with some scripts: those named after one, and the tests
   * that play none of the user's scripts but these. */
  companions(paths: string[]): string[] {
    const own = paths.filter((path) => !isShipped(path));
    const candidates = [...new Set(own.map(homeOf))].flatMap((home) => this.at(home));
    return candidates.filter((path) => {
      if (own.includes(path) || !(isTest(path) || path.endsWith(".po"))) return false;
      if (own.some((script) => stemOf(script) === stemOf(path))) return true;
      const played = this.named(path, "rules").filter((rules) => !isShipped(rules));
      return played.length > 0 && played.every((rules) => own.includes(rules));
    });
  }

  /** The tests among their companions; or if all are shipped, those in a home that play no others. */
  testsOf(paths: string[], home: string): string[] {
    if (!paths.every(isShipped)) return this.companions(paths).filter(isTest);
    return this.at(home).filter((path) => {
      const played = isTest(path) ? this.named(path, "rules") : [];
      return played.length > 0 && played.every((rules) => paths.includes(rules));
    });
  }

  // ---- Moving

  /** Whether a script there would take a shipped one's place in every game. */
  hidesShipped(path: string): boolean {
    const name = /^(?:rules\/|mods\/)?([^/]+)$/.exec(shortName(path))?.[1];
    const all = [...this.shipped("rules"), ...this.shipped("mods")];
    return all.some((shipped) => nameOf(shipped) === name);
  }

  /** That stem, or a numbered one, under which there is no script, test or translation. */
  vacantStem(stem: string, reserved: string[] = []): string {
    const taken = new Set([...this.at(homeOf(stem)), ...reserved].map(stemOf));
    let path = `${stem}.lua`;
    for (let number = 2; taken.has(stemOf(path)) || this.hidesShipped(path); number++)
      path = numbered(`${stem}.lua`, number);
    return stemOf(path);
  }

  /** The text of a script once these moves are made, its own among them or not. */
  private repointed(path: string, moves: Moves, home?: string): string {
    const from = moves.get(path) ?? path;
    let text = this.read(path);
    for (const reference of path.endsWith(".lua") ? referencesIn(text).reverse() : []) {
      const old = this.resolve(path, reference, home);
      const target = old && (moves.get(old) ?? old);
      if (!target || this.resolve(from, reference) === target) continue;
      const name = this.nameFor(from, reference.how, target).replaceAll("'", "\\'");
      text = text.slice(0, reference.from) + name + text.slice(reference.to);
    }
    return text;
  }

  /** Copies files, and has the copies and the `askers` name the copies in place of the old ones. */
  copy(moves: Moves, askers: string[] = [], home?: string): void {
    const fresh = [...moves].filter(([, to]) => !this.files.exists(to));
    for (const [from, to] of fresh) this.files.write(to, this.read(from));
    const changing = [...fresh.map(([from]) => from), ...askers.filter((it) => !moves.has(it))];
    const texts = changing.map((path) => this.repointed(path, moves, home));
    for (const [place, path] of changing.entries()) {
      const [to, text = ""] = [moves.get(path) ?? path, texts[place]];
      if (text !== this.read(to)) this.files.write(to, text);
    }
  }

  /** Gives a script another name, and its test and translations with it, where theirs is free. */
  rename(path: string, stem: string): Moves {
    const all = this.at(homeOf(path));
    const isScript = path === `${stemOf(path)}.lua`;
    const family = isScript ? all.filter((it) => stemOf(it) === stemOf(path)) : [path];
    const wishes = family.map((it) => [it, stem + it.slice(stemOf(it).length)] as const);
    const moves = new Map(wishes.filter(([, to]) => !this.files.exists(to)));
    this.copy(moves, all);
    for (const old of moves.keys()) this.files.remove(old);
    return moves;
  }

  /** Copies a shipped script into a home. The scripts in play that load it load the copy instead,
   * and any of those that is shipped is copied too. */
  fork(path: string, inPlay: string[], home: string): Moves {
    const moves: Moves = new Map();
    const pending = new Set([path]);
    for (const each of pending) {
      const folder = isWithin(each, `${SHIPPED}/lib`) ? `${home}/lib` : home;
      const stem = this.vacantStem(`${folder}/my-${nameOf(stemOf(each))}`, [...moves.values()]);
      moves.set(each, `${stem}.lua`);
      for (const asker of inPlay.filter(isShipped))
        if (this.named(asker, undefined, home).includes(each)) pending.add(asker);
    }
    this.copy(
      moves,
      inPlay.filter((it) => !isShipped(it)),
      home,
    );
    return moves;
  }

  /** Copies all of a link's folder, or of INCOMING, into the user's own. A script that is there
   * already, with its test and translations, is not copied again; a test or a translation that comes
   * without its script keeps its name if it can. */
  adopt(home: string): Moves {
    const moves: Moves = new Map();
    const all = this.at(home);
    for (const stem of new Set(all.map(stemOf))) {
      const family = all.filter((path) => stemOf(path) === stem);
      const under = (to: string) => family.map((path) => to + path.slice(stem.length));
      // A link's po/ and window/ must not come to stand for the visitor's own.
      let to = `${OWN}/${shortName(stem).replace(/^(links|po|window|bots)\//, "$1-")}`;
      const clashes = under(to).some(
        (path, place) =>
          this.hidesShipped(path) ||
          [...moves.values()].includes(path) ||
          (this.files.exists(path) && !this.isThere(family[place] ?? "", all)),
      );
      if (clashes) to = this.vacantStem(to, [...moves.values()]);
      for (const [place, path] of under(to).entries()) moves.set(family[place] ?? "", path);
    }
    this.copy(moves);
    return moves;
  }

  /** Whether a file, and all of its batch that it leads to, are in the user's folder as they are. */
  private isThere(path: string, batch: string[]): boolean {
    const reached = new Set([path]);
    for (const each of reached) {
      if (this.read(each) !== this.read(`${OWN}/${shortName(each)}`)) return false;
      for (const other of this.named(each)) if (batch.includes(other)) reached.add(other);
    }
    return true;
  }
}
