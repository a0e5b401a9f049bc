// Playing in the browser: keys, pads, sound, the clipboard, languages and sizes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as web from "./browser.mjs";

const { browserTest, native, press, state, stateWith, titled, until } = web;
const left = (game) => Math.min(...game.cells.map(([x]) => x));

browserTest("real keys play a game whose replay verifies natively", async ({ open }) => {
  const page = await open();
  await titled(page, /^Home/);
  await press(page, "Enter");
  const first = await stateWith(page, (game) => game.tick > 0);
  await press(page, "ArrowLeft");
  await stateWith(page, (game) => left(game) === left(first) - 1);
  await page.keyboard.down("ArrowLeft");
  await stateWith(page, (game) => left(game) === 0);
  await page.keyboard.up("ArrowLeft");
  await press(page, "x");
  const last = await web.lose(page);
  assert.ok(last.locked > 5);

  const replay = await web.downloaded(page, () => page.click("#save"));
  writeFileSync(join(web.scratch, "web.json"), replay);
  assert.deepEqual(JSON.parse(native("replay", "web.json", "--json")), last);
});

browserTest("a native replay opens, is kept, and is saved whole", async ({ open }) => {
  const inputs = "left drop wait 30 cw drop wait 30 right drop wait 600";
  const last = JSON.parse(native("run", "tgm", "--inputs", inputs, "--record", "a.json", "--json"));
  const text = readFileSync(join(web.scratch, "a.json"), "utf8");
  const page = await open();
  const choose = async (name, buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
    await chooser.setFiles({ name, mimeType: "application/json", buffer });
  };

  await choose("<b>cut.json", Buffer.from(text.slice(0, 500)));
  assert.match(await web.notice(page), /^<b>cut\.json:\d+: damaged/);
  assert.deepEqual(await web.list(page, "/mino/replays"), []);

  await choose("a.json", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await stateWith(page, (game) => game.tick > 0);
  assert.deepEqual(await web.list(page, "/mino/replays"), ["/mino/replays/a.json"]);
  writeFileSync(join(web.scratch, "b.json"), await web.downloaded(page, () => page.click("#save")));
  assert.deepEqual(JSON.parse(native("replay", "b.json", "--json")), last);
});

browserTest("every shipped game starts and draws", async ({ open }) => {
  const page = await open();
  const shipped = [
    ...(await web.list(page, "/scripts/rules")),
    ...(await web.list(page, "/scripts/mods")).map((mod) => `guideline+${mod}`),
  ];
  assert.equal(shipped.length, native("list", "--json").match(/"kind"/g).length);
  for (const stack of shipped) {
    const problem = await page.evaluate(async (rules) => {
      const refused = window.mino.play(rules);
      await new Promise(requestAnimationFrame);
      return refused ?? window.mino.refresh().fault;
    }, stack);
    assert.equal(problem, null, stack);
  }
});

browserTest("the game's keys are kept from the browser, which keeps its own", async ({ open }) => {
  const page = await open();
  await web.play(page, "default");
  await until(() => page.evaluate(() => window.mino.status.steered));
  await page.evaluate(() => {
    window.events = [];
    window.addEventListener("keydown", (event) => window.events.push(event), { capture: true });
  });
  await press(page, "Space", "ArrowDown", "PageDown", "End", "F12", "Control+l");
  const free = await page.evaluate(() =>
    window.events.filter((event) => !event.defaultPrevented).map((event) => event.key),
  );
  assert.deepEqual(free, ["F12", "l"]);

  await press(page, "Escape");
  await until(() => page.evaluate(() => !window.mino.status.steered));
  await press(page, "Shift+Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "share");
});

browserTest("a hidden tab pauses, and lets its keys go", async ({ open }) => {
  const page = await open();
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await web.play(page, "default");
  await press(page, "Space");
  await stateWith(page, (game) => game.locked === 1);
  await page.keyboard.down("ArrowDown");
  await hide(true);
  await hide(false);
  await titled(page, /^Paused/);
  const paused = await state(page);
  await page.waitForTimeout(200);
  assert.deepEqual(await state(page), paused);

  await press(page, "Enter");
  const later = await stateWith(page, (game) => game.tick > paused.tick + 20);
  assert.ok(paused.cells[0][1] - later.cells[0][1] <= 1 + (later.tick - paused.tick) / 30);
  await web.lose(page);
  assert.equal((await web.list(page, "/mino/replays")).length, 1);
  assert.doesNotMatch(await web.read(page, "/mino/bookmarks.json"), /unfinished/);
});

browserTest("a pad plays, and the game is heard", async ({ profile }) => {
  const { context, open } = await profile();
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", timestamp: 1 };
    window.pad = { ...pad, axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => (window.plugged ? [window.pad] : []);

    window.loudest = 0;
    const make = AudioContext.prototype.createScriptProcessor;
    AudioContext.prototype.createScriptProcessor = function (...sizes) {
      const node = make.apply(this, sizes);
      const listen = ({ outputBuffer }) =>
        (window.loudest = Math.max(window.loudest, ...outputBuffer.getChannelData(0)));
      queueMicrotask(() => node.addEventListener("audioprocess", listen));
      return node;
    };
  });
  const page = await open();
  await page.evaluate(() => {
    window.plugged = true;
    window.dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: window.pad }));
  });
  const tap = (number) =>
    page.evaluate(async (button) => {
      for (const value of [0, 1, 0]) {
        window.pad.buttons[button] = { pressed: value > 0, value };
        window.pad.timestamp++;
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      }
    }, number);
  await tap(0); // A
  await stateWith(page, (game) => game.tick > 0);
  await tap(12); // up
  await stateWith(page, (game) => game.locked === 1);

  await press(page, "Space");
  await until(() => page.evaluate(() => window.loudest > 0.02));
});

browserTest("fumens go through the real clipboard", async ({ profile }) => {
  const { open } = await profile({ permissions: ["clipboard-read", "clipboard-write"] });
  const page = await open();
  await titled(page, /^Home/);
  await page.evaluate(() => navigator.clipboard.writeText("v115@bhF8NeAgH"));
  await press(page, "Control+v");
  assert.deepEqual((await stateWith(page, Boolean)).board, ["######...."]);

  await press(page, "Enter");
  await stateWith(page, (game) => game.tick > 0);
  await press(page, "Space");
  const { board } = await stateWith(page, (game) => game.locked === 1);
  await press(page, "Control+c");
  const fumen = await until(async () => {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    return text !== "v115@bhF8NeAgH" && text;
  });
  assert.deepEqual(JSON.parse(native("run", "--board", fumen, "--json")).board, board);
});

browserTest("the window and the page speak the browser's language", async ({ profile }) => {
  const page = await (await profile({ locale: "ja-JP" })).open();
  await titled(page, /^ホーム/);
  assert.equal(await page.textContent("#share"), "共有");
  assert.equal(await page.getAttribute("html", "lang"), "ja");
});

browserTest("the canvas has the display's own pixels at any size", async ({ profile }) => {
  const page = await (await profile({ deviceScaleFactor: 1.5 })).open();
  for (const [width, height] of [
    [1000, 600],
    [334, 700],
  ]) {
    await page.setViewportSize({ width, height });
    await until(() =>
      page.$eval(
        "#canvas",
        (canvas, wanted) =>
          canvas.width === wanted &&
          Math.abs(canvas.height - 1.5 * canvas.getBoundingClientRect().height) <= 1,
        1.5 * width,
      ),
    );
  }
});

browserTest("without WebGL it still plays", async ({ profile }) => {
  const { context, open } = await profile();
  await context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  const page = await open();
  await web.play(page, "default");
  await press(page, "Space");
  await stateWith(page, (game) => game.locked === 1);
  const corner = await page.$eval("#canvas", (canvas) => [
    ...canvas.getContext("2d").getImageData(0, 0, 1, 1).data,
  ]);
  assert.deepEqual(corner, [0x11, 0x14, 0x1c, 255]);
});

browserTest("the picture comes back after the browser has taken the graphics", async ({ open }) => {
  const page = await open();
  await titled(page, /^Home/);
  const picture = async () => (await page.locator("#canvas").screenshot()).toString("base64");
  const before = await picture();
  await page.$eval("#canvas", async (canvas) => {
    const event = (type) => new Promise((heard) => canvas.addEventListener(type, heard));
    const graphics = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
    graphics.loseContext();
    await event("webglcontextlost");
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    graphics.restoreContext();
    await event("webglcontextrestored");
  });
  await until(async () => (await picture()) === before);
});
