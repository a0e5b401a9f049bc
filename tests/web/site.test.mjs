// The site as files: its size, its policy, and that its text is translated.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { browserTest, root, site, until } from "./browser.mjs";

const files = readdirSync(site).map((name) => readFileSync(join(site, name)));

test("the site is at most 1.5 MB gzipped", () => {
  const size = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  assert.ok(size <= 1_500_000, `${size} bytes`);
});

test("it names no folder of the machine that built it", () => {
  assert.ok(files.every((bytes) => !bytes.includes(root)));
});

test("all the page's text has a translation, by TypeScript's own reading of it", () => {
  const ts = createRequire(join(root, "src/web/package.json"))("typescript");
  const japanese = readFileSync(join(root, "scripts/po/ja.po"), "utf8");
  const page = join(root, "src/web/page");
  const texts = [];
  const visit = (node) => {
    const place = ts.isCallExpression(node) && { _: 0, N_: 0, caption: 1 }[node.expression.text];
    const text = node.arguments?.[place];
    if (text && ts.isStringLiteral(text)) texts.push(text.text);
    ts.forEachChild(node, visit);
  };
  for (const name of readdirSync(page, { recursive: true }).filter((n) => n.endsWith(".ts")))
    visit(
      ts.createSourceFile(name, readFileSync(join(page, name), "utf8"), ts.ScriptTarget.Latest),
    );
  assert.ok(texts.includes("Share"));
  const lacking = texts.filter((text) => !japanese.includes(`\nmsgid ${JSON.stringify(text)}\n`));
  assert.deepEqual(lacking, []);
});

test("make web-run's server gives the site, and nothing beside it", async () => {
  const server = spawn(process.execPath, [join(root, "src/web/serve.mjs"), site, "0"]);
  try {
    const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(await once(server.stdout, "data"));
    assert.equal(await (await fetch(url)).text(), readFileSync(join(site, "index.html"), "utf8"));
    assert.equal((await fetch(`${url}..%2fwasm/mino.js`)).status, 404);
  } finally {
    server.kill();
  }
});

browserTest("the policy refuses inline code and styles", async ({ profile }) => {
  const { context, open } = await profile();
  const page = await open();
  context.removeAllListeners("console"); // these violations are meant
  await page.evaluate(() => {
    window.refused = [];
    document.onsecuritypolicyviolation = (event) => window.refused.push(event.effectiveDirective);
    for (const tag of ["script", "style"])
      document.head.append(Object.assign(document.createElement(tag), { textContent: "ran=1" }));
  });
  await until(() => page.evaluate(() => window.refused.length === 2));
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
