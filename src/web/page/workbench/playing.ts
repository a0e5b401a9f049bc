// The rules in the window, as the editor sees and changes them.
import { isWithin, OWN, SHIPPED } from "../files";
import type { Game } from "../game";
import { homeOf, isLinks, isShipped, type Moves, stackOf } from "./scripts";

const USUAL_BASE = `${SHIPPED}/rules/guideline.lua`;
const DEFAULT_BASE = `${SHIPPED}/rules/default.lua`;

export class Playing {
  constructor(private readonly game: Game) {}

  /** The paths of the stack's parts, the base first. */
  get stack(): string[] {
    return this.game.status.rules?.stack ?? [];
  }

  /** All that they load. */
  get files(): string[] {
    return this.game.status.rules?.files ?? [];
  }

  /** Where a new script must lie for these to find it: a link's cannot reach the user's own. */
  get home(): string {
    const linked = this.files.find(isLinks);
    return linked ? homeOf(linked) : OWN;
  }

  /** The script that a modder most likely means. */
  get topmost(): string | undefined {
    return this.stack.findLast((path) => !isShipped(path)) ?? this.stack.at(-1);
  }

  /** RULES for a new mod to go on. */
  get base(): string {
    return stackOf(this.stack[0] ? this.stack : [USUAL_BASE], this.home);
  }

  /** RULES that try a script out: those in play, if it is among them. */
  rulesFor(path: string): string {
    return this.files.includes(path) ? this.base : stackOf([path]);
  }

  /** Starts a game of a script. A layer goes on the shipped rule set that is in play, or on the usual
   * one. Gives the fault if it does not load. */
  start(path: string): string | undefined {
    const base = this.stack.find((part) => isWithin(part, `${SHIPPED}/rules`)) ?? USUAL_BASE;
    const isLayer = !isWithin(path, `${SHIPPED}/rules`) && !this.game.play(stackOf([base, path]));
    const problem = isLayer ? undefined : this.game.play(stackOf([path]));
    this.game.refresh();
    return problem;
  }

  /** Starts a game of RULES, with a KEY=VALUE or none. */
  startRules(rules: string, set?: string): string | undefined {
    const problem = set ? this.game.ask("web_play_with", rules, set) : this.game.play(rules);
    this.game.refresh();
    return problem;
  }

  /** Goes on under another stack: in mid-game if that can be, or else in a new one. */
  change(paths: string[]): void {
    const stack = stackOf(paths[0] ? paths : [USUAL_BASE]);
    if (!this.game.engine.call("web_restack", stack)) this.game.play(stack);
    this.game.refresh();
  }

  /** Goes on with files in the places of others, if any of those is in play. */
  follow(moves: Moves): void {
    if (!this.files.some((path) => moves.has(path))) return;
    const unnamed = moves.has(DEFAULT_BASE) && this.files.includes(DEFAULT_BASE);
    const paths = new Set([...(unnamed ? [DEFAULT_BASE] : []), ...this.stack]);
    this.change([...paths].map((path) => moves.get(path) ?? path));
  }
}
