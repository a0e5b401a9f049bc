// Bots in the browser, which think in workers.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as web from "./browser.mjs";

const { browserTest, drawn, native, press, state, stateWith, titled, until, write } = web;

/** Runs in the page, and keeps in `seen` its frames and its workers' doings. */
function spy() {
  const seen = (window.seen = { frames: 0, hired: 0, ended: 0, owed: 0 });
  const frame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (turn) =>
    setTimeout(() => frame((time) => (seen.frames++, turn(time))), window.slowness ?? 0);
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (!url.pathname.endsWith("pilot.worker.js")) return;
      seen.hired++;
      this.addEventListener("message", () => seen.owed--);
      this.postMessage = (message, moved) => {
        seen.owed += message instanceof Uint8Array;
        super.postMessage(message, moved);
      };
      this.terminate = () => (seen.ended++, super.terminate());
    }
  };
}

const seen = (page) => page.evaluate(() => window.seen);

// Small, since frames are drawn in software.
async function spied(world) {
  const made = await world.profile({ viewport: { width: 640, height: 480 } });
  await made.context.addInitScript(spy);
  await made.context.addInitScript(web.spyOnText);
  return made;
}

async function startMatch(world, { open }, ...words) {
  const page = await open(native("link", "--site", world.url, ...words).trim());
  await titled(page, /^Ready/);
  await page.evaluate(() => window.mino.canvas.focus());
  await press(page, "Enter");
  return page;
}

/** By the menu of a game that has yet to begin, in which only a mode has Options. */
async function watchBot(page, stack) {
  assert.equal(await page.evaluate((rules) => window.mino.play(rules), stack), undefined);
  await titled(page, /^Ready/);
  await press(page, "Escape", ...Array(5).fill("ArrowUp"), "Enter");
}

browserTest("a match against a bot verifies natively, and keeps its worker", async (world) => {
  const words = ["guideline+versus", "--vs", "level5", "--seed", "1"];
  const page = await startMatch(world, await spied(world), ...words);
  await stateWith(page, (game) => game.seats[1].lines > 0);
  await press(page, "ArrowLeft", "x");
  await until(async () => (await press(page, "Space"), (await state(page)).over));
  const last = await stateWith(page, (game) => game.seats[1].won);
  await titled(page, /wins/);
  writeFileSync(join(web.scratch, "a.json"), await web.downloaded(page, () => page.click("#save")));
  assert.deepEqual(JSON.parse(native("replay", "a.json", "--json")), last);

  await page.focus("#canvas");
  await press(page, "r");
  await stateWith(page, (game) => !game.over && game.seats[1].locked > 1);
  assert.equal((await seen(page)).hired, 1);
});

browserTest("seven bots play, on seven workers", async (world) => {
  const seats = Array(7).fill(["--vs", "level3"]).flat();
  const page = await startMatch(world, await spied(world), "guideline+versus", ...seats);
  await stateWith(page, (game) => game.seats.slice(1).every(({ locked }) => locked >= 3));
  assert.equal((await seen(page)).hired, 7);
});

browserTest("a bot alone loses no tick, and outruns slow frames", async (world) => {
  const page = await (await spied(world)).open();
  await watchBot(page, "guideline");
  await stateWith(page, (game) => game.locked > 0);
  const look = () =>
    page.evaluate(() => [JSON.parse(window.mino.ask("web_state")).tick, window.seen.frames]);
  await page.evaluate(() => (window.slowness = 50));
  const [tick, frames] = await look();
  await stateWith(page, (game) => game.lines > 0 && game.tick > tick + 200);
  const [tickThen, framesThen] = await look();
  assert.ok(tickThen - tick > 1.3 * (framesThen - frames), `${tickThen - tick} ticks`);

  const replay = JSON.parse(await web.downloaded(page, () => page.click("#save")));
  const flags = ["--games", "1", "--pieces", "100", "--hands", "8", "--seed", replay.seed];
  const sets = replay.rules[0].preferences.flatMap((set) => ["--set", set]);
  native("sim", "guideline", ...flags, ...sets, "--record", "sim.json");
  const { events } = JSON.parse(readFileSync(join(web.scratch, "sim.json"), "utf8"));
  assert.deepEqual(replay.events, events.slice(0, replay.events.length));
});

browserTest("a bot file of one's own plays, and follows a change of rules", async (world) => {
  const page = await (await spied(world)).open();
  await write(page, "/mino/bots/taste.lua", "return function(move) return -move.left end");
  const bot = 'return { evaluate = require "taste" }';
  await write(page, "/mino/bots/dellacherie.lua", bot);
  const rules = (width) => `return { extends = "nes", board = { width = ${width}, height = 60 } }`;
  await write(page, "/mino/tall.lua", rules(12));
  await watchBot(page, "tall");
  const keepsLeft = ({ board }) => board.every((row) => /^.{4}\.+$/.test(row));
  assert.ok(keepsLeft(await stateWith(page, (game) => game.locked >= 2)));
  await write(page, "/mino/tall.lua", rules(11));
  const { locked } = await stateWith(page, (game) => game.board[0].length === 11);
  assert.ok(keepsLeft(await stateWith(page, (game) => game.locked >= locked + 2)));
});

browserTest("frames and keys go on while a bot thinks, and leaving ends it", async (world) => {
  const turn =
    "function(game, event) for _ = 1, 5e6 do end return event.piece.x + event.piece.y > 99 end";
  writeFileSync(join(web.scratch, "slow.lua"), `return { extends = "guideline", turn = ${turn} }`);
  const page = await startMatch(world, await spied(world), "slow.lua", "--vs", "level3");
  await stateWith(page, (game) => game.tick > 0);
  const before = await seen(page);
  await press(page, "Space");
  await stateWith(page, (game) => game.locked === 1);
  await until(async () => (await seen(page)).frames > before.frames + 30);
  assert.deepEqual([(await seen(page)).owed, (await state(page)).seats[1].locked], [1, 0]);
  await page.evaluate(() => window.mino.play("guideline"));
  await until(async () => (await seen(page)).ended === 1);
});

browserTest("a bot that fails says why", async (world) => {
  const page = await (await spied(world)).open();
  const bot = "local function f() return ('x'):gsub('.', f) end return { evaluate = f }";
  await write(page, "/mino/bots/dellacherie.lua", bot);
  await watchBot(page, "guideline");
  await drawn(page, /Stopped:[^]*dellacherie.lua:1:[^]*nested/);
});

for (const [how, spoil] of Object.entries({
  "cannot be fetched": (context) => context.route("**/pilot.worker.js*", (route) => route.abort()),
  "is forbidden": (context) => context.addInitScript(() => (window.Worker = undefined)),
}))
  browserTest(`a match goes on without a bot whose worker ${how}`, async (world) => {
    const made = await spied(world);
    await spoil(made.context);
    const page = await startMatch(world, made, "guideline+versus", "--vs", "level1");
    await drawn(page, /A bot has stopped playing: the browser cannot run a worker/);
    await stateWith(page, (game) => game.tick > 10);
  });
