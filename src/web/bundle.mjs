// node bundle.mjs WASM SITE: writes the site, from the page's source and the folder with mino.wasm.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [wasm, site] = process.argv.slice(2).map((path) => resolve(path));
const here = dirname(fileURLToPath(import.meta.url));
const workers = readdirSync(join(here, "page")).filter((name) => name.endsWith(".worker.ts"));

const bundle = (stamp, write) =>
  build({
    absWorkingDir: join(here, "page"),
    entryPoints: ["main.ts", "style.css", ...workers],
    outdir: site,
    alias: { "mino-program": join(wasm, "mino.js") },
    define: { STAMP: JSON.stringify(stamp) },
    loader: { ".md": "text", ".lua": "text" },
    format: "esm",
    target: "es2022",
    bundle: true,
    splitting: true,
    minify: true,
    metafile: true,
    logLevel: "warning",
    write,
  });

// Files are asked for with a digest of them all, so that no cache mixes two releases.
const digest = createHash("sha256").update(readFileSync(join(wasm, "mino.wasm")));
for (const file of (await bundle("", false)).outputFiles) digest.update(file.contents);
const stamp = digest.digest("hex").slice(0, 8);

rmSync(site, { recursive: true, force: true });
const { metafile } = await bundle(stamp, true);
copyFileSync(join(wasm, "mino.wasm"), join(site, "mino.wasm"));
copyFileSync(join(here, "../install/mino.svg"), join(site, "mino.svg"));
const page = readFileSync(join(here, "page/index.html"), "utf8");
writeFileSync(join(site, "index.html"), page.replaceAll("STAMP", stamp));

const packages = Object.keys(metafile.inputs).map(
  (path) => /.*node_modules\/(@.*?\/)?[^/]*/.exec(path)?.[0],
);
const notices = [...new Set(packages.filter(Boolean))].map(
  (folder) =>
    `# ${folder.split("node_modules/").at(-1)}\n${readFileSync(resolve(here, "page", folder, "LICENSE"))}`,
);
writeFileSync(
  join(site, "licenses.txt"),
  [readFileSync(join(wasm, "licenses.txt")), ...notices].join("\n"),
);
