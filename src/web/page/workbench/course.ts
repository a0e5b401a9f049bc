// Follows a lesson: writes its files, and runs its commands.
import { OWN } from "../files";
import { plain } from "../notices";
import { _ } from "../words";
import type { Bench } from "./bench";
import { confirm } from "./dialogs";
import { runAndKeep } from "./filing";
import { commandsIn, isListing, type Lesson, LessonPane, type Listing, startOf } from "./lessons";
import { isTest } from "./scripts";

const pathOf = ({ name }: Listing) => `${OWN}/${name}`;

export class Course {
  readonly pane: LessonPane;
  /** Texts that a lesson's `mino new` wrote. */
  private readonly given = new Set<string>();

  constructor(private readonly bench: Bench) {
    this.pane = new LessonPane(this, () => bench.editor.focus());
  }

  /** Sets the lesson's files up, but leaves any that has the visitor's own work in it. */
  async start(lesson: Lesson): Promise<void> {
    const { bench } = this;
    const { files } = bench.game.engine;
    bench.editor.flush();
    bench.examiner.close();
    this.pane.show(lesson);
    const listings = startOf(lesson);
    const spared = listings.filter((listing) => !this.isFree(pathOf(listing)));
    for (const listing of listings)
      if (!spared.includes(listing)) files.write(pathOf(listing), listing.text);
    const paths = listings.map(pathOf);
    for (const words of commandsIn(lesson).filter(([command]) => command === "new")) {
      const path = `${OWN}/${words[1] ?? ""}.lua`;
      if (!files.exists(path)) await this.run(words);
      bench.examiner.close();
      if (files.exists(path)) paths.push(path);
    }
    this.present(paths);
    if (spared[0])
      bench.say(_("%s has changes of yours, so it is as you left it.", spared[0].name));
  }

  use(listing: Listing): void {
    const { bench } = this;
    const path = pathOf(listing);
    const write = () => {
      if (bench.game.engine.files.exists(path)) bench.open(path); // for its undo history
      bench.game.engine.files.write(path, listing.text);
      this.present([path]);
    };
    bench.editor.flush();
    if (this.isFree(path)) write();
    else confirm(_("Replace your %s? Undo brings it back.", listing.name), _("Replace"), write);
  }

  async run(words: string[]): Promise<void> {
    const { bench } = this;
    const [command, rules = "", , set] = words;
    bench.editor.flush();
    if (command !== "play") {
      for (const path of await runAndKeep(bench, words)) this.given.add(bench.scripts.read(path));
      return;
    }
    const problem = bench.playing.startRules(rules, set);
    if (!problem) bench.giveKeys();
    else
      bench.examiner.report({
        summary: _("It failed."),
        passed: false,
        items: [],
        text: plain(problem),
      });
  }

  private isFree(path: string): boolean {
    const text = this.bench.scripts.read(path);
    return !text || isListing(text) || this.given.has(text);
  }

  /** Shows the last, and plays the last that is no test unless that is in play already. */
  private present(paths: string[]): void {
    const { playing } = this.bench;
    const script = paths.findLast((path) => !isTest(path));
    if (script && !playing.files.includes(script)) playing.start(script);
    for (const path of paths) this.bench.open(path);
  }
}
