// Making, bringing in, renaming and removing scripts.
import { download } from "../dom";
import { folderOf, nameOf, OWN } from "../files";
import { warn } from "../notices";
import { _ } from "../words";
import type { Bench } from "./bench";
import { askName, confirm } from "./dialogs";
import { referencesIn } from "./lua/tokens";
import { homeOf, INCOMING, isShipped, isTest, LONGEST_NAME, stemOf, UNFIT } from "./scripts";

const LARGEST = 1 << 20; // SOURCE_MAX_SIZE

/** Runs a command that writes files. Scripts join the others, and anything else is downloaded.
 * Gives the paths of the scripts. */
export async function runAndKeep(bench: Bench, words: string[]): Promise<string[]> {
  const { files } = bench.game.engine;
  bench.editor.flush();
  const kept = [];
  for (const [path, text] of (await bench.examiner.run(words))?.made ?? []) {
    if (!path.endsWith(".lua")) download(nameOf(path), text);
    else if (!files.exists(path)) {
      files.write(path, text);
      kept.push(path);
    }
  }
  return kept;
}

/** `mino new`, on top of the game in play, which goes on under it. */
export async function newMod(bench: Bench): Promise<void> {
  const { scripts, playing } = bench;
  const stem = scripts.vacantStem(`${playing.home}/my-mod`);
  const [path] = await runAndKeep(bench, ["new", stem, "--from", playing.base]);
  if (!path) return;
  bench.examiner.close();
  playing.change([path]);
  bench.open(path);
}

/** A scenario that passes, to be changed: what a few keys do under a script today. */
export async function newTest(bench: Bench): Promise<void> {
  const { editor, scripts, playing, examiner } = bench;
  const { files } = bench.game.engine;
  editor.flush();
  const script = editor.path;
  const parts = playing.files.includes(script) ? playing.stack : [script];
  const words = ["run", playing.rulesFor(script), "--inputs", "left cw drop", "--as-test"];
  const outcome = await examiner.run(words);
  if (outcome?.status !== 0) return;
  const stem = isShipped(script) ? `${playing.home}/${nameOf(stemOf(script))}` : stemOf(script);
  const path = files.vacant(`${stem}_test.lua`);
  const { output } = outcome;
  const names = referencesIn(output).filter(({ how }) => how === "rules");
  const rules = parts.map((part) => scripts.nameFor(path, "rules", part)).join("+");
  const [from, to] = [names[0]?.from ?? 0, names.at(-1)?.to ?? 0];
  files.write(path, `${output.slice(0, from)}${rules}${output.slice(to)}\n`);
  examiner.close();
  bench.open(path);
  bench.say(_("It expects what these inputs do now. Keep the expectations that matter."));
}

/** Puts a copy in the place of the shipped script that is shown. */
export function copyShipped(bench: Bench): void {
  const { editor, scripts, playing } = bench;
  const inPlay = playing.files.includes(editor.path);
  const moves = scripts.fork(editor.path, inPlay ? playing.files : [], inPlay ? playing.home : OWN);
  bench.follow(moves);
  const names = [...moves.values()].map(nameOf).join(", ");
  bench.say(inPlay ? _("The game now plays your copy: %s", names) : _("Your copy is %s", names));
}

/** Makes a link's scripts the visitor's own. */
export function keepLink(bench: Bench): void {
  bench.editor.flush();
  const moves = bench.scripts.adopt(homeOf(bench.editor.path));
  bench.follow(moves);
  bench.say(_("Kept as your own: %s", [...moves.values()].map(nameOf).join(", ")));
}

export async function bringIn(bench: Bench, chosen: File[]): Promise<void> {
  const { game, scripts } = bench;
  const { files } = game.engine;
  const read = (file: File) => file.slice(0, LARGEST + 1).arrayBuffer();
  const contents = await Promise.all(chosen.map(read));
  for (const [place, { name }] of chosen.entries()) {
    const [, stem = "", ending = ""] =
      /^(.*?)((?:_test)?\.lua|(?:\.[\w-]+)?\.po)$/is.exec(name) ?? [];
    const fit = Array.from(stem.replace(UNFIT, "_")).slice(0, LONGEST_NAME).join("") || "_";
    const path = files.vacant(
      `${INCOMING}/${fit}${ending.replace(/\w+$/, (it) => it.toLowerCase())}`,
    );
    files.write(path, new Uint8Array(contents[place] ?? new ArrayBuffer(0)));
    const { text, problem = "" } = game.answer("web_read", path);
    if (text !== undefined) files.write(path, text);
    else {
      files.remove(path);
      warn(problem.replace(path, () => name));
    }
  }
  bench.editor.flush();
  const paths = [...scripts.adopt(INCOMING).values()];
  for (const path of files.list(INCOMING)) files.remove(path);

  const named = paths.flatMap((path) => (isTest(path) ? [] : scripts.named(path)));
  const main = paths.find((it) => it === `${stemOf(it)}.lua` && !named.includes(it));
  for (const path of [...paths, ...(main ? [main] : [])]) bench.open(path);
  if (main && !scripts.isModule(main)) bench.playing.start(main);
  if (paths[0]) bench.say(_("Opened as %s", paths.map(nameOf).join(", ")));
}

export function save({ editor, scripts }: Bench): void {
  editor.flush();
  download(nameOf(editor.path), scripts.read(editor.path));
}

export function rename(bench: Bench): void {
  const { editor, scripts } = bench;
  const { path } = editor;
  const ending = path.slice(stemOf(path).length);
  askName(_("A new name for %s", nameOf(path)), nameOf(stemOf(path)), (typed) => {
    const name = typed.replace(/(_test)?(\.lua)?$/, "");
    const stem = `${folderOf(path)}/${name}`;
    if (stem === stemOf(path)) return undefined;
    if (!name || name.length > LONGEST_NAME || name.search(UNFIT) >= 0)
      return _(
        "A name has up to %s characters, none of %s, and no dot or dash at its start.",
        LONGEST_NAME,
        '\\ / : * ? " < > | +',
      );
    const taken =
      ending === ".lua"
        ? scripts.vacantStem(stem) !== stem
        : bench.game.engine.files.exists(stem + ending);
    if (taken) return _("There is a script named %s already.", name);
    editor.flush();
    bench.follow(scripts.rename(path, stem));
    return undefined;
  });
}

export function remove(bench: Bench): void {
  const { editor, playing, scripts } = bench;
  const { path } = editor;
  confirm(_("Delete %s? That cannot be undone.", nameOf(path)), _("Delete"), () => {
    editor.flush();
    const bases = scripts.named(path, "extends");
    if (playing.stack.includes(path))
      playing.change([...new Set(playing.stack.flatMap((part) => (part === path ? bases : part)))]);
    bench.game.engine.files.remove(path);
    bench.close(path);
    editor.focus();
  });
}
