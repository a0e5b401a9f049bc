// Finds what is wrong with scripts: unasked as they change, and in full when told to.
import { folderOf, nameOf } from "../files";
import type { Game } from "../game";
import { _ } from "../words";
import { marksOfFault, type Report, reportOf } from "./findings";
import type { Mark } from "./marks";
import type { Playing } from "./playing";
import { Results } from "./results";
import { isShipped, isTest, type Scripts, stackOf } from "./scripts";
import { type Outcome, Tools } from "./tools";

export interface Listener {
  marksChanged(): void;
  goTo(mark: Mark): void;
  /** The results have been closed, and the keys need somewhere to go. */
  closed(): void;
}

const GLANCE_LIMIT = 10_000; // milliseconds, after which work that nobody asked for is dropped

export class Examiner {
  readonly results: Results;
  /** From a change until it has been glanced at: the marks may be for lines that have moved. */
  stale = false;
  private readonly asked: Tools;
  private readonly unasked: Tools;
  /** From the last command, until a script changes; and from the last glance. */
  private found: Mark[] = [];
  private glanced: Mark[] = [];

  constructor(
    private readonly game: Game,
    private readonly scripts: Scripts,
    private readonly playing: Playing,
    private readonly listener: Listener,
  ) {
    this.results = new Results((mark) => listener.goTo(mark));
    this.asked = new Tools(game.engine);
    this.unasked = new Tools(game.engine);
  }

  /** Errors first. The window, a glance and a check word one fault differently, so each line has the
   * marks of only one of them. */
  get marks(): Mark[] {
    const { fault } = this.game.status;
    const all: Mark[] = [];
    for (const source of [this.found, this.glanced, fault ? marksOfFault(fault) : []]) {
      const isNew = ({ file, line, severity }: Mark) =>
        !all.some((it) => it.file === file && it.line === line && it.severity === severity);
      all.push(...source.filter(isNew));
    }
    return all.sort((a, b) => a.severity.localeCompare(b.severity));
  }

  hearChange(): void {
    this.found = [];
    this.stale = true;
  }

  /** Loads a script as its kind is loaded, and plays no games. */
  async glance(path: string): Promise<void> {
    const finish = (marks: Mark[]) => {
      this.unasked.stop();
      this.glanced = marks.filter(({ message }) => message);
      this.stale = false;
      this.listener.marksChanged();
    };
    if (!path.endsWith(".lua") || (isShipped(path) && !this.playing.files.includes(path))) {
      finish([]);
      return;
    }
    const [words, more] = isTest(path) ? [["test", path]] : this.checking(path, "--games", "0");
    const limit = setTimeout(() => finish([]), GLANCE_LIMIT);
    const outcome = await this.unasked.run([...words, "--json"], more);
    clearTimeout(limit);
    if (outcome) finish(reportOf(words[0] ?? "", outcome).items);
  }

  check(path: string): Promise<unknown> {
    const tested = this.scripts.named(path, "rules").findLast((it) => !isShipped(it));
    if (path.endsWith(".lua") && !isTest(path)) return this.run(...this.checking(path));
    return this.run(["check", tested ? this.playing.rulesFor(tested) : this.playing.base]);
  }

  /** Runs a command, and shows what comes of it. */
  async run(words: string[], more?: Map<string, string>): Promise<Outcome | undefined> {
    const [command = ""] = words;
    const json = command === "check" || command === "test" ? ["--json"] : [];
    const running = this.asked.run([...words, ...json], more);
    this.results.wait(`mino ${words.join(" ")}`, () => {
      this.asked.stop();
      this.report({ summary: _("Stopped."), passed: false, items: [], text: "" });
    });
    const outcome = await running;
    if (outcome) this.report(reportOf(command, outcome));
    return outcome;
  }

  report(report: Report): void {
    this.results.show(report, () => {
      this.close();
      this.listener.closed();
    });
    this.found = report.items.filter(({ message }) => message);
    this.stale = false;
    this.listener.marksChanged();
  }

  close(): void {
    this.results.dom.hidden = true;
  }

  /** A module that is not in play is checked through a layer that only requires it. */
  private checking(path: string, ...flags: string[]): [string[], Map<string, string>?] {
    if (this.playing.files.includes(path) || !this.scripts.isModule(path))
      return [["check", this.playing.rulesFor(path), ...flags]];
    const name = isShipped(path) ? `mino/${nameOf(path)}` : `./${nameOf(path)}`;
    const folder = isShipped(path) ? this.playing.home : folderOf(path);
    const layer = `${this.scripts.vacantStem(`${folder}/module`)}.lua`;
    const text = `require [=[${name}]=]\nreturn {}\n`;
    return [["check", stackOf([layer]), ...flags], new Map([[layer, text]])];
  }
}
