// How soon the site is playable, and what a frame costs. docs/performance.md has the figures.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import * as web from "./browser.mjs";

const VISITS = 7;
const FRAMES = 900;

const { url } = await web.serve();
const link = (...words) => web.native("link", ...words, "--site", url).trim();
const rank = (list, share) => list.toSorted((a, b) => a - b)[Math.ceil(share * list.length) - 1];
const ms = (time) => `${time.toFixed(time < 50 ? 2 : 0)} ms`;

/** Times all that the page does for each frame: the program's turn, and the page's own part. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  const frames = new Map();
  window.frameTimes = frames;
  window.requestAnimationFrame = (callback) =>
    request((frame) => {
      const start = performance.now();
      callback(frame);
      frames.set(frame, (frames.get(frame) ?? 0) + performance.now() - start);
      if (window.mino) window.playable ??= performance.now();
    });
}

/** In a browser that has only just started, so that nothing is cached or compiled. */
async function visit(address, device, work) {
  const browser = await web.launch();
  const context = await browser.newContext(device);
  await context.addInitScript(timeFrames);
  const page = await context.newPage();
  await page.goto(address);
  await web.until(() => page.evaluate(() => window.playable));
  const result = await work(page);
  await browser.close();
  return result;
}

async function opening(name, address) {
  const times = [];
  while (times.length < VISITS)
    times.push(await visit(address, web.DESKTOP, (page) => page.evaluate(() => window.playable)));
  console.log(`${name}: first frame after ${ms(rank(times, 0.5))}, at worst ${ms(rank(times, 1))}`);
}

async function playing(name, address, device) {
  const keys = ["ArrowLeft", "x", "ArrowRight", "z", "ArrowLeft", "ArrowLeft", "c", "Space"];
  const times = await visit(address, device, async (page) => {
    await web.press(page, "Enter");
    await web.stateWith(page, (game) => game.tick > 0);
    await page.evaluate(() => window.frameTimes.clear());
    for (let n = 0; (await page.evaluate(() => window.frameTimes.size)) < FRAMES; n++) {
      await web.press(page, (await web.state(page)).over ? "r" : keys[n % keys.length]);
      await page.waitForTimeout(100);
    }
    return page.evaluate(() => [...window.frameTimes.values()]);
  });
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  console.log(
    `${name}: a frame takes ${ms(mean)}; 99% take up to ${ms(rank(times, 0.99))}, and the worst ${ms(rank(times, 1))}`,
  );
}

const sizes = readdirSync(web.site).map((n) => gzipSync(readFileSync(join(web.site, n))).length);
console.log(`The site: ${Math.round(sizes.reduce((sum, size) => sum + size) / 1000)} KB gzipped`);

writeFileSync(join(web.scratch, "wide.lua"), "return { board = { width = 12 } }");
const mod = link("guideline+zen+wide.lua");
await opening("The home screen", url);
await opening("A link to a mod", mod);
await playing("That mod, beside its source", mod, web.DESKTOP);
await playing("That mod, at a phone's size", mod, web.PHONE);
for (const bots of [1, 7]) {
  const seats = Array(bots).fill(["--vs", "level5"]).flat();
  await playing(`Versus ${bots} of level 5`, link("guideline+versus", ...seats), web.DESKTOP);
}
