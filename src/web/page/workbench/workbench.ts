// The editor beside the game: its parts put together, and which file it shows.
import { element } from "../dom";
import { isWithin, OWN } from "../files";
import type { Game } from "../game";
import { _, caption } from "../words";
import type { Bench } from "./bench";
import { Course } from "./course";
import { Editor } from "./editor";
import { Examiner } from "./examiner";
import * as filing from "./filing";
import { marksOfFault } from "./findings";
import { TUTORIAL } from "./lessons";
import type { Mark } from "./marks";
import { browse, fileActions, startSomething } from "./menus";
import { Playing } from "./playing";
import { placeOf, Printed } from "./results";
import { isLinks, isShipped, isTest, type Moves, Scripts, stemOf } from "./scripts";
import { Tabs } from "./tabs";

/** Where the editor has taken the room of the buttons for fingers: see style.css. */
const CRAMPED = "(pointer: coarse) and ((max-width: 600px) or (max-height: 500px))";

/** In sessionStorage: the file that was shown before a reload. */
const LAST_SHOWN = "mino-shown";

function remembered(path?: string): string {
  try {
    if (path) sessionStorage.setItem(LAST_SHOWN, path);
    return sessionStorage.getItem(LAST_SHOWN) ?? "";
  } catch {
    return ""; // the page has said that storage is refused
  }
}

const button = (act: () => unknown, className = "") =>
  element("button", { className, onclick: () => void act() });

export class Workbench implements Bench {
  readonly scripts: Scripts;
  readonly playing: Playing;
  readonly editor: Editor;
  readonly examiner: Examiner;
  private readonly course: Course;
  private readonly tabs = new Tabs((path, stay) => (stay ? this.select(path) : this.open(path)));

  /** The user's files that have a tab, in play or not. */
  private readonly opened = new Set<string>();
  private news = "";
  private stackSeen = "";

  private readonly forFiles = [
    caption(
      button(() => this.play(), "main"),
      "Play",
    ),
    caption(
      button(() => this.check()),
      "Check",
    ),
    caption(
      button(() => this.test()),
      "Run tests",
    ),
    caption(
      button(() => fileActions(this), "more"),
      "More",
      "aria-label",
    ),
  ];
  private readonly banner = element("div", { className: "banner" });
  private readonly welcome = element("div", { className: "welcome" });
  private readonly status = element("p", { className: "status", role: "status" });

  constructor(
    private readonly host: HTMLElement,
    readonly game: Game,
    private readonly hide: () => void,
  ) {
    const { files } = game.engine;
    this.scripts = new Scripts(files);
    this.playing = new Playing(game);
    this.editor = new Editor(files, this.scripts, {
      copyWanted: () => queueMicrotask(() => isShipped(this.path) && filing.copyShipped(this)),
      settled: () => {
        this.news = "";
        this.examiner.results.outdate();
      },
      open: (path) => this.open(path),
    });
    this.examiner = new Examiner(game, this.scripts, this.playing, {
      marksChanged: () => this.draw(),
      goTo: (mark) => this.goTo(mark),
      closed: () => this.editor.focus(),
    });
    this.course = new Course(this);
    this.build();
    files.watch((paths) => this.hearFiles(paths));
    game.watch(() => this.hearGame());
    document.addEventListener("keydown", (event) => this.hearKey(event), { capture: true });
  }

  // ---- For the page

  /** Shows that file, or else the topmost script of the game. It leaves the keys where they are. */
  show(path?: string): void {
    const { files } = this.game.engine;
    const current = this.playing.files.includes(this.path) || !isShipped(this.path);
    const last = this.path || remembered();
    const wanted = [path, current && this.path, this.playing.topmost, last];
    this.select(wanted.find((each): each is string => !!each && files.exists(each)) ?? "");
  }

  /** Takes .lua and .po files in. One whose name is taken gets another. */
  add(files: File[]): Promise<void> {
    return filing.bringIn(this, files);
  }

  /** Writes what has been typed, without waiting for a pause. */
  flush(): void {
    this.editor.flush();
  }

  /** The tests and translations of the rules in play, and the modules that only those tests need. */
  companions(): string[] {
    this.flush();
    const { files } = this.playing;
    const found = new Set(this.scripts.companions(files));
    for (const path of found)
      for (const module of this.scripts.named(path, "require"))
        if (!isShipped(module) && !files.includes(module)) found.add(module);
    return [...found];
  }

  // ---- For its commands

  open(path: string): void {
    this.select(path);
    // On a phone that would bring up the keyboard, over what one came to read.
    if (!matchMedia("(pointer: coarse)").matches) this.editor.focus();
  }

  close(path: string): void {
    this.opened.delete(path);
    if (path === this.path) this.select(this.listed().find((each) => each !== path) ?? "");
  }

  follow(moves: Moves): void {
    for (const [from, to] of moves) if (this.opened.delete(from)) this.opened.add(to);
    this.editor.follow(moves);
    this.playing.follow(moves);
    this.opened.add(this.path);
    remembered(this.path);
    this.editor.refresh();
    this.draw();
  }

  giveKeys(): void {
    if (matchMedia(CRAMPED).matches) this.hide();
    this.game.canvas.focus();
  }

  say(news: string): void {
    this.news = news;
    this.draw();
  }

  // ---- Its buttons and keys

  private get path(): string {
    return this.editor.path;
  }

  private select(path: string): void {
    this.editor.open(path);
    this.news = "";
    if (path && !isShipped(path)) this.opened.add(path);
    remembered(path);
    this.draw();
    void this.examiner.glance(path);
  }

  private goTo({ file, line }: Mark): void {
    if (!file || !this.game.engine.files.exists(file)) return;
    this.select(file);
    this.editor.goTo(line);
    this.editor.focus();
  }

  /** This script, or the one that this file goes with, if it could be played and is not. */
  private startable(): string | undefined {
    const script = `${stemOf(this.path)}.lua`;
    const idle = this.game.engine.files.exists(script) && !this.playing.files.includes(script);
    return idle && !this.scripts.isModule(script) ? script : undefined;
  }

  /** Gives the keys to the game, which is a new one if need be. */
  private play(): void {
    this.flush();
    const script = this.startable();
    const message = script && this.playing.start(script);
    if (!message) {
      this.giveKeys();
      return;
    }
    const items = marksOfFault({ message, file: script, line: 0 });
    this.examiner.report({ summary: _("The rules do not load."), passed: false, items, text: "" });
  }

  private check(): Promise<unknown> {
    this.flush();
    return this.examiner.check(this.path);
  }

  /** Runs this file's tests, or those of the rules in play. With none, it starts one. */
  private test(): Promise<unknown> {
    const { path, playing } = this;
    this.flush();
    const subjects = playing.files.includes(path) ? playing.files : [`${stemOf(path)}.lua`];
    const tests = isTest(path) ? [path] : this.scripts.testsOf(subjects, playing.home);
    return tests[0] ? this.examiner.run(["test", ...tests]) : filing.newTest(this);
  }

  private hearKey(event: KeyboardEvent): void {
    const inGame = event.target === this.game.canvas;
    const mine = inGame || this.host.contains(event.target as Node);
    if (!mine || this.host.hidden || !this.path) return;
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.key !== "Enter" && (inGame || event.key.toLowerCase() !== "s")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (event.key !== "Enter" && event.shiftKey) filing.save(this);
    else if (event.key !== "Enter") this.flush();
    else if (inGame) this.editor.focus();
    else if (isTest(this.path)) void this.test();
    else if (event.shiftKey) void this.check();
    else this.play();
  }

  // ---- Keeping up

  private hearFiles(paths: string[]): void {
    const { files } = this.game.engine;
    const changed = paths.filter((path) => isWithin(path, OWN) && /\.(lua|po)$/.test(path));
    if (changed.length === 0) return;
    for (const path of changed)
      if (!files.exists(path) && (path !== this.path || this.editor.settled)) this.close(path);
      else if (isTest(path)) this.opened.add(path);
    this.examiner.hearChange();
    this.editor.refresh();
    this.draw();
    if (!this.host.hidden) void this.examiner.glance(this.path);
  }

  /** Another game brings its own script up, unless one of the user's is being worked on. */
  private hearGame(): void {
    const { topmost, stack, files } = this.playing;
    const isNew = stack.join() !== this.stackSeen;
    this.stackSeen = stack.join();
    if (this.host.hidden) return;
    const busy = files.includes(this.path) || this.editor.dom.matches(":focus-within");
    const idle = !this.path || isShipped(this.path) || !isShipped(topmost ?? "");
    if (isNew && topmost && idle && !busy) this.select(topmost);
    else this.draw();
  }

  // ---- Drawing

  private build(): void {
    const scripts = () =>
      caption(
        button(() => browse(this)),
        "Scripts",
      );
    const start = () =>
      caption(
        button(() => startSomething(this, this.course)),
        "New script",
      );
    const learn = button(() => TUTORIAL[0] && this.course.start(TUTORIAL[0]), "main");
    this.forFiles[0]?.setAttribute("title", "Ctrl+Enter");
    this.forFiles[1]?.setAttribute("title", "Ctrl+Shift+Enter");
    this.welcome.append(
      caption(element("h2"), "Every rule is a line of Lua"),
      caption(element("p"), "Start a game to see its scripts. Change one, and the game follows."),
      caption(learn, "Start the tutorial"),
      caption(
        button(() => filing.newMod(this)),
        "A blank mod",
      ),
    );
    caption(this.host, "Editor", "aria-label").replaceChildren(
      element("div", { className: "tools" }, scripts(), start(), ...this.forFiles),
      this.course.pane.dom,
      this.tabs.dom,
      this.banner,
      this.welcome,
      this.editor.dom,
      this.examiner.results.dom,
      new Printed(() => this.editor.focus()).dom,
      this.status,
    );
  }

  /** The files that have tabs, the user's own first. */
  private listed(): string[] {
    const { stack, files } = this.playing;
    const inPlay = [
      ...stack.toReversed(),
      ...files.filter((it) => !it.includes("/lib/")),
      ...files,
    ];
    const own = [...inPlay.filter((it) => !isShipped(it)), ...this.scripts.companions(files)];
    const all = new Set([...own, ...this.opened, ...inPlay, this.path]);
    return [...all].filter((path) => path && this.game.engine.files.exists(path));
  }

  private draw(): void {
    const { path, playing } = this;
    const { marks } = this.examiner;
    const errors = marks.filter(({ severity }) => severity === "error");
    const tabs = this.listed().map((each) => ({
      path: each,
      inPlay: playing.files.includes(each),
      faulty: errors.some(({ file }) => file === each),
    }));
    this.tabs.draw(tabs, path);
    if (!this.examiner.stale) this.editor.mark(marks.filter(({ file }) => file === path));
    this.welcome.hidden = Boolean(path);
    for (const each of this.forFiles) each.disabled = !path;
    this.drawBanner();
    this.drawStatus(errors.find(({ file }) => file === path) ?? errors[0]);
  }

  private drawBanner(): void {
    const [words, label, act] = isShipped(this.path)
      ? [_("A shipped script. Typing makes a copy."), _("Make a copy"), filing.copyShipped]
      : [_("A link’s script. You can change it here."), _("Keep as my own"), filing.keepLink];
    this.banner.hidden = !isShipped(this.path) && !isLinks(this.path);
    if (this.banner.textContent === words + label) return;
    const onclick = () => {
      act(this);
      this.open(this.path);
    };
    this.banner.replaceChildren(element("p", {}, words), element("button", { onclick }, label));
  }

  private drawStatus(fault?: Mark): void {
    const { path, status } = this;
    const hint = isTest(path)
      ? _("Ctrl+Enter runs these tests.")
      : this.playing.files.includes(path)
        ? _("In play. Ctrl+Enter goes to the game and back.")
        : this.startable()
          ? _("Not in play. Ctrl+Enter plays it.")
          : _("Not in play.");
    const text = fault
      ? `${fault.file && `${placeOf(fault)}: `}${fault.message.replace(/\n.*/s, "")}`
      : this.news || hint;
    status.hidden = !path;
    status.classList.toggle("hint", text === hint);
    if (status.textContent === text) return; // or a screen reader would say it again
    const link = fault && element("button", { className: "error" }, text);
    if (link) link.onclick = () => this.goTo(fault);
    status.replaceChildren(link ?? text);
  }
}
