// What the browser keeps: over a reload, between tabs, and when it will not.
import assert from "node:assert/strict";
import * as web from "./browser.mjs";

const { browserTest, press, read, stateWith, titled, until, write } = web;
const MOD = 'return { name = "Narrow", board = { width = 6 } }';

const stored = (page) => page.evaluate(() => window.minoStore.settled());
const json = async (page, path) => JSON.parse(await read(page, path));

async function reload(page) {
  await page.reload();
  await web.ready(page);
  await stored(page);
}

/** Two tabs that hear nothing of each other, as if each of their changes came at the same moment. */
async function deafTabs(profile) {
  const { context, open } = await profile();
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const first = await open();
  await stored(first);
  return [first, await open()];
}

browserTest("a reload finds settings, records, replays, scripts and the game", async ({ open }) => {
  const page = await open();
  await write(page, "/mino/narrow.lua", MOD);
  await titled(page, /^Home/);
  await press(page, "End", "Enter");
  await titled(page, /^Settings/);
  const settings = await read(page, "/mino/settings.json");
  await press(page, "ArrowRight");
  const changed = await until(async () => {
    const text = await read(page, "/mino/settings.json");
    return text !== settings && text;
  });
  await web.play(page, "narrow");
  const { locked } = await web.lose(page);
  await press(page, "r");
  await stateWith(page, (game) => game.tick > 0 && !game.over);
  await press(page, "Space");
  const { board } = await stateWith(page, (game) => game.locked === 1);

  await reload(page); // in mid-game, and with no time given
  assert.equal(await read(page, "/mino/narrow.lua"), MOD);
  assert.equal(await read(page, "/mino/settings.json"), changed);
  assert.equal((await json(page, "/mino/records.json")).tables[0].best[0].locked, locked);
  assert.equal((await web.list(page, "/mino/replays")).length, 2);
  await titled(page, /^Home/);
  await press(page, "c");
  assert.deepEqual((await stateWith(page, Boolean)).board, board);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

browserTest("a tab follows what another writes and removes", async ({ profile }) => {
  const { open } = await profile();
  const [one, two] = [await open(), await open()];
  await write(one, "/mino/narrow.lua", MOD);
  await until(async () => (await read(two, "/mino/narrow.lua")) === MOD);
  await two.evaluate(() => window.mino.engine.files.remove("/mino/narrow.lua"));
  await until(async () => (await read(one, "/mino/narrow.lua")) === undefined);
});

browserTest("records that two tabs set at once are all kept, in order", async ({ profile }) => {
  const [one, two] = await deafTabs(profile);
  const scores = [];
  for (const [page, stack] of [
    [one, "guideline"],
    [one, "default"],
    [two, "guideline"],
  ]) {
    await web.play(page, stack);
    const { score } = await web.lose(page);
    if (stack === "guideline") scores.push(score);
    await stored(page);
  }
  await reload(one);
  const { tables } = await json(one, "/mino/records.json");
  assert.deepEqual(tables.map((table) => table.rules).sort(), ["default", "guideline"]);
  const { best, key } = tables.find((table) => table.rules === "guideline");
  assert.deepEqual(
    best.map((game) => game.score),
    scores.sort((a, b) => b - a),
  );
  assert.equal((await json(one, `/mino/progress/${key}.json`)).games.length, 2);
  assert.equal((await web.list(one, "/mino/replays")).length, 3);

  await web.play(one, "guideline"); // the program can read what was joined
  await web.lose(one);
  assert.equal((await json(one, "/mino/records.json")).tables[0].best.length, 3);
});

browserTest("two tabs' settings are joined, and both their scripts kept", async ({ profile }) => {
  const [one, two] = await deafTabs(profile);
  const set = async (page, part, values) => {
    const settings = await json(page, "/mino/settings.json");
    Object.assign((settings[part] ??= {}), values);
    await write(page, "/mino/settings.json", JSON.stringify(settings));
  };
  await set(one, "display", { frame_rate: 30 });
  await write(one, "/mino/a.lua", "-- one");
  await stored(one);
  await set(two, "display", { vsync: true });
  await write(two, "/mino/a.lua", "-- two");
  assert.equal(
    await web.notice(two),
    "Another tab changed a.lua too. Its text is kept as a-2.lua.",
  );
  await stored(two);

  await reload(one);
  const { display } = await json(one, "/mino/settings.json");
  assert.deepEqual([display.frame_rate, display.vsync], [30, true]);
  assert.equal(await read(one, "/mino/a.lua"), "-- two");
  assert.equal(await read(one, "/mino/a-2.lua"), "-- one");
});

browserTest("two tabs' games to continue are neither mixed nor dropped", async ({ profile }) => {
  const [one, two] = await deafTabs(profile);
  const path = "/mino/bookmarks.json";
  const leave = async (page, stack, replay) => {
    const unfinished = stack && { stack, replay };
    await write(page, path, JSON.stringify({ format: "mino bookmarks", version: 1, unfinished }));
    await stored(page);
    return (await json(page, path)).unfinished;
  };
  await leave(two, "nes", "a.json");
  await leave(one, "tgm", "b.json");
  assert.deepEqual(await leave(two, "nes", "c.json"), { stack: "nes", replay: "c.json" });
  assert.deepEqual(await leave(one), { stack: "nes", replay: "c.json" });
});

browserTest("refused storage is reported, and the game plays on", async ({ profile }) => {
  const { context, open } = await profile();
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  });
  const page = await open();
  assert.match(await web.notice(page), /does not let Mino store anything/);
  await web.play(page, "guideline");
  await web.lose(page);
  assert.equal((await json(page, "/mino/records.json")).tables.length, 1);
});

browserTest("full storage is reported, and caught up with later", async ({ profile, url }) => {
  const { context, open } = await profile();
  const session = await context.newCDPSession(await context.newPage());
  const limit = (quotaSize) =>
    session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize });
  await limit(200_000);
  const page = await open();
  const large = Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))).toString("base64");
  await write(
    page,
    "/mino/large.lua",
    [1, 2, 3, 4, 5].map((n) => [...large].reverse().slice(n).join(n)).join(),
  );
  assert.match(await web.notice(page), /storage is full/);
  await web.play(page, "guideline");
  await web.lose(page);
  await stored(page);

  await limit(100_000_000);
  await write(page, "/mino/narrow.lua", MOD);
  await stored(page);
  await reload(page);
  assert.ok((await read(page, "/mino/large.lua")).length > 500_000);
  assert.equal((await json(page, "/mino/records.json")).tables.length, 1);
});

browserTest("a script written as the page closes is kept beside a vast file", async ({ open }) => {
  const page = await open();
  await page.evaluate((text) => {
    IDBDatabase.prototype.transaction = () => {
      throw new Error("too late");
    };
    window.mino.engine.files.write("/mino/replays/vast.json", "x".repeat(12_000_000));
    window.mino.engine.files.write("/mino/narrow.lua", text);
  }, MOD);
  await reload(page);
  assert.equal(await read(page, "/mino/narrow.lua"), MOD);
});
