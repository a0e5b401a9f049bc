// The site's own mino.wasm under node, driven by the page's Engine.
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, scratch, site } from "./browser.mjs";

const outfile = join(scratch, "engine.mjs");
await createRequire(join(root, "src/web/package.json"))("esbuild").build({
  entryPoints: [join(root, "src/web/page/engine.ts")],
  alias: { "mino-program": join(process.env.WASM ?? join(root, "build/wasm"), "mino.js") },
  format: "esm",
  bundle: true,
  outfile,
});
const { Engine } = await import(pathToFileURL(outfile));
const program = await WebAssembly.compile(readFileSync(join(site, "mino.wasm")));

/** The files at these paths within a folder, by those paths. */
export const filesOf = (folder, ...paths) =>
  Object.assign(
    {},
    ...paths.map((path) =>
      statSync(join(folder, path)).isDirectory()
        ? filesOf(folder, ...readdirSync(join(folder, path)).map((name) => `${path}/${name}`))
        : { [path]: readFileSync(join(folder, path)) },
    ),
  );

/** Runs a command in a fresh instance, in whose working folder the given files lie. */
export async function wasm(words, files = {}) {
  const ran = { out: "", err: "" };
  const engine = await Engine.start(program, {
    print: (line) => (ran.out += `${line}\n`),
    printErr: (line) => (ran.err += `${line}\n`),
  });
  for (const [path, contents] of Object.entries(files))
    engine.files.write(`/mino/${path}`, contents);
  const status = engine.run(words);
  return { ...ran, status, file: (path) => engine.files.bytes(`/mino/${path}`) };
}
