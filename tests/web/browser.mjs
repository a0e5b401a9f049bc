// The built site in real Chromium. Each test gets a server, and profiles of its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = process.env.SITE ?? join(root, "build/web");
export const scratch = mkdtempSync(join(tmpdir(), "mino-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Milliseconds until a wait fails. WebGL in software is slow on a busy machine. */
const PATIENCE = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = {
  viewport: { width: 390, height: 760 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Runs the native program in the scratch folder, and gives what it printed. */
export const native = (...words) =>
  execFileSync(process.env.MINO ?? join(root, "build/mino"), words, {
    cwd: scratch,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, XDG_DATA_HOME: join(scratch, "data") },
  });

// The least that a static host does: a sub-folder, and no type for what it does not know.
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function serve() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const name = request.url.split("?")[0].replace(FOLDER, "") || "index.html";
    try {
      assert.ok(!name.includes("/"));
      const body = readFileSync(join(site, name));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, requests };
}

export function launch(args = []) {
  const { chromium } = createRequire(join(root, "src/web/package.json"))("playwright-core");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-sync"];
  return chromium.launch({ executablePath, args: [...quiet, ...args] });
}

export const ready = (page) => page.waitForFunction(() => window.mino);

/** The game in the window, as `mino run --json` has it. */
export const state = (page) => page.evaluate(() => JSON.parse(window.mino.ask("web_state")));

/** Waits until something is true of the page, and gives it. `look` runs here, not in the page. */
export async function until(look, what = String(look)) {
  for (const end = Date.now() + PATIENCE; Date.now() < end;) {
    const seen = await look();
    if (seen) return seen;
    await new Promise((later) => setTimeout(later, 25));
  }
  assert.fail(`never came true: ${what}`);
}

export const titled = (page, pattern) =>
  until(async () => pattern.test(await page.title()), `the title is ${pattern}`);

export const stateWith = (page, holds) =>
  until(async () => {
    const now = await state(page);
    return now && holds(now) && now;
  }, String(holds));

let browser;

/** A test whose `profile(options)` gives a fresh profile, and that one's `open(url)` a tab. It fails
 * if any tab throws, breaks its security policy or asks another host for anything. */
export function browserTest(name, body) {
  test(name, async () => {
    browser ??= await launch();
    const { url, requests } = await serve();
    const contexts = [];
    const problems = [];
    const profile = async (options = {}) => {
      const context = await browser.newContext({ ...DESKTOP, locale: "en-US", ...options });
      contexts.push(context);
      context.setDefaultTimeout(PATIENCE);
      context.on("weberror", (error) => problems.push(error.error().stack));
      context.on("console", (line) => {
        if (/Content Security Policy/.test(line.text())) problems.push(line.text());
      });
      context.on("request", (request) => {
        if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(url))
          problems.push(`a request for ${request.url()}`);
      });
      const open = async (address = url) => {
        const page = await context.newPage();
        await page.goto(address);
        await ready(page);
        return page;
      };
      return { context, open };
    };
    try {
      await body({
        profile,
        open: async (address) => (await profile()).open(address),
        url,
        requests,
      });
      assert.deepEqual(problems, []);
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
    }
  });
}

if (process.argv[1].endsWith(".test.mjs")) after(() => browser?.close());

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const read = (page, path) => page.evaluate((p) => window.mino.engine.files.read(p), path);
export const list = (page, path) => page.evaluate((p) => window.mino.engine.files.list(p), path);

export const write = (page, path, text) =>
  page.evaluate(([p, t]) => window.mino.engine.files.write(p, t), [path, text]);

/** Starts a game and its first tick. */
export async function play(page, stack) {
  assert.equal(await page.evaluate((rules) => window.mino.play(rules), stack), undefined);
  await titled(page, /Ready/);
  await press(page, "Enter");
  return stateWith(page, (game) => game.tick > 0);
}

/** Drops pieces until the game is over. */
export async function lose(page) {
  await until(async () => (await press(page, "Space"), (await state(page)).over));
  await titled(page, /Game over/);
  return state(page);
}

/** The text of the file that an action has the browser save. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path(), "utf8");
}

export const notice = async (page) =>
  (await page.locator("#notices p").first().textContent()) ?? "";

/** An init script, after which `drawn` can wait for text on the canvas. */
export function spyOnText() {
  window.drawn = "";
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const { fillText } = prototype;
    prototype.fillText = function (text, ...rest) {
      window.drawn += `${text} `;
      fillText.call(this, text, ...rest);
    };
  }
}

export const drawn = (page, pattern) =>
  until(async () => pattern.test(await page.evaluate(() => window.drawn)), `${pattern} is drawn`);
