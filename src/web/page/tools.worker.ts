// Runs commands such as `mino check` on a copy of the scripts, away from the game's thread.
import { Engine } from "./engine";
import { OWN } from "./files";
import type { Job, Outcome } from "./workbench/tools";

const MOST_LINES = 2000;

let engine: Engine | undefined;
let output: string[] = [];
let errors: string[] = [];

async function work({ program, texts, words }: Job): Promise<Outcome> {
  engine ??= await Engine.start(program, {
    print: (line) => output.push(line),
    printErr: (line) => errors.length < MOST_LINES && errors.push(line),
  });
  const { files } = engine;
  for (const path of files.list(OWN)) files.remove(path);
  for (const [path, text] of texts) files.write(path, text);
  [output, errors] = [[], []];
  const status = engine.run(words);
  const made = files.list(OWN).filter((path) => !texts.has(path));
  return {
    status,
    output: output.join("\n"),
    errors,
    made: new Map(made.map((path) => [path, files.read(path) ?? ""])),
  };
}

onmessage = ({ data }: MessageEvent<Job>) => {
  work(data).then(postMessage, reportError);
};
